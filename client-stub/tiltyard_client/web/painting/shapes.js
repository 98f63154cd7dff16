// Where things go along a line or over an area. A place never depends on which part of the field is asked about, so
// parts that are painted apart fit together. Pure.

import {bounds, distance, stretches} from '../shared/geometry.js';
import {drawsFor, noise, within} from './chance.js';

/** @import {Stretch} from '../shared/geometry.js' */
/** @import {Point} from '../shared/types.js' */
/** @import {Draws} from './chance.js' */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{from: Point, to: Point, draw: Draws}} Step */

const BEND = 9; // steps in each large bend of a ragged line
const NICK = 2; // and in each small one

/** @param {Point[]} points @returns {Box} */
export function boxOf(points) {
  const [[left, top], [right, bottom]] = bounds(points);
  return {left, top, right, bottom};
}

/** @param {Box} box @param {number} margin @returns {Box} */
export const widened = ({left, top, right, bottom}, margin) => ({
  left: left - margin,
  top: top - margin,
  right: right + margin,
  bottom: bottom + margin,
});

/** @param {Box} one @param {Box} other */
export const overlap = (one, other) =>
  one.left <= other.right && one.right >= other.left && one.top <= other.bottom && one.bottom >= other.top;

/** @param {Box} box @param {Point} place */
export const holds = ({left, top, right, bottom}, [x, y]) => x >= left && x <= right && y >= top && y <= bottom;

/** Those that have any length. @param {Point[]} line */
export const stretchesOf = (line) => stretches(line).filter((stretch) => distance(...stretch) > 0);

/** @param {Point[]} outline */
export const sidesOf = (outline) => stretchesOf([...outline, outline[0]]);

/** It is positive if the outline goes clockwise on the screen. @param {Point[]} outline */
export const signedArea = (outline) =>
  sidesOf(outline).reduce((sum, [[ax, ay], [bx, by]]) => sum + (ax * by - bx * ay) / 2, 0);

/** Of length 1, and away from a clockwise outline. @param {Stretch} side @returns {Point} */
export function outward([from, to]) {
  const length = distance(from, to);
  return [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
}

/** @param {Point} place @param {Point} way @param {number} length @returns {Point} */
export const moved = ([x, y], [dx, dy], length) => [x + dx * length, y + dy * length];

/** The shares of a stretch at which it enters and leaves a box. @param {Stretch} stretch @param {Box} box */
function passage([from, to], {left, top, right, bottom}) {
  let enter = 0;
  let leave = 1;
  for (const [axis, low, high] of [
    [0, left, right],
    [1, top, bottom],
  ]) {
    const run = to[axis] - from[axis];
    if (!run && (from[axis] < low || from[axis] > high)) return null;
    if (!run) continue;
    const shares = [(low - from[axis]) / run, (high - from[axis]) / run];
    enter = Math.max(enter, Math.min(...shares));
    leave = Math.min(leave, Math.max(...shares));
  }
  return enter <= leave ? {enter, leave} : null;
}

/** @param {Stretch} stretch @param {Box} box */
export const crosses = (stretch, box) => passage(stretch, box) !== null;

/**
 * The even steps of a stretch that touch a box, in order. They are counted from the field's corner, so a wall that is
 * drawn in pieces looks like one that is whole, and shows no trace of a secret door.
 * @param {Stretch} stretch @param {number} spacing @param {Box} box
 * @returns {Step[]}
 */
export function stepsAlong(stretch, spacing, box) {
  const [from, to] = stretch;
  const isBackward = from[0] > to[0] || (from[0] === to[0] && from[1] > to[1]);
  if (isBackward) {
    const steps = stepsAlong([to, from], spacing, box);
    return steps.reverse().map((step) => ({...step, from: step.to, to: step.from}));
  }
  const part = passage(stretch, box);
  if (!part) return [];
  const length = distance(from, to);
  const across = outward(stretch);
  const way = /** @type {Point} */ ([-across[1], across[0]]);
  const start = from[0] * way[0] + from[1] * way[1];
  const row = Math.round(from[0] * across[0] + from[1] * across[1]);
  const steps = [];
  const last = (start + part.leave * length) / spacing;
  for (let count = Math.floor((start + part.enter * length) / spacing); count < last; count++) {
    steps.push({
      from: moved(from, way, Math.max(0, count * spacing - start)),
      to: moved(from, way, Math.min(length, (count + 1) * spacing - start)),
      draw: drawsFor(count, row),
    });
  }
  return steps;
}

/**
 * Stretches that follow one another, as a hand would draw them. Beyond the box they stay straight.
 * @param {Stretch[]} line @param {{spacing: number, sway: number}} hand @param {Box} box
 * @returns {Point[]}
 */
export function ragged(line, {spacing, sway}, box) {
  /** @type {(place: Point, salt: number) => number} */
  const astray = ([x, y], salt) => {
    const bend = noise(x / spacing / BEND, y / spacing / BEND, salt) - 0.5;
    const nick = noise(x / spacing / NICK, y / spacing / NICK, salt) - 0.5;
    return (1.4 * bend + 0.6 * nick) * sway;
  };
  const near = widened(box, sway + spacing);
  return line
    .flatMap((stretch) => [
      stretch[0],
      ...stepsAlong(stretch, spacing, near).flatMap((step, index) => (index ? [step.to] : [step.from, step.to])),
      stretch[1],
    ])
    .map((place) => [place[0] + astray(place, 1), place[1] + astray(place, 2)]);
}

/**
 * One place in each square of a grid, from the bottom right, so that each one's shadow falls on those before it.
 * @param {Box} box @param {number} spacing @param {number} disorder From 0 for rows to 1 for anywhere in its square.
 * @returns {{at: Point, draw: Draws}[]}
 */
export function scattered({left, top, right, bottom}, spacing, disorder) {
  const places = [];
  for (let row = Math.floor(bottom / spacing); row >= Math.floor(top / spacing); row--) {
    for (let column = Math.floor(right / spacing); column >= Math.floor(left / spacing); column--) {
      const draw = drawsFor(column, row);
      const [x, y] = [column, row].map((count) => (count + 0.5 + within(draw, -0.5, 0.5) * disorder) * spacing);
      places.push({at: /** @type {Point} */ ([x, y]), draw});
    }
  }
  return places;
}
