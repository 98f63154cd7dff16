// How far one can see from a place, along each of many rays. It is only for drawing: the server says who is seen. Pure.

import {between, distance, stretches} from '../geometry.js';

/** @import {Point} from '../types.js' */
/** @import {Relief} from './relief.js' */

/** @typedef {[from: Point, to: Point]} Stretch */
/** @typedef {{sight: number, outlines: Point[][]}} Thicket A ground, of which one sees through `sight` meters. */
/** @typedef {{walls: Stretch[], thickets: Thicket[], relief: Relief | null}} Obstacles */
/** @typedef {{eye: number, tall: number}} Heights Above the ground: of the eye, and of whoever is looked for. */

/**
 * @typedef {object} Fan
 * @property {Point} at
 * @property {Float64Array} depths
 * @property {Float64Array[]} edges Where each ray goes behind a crest, where it comes back into sight, and so on.
 */

const RAYS = 1024;
const STEP = (2 * Math.PI) / RAYS;
// None runs along a wall that is drawn on the grid.
const COS = Float64Array.from({length: RAYS}, (_, ray) => Math.cos((ray + 0.5) * STEP));
const SIN = Float64Array.from({length: RAYS}, (_, ray) => Math.sin((ray + 0.5) * STEP));
const CRACK = 0.15; // meters; a narrower gap is closed
const SCONCE = 0.02; // meters within which a wall holds a light, and does not hide it
const STRAIGHT = 1e-9; // square meters

/** A little beyond the end of a stretch. @param {Stretch} stretch */
const past = ([from, to]) => between(from, to, 1 + CRACK / (distance(from, to) || 1));

/**
 * @param {Point[][]} walls With the shut doors. @param {Thicket[]} thickets @param {Relief | null} relief
 * @returns {Obstacles}
 */
export function obstaclesOf(walls, thickets, relief = null) {
  const sealed = walls.map((line) => {
    const last = line.length - 1;
    return line.with(0, past([line[1], line[0]])).with(last, past([line[last - 1], line[last]]));
  });
  return {walls: sealed.flatMap(stretches), thickets, relief};
}

/**
 * @param {Obstacles} obstacles @param {Point} at
 * @param {[Point, Point]} box The corners of a rectangle round that place, at which the rays end.
 * @param {Heights} heights
 * @returns {Fan}
 */
export function cast({walls, thickets, relief}, at, [[left, top], [right, bottom]], heights) {
  const depths = COS.map((cos, ray) => {
    const toSide = ((cos > 0 ? right : left) - at[0]) / cos;
    const toEnd = ((SIN[ray] > 0 ? bottom : top) - at[1]) / SIN[ray];
    return Math.max(0, Math.min(toSide, toEnd));
  });
  /** @type {(ray: number, depth: number) => void} */
  const stop = (ray, depth) => {
    if (depth > SCONCE && depth < depths[ray]) depths[ray] = depth;
  };
  for (const wall of walls) {
    const from = wall[0];
    const to = wall[1];
    if (Math.max(from[0], to[0]) < left || Math.min(from[0], to[0]) > right) continue;
    if (Math.max(from[1], to[1]) < top || Math.min(from[1], to[1]) > bottom) continue;
    meet(at, from, to, stop);
  }
  for (const thicket of thickets) thin(at, thicket, depths);
  return {at, depths, edges: relief ? crestEdges(relief, at, heights, depths) : []};
}

/**
 * They are even in number. A ray that has fewer, or is still hidden at its end, has its depth for the rest.
 * @param {Relief} relief @param {Point} at @param {Heights} heights @param {Float64Array} depths
 */
function crestEdges({cell, heightAt}, [x, y], {eye, tall}, depths) {
  const level = heightAt(x, y) + eye;
  /** @type {Float64Array[]} */
  const edges = [];
  for (let ray = 0; ray < RAYS; ray++) {
    let horizon = -Infinity; // how steeply the eye must look to clear all the ground so far
    let crossed = 0;
    let shownBefore = tall;
    for (let out = cell; out < depths[ray]; out += cell) {
      const rise = heightAt(x + out * COS[ray], y + out * SIN[ray]) - level;
      horizon = Math.max(horizon, rise / out);
      const shown = rise + tall - horizon * out;
      if (shown < 0 !== shownBefore < 0) {
        if (crossed === edges.length) edges.push(depths.slice(), depths.slice());
        edges[crossed++][ray] = out - (cell * shown) / (shown - shownBefore);
      }
      shownBefore = shown;
    }
  }
  return edges;
}

/** A box for `cast`. @param {Point} at @param {number} reach @returns {[Point, Point]} */
export const around = ([x, y], reach) => [
  [x - reach, y - reach],
  [x + reach, y + reach],
];

/** The first ray that lies clockwise of a direction. @param {number} x @param {number} y */
const rayAfter = (x, y) => (Math.ceil(Math.atan2(y, x) / STEP - 0.5) + RAYS) % RAYS;

/**
 * Tells of each ray that crosses a stretch, and how far out.
 * @param {Point} at @param {Point} from @param {Point} to @param {(ray: number, depth: number) => void} tell
 */
function meet(at, from, to, tell) {
  const fromX = from[0] - at[0];
  const fromY = from[1] - at[1];
  const toX = to[0] - at[0];
  const toY = to[1] - at[1];
  const area = fromX * toY - fromY * toX;
  if (!area) return;
  const first = area > 0 ? rayAfter(fromX, fromY) : rayAfter(toX, toY);
  const end = area > 0 ? rayAfter(toX, toY) : rayAfter(fromX, fromY);
  for (let ray = first; ray !== end; ray = (ray + 1) % RAYS) {
    tell(ray, area / (COS[ray] * (toY - fromY) - SIN[ray] * (toX - fromX)));
  }
}

/**
 * Ends each ray where it has gone through too much of a ground. Where areas overlap, a meter counts once.
 * @param {Point} at @param {Thicket} thicket @param {Float64Array} depths
 */
function thin(at, {sight, outlines}, depths) {
  /** @type {Map<number, [enter: number, leave: number][]>} */
  const within = new Map();
  for (const outline of outlines) {
    /** @type {number[][]} */
    const crossings = [];
    for (const [from, to] of stretches([...outline, outline[0]])) {
      meet(at, from, to, (ray, depth) => (crossings[ray] ??= []).push(depth));
    }
    crossings.forEach((marks, ray) => {
      // A ray that crosses an odd number of times began inside.
      if (marks.length % 2) marks.push(0);
      marks.sort((a, b) => a - b);
      const parts = within.get(ray) ?? [];
      for (let index = 1; index < marks.length; index += 2) parts.push([marks[index - 1], marks[index]]);
      within.set(ray, parts);
    });
  }
  for (const [ray, parts] of within) depths[ray] = Math.min(depths[ray], depthThrough(parts, sight));
}

/** @param {[enter: number, leave: number][]} parts @param {number} sight */
function depthThrough(parts, sight) {
  let left = sight;
  let reached = 0;
  for (const [enter, leave] of parts.sort(([a], [b]) => a - b)) {
    const from = Math.max(enter, reached);
    if (leave - from > left) return from + left;
    left -= Math.max(0, leave - from);
    reached = Math.max(reached, leave);
  }
  return Infinity;
}

/** Only what lies within so many degrees of a heading. @param {Fan} fan @param {number} heading @param {number} arc */
export function narrowed(fan, heading, arc) {
  if (arc >= 180) return fan;
  const radians = Math.PI / 180;
  const isAhead = (/** @type {number} */ ray) =>
    Math.cos((ray + 0.5) * STEP - heading * radians) >= Math.cos(arc * radians);
  const cut = (/** @type {Float64Array} */ depths) => depths.map((depth, ray) => (isAhead(ray) ? depth : 0));
  return {at: fan.at, depths: cut(fan.depths), edges: fan.edges.map(cut)};
}

/** @param {Fan} fan @param {Point} place */
export function reaches({at, depths, edges}, place) {
  const ray = rayAfter(place[0] - at[0], place[1] - at[1]);
  const out = distance(at, place);
  return out <= depths[ray] && edges.filter((edge) => edge[ray] < out).length % 2 === 0;
}

/** A fan covers what is inside an odd number of these. @param {Fan} fan */
export const outlinesOf = ({at, depths, edges}) => [depths, ...edges].map((ring) => outlineOf({at, depths: ring}));

/** The corners at which its rays end. @param {Pick<Fan, 'at' | 'depths'>} fan @returns {Point[]} */
export function outlineOf({at, depths}) {
  const xs = depths.map((depth, ray) => depth * COS[ray]);
  const ys = depths.map((depth, ray) => depth * SIN[ray]);
  /** @type {Point[]} */
  const corners = [];
  for (let ray = 0; ray < RAYS; ray++) {
    const before = (ray + RAYS - 1) % RAYS;
    const after = (ray + 1) % RAYS;
    const bend = (xs[ray] - xs[before]) * (ys[after] - ys[ray]) - (ys[ray] - ys[before]) * (xs[after] - xs[ray]);
    const endsAnArc = !depths[ray] && depths[before] > 0;
    if (Math.abs(bend) > STRAIGHT || endsAnArc) corners.push([at[0] + xs[ray], at[1] + ys[ray]]);
  }
  return corners;
}
