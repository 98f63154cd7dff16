// When a plan means spurs without saying so. Pure.

import {flat, inside} from '../geometry.js';

/** @import {Options, Point, Region} from '../types.js' */
/** @import {Plan} from './drafting.js' */

/** @param {Region[]} regions @param {Point} place */
const shades = (regions, place) => regions.some(({polygons}) => polygons.some((polygon) => inside(place, polygon)));

/**
 * Whether it ends where the map says that only spurs reach. What the player or a suggestion has set stands.
 * @param {Plan} plan @param {Options | undefined} options
 */
export function needsSpurs({maneuver, to, path, fields, suggested}, options) {
  const end = to ?? path.at(-1);
  const takesThem = options?.maneuvers.find((one) => one.maneuver === maneuver)?.fields.spur;
  if (!end || !takesThem || !options.spur || 'spur' in fields || (suggested && !to)) return false;
  return shades(options.spur.reach, flat(end)) && !shades(options.reach ?? [], flat(end));
}
