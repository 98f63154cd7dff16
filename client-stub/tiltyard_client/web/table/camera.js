// Which part of the field shows, and how meters become pixels.

import {between, bounds, clamp} from './geometry.js';
import {desk, everyone, state, update} from './seat.js';

/** @import {Point} from '../types.js' */

export class Camera {
  /** The view is kept as a center and a span of meters across, so that it survives a resize. @param {Point} size */
  constructor(size) {
    /** @type {Point} */
    this.size = size;
    const {center, span} = (desk.camera ??= this.#framing(this.#action()));
    /** @type {Point} */
    this.center = center;
    /** Pixels to the meter. */
    this.scale = size[0] / span;
  }

  /** @param {Point} place @returns {Point} */
  pixel = ([x, y]) => [
    (x - this.center[0]) * this.scale + this.size[0] / 2,
    (y - this.center[1]) * this.scale + this.size[1] / 2,
  ];

  /** @param {Point} pixel @returns {Point} */
  place = ([x, y]) => [
    (x - this.size[0] / 2) / this.scale + this.center[0],
    (y - this.size[1] / 2) / this.scale + this.center[1],
  ];

  /** For an SVG `points`. @param {Point[]} places */
  points = (places) => places.map(this.pixel).join(' ');

  /** Zooms by a factor, and brings what was under one pixel to another. @param {Point} from @param {Point} to */
  shift(from, to, factor = 1) {
    const {width, height} = state().field;
    const span = clamp(this.size[0] / this.scale / factor, 6, Math.max(width, height, 6) * 4);
    const held = this.place(from);
    const [x, y] = [0, 1].map((axis) => held[axis] - ((to[axis] - this.size[axis] / 2) * span) / this.size[0]);
    this.center = [clamp(x, 0, width), clamp(y, 0, height)];
    this.scale = this.size[0] / span;
    update({camera: {center: this.center, span}});
  }

  /** @param {number} factor */
  zoom(factor) {
    const middle = this.pixel(this.center);
    this.shift(middle, middle, factor);
  }

  /** Pans as little as will bring a place into view. @param {Point} place */
  reveal(place) {
    const from = this.pixel(place);
    const [x, y] = [0, 1].map((axis) => clamp(from[axis], 36, this.size[axis] - 36));
    if (x !== from[0] || y !== from[1]) this.shift(from, [x, y]);
  }

  showField() {
    update({camera: this.#framing(this.#corners())});
  }

  /** @returns {Point[]} */
  #corners() {
    return [[0, 0], [state().field.width, state().field.height]];
  }

  /** On a small screen the fight matters more than the field's far corners. */
  #action() {
    const places = everyone().map(([, one]) => one.at);
    return places.length > 1 && this.size[0] < 700 ? places : this.#corners();
  }

  /** @param {Point[]} places */
  #framing(places) {
    const [low, high] = bounds(places);
    const margin = places.length === 2 && low[0] === 0 ? 24 : 90;
    const scales = [0, 1].map((axis) => Math.max(40, this.size[axis] - margin) / Math.max(12, high[axis] - low[axis]));
    return {center: between(low, high, 0.5), span: this.size[0] / Math.min(...scales)};
  }
}
