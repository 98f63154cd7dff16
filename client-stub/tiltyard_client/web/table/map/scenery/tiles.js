// A field's painting at one scale, in squares that are painted only as they come near the view.

import {distance} from '../../../shared/geometry.js';
import {painted} from '../../../painting/painter.js';

/** @import {Layout} from '../../../painting/layout.js' */
/** @import {Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

const SIDE = 256; // pixels
const LAP = 2; // pixels of the next tile that each one repeats, so that no crack opens between them
const SPARE = 130; // pixels beyond the view that are painted, which is as far as a drawing slides
const KEPT = 600; // pixels beyond the view, past which a tile is dropped
const SHARPEST = 1.5; // more costs memory, and ground has no fine lines

export class Tiles {
  element = Object.assign(document.createElement('div'), {className: 'tiles'});
  /** By column and row. @type {Map<string, HTMLCanvasElement>} */
  #painted = new Map();

  /** @param {Layout} layout @param {number} scale */
  constructor(layout, scale) {
    this.layout = layout;
    this.scale = scale;
  }

  /** Panning and zooming only move what is painted. @param {Camera} camera */
  place(camera) {
    const [x, y] = camera.pixel([0, 0]);
    this.element.style.transform = `translate(${x}px, ${y}px) scale(${camera.scale / this.scale})`;
  }

  /** Those that the view lacks, from its middle outward. @param {Camera} camera */
  missing(camera) {
    const middle = /** @type {Point} */ (camera.center.map((meters) => (meters * this.scale) / SIDE - 0.5));
    const lacking = this.#around(camera, SPARE).filter((tile) => !this.#painted.has(`${tile}`));
    return lacking.sort((one, other) => distance(one, middle) - distance(other, middle));
  }

  /** @param {Point} tile */
  paint(tile) {
    const {layout, scale} = this;
    const [left, top] = tile.map((count) => (count * SIDE) / scale);
    const right = Math.min(layout.width, left + (SIDE + LAP) / scale);
    const bottom = Math.min(layout.height, top + (SIDE + LAP) / scale);
    const canvas = painted(layout, {left, top, right, bottom}, scale, devicePixelRatio > 1 ? SHARPEST : 1);
    Object.assign(canvas.style, {
      left: `${tile[0] * SIDE}px`,
      top: `${tile[1] * SIDE}px`,
      width: `${(right - left) * scale}px`,
      height: `${(bottom - top) * scale}px`,
    });
    this.#painted.set(`${tile}`, canvas);
    this.element.append(canvas);
  }

  /** @param {Camera} camera */
  dropTheDistant(camera) {
    const near = new Set(this.#around(camera, KEPT).map(String));
    for (const [tile, canvas] of this.#painted) {
      if (near.has(tile)) continue;
      canvas.remove();
      this.#painted.delete(tile);
    }
  }

  /** Those of the field that are within some pixels of the view. @param {Camera} camera @param {number} margin @returns {Point[]} */
  #around(camera, margin) {
    const low = camera.place([-margin, -margin]);
    const high = camera.place([camera.size[0] + margin, camera.size[1] + margin]);
    const [columns, rows] = [this.layout.width, this.layout.height].map((side, axis) => {
      const first = Math.floor((Math.max(0, low[axis]) * this.scale) / SIDE);
      const end = Math.ceil((Math.min(side, high[axis]) * this.scale) / SIDE);
      return Array.from({length: end - first}, (_, index) => first + index);
    });
    return rows.flatMap((row) => columns.map((column) => /** @type {Point} */ ([column, row])));
  }
}
