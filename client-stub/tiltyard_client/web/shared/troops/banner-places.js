// Where on a map a troop's banner may go. Pure.

import {ahead, bounds} from '../geometry.js';

/** @import {Box} from '../diagram/labels.js' */
/** @import {Point} from '../types.js' */

const SQUARE = [270, 90, 0, 180]; // bearings
const OBLIQUE = [315, 45, 225, 135];
const NEAR = [5, 22]; // pixels
const FAR = [22, 44, 70, 100];
const PLAINLY = 1.5; // times as far as from its own troop, that it must be from any other

/** From the edge of a box to the nearest of some places. @param {Box} box @param {Point[]} places */
const gapTo = ({x, y, width, height}, places) =>
  Math.min(
    ...places.map((place) =>
      Math.hypot(Math.max(0, Math.abs(place[0] - x) - width / 2), Math.max(0, Math.abs(place[1] - y) - height / 2)),
    ),
  );

/**
 * The best first: near the troop, and off the side that faces the enemy. None could be taken for another troop's,
 * and the last is on the troop itself. All is in pixels.
 * @param {{corners: Point[], center: Point, heading: number, spots: Point[]}} troop
 * @param {Point[]} others The members of the other troops.
 * @param {Point} size
 * @returns {Box[]}
 */
export function bannerPlaces({corners, center, heading, spots}, others, [width, height]) {
  const [low, high] = bounds(corners);
  const frontness = (/** @type {number} */ way) => Math.round(Math.cos(((way - heading) * Math.PI) / 180));
  const clear = SQUARE.filter((way) => frontness(way) < 1);
  /** @type {(gap: number, way: number) => Box} */
  const box = (gap, way) => {
    const [dx, dy] = ahead([0, 0], way, 1);
    const x = center[0] + dx * ((high[0] - low[0] + width) / 2 + gap);
    const y = center[1] + dy * ((high[1] - low[1] + height) / 2 + gap);
    return {x, y, width, height};
  };
  const around = [
    ...NEAR.flatMap((gap) => clear.map((way) => box(gap, way))),
    ...FAR.flatMap((gap) => [...SQUARE, ...OBLIQUE].map((way) => box(gap, way))),
  ];
  const own = around.filter((place) => gapTo(place, others) > PLAINLY * gapTo(place, spots));
  return [...own, {x: center[0], y: center[1], width, height}];
}
