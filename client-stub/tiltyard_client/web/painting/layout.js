// A field made ready for painting: what each area, wall and fence is made of, and what lies on what. Pure.

import {between, distance, distanceToLine, inside} from '../shared/geometry.js';
import {slopeOf} from '../shared/hills.js';
import {profileOf} from '../shared/sight/relief.js';
import {hindranceOf, lookOf} from './looks.js';
import {boxOf, holds, moved, outward, sidesOf, signedArea, stretchesOf, widened} from './shapes.js';

/** @import {Stretch} from '../shared/geometry.js' */
/** @import {Area, Field, Going, Point} from '../shared/types.js' */
/** @import {Look} from './looks.js' */
/** @import {Box} from './shapes.js' */

/**
 * An area. Its outline goes clockwise.
 * @typedef {object} Plot
 * @property {Look} look
 * @property {boolean} hinders Whether it has a rule, so that its edge must be exact.
 * @property {Point[]} outline
 * @property {Stretch[]} sides
 * @property {Stretch} grain Its longest side, along which furrows and ridges run.
 * @property {Box} box
 */
/** @typedef {'stone' | 'canvas' | 'timber' | 'hedge' | 'rails' | 'tilt'} Material */
/** @typedef {{material: Material, stretch: Stretch}} Barrier */
/** @typedef {{box: Box, height: number, heightOn: (place: Point) => number}} Hill */
/** @typedef {{width: number, height: number, plots: Plot[], shores: Stretch[], barriers: Barrier[], hills: Hill[]}} Layout */
/** @typedef {Pick<Field, 'width' | 'height' | 'areas' | 'walls' | 'fences' | 'doors' | 'standing'>} Drawn */

const BESIDE = 0.5; // meters, within which a wall or fence belongs to an area
const OFFSHORE = 0.2; // meters
/** @type {Partial<Record<Look, Material>>} */
const WALLS = {tent: 'canvas', planks: 'timber'};
/** @type {Partial<Record<Look, Material>>} */
const FENCES = {lists: 'tilt', trodden: 'rails', paving: 'rails', planks: 'rails', house: 'rails', sand: 'rails'};

export const isWater = (/** @type {Plot} */ {look}) => look === 'shallows' || look === 'deep';

/** @param {Plot} plot @param {Point} place */
export const covers = ({box, outline}, place) => holds(box, place) && inside(place, outline);

const middleOf = (/** @type {Stretch} */ [from, to]) => between(from, to, 0.5);

/** @param {Plot} plot @param {Point} place */
const borders = ({box, outline}, place) =>
  holds(widened(box, BESIDE), place) && distanceToLine(place, [...outline, outline[0]]) <= BESIDE;

/** @param {Drawn} field @param {Record<string, Going>} grounds @returns {Layout} */
export function layoutOf(field, grounds) {
  const lines = field.standing ?? field;
  const walls = lines.walls.flatMap(stretchesOf);
  const fences = lines.fences.flatMap(stretchesOf);
  const plots = inLayers(field.areas.flatMap((area) => plotOf(area, grounds)));
  const hills = field.areas.filter(({height}) => height).map(hillOf);
  // Open country has hedges, and a bare yard has rails.
  const usualFence = plots.some(({hinders}) => hinders) ? 'hedge' : 'rails';
  return {
    width: field.width,
    height: field.height,
    plots: plots.map((plot) => (isShutUp(plot, walls, field) ? {...plot, look: 'roof'} : plot)),
    shores: shoresOf(plots.filter(isWater), field),
    barriers: [
      ...fences.map((stretch) => ({stretch, material: fenceAt(middleOf(stretch), plots) ?? usualFence})),
      ...walls.map((stretch) => ({stretch, material: wallAt(middleOf(stretch), plots) ?? 'stone'})),
    ],
    hills,
  };
}

/** @param {Area} area @param {Record<string, Going>} grounds @returns {Plot[]} */
function plotOf(area, grounds) {
  const hindrance = hindranceOf(grounds[area.ground ?? '']);
  const look = lookOf(area, hindrance);
  const outline = signedArea(area.points) < 0 ? area.points.toReversed() : area.points;
  const sides = sidesOf(outline);
  if (!look || !sides.length) return [];
  const grain = sides.reduce((longest, side) => (distance(...side) > distance(...longest) ? side : longest));
  return [{look, hinders: Boolean(hindrance), outline, sides, grain, box: boxOf(outline)}];
}

/** The small lie on the large, and nothing that is only drawn hides a ground. @param {Plot[]} plots */
function inLayers(plots) {
  const sized = plots.map((plot) => ({plot, size: signedArea(plot.outline)}));
  const largestFirst = sized.sort((a, b) => b.size - a.size).map(({plot}) => plot);
  return [...largestFirst.filter(({hinders}) => !hinders), ...largestFirst.filter(({hinders}) => hinders)];
}

/** A house that no one can walk into has its roof on. @param {Plot} plot @param {Stretch[]} walls @param {Drawn} field */
function isShutUp(plot, walls, {doors}) {
  if (plot.look !== 'house') return false;
  if (doors.some(({points}) => borders(plot, between(points[0], points[1], 0.5)))) return false;
  const own = walls.filter((wall) => [...wall, middleOf(wall)].every((place) => borders(plot, place)));
  const lengthOf = (/** @type {Stretch[]} */ all) => all.reduce((sum, stretch) => sum + distance(...stretch), 0);
  return lengthOf(own) >= lengthOf(plot.sides) - BESIDE;
}

/** The sides of water that have land beyond them. @param {Plot[]} waters @param {Drawn} field */
function shoresOf(waters, {width, height}) {
  const whole = {left: 0, top: 0, right: width, bottom: height};
  return waters
    .flatMap(({sides}) => sides)
    .filter((side) => {
      const beyond = moved(middleOf(side), outward(side), OFFSHORE);
      return holds(whole, beyond) && !waters.some((water) => covers(water, beyond));
    });
}

/** @param {Point} place @param {Plot[]} plots */
function fenceAt(place, plots) {
  const plot = plots.findLast((one) => FENCES[one.look] && (covers(one, place) || borders(one, place)));
  if (plot?.look === 'lists' && borders(plot, place)) return 'rails';
  return plot && FENCES[plot.look];
}

/** @param {Point} place @param {Plot[]} plots */
function wallAt(place, plots) {
  const plot = plots.findLast((one) => WALLS[one.look] && borders(one, place));
  return plot && WALLS[plot.look];
}

/** @param {Area} area @returns {Hill} */
const hillOf = (area) => ({
  box: widened(boxOf(area.points), slopeOf(area)),
  height: area.height ?? 0,
  heightOn: profileOf(area),
});
