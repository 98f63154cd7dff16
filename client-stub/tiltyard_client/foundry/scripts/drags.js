// What becomes of an attempt to move a token. None in the fight moves but by the writer's hand.

import {targetedTokens} from './adapter/scene.js';
import {notify} from './adapter/screen.js';
import {me} from './adapter/world.js';
import {distance, roomNear, toMeters} from './ground.js';
import {combatantId} from './names.js';
import {openPicker} from './windows/picker.js';

/** @import {Point} from '../../web/types.js' */
/** @import {Where} from './adapter/hooks.js' */
/** @import {Fight} from './fight.js' */

/** @type {Set<string>} Dragging a rider and its mount together reports two moves, which are one edit. */
const placing = new Set();

/** @param {Fight} fight @param {Where} where @param {Point[]} centers @param {boolean} undoing */
export function mayMove(fight, where, centers, undoing) {
  const {state} = fight;
  if (where.scene !== fight.link.scene || !fight.running) return true;
  if (!state) {
    notify('warn', `Tokens stay put until you are connected. ${fight.problem?.message ?? ''}`);
    return false;
  }
  const id = fight.combatantAt(where);
  if (!id) return true;
  const actor = fight.actorFor(id);
  if (undoing) notify('warn', "Ctrl+Z cannot move a token in the fight. The GM has an Undo in Tiltyard's window.");
  else if (!fight.controls(actor)) notify('warn', `${fight.nameOf(actor)} is not yours to move.`);
  else {
    const places = placesOf(fight, id, centers);
    const path = places.map((place) => roomNear(state.field, place, state.combatants[actor].radius));
    const onTurn = state.phase === 'playing' && state.turn.actor === actor;
    const struck = standingAt(fight, actor, places[places.length - 1]);
    if (me().gm && !onTurn) void place(fight, actor, path[path.length - 1]);
    // Dropping a token on someone means going for them, not standing on them.
    else if (struck) openPicker(fight, actor, {path: path.slice(0, -1), target: struck});
    else offerManeuvers(fight, actor, path);
  }
  return false;
}

/** @param {Fight} fight @param {string} actor @param {Point[]} [path] */
export function offerManeuvers(fight, actor, path = []) {
  openPicker(fight, actor, {path, target: targetedTokens().map(combatantId)[0]});
}

/** A rider's token sits off its mount's center, which is the pair's place. @type {(fight: Fight, id: string, centers: Point[]) => Point[]} */
function placesOf(fight, id, centers) {
  const tokens = fight.tokens();
  const [token, mount] = [tokens.get(id), tokens.get(fight.state?.combatants[id].rides ?? '')];
  const seated = token && mount && distance(token.center, mount.center) < Math.max(...mount.size);
  const [across, down] = seated ? [0, 1].map((i) => mount.center[i] - token.center[i]) : [0, 0];
  return centers.map(([x, y]) => toMeters(fight.link.ground, [x + across, y + down]));
}

/** @param {Fight} fight @param {string} actor @param {Point} place */
function standingAt(fight, actor, place) {
  const combatants = fight.state?.combatants ?? {};
  const under = Object.entries(combatants).filter(([id, {at, radius, rider, conditions}]) => {
    const there = id !== actor && !rider && !conditions.includes('withdrawn');
    return there && distance(at, place) < radius + combatants[actor].radius - 0.01;
  });
  return under.sort(([, one], [, other]) => distance(one.at, place) - distance(other.at, place))[0]?.[0];
}

/** @param {Fight} fight @param {string} combatant @param {Point} at */
async function place(fight, combatant, at) {
  const move = `${combatant} ${at}`;
  if (placing.has(move)) return;
  placing.add(move);
  await fight.command('edit', {combatant, set: {at}});
  placing.delete(move);
}
