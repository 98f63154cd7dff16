// Between a scene's pixels and the field's meters, and where on the field someone may stand.

import {crosses, distance, distanceToLine, stretches} from '../../web/shared/geometry.js';
import {meters} from '../../web/shared/wording.js';

/** @import {Field, Point} from '../../web/shared/types.js' */
/** @import {Ground, Scene, Token} from './types.js' */
/** @typedef {Pick<Field, 'width' | 'height' | 'walls' | 'fences' | 'doors' | 'standing'>} Layout */

/** @type {Record<string, {meters: number, short: string, written: RegExp}>} */
export const UNITS = {
  meters: {meters: 1, short: 'm', written: /^(m\b|m[eèé]t|м)/i},
  feet: {meters: 0.3048, short: 'ft', written: /^(ft|feet|foot|'|′|pie|p[eé]s|fu[sß]|ф)/i},
  yards: {meters: 0.9144, short: 'yd', written: /^(yd|yard)/i},
};

const ROOM = 0.02; // m to spare, since the server keeps places to the centimeter
const FARTHEST_NUDGE = 3; // m

/** A grid's units are free text. @param {string} text */
export const unitOf = (text) => Object.keys(UNITS).find((unit) => UNITS[unit].written.test(text.trim())) ?? null;

/**
 * The field is the map, and takes in the padding too if anyone starts there.
 * @param {Scene} scene @param {Token[]} tokens @param {number} distance of one grid space @param {string} unit
 * @returns {Ground}
 */
export function groundOf({map, padded, grid}, tokens, distance, unit) {
  const onMap = tokens.every(({center: [x, y]}) => {
    return x >= map.x && x <= map.x + map.width && y >= map.y && y <= map.y + map.height;
  });
  return {...(onMap ? map : padded), scale: (distance * UNITS[unit].meters) / grid.pixels, unit};
}

/** @param {number} meters */
export const rounded = (meters) => Math.round(meters * 100) / 100;

/** @param {Ground} ground @param {Point} pixels @returns {Point} */
export const toMeters = ({x, y, scale}, pixels) => [rounded((pixels[0] - x) * scale), rounded((pixels[1] - y) * scale)];

/** @param {Ground} ground @param {Point} meters @returns {Point} */
export const toPixels = ({x, y, scale}, meters) => [x + meters[0] / scale, y + meters[1] / scale];

/** The rules speak in meters, so those come first. @param {Ground} ground @param {number} length */
export function lengthText({unit}, length) {
  const own = unit === 'meters' ? '' : ` (${Math.round(length / UNITS[unit].meters)} ${UNITS[unit].short})`;
  return meters(length) + own;
}

/** @param {Scene} scene @param {Ground} ground @returns {Layout} */
export function fieldOf(scene, ground) {
  const [width, height] = toMeters(ground, [ground.x + ground.width, ground.y + ground.height]);
  /** @type {Pick<Field, 'walls' | 'fences' | 'doors'>} */
  const lines = {walls: [], fences: [], doors: []};
  for (const {from, to, seeThrough, door} of scene.barriers) {
    const a = toMeters(ground, from);
    const b = toMeters(ground, to);
    const beside = [width, height].some((most, i) => Math.max(a[i], b[i]) < 0 || Math.min(a[i], b[i]) > most);
    if (beside || !distance(a, b)) continue;
    if (door) lines.doors.push({points: [a, b], open: door.open, locked: door.locked});
    else lines[seeThrough ? 'fences' : 'walls'].push([a, b]);
  }
  return {width, height, ...lines};
}

/** @param {Layout} field */
export function checksum({walls, fences, doors}) {
  let sum = 0;
  for (const letter of JSON.stringify([walls, fences, ...doors])) sum = (sum * 31 + letter.charCodeAt(0)) | 0;
  return sum;
}

/** @param {Layout} field */
function legsOf({walls, fences, doors}) {
  const lines = [...walls, ...fences, ...doors.filter(({open}) => !open).map(({points}) => points)];
  return lines.flatMap(stretches);
}

/** @param {Layout} field @param {Point} from @param {Point} to */
export const parted = (field, from, to) => legsOf(field).some((leg) => crosses([from, to], leg));

/**
 * The nearest place on this side of every wall where a circle fits. Failing that, the place itself.
 * @param {Layout} field @param {Point} place @param {number} radius
 * @param {{at: Point, radius: number}[]} [others]
 * @returns {Point}
 */
export function roomNear(field, place, radius, others = []) {
  const need = radius + ROOM;
  const legs = legsOf(field).filter((leg) => distanceToLine(place, leg) < FARTHEST_NUDGE + need);
  /** @param {Point} spot */
  const fits = (spot) =>
    [field.width, field.height].every((most, axis) => spot[axis] >= need && spot[axis] <= most - need) &&
    legs.every((leg) => distanceToLine(spot, leg) >= need && !crosses([place, spot], leg)) &&
    others.every((other) => distance(spot, other.at) >= Math.max(need, other.radius + ROOM));
  for (let away = 0; away <= FARTHEST_NUDGE; away += 0.05) {
    /** @type {Point[]} */
    const ring = Array.from({length: 32}, (_, step) => {
      const angle = (step * Math.PI) / 16;
      return [rounded(place[0] + away * Math.cos(angle)), rounded(place[1] + away * Math.sin(angle))];
    });
    const spots = ring.filter(fits);
    if (spots.length === ring.length) return spots[0];
    // The middle of an arc of good spots is straight out from what was in the way.
    const spread = (/** @type {Point} */ spot) => spots.reduce((sum, other) => sum + distance(spot, other), 0);
    if (spots.length) return spots.reduce((best, spot) => (spread(spot) < spread(best) ? spot : best));
  }
  return place;
}
