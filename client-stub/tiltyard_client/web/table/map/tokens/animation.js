// What is in motion on the map: moves along their paths.

import {along, clamp, distance, lengthOf, smoothed} from '../../../shared/geometry.js';
import {wantsStillness} from '../../../shared/html.js';
import {onShow} from '../../../shared/seat.js';
import {breaksOff} from '../../../shared/undone.js';

/** @import {Point} from '../../../shared/types.js' */

const JOINED = 0.25; // meters

/** @type {Map<string, {stretches: Point[][], start: number, duration: number}>} */
const moves = new Map();

/** Where a combatant is shown just now, if it is under way. @param {string} id */
export function underWay(id) {
  const move = moves.get(id);
  if (!move) return null;
  const share = (performance.now() - move.start) / move.duration;
  return share < 1 ? alongAll(move.stretches, share * share * (3 - 2 * share)) : null;
}

/** @param {Point[][]} stretches */
const lengthOfAll = (stretches) => stretches.reduce((sum, stretch) => sum + lengthOf(stretch), 0);

/** In fog a move may be seen only in stretches. Its token leaps from each to the next. @param {Point[][]} stretches @param {number} share */
function alongAll(stretches, share) {
  let left = lengthOfAll(stretches) * share;
  for (const stretch of stretches) {
    const length = lengthOf(stretch);
    if (length && left <= length) return along(stretch, left / length);
    left -= length;
  }
  return null;
}

export const anyUnderWay = () => [...moves.keys()].some(underWay);

onShow((change) => {
  const {events, speed = 1} = change;
  if (breaksOff(change)) return moves.clear();
  const still = wantsStillness();
  /** @type {Map<string, Point[][]>} */
  const seen = new Map();
  for (const {kind, actor, mount, path} of events) {
    if (kind === 'move' && path && !still) {
      for (const mover of [actor, mount]) if (mover) seen.set(mover, followedBy(seen.get(mover) ?? [], path));
    }
  }
  // A troop's members set off together, and arrive together.
  const longest = events.some(({part_of}) => part_of) && Math.max(...[...seen.values()].map(lengthOfAll));
  const start = performance.now();
  for (const [id, stretches] of seen) {
    const duration = clamp((longest || lengthOfAll(stretches)) * 35, 350, 1200) / speed;
    moves.set(id, {stretches: stretches.map(smoothed), start, duration});
  }
});

/** A charge comes as two moves, before and after the blow, which make one stretch. @param {Point[][]} stretches @param {Point[]} path */
function followedBy(stretches, path) {
  const last = stretches.at(-1);
  const goesOn = last && distance(last[last.length - 1], path[0]) < JOINED;
  return goesOn ? stretches.with(-1, [...last, ...path]) : [...stretches, path];
}
