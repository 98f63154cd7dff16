// Trees and bushes, seen from above.

import {ahead, distanceToLine, inside} from '../shared/geometry.js';
import {anyOf, drawsFor, within} from './chance.js';
import {dot, doubledTo, fill, kept, powerOfTwoFrom, shaded, SHADOW, sunward} from './easel.js';
import {crosses, holds, moved, outward, scattered, stepsAlong, widened} from './shapes.js';

/** @import {Point} from '../shared/types.js' */
/** @import {Draws} from './chance.js' */
/** @import {Easel, Pen} from './easel.js' */
/** @import {Plot} from './layout.js' */

/**
 * @typedef {object} Stand
 * @property {keyof typeof LEAVES} leaves
 * @property {number} spacing
 * @property {number} radius
 * @property {number} disorder
 * @property {number} gaps The share of places that are empty.
 * @property {boolean} [fringed] Whether bushes grow along its edge.
 */

/** Each sort has some greens, and each green goes from deep shade to full sun. */
const LEAVES = {
  oak: [
    ['#213d22', '#33582b', '#477234', '#64903f', '#8aad52'],
    ['#1f3a26', '#2d5230', '#3e6a3a', '#568545', '#7aa35a'],
    ['#2b4020', '#425e29', '#5b7931', '#7b973e', '#a3b655'],
  ],
  birch: [
    ['#31502b', '#4b7238', '#689146', '#8cb05a', '#b6cd7a'],
    ['#2d4d31', '#456e42', '#608a52', '#82a868', '#abc68a'],
    ['#3d5226', '#5d7631', '#7f963d', '#a4b450', '#cbd072'],
  ],
  pine: [['#15302a', '#1f4436', '#2c5a42', '#3f7350', '#5f9066']],
  apple: [['#27451f', '#3b6429', '#538234', '#74a144', '#9dbf5c']],
  hedge: [
    ['#1b351d', '#2c5127', '#3f6c30', '#5a893c', '#7fa84f'],
    ['#203820', '#385b2a', '#517835', '#709642', '#97b558'],
  ],
  gorse: [
    ['#2f4020', '#45592a', '#5d7232', '#7d8c3c', '#dcc648'],
    ['#33402a', '#485735', '#606e40', '#7d874e', '#9fa362'],
  ],
};
const SHAPES = [0, 1, 2];
const LOBES = [
  {count: 9, out: 0.66, radius: 0.32},
  {count: 5, out: 0.34, radius: 0.33},
  {count: 1, out: 0.05, radius: 0.3},
];
const SPRIGS = 16; // on each lobe
const FRAME = 1.5; // radii from the middle of a crown's picture to its edge, which leaves room for its shadow
const SHADOW_LENGTH = 0.45; // radii
const LARGEST = 512; // pixels, of that picture
const LEAST_SPACING = 7; // pixels
const OVERHANG = 0.4; // of its radius, that a crown may stick out of its wood
const SMALLEST = 0.4; // of the usual radius
const UNDERGROWTH = {spacing: 0.5, least: 0.22, most: 0.45, gaps: 0.25}; // as shares of the trees' figures

/** With a radius of 1. @param {Pen} pen @param {string[]} greens @param {Draws} draw */
function paintCrown(pen, greens, draw) {
  const lobes = LOBES.flatMap(({count, out, radius}) =>
    Array.from({length: count}, (_, index) => ({
      at: ahead([0, 0], ((index + within(draw, -0.3, 0.3)) * 360) / count, out * within(draw, 0.85, 1.1)),
      radius: radius * within(draw, 0.8, 1.15),
    })),
  );
  const shadow = new Path2D();
  for (const {at, radius} of lobes) {
    const [x, y] = shaded(at, SHADOW_LENGTH);
    shadow.moveTo(x + radius, y);
    shadow.arc(x, y, radius, 0, 2 * Math.PI);
  }
  fill(pen, shadow, SHADOW);
  for (const {at, radius} of lobes) dot(pen, at, radius * 1.1, greens[0]);

  /** From -1 to 1. @param {number} light */
  const green = (light) => greens[Math.max(0, Math.min(greens.length - 1, Math.round(2 * light + 2)))];
  for (const {at, radius} of lobes) {
    const height = 0.45 - Math.hypot(...at);
    const light = 0.65 * sunward(at) + 0.6 * height;
    dot(pen, shaded(at, radius * 0.15), radius, green(light - 0.6));
    dot(pen, shaded(at, -radius * 0.1), radius * 0.85, green(light));
    for (let sprig = 0; sprig < SPRIGS; sprig++) {
      const [dx, dy] = ahead([0, 0], draw() * 360, Math.sqrt(draw()));
      const shade = green(light + 0.55 * sunward([dx, dy]) + within(draw, -0.1, 0.35));
      dot(pen, [at[0] + dx * radius * 0.9, at[1] + dy * radius * 0.9], radius * within(draw, 0.14, 0.28), shade);
    }
  }
}

/** @param {Easel} easel @param {keyof typeof LEAVES} leaves @param {Point} at @param {number} radius @param {Draws} draw */
export function plant({pen, density}, leaves, [x, y], radius, draw) {
  const greens = anyOf(draw, LEAVES[leaves]);
  const shape = anyOf(draw, SHAPES);
  const half = radius * FRAME;
  const side = Math.min(LARGEST, powerOfTwoFrom(2 * half * density));
  const crown = kept(`${greens[2]} ${shape}`, side, (own) => {
    own.translate(side / 2, side / 2);
    own.scale(side / 2 / FRAME, side / 2 / FRAME);
    paintCrown(own, greens, drawsFor(shape, LEAVES[leaves].indexOf(greens)));
  });
  pen.drawImage(crown, x - half, y - half, 2 * half, 2 * half);
}

/** Those at its edge are smaller, so that the edge stays plain to see. @param {Easel} easel @param {Plot} plot @param {Stand} stand */
export function paintStand(easel, plot, stand) {
  const spacing = doubledTo(easel, stand.spacing, LEAST_SPACING);
  const usual = (stand.radius * spacing) / stand.spacing;
  const near = widened(easel.box, 2 * usual * FRAME);
  const edges = plot.sides.filter((side) => crosses(side, widened(near, 2 * spacing)));
  if (stand.fringed) {
    for (const edge of edges) {
      for (const {from, draw} of stepsAlong(edge, spacing * UNDERGROWTH.spacing, near)) {
        const radius = usual * within(draw, UNDERGROWTH.least, UNDERGROWTH.most);
        const at = moved(from, outward(edge), -radius * within(draw, 0.7, 1.2));
        if (draw() > UNDERGROWTH.gaps && inside(at, plot.outline)) plant(easel, stand.leaves, at, radius, draw);
      }
    }
  }
  const shared = {
    left: Math.max(near.left, plot.box.left),
    top: Math.max(near.top, plot.box.top),
    right: Math.min(near.right, plot.box.right),
    bottom: Math.min(near.bottom, plot.box.bottom),
  };
  for (const {at, draw} of scattered(shared, spacing, stand.disorder)) {
    if (draw() < stand.gaps || !holds(shared, at) || !inside(at, plot.outline)) continue;
    const room = Math.min(...edges.map((edge) => distanceToLine(at, edge))) / (1 - OVERHANG);
    const radius = Math.min(room, usual * within(draw, 0.75, 1.2));
    if (radius >= usual * SMALLEST) plant(easel, stand.leaves, at, radius, draw);
  }
}
