// Roofs, tents and awnings: a slope from each side up to a ridge.

import {ahead, bearing, distance, nearestOn} from '../shared/geometry.js';
import {outlineOf} from '../shared/troops/outline.js';
import {atLeast, clippedTo, flood, pathOf, stroke, sunward} from './easel.js';
import {outward} from './shapes.js';
import {texture, wash} from './swatches.js';

/** @import {Easel} from './easel.js' */
/** @import {Plot} from './layout.js' */
/** @import {Surface} from './surfaces.js' */

const SUNLIT = {color: '#fff4d6', most: 0.22};
const SUNLESS = {color: '#1a1626', most: 0.42};
const SEAM = '#3a261a8c';

/** Down its middle, and as far from its ends as from its sides. @param {Plot} plot */
function ridgeOf({outline, grain}) {
  const way = bearing(...grain);
  const {center, corners} = outlineOf(outline, way, 0);
  const breadth = distance(corners[0], corners[1]);
  const length = distance(corners[1], corners[2]);
  const half = Math.max(0, length - breadth) / 2;
  return [ahead(center, way, -half), ahead(center, way, half)];
}

/** @param {Easel} easel @param {Plot} plot @param {Surface} surface */
export function paintRoof(easel, plot, {color, swatch, washes}) {
  const ridge = ridgeOf(plot);
  const slopes = plot.sides.map(([from, to]) => [from, to, nearestOn(to, ridge), nearestOn(from, ridge)]);
  flood(easel, color);
  for (const [index, side] of plot.sides.entries()) {
    clippedTo(easel.pen, pathOf([slopes[index]], true), () => {
      if (swatch) texture(easel, swatch, bearing(...side));
      const light = sunward(outward(side));
      const tone = light > 0 ? SUNLIT : SUNLESS;
      flood(easel, tone.color, tone.most * Math.abs(light));
    });
  }
  for (const one of washes) wash(easel, one);
  stroke(easel.pen, pathOf(slopes, true), SEAM, atLeast(easel, 0.12, 0.6));
}
