// Panning and zooming by hand. A crowd is slow to draw, so there the drawing slides and stretches as it is,
// and is drawn again when the hand rests or has gone far.

import {distance} from '../../shared/geometry.js';
import {isThronged} from './camera.js';

/** @import {Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */
/** @import {Drag} from './drags.js' */

/** @typedef {{camera: () => Camera, from: Point, to: Point, factor: number}} Slide What is drawn at `from` shows at `to`. */

const FARTHEST = 120; // pixels, which is as wide as the strip whose names come late
const MOST_STRETCH = 4; // about as far as one pinch goes
const REST = 250; // milliseconds
const LAYERS = '.map > :is(.field, .backdrop, .painting, .fog)';

/** @type {Slide | null} */
let pending = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let resting;

/** @param {Omit<Slide, 'camera'> | null} slide */
function display(slide) {
  const offset = slide?.to.map((value, axis) => `${Math.round(value - slide.from[axis] * slide.factor)}px`);
  for (const layer of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(LAYERS)))
    Object.assign(layer.style, {
      translate: offset?.join(' ') ?? '',
      scale: slide ? `${slide.factor}` : '',
      willChange: slide ? 'transform' : '',
    });
}

function redraw() {
  pending?.camera().shift(pending.from, pending.to, pending.factor);
  pending = null;
}

/** Brings the camera to where the drawing has slid. */
export function stopSliding() {
  clearTimeout(resting);
  redraw();
  display(null);
}

/**
 * Zooms by a factor, and brings what shows at one pixel to another.
 * @param {() => Camera} camera @param {Point} from @param {Point} to
 */
export function slide(camera, from, to, factor = 1) {
  if (!pending && !isThronged()) return camera().shift(from, to, factor);
  const before = pending ?? {from, to: from, factor: 1};
  const [x, y] = [0, 1].map((axis) => before.from[axis] + (from[axis] - before.to[axis]) / before.factor);
  const stretch = camera().allowed(before.factor * factor);
  pending = {camera, from: [x, y], to, factor: stretch};
  if (distance([x, y], to) > FARTHEST || Math.max(stretch, 1 / stretch) > MOST_STRETCH) redraw();
  display(pending ?? {from: to, to, factor: 1});
  clearTimeout(resting);
  resting = setTimeout(stopSliding, REST);
}

/** @param {() => Camera} camera @returns {Drag} */
export const panning = (camera) => ({move: (pixel, last) => slide(camera, last, pixel)});
