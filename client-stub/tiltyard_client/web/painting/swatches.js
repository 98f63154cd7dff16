// Small pictures that repeat without a seam: cloudy washes of color, and the marks that lie on a surface.

import {ahead, clamp} from '../shared/geometry.js';
import {anyOf, drawsFor, eased, noise, within} from './chance.js';
import {dot, doubledTo, fill, flood, kept, newPen, pathOf, powerOfTwoFrom, shaded, SHADOW} from './easel.js';
import {moved} from './shapes.js';

/** @import {Point} from '../shared/types.js' */
/** @import {Draws} from './chance.js' */
/** @import {Easel, Pen} from './easel.js' */

/** @typedef {{color: string, span: number}} Wash It repeats after `span` meters. */
/** @typedef {{mark: keyof typeof MARKS, count: number, size: number, colors: string[]}} Strewn */
/** @typedef {{length: number, depth: number, joint: number, colors: string[], even?: boolean}} Laid Blocks, in courses. */
/**
 * @typedef {object} Swatch
 * @property {string} name
 * @property {number} span Meters after which it repeats.
 * @property {number} from The least scale at which it can be made out.
 * @property {Laid} [laid]
 * @property {Strewn[]} [strewn]
 */

const CLOUD = 192; // pixels
const OCTAVES = [
  {period: 4, weight: 0.36},
  {period: 8, weight: 0.26},
  {period: 16, weight: 0.17},
  {period: 32, weight: 0.12},
  {period: 64, weight: 0.09},
];
const CLOUD_EDGE = {clear: 0.46, full: 0.64}; // levels of the noise
const LEAST_WASH = 96; // pixels, or it would be speckle
const FINEST = 64; // pixels to the meter
const LARGEST = 1024; // pixels
const CLUMP = 16; // marks
const HAIR = ['#3b2a1a', '#6b4a26', '#c9a25a', '#ddd6c4'];
const OVERHANG = 1 / 8; // of a span, as far as a mark may stick out

/** @param {Pen} pen */
function paintCloud(pen) {
  const image = pen.createImageData(CLOUD, CLOUD);
  for (let index = 0; index < CLOUD * CLOUD; index++) {
    const x = (index % CLOUD) / CLOUD;
    const y = Math.floor(index / CLOUD) / CLOUD;
    let level = 0;
    for (const {period, weight} of OCTAVES) level += weight * noise(x * period, y * period, period, period);
    const share = clamp((level - CLOUD_EDGE.clear) / (CLOUD_EDGE.full - CLOUD_EDGE.clear), 0, 1);
    image.data[4 * index + 3] = 255 * eased(share);
  }
  pen.putImageData(image, 0, 0);
}

/** @param {Easel} easel @param {HTMLCanvasElement} picture @param {number} span @param {number} angle In degrees. */
function repeat(easel, picture, span, angle) {
  const pattern = /** @type {CanvasPattern} */ (easel.pen.createPattern(picture, 'repeat'));
  pattern.setTransform(new DOMMatrix().rotate(angle).scale(span / picture.width));
  flood(easel, pattern);
}

/** Each is turned by an angle of its own, so that several together never repeat. @param {Easel} easel @param {Wash} wash */
export function wash(easel, {color, span}) {
  const cloud = kept(color, CLOUD, (pen) => {
    pen.drawImage(kept('cloud', CLOUD, paintCloud), 0, 0);
    pen.globalCompositeOperation = 'source-in';
    pen.fillStyle = color;
    pen.fillRect(0, 0, CLOUD, CLOUD);
  });
  repeat(easel, cloud, doubledTo(easel, span, LEAST_WASH), span * span);
}

/** @typedef {(pen: Pen, at: Point, size: number, color: string, draw: Draws) => void} Mark */

/** @param {Pen} pen @param {string} color @param {number} width @param {() => void} trace */
function line(pen, color, width, trace) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  trace();
  pen.stroke();
}

/** @type {Mark} */
function paintTuft(pen, [x, y], size, color, draw) {
  line(pen, color, size / 5, () => {
    for (const lean of [-0.6, 0, 0.6]) {
      pen.moveTo(x + (lean * size) / 3, y);
      pen.lineTo(x + (lean + within(draw, -0.2, 0.3)) * size, y - within(draw, 0.6, 1.1) * size);
    }
  });
}

/** @satisfies {Record<string, Mark>} */
const MARKS = {
  speck: dot,
  tuft: paintTuft,
  sward: clumpOf(paintTuft, 0.36),
  flowers: clumpOf(dot, 0.065),
  streak: (pen, [x, y], size, color, draw) =>
    line(pen, color, size / 9, () => {
      pen.moveTo(x - size / 2, y);
      pen.lineTo(x + size / 2, y + within(draw, -0.1, 0.1) * size);
    }),
  ripple: (pen, [x, y], size, color) =>
    line(pen, color, size / 12, () => {
      pen.moveTo(x - size / 2, y);
      pen.bezierCurveTo(x - size / 6, y - size / 4, x + size / 6, y + size / 4, x + size / 2, y);
    }),
  puddle: (pen, [x, y], size, color, draw) => {
    const lobes = [-1, 0, 1].map((lobe) => ({
      x: x + lobe * size * within(draw, 0.5, 1),
      y: y + within(draw, -0.4, 0.4) * size,
      radius: size * within(draw, 0.4, 0.8),
    }));
    for (const lobe of lobes) dot(pen, [lobe.x, lobe.y], lobe.radius * 1.3, '#33291b59');
    for (const lobe of lobes) dot(pen, [lobe.x, lobe.y], lobe.radius, color);
  },
  stone: paintStone,
  person: (pen, at, size, color, draw) => {
    dot(pen, shaded(at, size * 0.4), size, SHADOW);
    dot(pen, at, size, color);
    dot(pen, at, size / 2, anyOf(draw, HAIR));
  },
};

/** @type {Mark} */
export function paintStone(pen, at, size, color, draw) {
  const corners = [0, 60, 120, 180, 240, 300].map((way) => ahead([0, 0], way + draw() * 40, within(draw, 0.75, 1.2)));
  /** @type {(center: Point, radius: number) => Path2D} */
  const shape = (center, radius) => pathOf([corners.map((corner) => moved(center, corner, radius))], true);
  fill(pen, shape(shaded(at, size * 0.35), size * 1.1), SHADOW);
  fill(pen, shape(at, size), color);
  fill(pen, shape(shaded(at, -size * 0.25), size * 0.6), '#ffffff33');
}

/** Many of a small mark, thickest in the middle. @param {Mark} mark @param {number} each The size of one. @returns {Mark} */
function clumpOf(mark, each) {
  return (pen, at, size, color, draw) => {
    for (let made = 0; made < CLUMP; made++) mark(pen, ahead(at, draw() * 360, draw() * size), each, color, draw);
  };
}

/** @param {Pen} pen @param {Laid} laid @param {number} span @param {Draws} draw */
function lay(pen, {length, depth, joint, colors, even}, span, draw) {
  const courses = Math.round(span / depth);
  const blocks = Math.round(span / length);
  for (let course = 0; course < courses; course++) {
    const shift = even || blocks === 1 ? 0 : draw();
    for (let block = 0; block < blocks; block++) {
      pen.fillStyle = even ? colors[block % colors.length] : anyOf(draw, colors);
      const left = ((block + shift) * span) / blocks;
      const width = blocks > 1 ? span / blocks - joint : span;
      // A block that runs off one side comes in at the other.
      for (const x of [left, left - span]) pen.fillRect(x, (course * span) / courses, width, span / courses - joint);
    }
  }
}

/** @param {Pen} pen @param {Swatch} swatch */
function paintSwatch(pen, {span, laid, strewn = []}) {
  const side = pen.canvas.width;
  const draw = drawsFor(span, strewn.length);
  pen.scale(side / span, side / span);
  if (laid) lay(pen, laid, span, draw);
  pen.resetTransform();

  const margin = side * OVERHANG;
  const loose = newPen(side + 2 * margin, side + 2 * margin);
  loose.setTransform(side / span, 0, 0, side / span, margin, margin);
  loose.lineCap = 'round';
  for (const {mark, count, size, colors} of strewn) {
    for (let made = 0; made < count; made++) {
      MARKS[mark](loose, [draw() * span, draw() * span], size * within(draw, 0.6, 1.3), anyOf(draw, colors), draw);
    }
  }
  for (const x of [-side, 0, side]) {
    for (const y of [-side, 0, side]) pen.drawImage(loose.canvas, x - margin, y - margin);
  }
}

/** @param {Easel} easel @param {Swatch} swatch @param {number} angle In degrees. */
export function texture(easel, swatch, angle) {
  if (easel.scale < swatch.from) return;
  const side = Math.min(LARGEST, powerOfTwoFrom(swatch.span * Math.min(easel.density, FINEST)));
  const picture = kept(swatch.name, side, (pen) => paintSwatch(pen, swatch));
  repeat(easel, picture, swatch.span, angle);
}
