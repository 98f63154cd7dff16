// A whole fight seldom fits the map legibly, so the view closes in on what the turn is about.

import {useLayoutEffect, useMemo} from 'preact/hooks';
import {shownUp} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {ahead, distance} from '../../shared/geometry.js';
import {forecast, route} from '../../shared/planner/foresight.js';
import {journey} from '../../shared/planner/journey.js';
import {actor, options, plan} from '../../shared/planner/plan.js';
import {everyone, isGm, scene, state, waiting, who} from '../../shared/seat.js';
import {acting} from '../../shared/troops/troops.js';
import {standing} from '../../shared/undone.js';
import {lastClash} from '../panels/news.js';
import {desk} from '../state/desk.js';
import {shownEvents} from '../state/story.js';
import {blastOutline} from './blasts.js';
import {steering} from './clicks.js';

/** @import {Combatant, Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */

const MELEE = 5; // meters, within which a foe makes a melee
const NEARBY = 15; // meters
const AROUND_A_MELEE = 130; // pixels, for names and dice, and for a step aside

/** Where they stand, nearest first. @param {Combatant} one */
function foesOf(one) {
  const foes = everyone().filter(([, other]) => other.side && other.side !== one.side && !isOut(other));
  return foes.map(([, {at}]) => at).sort((a, b) => distance(a, one.at) - distance(b, one.at));
}

/** Of a combatant, or of each of a troop. @param {string | null | undefined} id */
const placesOf = (id) => acting(id).map(({at}) => at);

/** The places of someone and of the foes at hand, or null if there are none. @param {Combatant | undefined} one */
function meleeOf(one) {
  if (!one) return null;
  const near = foesOf(one).filter((at) => distance(at, one.at) <= MELEE);
  return near.length ? [one.at, ...near] : null;
}

/** While others act: the blow that has just fallen, or else a melee, the seat's own first. @param {string[]} clash */
function watched(clash) {
  if (state().phase === 'setup') return [];
  const places = clash.flatMap(placesOf);
  if (places.length) return [...places, ...blastOutline()];
  if (scene()) return []; // a replay is of the move just made, not of whoever is up next
  return meleeOf(who(actor())) ?? meleeOf(who(shownUp())) ?? [];
}

/** Where enemies went out of sight in this round, if that is near some places. @param {Point[]} places */
function justLostNear(places) {
  const {last_seen = {}, round} = state();
  const lost = Object.values(last_seen).filter((seen) => seen.round === round && !seen.fate);
  return lost.map(({at}) => at).filter((at) => places.some((place) => distance(at, place) <= NEARBY));
}

/** It moves only when its subject changes, and so never under a finger that is trying places. @param {Camera} camera */
export function useFocus(camera) {
  const {small} = camera;
  const one = who(actor());
  const target = who(plan()?.target);
  const {reach, momentum, spur} = options() ?? {};
  const mine = Boolean(reach) && steering();
  const found = Boolean(target && forecast()?.result);
  const clash = useMemo(() => (small ? lastClash([...standing(shownEvents())]) : []), [small, shownEvents()]);
  const ride = journey();
  const watching = !mine || waiting();
  const lost = small && watching ? justLostNear(watched(clash)) : [];
  useLayoutEffect(() => {
    if (state().tournament) return camera.closeIn([], 0);
    if (small && watching) return camera.closeIn([...watched(clash), ...lost], AROUND_A_MELEE);
    if (waiting()) return;
    if (!one || !reach || !mine) return camera.closeIn([], 0);
    if (!small && !camera.crowded && !desk.camera?.close) return;
    if (ride) return camera.closeIn([...ride.turns.flatMap(({path}) => path), target?.at ?? one.at], small ? 70 : 200);
    if (target)
      return void (
        found &&
        camera.closeIn([...placesOf(actor()), ...placesOf(plan()?.target), target.at, ...route()], small ? 110 : 260)
      );
    // A GM takes turn after turn, and would never have a still map.
    if (!small && isGm()) return camera.closeIn([], 0);
    const melee = small && meleeOf(one);
    // A mount that cannot stop needs to see well beyond the least that it must cover.
    const onward = ahead(one.at, one.heading, 2 * (momentum?.least ?? 0));
    if (melee) return camera.closeIn([...melee, ...placesOf(actor()), onward], AROUND_A_MELEE);
    const shaded = [...reach, ...(spur?.reach ?? [])].flatMap(({polygons}) => polygons.flat());
    // With no shading around it, as for a passenger, the token itself is at the edge.
    const margin = small && shaded.length ? 40 : 120;
    camera.closeIn([one.at, ...placesOf(actor()), ...foesOf(one).slice(0, 1), ...shaded], margin);
  }, [
    mine,
    small,
    found,
    Boolean(ride),
    plan()?.target,
    state().turn.number,
    small && watching && clash.join(),
    lost.join(),
  ]);
}
