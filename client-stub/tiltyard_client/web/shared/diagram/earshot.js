// The edge of what lies within some distance of a line, as a row of dots. Pure.

import {ahead, bearing, between, distance, distanceToLine} from '../geometry.js';

/** @import {Point} from '../types.js' */
/** @typedef {{line: Point[], radius: number}} Noise Its line may be a single place. */

const INSIDE = 0.995; // of the radius, which allows for rounding

/** Out along one side of a line and back along the other, round the outside of each corner. @param {Noise} noise @param {number} gap */
function around({line, radius}, gap) {
  const corners = line.filter((at, index) => !index || distance(at, line[index - 1]));
  const loop = [...corners, ...corners.slice(1, -1).reverse()];
  const step = ((gap / radius) * 180) / Math.PI;
  return loop.flatMap((corner, index) => {
    const next = loop[(index + 1) % loop.length];
    const from = bearing(loop.at(index - 1) ?? corner, corner) - 90;
    const side = bearing(corner, next) - 90;
    const isEnd = !index || index === corners.length - 1;
    const bend = isEnd ? 180 : ((side - from + 540) % 360) - 180;
    const turn = loop.length === 1 ? 360 : bend;
    const round = shares(turn / step).map((share) => ahead(corner, from + turn * share, radius));
    const along = shares(distance(corner, next) / gap).map((share) =>
      ahead(between(corner, next, share), side, radius),
    );
    return [...round, ...along];
  });
}

/** About so many even steps from 0 to just short of 1. @param {number} count */
const shares = (count) => Array.from({length: Math.round(count)}, (_, index) => index / Math.round(count));

/** @param {Noise[]} noises @param {number} gap Between dots. @returns {Point[]} */
export function earshot(noises, gap) {
  const audible = noises.filter(({radius}) => radius > 0);
  const isOutside = (/** @type {Point} */ dot) =>
    audible.every(({line, radius}) => distanceToLine(dot, line) >= radius * INSIDE);
  return audible.flatMap((noise) => around(noise, gap)).filter(isOutside);
}
