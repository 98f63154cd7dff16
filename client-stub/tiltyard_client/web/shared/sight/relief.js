// The height of the ground, from a grid that is worked out once for a field's hills. Pure.

import {bounds, clamp, distanceToLine, inside} from '../geometry.js';
import {slopeOf} from '../hills.js';

/** @import {Area, Field, Point} from '../types.js' */

/** @typedef {{cell: number, heightAt: (x: number, y: number) => number}} Relief */

const LEAST_CELL = 0.5; // meters
const MOST_CELLS = 256; // along a side

/** Null if it is flat. @param {Pick<Field, 'areas' | 'width' | 'height'>} field @returns {Relief | null} */
export function reliefOf({areas, width, height}) {
  const hills = areas.filter((area) => area.height);
  if (!hills.length) return null;
  const cell = Math.max(LEAST_CELL, Math.max(width, height) / MOST_CELLS);
  const columns = Math.ceil(width / cell) + 2;
  const rows = Math.ceil(height / cell) + 2;
  const heights = new Float32Array(columns * rows);
  for (const hill of hills) {
    const [[left, top], [right, bottom]] = bounds(hill.points);
    const slope = slopeOf(hill);
    const heightOn = profileOf(hill);
    for (let row = Math.max(0, Math.floor((top - slope) / cell)); row < rows && row * cell <= bottom + slope; row++) {
      const first = Math.max(0, Math.floor((left - slope) / cell));
      for (let column = first; column < columns && column * cell <= right + slope; column++) {
        const index = row * columns + column;
        heights[index] = Math.max(heights[index], heightOn([column * cell, row * cell]));
      }
    }
  }

  /** @type {Relief['heightAt']} */
  function heightAt(x, y) {
    const across = clamp(x, 0, width) / cell;
    const down = clamp(y, 0, height) / cell;
    const index = Math.floor(down) * columns + Math.floor(across);
    const share = across - Math.floor(across);
    const upper = heights[index] + (heights[index + 1] - heights[index]) * share;
    const lower = heights[index + columns] + (heights[index + columns + 1] - heights[index + columns]) * share;
    return upper + (lower - upper) * (down - Math.floor(down));
  }
  return {cell, heightAt};
}

/** @param {Area} hill @returns {(place: Point) => number} */
export function profileOf(hill) {
  const {points, height = 0} = hill;
  const edge = [...points, points[0]];
  const slope = slopeOf(hill);
  return (place) => {
    if (inside(place, points)) return height;
    return slope ? height * (1 - distanceToLine(place, edge) / slope) : 0;
  };
}
