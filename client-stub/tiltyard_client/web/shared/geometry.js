// Places and paths on the plane.

/** @import {Point, Waypoint} from './types.js' */
/** @typedef {[Point, Point]} Stretch */

/** Without its altitude. @param {Waypoint} waypoint @returns {Point} */
export const flat = ([x, y]) => [x, y];

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** In degrees, from +x toward +y. @param {Point} a @param {Point} b */
export const bearing = (a, b) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;

/** @param {Point[]} line @returns {Stretch[]} */
export const stretches = (line) => line.slice(1).map((end, index) => [line[index], end]);

/** @param {Point[]} line */
export const lengthOf = (line) => line.slice(1).reduce((sum, point, index) => sum + distance(line[index], point), 0);

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** The place and heading a share of the way along a line. @param {Point[]} line @param {number} share */
export function along(line, share) {
  let left = lengthOf(line) * share;
  for (const [index, to] of line.slice(1).entries()) {
    const from = line[index];
    const leg = distance(from, to);
    if (leg > 0 && left <= leg) {
      return {at: between(from, to, left / leg), heading: bearing(from, to)};
    }
    left -= leg;
  }
  return null;
}

/** @param {Point} from @param {number} heading @param {number} length @returns {Point} */
export function ahead([x, y], heading, length) {
  const angle = (heading * Math.PI) / 180;
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/** A path as it is ridden: each corner is a curve, which strays less than a mount's radius. @param {Point[]} line */
export function smoothed(line) {
  return line.flatMap((corner, index) => {
    const ends = [line[index - 1], line[index + 1]];
    if (!ends.every((end) => end && distance(end, corner))) return [corner];
    const sharpness = Math.abs(Math.cos(((bearing(corner, ends[0]) - bearing(corner, ends[1])) * Math.PI) / 360));
    const cut = Math.min(1.2 / sharpness, ...ends.map((end) => distance(end, corner) / 2));
    const [from, to] = ends.map((end) => between(corner, end, cut / distance(end, corner)));
    return [0, 1, 2, 3, 4, 5, 6].map((step) =>
      between(between(from, corner, step / 6), between(corner, to, step / 6), step / 6),
    );
  });
}

/** @param {Point} point @param {Point[]} line @returns {Point} */
export function nearestOn(point, line) {
  let nearest = line[0];
  let least = Infinity;
  for (let index = 1; index < line.length; index++) {
    const a = line[index - 1];
    const b = line[index];
    const across = b[0] - a[0];
    const down = b[1] - a[1];
    const share = ((point[0] - a[0]) * across + (point[1] - a[1]) * down) / (across ** 2 + down ** 2 || 1);
    const foot = between(a, b, clamp(share, 0, 1));
    const squared = (point[0] - foot[0]) ** 2 + (point[1] - foot[1]) ** 2;
    if (squared < least) {
      nearest = foot;
      least = squared;
    }
  }
  return nearest;
}

/** @param {Point} point @param {Point[]} line */
export const distanceToLine = (point, line) => distance(point, nearestOn(point, line));

/** Passing through the joint of two walls counts; starting on a wall does not. @param {[Point, Point]} way @param {[Point, Point]} wall */
export function crosses(way, wall) {
  /** @type {(stretch: [Point, Point], point: Point) => number} */
  const side = ([a, b], [x, y]) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
  return side(way, wall[0]) * side(way, wall[1]) <= 0 && side(wall, way[0]) * side(wall, way[1]) < 0;
}

/**
 * The nearest place on a field, to within a part of a meter.
 * @param {Point} place @param {{width: number, height: number}} field @returns {Point}
 */
export function snappedOn([x, y], {width, height}, parts = 2) {
  return [clamp(Math.round(x * parts) / parts, 0, width), clamp(Math.round(y * parts) / parts, 0, height)];
}

/** By the even-odd rule. @param {Point} point @param {Point[]} polygon */
export function inside([x, y], polygon) {
  const crossed = polygon.filter(([ax, ay], index) => {
    const [bx, by] = polygon[(index + 1) % polygon.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossed.length % 2 === 1;
}

/** @param {Point[]} points @returns {[Point, Point]} */
export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
