// What becomes of an attempt to move a token. None in the fight moves but by the writer's hand.

import {between, distance} from '../../web/shared/geometry.js';
import {editSheet} from '../../web/shared/net/edits.js';
import {commands, nameOf} from '../../web/shared/seat.js';
import {castOf} from '../../web/shared/troops/banners.js';
import {troopOf} from '../../web/shared/troops/troops.js';
import {targetedTokens} from './adapter/scene.js';
import {notify} from './adapter/screen.js';
import {me} from './adapter/world.js';
import {roomNear, toMeters} from './coordinates.js';
import {combatantId} from './ids.js';
import {openPlanner} from './windows/planner.js';

/** @import {Point, State} from '../../web/shared/types.js' */
/** @import {Where} from './adapter/hooks.js' */
/** @import {Fight} from './fight.js' */

const ELBOW_ROOM = 0.2; // m

/** @type {Set<string>} Dragging a rider and its mount together reports two moves, which are one edit. */
const placing = new Set();

/** @param {Fight} fight @param {Where} where @param {Point[]} centers @param {boolean} undoing */
export function mayMove(fight, where, centers, undoing) {
  const {state} = fight;
  if (!fight.running) return true;
  if (!state || !fight.attended) {
    notify('warn', `Tokens stay put until you are connected. ${fight.problem?.message ?? ''}`);
    return false;
  }
  const id = fight.combatantAt(where);
  if (!id) return true;
  const actor = fight.actorFor(id);
  if (undoing) notify('warn', "Ctrl+Z cannot move a token in the fight. The GM has an Undo in Tiltyard's window.");
  else if (!commands(actor)) notify('warn', `${nameOf(actor)} is not yours to move.`);
  else {
    const places = placesOf(fight, id, centers);
    const mover = state.combatants[id].rider ?? id;
    const clear = (/** @type {Point} */ at) => roomNear(state.field, at, state.combatants[mover].radius);
    const path = places.map((place) => clear(carriedAlong(state, actor, mover, place)));
    const onTurn = state.phase === 'playing' && state.turn.actor === actor;
    const target = droppedOn(state, mover, places[places.length - 1]);
    if (me().gm && !onTurn) void place(mover, clear(places[places.length - 1]));
    else if (target)
      openPlanner(fight, actor, {path: stoppingShort(state, actor, target, path), target: troopOf(target) ?? target});
    else offerManeuvers(fight, actor, path);
  }
  return false;
}

/** @param {Fight} fight @param {string} actor @param {Point[]} [path] */
export function offerManeuvers(fight, actor, path = []) {
  const [target] = targetedTokens().map((token) => combatantId(token, fight.link));
  openPlanner(fight, actor, {
    path,
    target: actor in (fight.state?.troops ?? {}) ? (troopOf(target) ?? target) : target,
  });
}

/**
 * The middle of a troop's front goes as far, and the same way, as the member who is dragged.
 * @param {State} state @param {string} actor @param {string} mover @param {Point} place @returns {Point}
 */
function carriedAlong(state, actor, mover, place) {
  if (actor === mover) return place;
  const front = castOf(state)[actor].at;
  const from = state.combatants[mover].at;
  return [place[0] + front[0] - from[0], place[1] + front[1] - from[1]];
}

/**
 * A rider's token sits off its mount's center, which is the pair's place.
 * @param {Fight} fight @param {string} id @param {Point[]} centers
 */
function placesOf(fight, id, centers) {
  const tokens = fight.tokens();
  const token = tokens.get(id);
  const mount = tokens.get(fight.state?.combatants[id].rides ?? '');
  const seated = token && mount && distance(token.center, mount.center) < Math.max(...mount.size);
  const [across, down] = seated ? [0, 1].map((i) => mount.center[i] - token.center[i]) : [0, 0];
  return centers.map(([x, y]) => toMeters(fight.link.ground, [x + across, y + down]));
}

/**
 * Dropping a token on an enemy, or on a free mount, means going for them.
 * @param {State} state @param {string} actor @param {Point} place
 */
function droppedOn({combatants}, actor, place) {
  const mover = combatants[actor];
  const under = Object.entries(combatants).filter(([id, {at, radius, rider, side, kind, conditions}]) => {
    const there = id !== actor && !rider && !conditions.includes('withdrawn');
    const wanted = side !== mover.side || (kind !== 'person' && !mover.rides);
    return there && wanted && distance(at, place) < radius + mover.radius - 0.01;
  });
  return under.sort(([, one], [, other]) => distance(one.at, place) - distance(other.at, place))[0]?.[0];
}

/**
 * A plain drag leaves the way to the server. One with waypoints keeps them, and ends just before its target.
 * @param {State} state @param {string} actor @param {string} target @param {Point[]} path
 * @returns {Point[]}
 */
function stoppingShort(state, actor, target, path) {
  const combatants = castOf(state);
  const kept = path.slice(0, -1);
  const from = path.at(-2);
  const {at, radius} = combatants[target];
  const share = from ? 1 - (radius + combatants[actor].radius + ELBOW_ROOM) / distance(from, at) : 0;
  if (!from || share <= 0) return kept;
  return [...kept, between(from, at, share)];
}

/** @param {string} combatant @param {Point} at */
async function place(combatant, at) {
  const move = `${combatant} ${at}`;
  if (placing.has(move)) return;
  placing.add(move);
  await editSheet(combatant, {at});
  placing.delete(move);
}
