// The ground of each area.

import {bearing, distance} from '../shared/geometry.js';
import {atLeast, clippedTo, doubledTo, fill, flood, pathOf, shaded, SHADOW, stroke} from './easel.js';
import {paintRoof} from './roofs.js';
import {moved, outward, ragged, widened} from './shapes.js';
import {SURFACES} from './surfaces.js';
import {texture, wash} from './swatches.js';

/** @import {Stretch} from '../shared/geometry.js' */
/** @import {Easel} from './easel.js' */
/** @import {Plot} from './layout.js' */
/** @import {Surface} from './surfaces.js' */

const VERGES = [2.6, 1.2]; // meters wide, one on the other
const SWAY = 0.55; // meters, of an edge that has no rule
const RUTS = [1.5, 2.9]; // meters in from the side of a road
const LEAST_RUTTED = 12; // meters of side
const RUTS_FROM = 2.5; // pixels to the meter
const TRIM = '#2d2418b0';

/** @param {Easel} easel @param {Stretch[]} stretches @param {number} sway */
export function byHand(easel, stretches, sway = SWAY) {
  const hand = {spacing: doubledTo(easel, 0.4, 3), sway};
  return ragged(stretches, hand, widened(easel.box, VERGES[0]));
}

/** @param {Easel} easel @param {Surface} surface @param {number} angle Of the area's longest side. */
export function coat(easel, {color, washes, swatch, turned, raised}, angle = 0) {
  const mark = () => swatch && texture(easel, swatch, turned === undefined ? 0 : angle + turned);
  flood(easel, color);
  // Weather stains what is built, but lies under what grows.
  if (raised) mark();
  for (const one of washes) wash(easel, one);
  if (!raised) mark();
}

/** @param {Easel} easel @param {Plot} plot */
export function paintVerge(easel, {look, sides}) {
  const {verge} = SURFACES[look];
  if (!verge) return;
  const edge = pathOf([byHand(easel, sides, 2 * SWAY)], true);
  for (const width of VERGES) stroke(easel.pen, edge, verge, width);
}

/** @param {Easel} easel @param {Plot} plot */
export function paintArea(easel, plot) {
  const {pen} = easel;
  const surface = SURFACES[plot.look];
  const isWorn = surface.verge && !plot.hinders;
  const shape = pathOf([isWorn ? byHand(easel, plot.sides) : plot.outline], true);
  if (surface.raised) paintShadow(easel, plot, surface.raised);
  clippedTo(pen, shape, () => {
    if (surface.pitched) paintRoof(easel, plot, surface);
    else coat(easel, surface, bearing(...plot.grain));
    if (surface.rutted) paintRuts(easel, plot);
  });
  if (surface.raised) stroke(pen, shape, TRIM, atLeast(easel, 0.1, 0.8));
}

/** @param {Easel} easel @param {Plot} plot @param {number} length */
function paintShadow({pen}, {sides}, length) {
  const sunless = sides.filter((side) => outward(side)[0] + outward(side)[1] > 0);
  const strips = sunless.map(([from, to]) => [from, to, shaded(to, length), shaded(from, length)]);
  fill(pen, pathOf(strips, true), SHADOW);
}

/** @param {Easel} easel @param {Plot} plot */
function paintRuts(easel, {sides}) {
  if (easel.scale < RUTS_FROM) return;
  const ruts = sides
    .filter((side) => distance(...side) >= LEAST_RUTTED)
    .flatMap((side) =>
      RUTS.map((inset) => {
        const [from, to] = side.map((end) => moved(end, outward(side), -inset));
        return byHand(easel, [[from, to]], SWAY / 3);
      }),
    );
  const path = pathOf(ruts);
  stroke(easel.pen, path, '#6e56321c', 0.6);
  stroke(easel.pen, path, '#5f47282b', 0.2);
}
