// Which part of the field shows, and how meters become pixels.

import {computed} from '@preact/signals';
import {between, bounds, clamp} from '../../shared/geometry.js';
import {areasOf} from '../../shared/goals.js';
import {wantsStillness} from '../../shared/html.js';
import {everyone, isGm, state, who} from '../../shared/seat.js';
import {desk, update} from '../state/desk.js';
import {followed} from './long-field.js';

/** @import {Point} from '../../shared/types.js' */

/** @typedef {{center: Point, span: number, byHand?: boolean, close?: boolean, whole?: boolean, follows?: boolean}} View `span` is in meters across, so it survives a resize. */

const CLOSEST = 14; // pixels to the meter, when it closes in by itself
const CLOSEST_IF_SMALL = 24; // at which those in a melee stand clear of each other
const SMALL = 450; // pixels
const FOLLOWED = 40; // meters each way, at the least, around those who are followed
const GLIDE = 350; // milliseconds
const THRONG = 60; // combatants
const MAZE = 1000; // corners of walls

const isMaze = computed(() => state().field.walls.reduce((sum, wall) => sum + wall.length, 0) >= MAZE);

/** Whether there are too many combatants, or walls, to draw again at every frame. */
export const isThronged = () => everyone().length >= THRONG || isMaze.value;

/** The view that is being left, and since when. @type {{center: Point, span: number, start: number} | null} */
let leaving = null;

/** @param {View} view */
function leave({center, span}) {
  const still = isThronged() || wantsStillness();
  leaving = still ? null : {center, span, start: performance.now()};
}

export class Camera {
  /** Until someone pans or zooms, it keeps everyone in sight, or on a long field follows the riders. @param {Point} size */
  constructor(size) {
    /** @type {Point} */
    this.size = size;
    const kept = desk.camera;
    const riders = followed();
    const holds = kept && (kept.byHand || kept.close || this.#serves(kept, riders));
    if (!holds && kept?.follows) leave(kept);
    /** Where it is, or is gliding to. @type {View} */
    this.view = holds ? kept : this.#opening(riders);
    const share = leaving ? Math.min(1, (performance.now() - leaving.start) / GLIDE) : 1;
    const from = leaving ?? this.view;
    const to = this.view;
    const eased = share * (2 - share);
    this.gliding = share < 1;
    /** @type {Point} */
    this.center = between(from.center, to.center, eased);
    /** Pixels to the meter. */
    this.scale = size[0] / (from.span + (to.span - from.span) * eased);
  }

  /** A view that it chose by itself stays until someone leaves it. */
  keep() {
    if (JSON.stringify(desk.camera) !== JSON.stringify(this.view)) update({camera: this.view});
  }

  /** As on a phone. */
  get small() {
    return Math.min(...this.size) < SMALL;
  }

  /** Whether tokens in melee cover each other. */
  get crowded() {
    return this.scale < 8;
  }

  /** Whether there is room only for the words that matter most. */
  get distant() {
    return this.scale < 4.5;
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

  /** As much of a zoom as its limits allow. @param {number} factor */
  allowed(factor) {
    const {width, height} = state().field;
    const span = this.size[0] / this.scale;
    return span / clamp(span / factor, 6, Math.max(width, height, 6) * 4);
  }

  /** Zooms by a factor, and brings what was under one pixel to another. @param {Point} from @param {Point} to */
  shift(from, to, factor = 1) {
    const {width, height} = state().field;
    const span = this.size[0] / this.scale / this.allowed(factor);
    const held = this.place(from);
    const [x, y] = [0, 1].map((axis) => held[axis] - ((to[axis] - this.size[axis] / 2) * span) / this.size[0]);
    this.center = [clamp(x, 0, width), clamp(y, 0, height)];
    this.scale = this.size[0] / span;
    leaving = null;
    update({camera: {center: this.center, span, byHand: true}});
  }

  /** About whoever is selected or acting, if they are in sight. @param {number} factor */
  zoom(factor) {
    const at = who(desk.selected ?? state().turn.actor)?.at;
    const middle = this.pixel(at && this.#shows(at) ? at : this.center);
    this.shift(middle, middle, factor);
  }

  /** Pans a view chosen by hand as little as will bring a place into it. @param {Point} place */
  reveal(place) {
    if (!desk.camera?.byHand) return;
    const from = this.pixel(place);
    const [x, y] = [0, 1].map((axis) => clamp(from[axis], 60, this.size[axis] - 60));
    if (!this.#shows(place)) this.shift(from, [x, y]);
  }

  /**
   * Closes in on some places, or with none draws back, unless the view was chosen by hand.
   * @param {Point[]} places @param {number} margin In pixels.
   */
  closeIn(places, margin) {
    if (desk.camera?.byHand || !(places.length || desk.camera?.close)) return;
    leave({center: this.center, span: this.size[0] / this.scale});
    if (!places.length) return update({camera: null});
    const framed = this.#framing(places, margin, this.small ? 1 : undefined);
    const span = Math.max(framed.span, this.size[0] / (this.small ? CLOSEST_IF_SMALL : CLOSEST));
    update({camera: {...this.#overTheField({center: framed.center, span}), close: true}});
  }

  showField() {
    update({camera: {...this.#wholeField(), whole: true}});
  }

  /** With no more of what lies beyond the field than has to show. @param {View} view @returns {View} */
  #overTheField({center, span}) {
    const [x, y] = [state().field.width, state().field.height].map((side, axis) => {
      const half = Math.min(side / 2, ((this.size[axis] / 2 - 20) * span) / this.size[0]);
      return clamp(center[axis], half, side - half);
    });
    return {center: [x, y], span};
  }

  /** Whether a view that it chose by itself still shows what it should. @param {View} view @param {Point[] | null} riders */
  #serves(view, riders) {
    if (riders && !view.whole) return view.follows && riders.every((at) => this.#shows(at, view));
    return everyone().every(([, {at}]) => this.#shows(at, view));
  }

  /** @param {Point} place */
  #shows(place, view = desk.camera) {
    const within = (/** @type {number} */ axis) => this.size[axis] / 2 - 10;
    return (
      view &&
      place.every((value, axis) => (Math.abs(value - view.center[axis]) * this.size[0]) / view.span < within(axis))
    );
  }

  #wholeField() {
    return this.#framing(
      [
        [0, 0],
        [state().field.width, state().field.height],
      ],
      24,
    );
  }

  /** The fight and its goals matter more than the field's far corners, except to a GM who is still laying it out. @param {Point[] | null} riders */
  #opening(riders) {
    const places = everyone().map(([, one]) => one.at);
    const whole = this.#wholeField();
    if (riders) {
      const {center, span} = this.#framing(riders, Math.min(...this.size) / 3, FOLLOWED);
      return {...this.#overTheField({center, span: Math.min(span, whole.span)}), follows: true};
    }
    // In fog, one's own token may be all that there is to show.
    const fewest = state().eyes ? 1 : 2;
    if (places.length < fewest || (isGm() && state().phase === 'setup')) return whole;
    const goals = state().goals.flatMap((goal) => areasOf(goal).flatMap(({points}) => points));
    const ghosts = Object.values(state().last_seen ?? {}).flatMap(({at, fate}) => (fate ? [] : [at]));
    const fight = this.#framing([...places, ...ghosts, ...goals], Math.min(...this.size) / 3);
    return fight.span < whole.span ? fight : whole;
  }

  /** @param {Point[]} places @param {number} margin In pixels. @param {number} least Meters each way. */
  #framing(places, margin, least = 20) {
    const [low, high] = bounds(places);
    const scales = [0, 1].map(
      (axis) => Math.max(40, this.size[axis] - margin) / Math.max(least, high[axis] - low[axis]),
    );
    return {center: between(low, high, 0.5), span: this.size[0] / Math.min(...scales)};
  }
}
