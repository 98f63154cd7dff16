// Where water meets land: its banks, the light along its shore, and the stones and reeds there.

import {ahead} from '../shared/geometry.js';
import {byHand} from './areas.js';
import {anyOf, within} from './chance.js';
import {atLeast, clippedTo, pathOf, shaded, stroke} from './easel.js';
import {covers, isWater} from './layout.js';
import {moved, outward, stepsAlong, widened} from './shapes.js';
import {STONES} from './surfaces.js';
import {paintStone} from './swatches.js';

/** @import {Stretch} from '../shared/geometry.js' */
/** @import {Point} from '../shared/types.js' */
/** @import {Draws} from './chance.js' */
/** @import {Easel} from './easel.js' */
/** @import {Plot} from './layout.js' */

/** Each is laid along the shore, half on either side. Lengths are in meters. */
const BANKS = [
  {color: '#4e74384d', width: 5.5, sway: 1.8},
  {color: '#a89a66b0', width: 2.4, sway: 1.2},
  {color: '#6f6240c0', width: 0.9, sway: 0.5},
];
const SHOALS = [
  {color: '#9fd0c333', width: 2.2, sway: 1},
  {color: '#cfe3c447', width: 0.9, sway: 0.6},
];
const SHELVES = [
  {color: '#66a5ab38', width: 3.4, sway: 1.4},
  {color: '#66a5ab38', width: 1.5, sway: 1},
];
const REEDS = ['#45662d', '#9db557', '#6c8c3c'];
const LITTER = {spacing: 0.8, stones: 0.22, reeds: 0.2, from: 4}; // `from` is in pixels to the meter

/** @param {Easel} easel @param {Stretch[]} shores @param {typeof BANKS} bands */
function band(easel, shores, bands) {
  for (const {color, width, sway} of bands) {
    stroke(easel.pen, pathOf(shores.map((shore) => byHand(easel, [shore], sway))), color, width);
  }
}

/** @param {Plot[]} plots */
const outlinesOf = (plots) =>
  pathOf(
    plots.map(({outline}) => outline),
    true,
  );

/** They go under the water. @param {Easel} easel @param {Stretch[]} shores */
export const paintBanks = (easel, shores) => band(easel, shores, BANKS);

/** @param {Easel} easel @param {Stretch[]} shores @param {Plot[]} plots */
export function paintShores(easel, shores, plots) {
  const waters = plots.filter(isWater);
  if (!waters.length) return;
  const shallows = waters.filter(({look}) => look === 'shallows');
  clippedTo(easel.pen, outlinesOf(waters.filter(({look}) => look === 'deep')), () => {
    for (const {sides} of shallows) band(easel, sides, SHELVES);
  });
  clippedTo(easel.pen, outlinesOf(waters), () => {
    band(easel, shores, SHOALS);
    stroke(easel.pen, pathOf(shores.map((shore) => shore.map((end) => shaded(end, 0.2)))), '#10283033', 0.6);
  });
  if (easel.scale < LITTER.from) return;
  for (const shore of shores) {
    for (const {from, draw} of stepsAlong(shore, LITTER.spacing, widened(easel.box, 2))) {
      const at = moved(from, outward(shore), within(draw, 0.15, 0.9));
      if (plots.some((plot) => !plot.hinders && covers(plot, at))) continue;
      if (draw() < LITTER.stones) paintStone(easel.pen, at, within(draw, 0.12, 0.34), anyOf(draw, STONES), draw);
      else if (draw() < LITTER.reeds) paintReeds(easel, at, draw);
    }
  }
}

/** @param {Easel} easel @param {Point} at @param {Draws} draw */
function paintReeds(easel, at, draw) {
  for (const color of REEDS) {
    const blades = REEDS.map(() => [at, ahead(at, within(draw, 190, 350), within(draw, 0.35, 0.8))]);
    stroke(easel.pen, pathOf(blades), color, atLeast(easel, 0.06, 0.6));
  }
}
