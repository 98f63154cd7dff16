// Hills in relief: slopes toward the sun are light, the others dark, high ground is dry, and a cliff is bare rock.

import {clamp} from '../shared/geometry.js';
import {newPen, sunward} from './easel.js';
import {holds, overlap, widened} from './shapes.js';

/** @import {Point} from '../shared/types.js' */
/** @import {Easel} from './easel.js' */
/** @import {Hill} from './layout.js' */

/** @typedef {{color: number[], most: number}} Tone Red, green and blue, and the most of it that is laid on. */

const CELL = 5; // pixels between the places whose height is taken
const HALF_TONE = 0.11; // the grade that gets half the most light or shade; riders care for gentle ones
const ROCKY = {from: 0.7, bare: 1.3}; // grades
const DRY = {color: [222, 208, 130], most: 0.4};
const SUN = {color: [255, 246, 196], most: 0.5};
const SHADE = {color: [16, 38, 44], most: 0.62};
const ROCK = {color: [134, 126, 112], most: 0.9};

/** One tone on another, as red, green, blue and opacity. @param {[Tone, number][]} tones Each with its share. */
function mixed(tones) {
  let color = [0, 0, 0];
  let opacity = 0;
  for (const [tone, share] of tones) {
    const cover = tone.most * share;
    color = color.map((part, index) => part * (1 - cover) + tone.color[index] * cover);
    opacity += (1 - opacity) * cover;
  }
  return opacity ? [...color.map((part) => part / opacity), 255 * opacity] : [...DRY.color, 0];
}

/** @param {number} height As a share of the greatest. @param {Point} fall The way down, as long as the grade. */
function colorOf(height, fall) {
  const light = sunward(fall) / (Math.hypot(...fall) + HALF_TONE);
  const rocky = clamp((Math.hypot(...fall) - ROCKY.from) / (ROCKY.bare - ROCKY.from), 0, 1);
  return mixed([
    [DRY, height],
    [ROCK, rocky],
    [light > 0 ? SUN : SHADE, Math.abs(light)],
  ]);
}

/** @param {Easel} easel @param {Hill[]} all */
export function paintHills({pen, box, scale}, all) {
  const cell = CELL / scale;
  const around = widened(box, 3 * cell);
  const hills = all.filter((hill) => overlap(hill.box, around));
  if (!hills.length) return;
  const tallest = Math.max(...all.map(({height}) => height));
  const left = Math.floor(around.left / cell) * cell;
  const top = Math.floor(around.top / cell) * cell;
  const columns = Math.ceil((around.right - left) / cell);
  const rows = Math.ceil((around.bottom - top) / cell);

  const heights = new Float32Array(columns * rows).map((_, index) => {
    /** @type {Point} */
    const place = [left + ((index % columns) + 0.5) * cell, top + (Math.floor(index / columns) + 0.5) * cell];
    return hills.reduce((most, hill) => (holds(hill.box, place) ? Math.max(most, hill.heightOn(place)) : most), 0);
  });
  const shading = newPen(columns, rows);
  const image = shading.createImageData(columns, rows);
  for (let row = 1; row < rows - 1; row++) {
    for (let index = row * columns + 1; index < (row + 1) * columns - 1; index++) {
      const across = (heights[index - 1] - heights[index + 1]) / (2 * cell);
      const down = (heights[index - columns] - heights[index + columns]) / (2 * cell);
      image.data.set(colorOf(heights[index] / tallest, [across, down]), 4 * index);
    }
  }
  shading.putImageData(image, 0, 0);
  pen.drawImage(shading.canvas, left, top, columns * cell, rows * cell);
}
