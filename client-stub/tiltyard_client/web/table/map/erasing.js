// The Erase tool.

import {distance, distanceToLine, inside, stretches} from '../../shared/geometry.js';
import {signalled} from '../../shared/signalled.js';
import {standing} from './scenery/standing.js';

/** @import {Field, Point} from '../../shared/types.js' */

const ON_LINE = 0.02; // meters that rounding may put a doorway's side off its wall

export const eraser = signalled({wholeLines: false});

/**
 * The change that takes a light or a door, or else a wall or fence, near a place; or else the topmost area over it.
 * @param {Field} field @param {Point} at @param {number} near
 * @returns {Partial<Field> | null}
 */
export function erased(field, at, near) {
  const light = field.lights.findLastIndex((one) => distance(at, one.at) < near);
  if (light >= 0) return {lights: field.lights.toSpliced(light, 1)};

  const door = field.doors.findLastIndex(({points}) => distanceToLine(at, points) < near);
  if (door >= 0) return {doors: field.doors.toSpliced(door, 1)};

  const hit = nearestStretch(field, at);
  if (hit && hit.away < near) {
    const {kind, which, index} = hit;
    const left = eraser.wholeLines ? [] : without(field[kind][which], index, standing(field)[kind], at);
    return {[kind]: field[kind].toSpliced(which, 1, ...left)};
  }

  const area = field.areas.findLastIndex(({points}) => inside(at, points));
  return area >= 0 ? {areas: field.areas.toSpliced(area, 1)} : null;
}

/** @param {Field} field @param {Point} at */
function nearestStretch(field, at) {
  const all = /** @type {const} */ (['walls', 'fences']).flatMap((kind) =>
    field[kind].flatMap((line, which) =>
      stretches(line).map((stretch, index) => ({kind, which, index, away: distanceToLine(at, stretch)})),
    ),
  );
  return all.sort((one, other) => one.away - other.away).at(0);
}

/**
 * What is left of a line without one stretch. Where a doorway parts that, only the side that was pointed at goes.
 * @param {Point[]} line @param {number} index @param {Point[][]} shown @param {Point} at
 */
function without(line, index, shown, at) {
  const stretch = stretches(line)[index];
  const parts = shown.flatMap(stretches).filter((part) => part.every((end) => distanceToLine(end, stretch) < ON_LINE));
  parts.sort((one, other) => distanceToLine(at, one) - distanceToLine(at, other));
  const [from, to] = (parts[0] ?? stretch).toSorted((a, b) => distance(a, stretch[0]) - distance(b, stretch[0]));

  const before = line.slice(0, index + 1);
  const after = line.slice(index + 1);
  if (distance(from, stretch[0]) > ON_LINE) before.push(from);
  if (distance(to, stretch[1]) > ON_LINE) after.unshift(to);
  return [before, after].filter((piece) => piece.length > 1);
}
