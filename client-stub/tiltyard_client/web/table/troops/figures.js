// How a troop's members are drawn: as small as they must be to keep their ranks, and told of as one.

import {cast} from '../../shared/seat.js';
import {troopOf, troops} from '../../shared/troops/troops.js';

/** @import {Combatant, Point} from '../../shared/types.js' */
/** @import {Host} from '../../shared/troops/marks.js' */
/** @import {Piece} from '../map/tokens/tokens.js' */

const LEAST = 2.2; // pixels
const FILLS = {foot: 1.3, mounted: 0.7}; // of its radius, which leaves a little between neighbors

/** Pixels, under which a token has no room for letters or bars. */
export const TINY = 7;

/** A member; or in a battle, a horse that has lost its rider. @param {string} id @param {Combatant} one */
export function isOfTheMass(id, one) {
  if (!troops().length) return false;
  return Boolean(troopOf(id)) || (one.kind !== 'person' && !one.rider && !one.acts);
}

/** @param {number} usual Pixels, as for anyone else. @param {number} radius Pixels, to scale. @param {boolean} mounted */
export const sizeInTheMass = (usual, radius, mounted) =>
  Math.min(usual, Math.max(LEAST, radius * (mounted ? FILLS.mounted : FILLS.foot)));

/** Where a member is while the GM drags its troop. @param {string} id @param {{id: string, at: Point} | null} carried */
export function carriedWithItsTroop(id, carried) {
  if (!carried || troopOf(id) !== carried.id) return null;
  const {at, heading} = cast()[id];
  const from = cast()[carried.id].at;
  return {at: /** @type {Point} */ ([at[0] + carried.at[0] - from[0], at[1] + carried.at[1] - from[1]]), heading};
}

/** So that its dice and its losses can be shown beside it. @param {Host} host @returns {Piece} */
export const pieceOf = ({id, troop, center: [x, y], girth}) => ({
  id,
  one: cast()[id],
  x,
  y,
  heading: troop.heading,
  size: girth,
  reach: girth,
});
