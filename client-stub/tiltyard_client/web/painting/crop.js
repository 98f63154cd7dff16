// The part of a field that a small picture of its fight shows. Pure.

import {between, bounds, clamp} from '../shared/geometry.js';

/** @import {Point} from '../shared/types.js' */
/** @import {Box} from './shapes.js' */

const MARGIN = 22; // meters that show beyond the combatants, each way
const LEAST_MARGIN = 4; // where the field is too narrow for that

/**
 * It keeps within the field, unless that would leave someone out.
 * @param {{width: number, height: number}} field @param {Point[]} places @param {Point} size In pixels.
 * @returns {Box}
 */
export function crop({width, height}, places, [across, down]) {
  /** @type {Point} */
  const center = [width / 2, height / 2];
  const [low, high] = bounds(places.length ? places : [center]);
  const fitting = (/** @type {number} */ margin) =>
    Math.min(across / (high[0] - low[0] + 2 * margin), down / (high[1] - low[1] + 2 * margin));
  const filling = Math.max(across / width, down / height);
  const scale = places.length ? clamp(filling, fitting(MARGIN), fitting(LEAST_MARGIN)) : filling;
  const [x, y] = between(low, high, 0.5);
  const left = startOf(across / scale, x, width);
  const top = startOf(down / scale, y, height);
  return {left, top, right: left + across / scale, bottom: top + down / scale};
}

/** Of a span about a middle. One that is longer than the field has the field in its middle. @type {(span: number, middle: number, field: number) => number} */
const startOf = (span, middle, field) =>
  span > field ? (field - span) / 2 : clamp(middle - span / 2, 0, field - span);
