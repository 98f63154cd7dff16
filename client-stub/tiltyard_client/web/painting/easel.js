// A part of a field that is being painted, and the plain strokes that every brush uses. All lengths are in meters.

/** @import {Point} from '../shared/types.js' */
/** @import {Box} from './shapes.js' */

/** @typedef {CanvasRenderingContext2D} Pen */
/**
 * @typedef {object} Easel
 * @property {Pen} pen
 * @property {Box} box The part.
 * @property {number} scale The page's pixels to the meter, which decide how much detail is painted.
 * @property {number} density The canvas's pixels to the meter.
 */

export const SHADOW = '#101c1452';
const MOST_KEPT = 8_000_000; // pixels

/** The sun is in the top left. @param {Point} place @param {number} length @returns {Point} */
export const shaded = ([x, y], length) => [x + length * 0.7, y + length * 0.7];

/** From 1 for what faces the sun to -1 for what faces away. @param {Point} way Of length 1. */
export const sunward = ([x, y]) => -(x + y) * Math.SQRT1_2;

/** It is kept in memory, not on the graphics card, which may drop it. @param {number} width @param {number} height */
export function newPen(width, height, alpha = true) {
  const canvas = Object.assign(document.createElement('canvas'), {width, height});
  return /** @type {Pen} */ (canvas.getContext('2d', {alpha, willReadFrequently: true}));
}

/** @type {Map<string, HTMLCanvasElement>} */
const stock = new Map();
let pixelsKept = 0;

/** A square picture that is painted once and used many times. @param {string} name @param {number} side @param {(pen: Pen) => void} paint */
export function kept(name, side, paint) {
  const key = `${name} ${side}`;
  const found = stock.get(key);
  if (found) return found;
  if (pixelsKept > MOST_KEPT) {
    stock.clear();
    pixelsKept = 0;
  }
  const pen = newPen(side, side);
  paint(pen);
  stock.set(key, pen.canvas);
  pixelsKept += side * side;
  return pen.canvas;
}

export const powerOfTwoFrom = (/** @type {number} */ least) => 2 ** Math.ceil(Math.log2(least));

/** A length, but no fewer than so many pixels. @param {Easel} easel @param {number} meters @param {number} pixels */
export const atLeast = ({scale}, meters, pixels) => Math.max(meters, pixels / scale);

/**
 * A length, doubled until it takes so many pixels. From afar there are then fewer and larger things, at the same cost.
 * @param {Easel} easel @param {number} meters @param {number} pixels
 */
export const doubledTo = ({scale}, meters, pixels) => meters * Math.max(1, powerOfTwoFrom(pixels / scale / meters));

/** @param {Point[][]} lines */
export function pathOf(lines, closed = false) {
  const path = new Path2D();
  for (const [first, ...rest] of lines) {
    path.moveTo(...first);
    for (const point of rest) path.lineTo(...point);
    if (closed) path.closePath();
  }
  return path;
}

/** @param {Pen} pen @param {Path2D} path @param {string} color @param {number} width */
export function stroke(pen, path, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke(path);
}

/** @param {Pen} pen @param {Path2D} path @param {string} color */
export function fill(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(path);
}

/** @param {Pen} pen @param {Point} center @param {number} radius @param {string} color */
export function dot(pen, [x, y], radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {Path2D} path @param {() => void} paint */
export function clippedTo(pen, path, paint) {
  pen.save();
  pen.clip(path);
  paint();
  pen.restore();
}

/** Covers the whole part. @param {Easel} easel @param {string | CanvasPattern} paint */
export function flood({pen, box}, paint, opacity = 1) {
  pen.fillStyle = paint;
  pen.globalAlpha = opacity;
  pen.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  pen.globalAlpha = 1;
}
