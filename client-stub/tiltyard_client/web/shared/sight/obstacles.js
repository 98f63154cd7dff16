// All that stops sight on a field.

import {book} from '../seat.js';
import {obstaclesOf} from './rays.js';
import {reliefOf} from './relief.js';

/** @import {Field, Point} from '../types.js' */
/** @import {Obstacles} from './rays.js' */

/**
 * Makes a thing again only when what it is made of has changed.
 * @template T @returns {(inputs: unknown[], make: () => T) => T}
 */
function keeper() {
  /** @type {{inputs: unknown[], made: T} | null} */
  let kept = null;
  return (inputs, make) => {
    if (!kept?.inputs.every((input, index) => input === inputs[index])) kept = {inputs, made: make()};
    return kept.made;
  };
}

/** @type {ReturnType<typeof keeper<Obstacles['relief']>>} */
const keptRelief = keeper();
/** @type {ReturnType<typeof keeper<Obstacles>>} */
const keptObstacles = keeper();

/** The same object for as long as they stay the same. @param {Field} field @param {Point[][]} walls Those that stand. */
export function obstaclesOn(field, walls) {
  const land = [field.areas, field.width, field.height];
  return keptObstacles([...land, walls, field.doors, book()], () => {
    const shut = field.doors.filter(({open}) => !open).map(({points}) => points);
    const thickets = Object.entries(book().catalog.grounds ?? {}).flatMap(([name, {sight}]) => {
      const outlines = field.areas.filter(({ground}) => ground === name).map(({points}) => points);
      return typeof sight === 'number' && outlines.length ? [{sight, outlines}] : [];
    });
    const relief = keptRelief(land, () => reliefOf(field));
    return obstaclesOf([...walls, ...shut], thickets, relief);
  });
}

/** Of the eyes of someone on foot, and of a light. */
export const eyeHeight = () => Number(book().house_rules.eye_height.value);
