// A hill's figures, and its contours. Pure.

/** @import {Area, Describe} from './types.js' */

/** @typedef {{level: number, rings: {hill: Area, out: number}[]}} Contour Each ring lies so many meters out from a top. */

const USUAL_SLOPE = 5; // meters for each meter of height
const INTERVALS = [0.5, 1, 2, 5, 10, 20, 50, 100, 200];
const MOST_CONTOURS = 8;

/** The meters in which it falls to the plain. @param {Pick<Area, 'height' | 'slope'>} hill */
export const slopeOf = ({height, slope}) => slope ?? USUAL_SLOPE * (height ?? 0);

/**
 * What its flanks mean to a rider.
 * @param {Pick<Area, 'height' | 'slope'>} hill @param {Describe} book
 * @returns {'gentle' | 'steep' | 'sheer'}
 */
export function steepness(hill, {house_rules}) {
  const run = slopeOf(hill) / (hill.height || 1);
  if (run < Number(house_rules.steepest_slope.value)) return 'sheer';
  return run < Number(house_rules.gallop_slope.value) ? 'steep' : 'gentle';
}

/** From the plain upward, at even heights and at each top. @param {Area[]} areas @returns {Contour[]} */
export function contoursOf(areas) {
  const hills = areas.filter(({height}) => height);
  if (!hills.length) return [];
  const tops = hills.map(({height}) => height ?? 0);
  const tallest = Math.max(...tops);
  const interval = INTERVALS.find((one) => tallest / one <= MOST_CONTOURS) ?? tallest;
  const even = Array.from({length: Math.ceil(tallest / interval)}, (_, index) => index * interval);
  return [...new Set([...even, ...tops])]
    .sort((a, b) => a - b)
    .map((level) => ({
      level,
      rings: hills
        .filter(({height = 0}) => height === level || (height > level && even.includes(level)))
        .map((hill) => ({hill, out: slopeOf(hill) * (1 - level / (hill.height ?? 1))})),
    }));
}
