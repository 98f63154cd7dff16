// Where a hint stands on a wide screen: beside its subject, and never over the panel that holds it. Pure.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const GAP = 14; // pixels, for the arrow
const MARGIN = 8;

const clamped = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ most) =>
  Math.max(least, Math.min(value, most));

/**
 * It always lies over the map. `arrow` is the edge that points at the subject, and `along` how far along that edge.
 * @param {Box} subject @param {Box} map @param {{width: number, height: number}} size
 */
export function placeBeside(subject, map, {width, height}) {
  const x = (subject.left + subject.right) / 2;
  const y = (subject.top + subject.bottom) / 2;
  if (x < map.left || x > map.right) {
    const top = clamped(y - height / 2, map.top + MARGIN, map.bottom - MARGIN - height);
    const along = clamped(y - top, GAP, height - GAP);
    if (x < map.left) return {left: map.left + GAP, top, arrow: 'left', along};
    return {left: map.right - GAP - width, top, arrow: 'right', along};
  }
  const left = clamped(x - width / 2, map.left + MARGIN, map.right - MARGIN - width);
  const along = clamped(x - left, GAP, width - GAP);
  const above = {left, top: subject.top - GAP - height, arrow: 'bottom', along};
  const below = {left, top: subject.bottom + GAP, arrow: 'top', along};
  if (above.top < map.top + MARGIN) return below;
  if (below.top + height > map.bottom - MARGIN) return above;
  // Away from the middle, where the fight is.
  return y > (map.top + map.bottom) / 2 ? below : above;
}
