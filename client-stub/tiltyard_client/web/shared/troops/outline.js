// The ground that a troop covers, squared to its heading. Pure.

import {ahead, bounds} from '../geometry.js';

/** @import {Point} from '../types.js' */

/**
 * Its corners go clockwise from the left end of its front.
 * @param {Point[]} places @param {number} heading @param {number} margin
 * @returns {{center: Point, corners: Point[], radius: number}}
 */
export function outlineOf(places, heading, margin) {
  const [forwardX, forwardY] = ahead([0, 0], heading, 1);
  const [[rear, left], [front, right]] = bounds(
    places.map(([x, y]) => [x * forwardX + y * forwardY, y * forwardX - x * forwardY]),
  );
  /** @type {(forward: number, across: number) => Point} */
  const place = (forward, across) => [forward * forwardX - across * forwardY, forward * forwardY + across * forwardX];
  return {
    center: place((front + rear) / 2, (left + right) / 2),
    corners: [
      place(front + margin, left - margin),
      place(front + margin, right + margin),
      place(rear - margin, right + margin),
      place(rear - margin, left - margin),
    ],
    radius: Math.max(front - rear, right - left) / 2 + margin,
  };
}

/**
 * Where so many would stand behind a front that is drawn, as the server will place them on open ground.
 * @param {{middle: Point, width: number, heading: number}} front @param {number} count @param {number} spacing
 * @returns {Point[][]} By rank.
 */
export function ranksBehind({middle, width, heading}, count, spacing) {
  const ranks = Math.ceil(count / abreastIn(width, spacing));
  const abreast = Math.ceil(count / ranks);
  return Array.from({length: Math.ceil(count / abreast)}, (_, rank) => {
    const inRank = Math.min(abreast, count - rank * abreast);
    const center = ahead(middle, heading, -rank * spacing);
    return Array.from({length: inRank}, (_, file) => ahead(center, heading + 90, (file - (inRank - 1) / 2) * spacing));
  });
}

/** @param {number} width @param {number} spacing */
export const abreastIn = (width, spacing) => 1 + Math.round(width / spacing);
