// Walls, hedges and fences. Each is centered on its line, and ends where the line does, so that every gap shows.

import {between, clamp, distance} from '../shared/geometry.js';
import {anyOf, within} from './chance.js';
import {atLeast, dot, pathOf, shaded, SHADOW, stroke} from './easel.js';
import {plant} from './plants.js';
import {crosses, moved, outward, stepsAlong, widened} from './shapes.js';

/** @import {Stretch} from '../shared/geometry.js' */
/** @import {Point} from '../shared/types.js' */
/** @import {Easel} from './easel.js' */
/** @import {Barrier, Material} from './layout.js' */
/** @import {Step} from './shapes.js' */

/**
 * Lengths are in meters.
 * @typedef {object} Build
 * @property {number} width
 * @property {number} least Pixels of width.
 * @property {string} color
 * @property {string} casing
 * @property {number} shadow In widths.
 * @property {number} step Widths from one stone, post or bush to the next.
 * @property {(easel: Easel, step: Step, width: number) => void} detail
 */

const CASING = 1.6; // pixels, of both sides together
const DETAIL_FROM = 1.5; // pixels to the meter
const THINNEST = 0.3; // of their least width
const MOST_DETAILS = 1500; // on one part of the field; past that they would only be a tangle
const MASONRY = ['#b9b5a9', '#a6a399', '#c6c1b3', '#98968e'];

/** @type {Build['detail']} */
function block({pen}, {from, to, draw}, width) {
  pen.lineCap = 'butt';
  stroke(pen, pathOf([[between(from, to, 0.06), between(from, to, 0.94)]]), anyOf(draw, MASONRY), width);
}

/** @type {Build['detail']} */
function posts({pen}, {from, to}, width) {
  for (const at of [from, to]) {
    dot(pen, at, width * 1.5, '#33230f');
    dot(pen, at, width * 0.9, '#d2ad72');
  }
}

/** @type {Build['detail']} */
function stripe({pen}, {from, to}, width) {
  pen.lineCap = 'butt';
  stroke(pen, pathOf([[from, between(from, to, 0.5)]]), '#a3342e', width);
}

/** @type {Build['detail']} */
function bush(easel, {from, to, draw}, width) {
  if (!distance(from, to)) return;
  const at = moved(between(from, to, 0.5), outward([from, to]), within(draw, -0.15, 0.15) * width);
  plant(easel, 'hedge', at, width * within(draw, 0.8, 1.3), draw);
}

/** From the lowest to the highest. @type {Record<Material, Build>} */
const BUILDS = {
  rails: {width: 0.14, least: 1.6, color: '#c29a5e', casing: '#33230f', shadow: 2.5, step: 9, detail: posts},
  tilt: {width: 0.35, least: 3, color: '#f3e9cc', casing: '#33230f', shadow: 1.3, step: 7, detail: stripe},
  hedge: {width: 0.7, least: 3.5, color: '#2f5529', casing: '#1b351d', shadow: 0.5, step: 1.1, detail: bush},
  canvas: {width: 0.16, least: 2, color: '#f3e9cc', casing: '#33230f', shadow: 1, step: 12, detail: posts},
  timber: {width: 0.22, least: 2.5, color: '#8a6338', casing: '#2a1c0c', shadow: 1.5, step: 0, detail: posts},
  stone: {width: 0.55, least: 3.5, color: '#7c7a73', casing: '#26241f', shadow: 1, step: 1.6, detail: block},
};

/** From afar they are hairlines, or they would bury the field. @param {Easel} easel */
const boldness = ({scale}) => clamp(scale / DETAIL_FROM, THINNEST, 1);

/** The ends that two stretches share. @param {Stretch[]} stretches */
function jointsOf(stretches) {
  const seen = new Set();
  /** @type {Point[]} */
  const joints = [];
  for (const end of stretches.flat()) {
    if (seen.has(`${end}`)) joints.push(end);
    seen.add(`${end}`);
  }
  return joints;
}

/** @param {Easel} easel @param {Stretch[]} stretches @param {Build} build @param {number} width */
function paintBuild(easel, stretches, {color, casing, shadow, step, detail}, width) {
  const {pen, scale, box} = easel;
  const lines = pathOf(stretches);
  const joints = jointsOf(stretches);
  const shadows = stretches.map((stretch) => stretch.map((end) => shaded(end, (shadow * width) / 2)));
  pen.lineCap = 'round';
  stroke(pen, pathOf(shadows), SHADOW, width * (1 + shadow));
  pen.lineCap = 'butt';
  for (const coat of [
    {paint: casing, across: width + (CASING * boldness(easel)) / scale},
    {paint: color, across: width},
  ]) {
    stroke(pen, lines, coat.paint, coat.across);
    for (const joint of joints) dot(pen, joint, coat.across / 2, coat.paint);
  }
  if (!step || scale < DETAIL_FROM) return;
  const steps = stretches.flatMap((stretch) => stepsAlong(stretch, step * width, widened(box, 3 * width)));
  if (steps.length <= MOST_DETAILS) for (const one of steps) detail(easel, one, width);
}

/** @param {Easel} easel @param {Barrier[]} barriers */
export function paintBarriers(easel, barriers) {
  for (const [material, build] of Object.entries(BUILDS)) {
    const width = atLeast(easel, build.width, build.least * boldness(easel));
    const near = widened(easel.box, 4 * width);
    const own = barriers.filter((one) => one.material === material && crosses(one.stretch, near));
    const stretches = own.map(({stretch}) => stretch);
    if (stretches.length) paintBuild(easel, stretches, build, width);
  }
}
