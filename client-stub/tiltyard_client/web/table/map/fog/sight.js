// What is lit and what is in sight at this instant, from where the tokens are drawn.

import {ahead, bearing, between, distance} from '../../../shared/geometry.js';
import {book, onShow, state, who} from '../../../shared/seat.js';
import {eyeHeight, obstaclesOn} from '../../../shared/sight/obstacles.js';
import {around, cast, narrowed, obstaclesOf, reaches} from '../../../shared/sight/rays.js';
import {standing} from '../scenery/standing.js';
import {underWay} from '../tokens/animation.js';
import {viewed} from './looking.js';

/** @import {Combatant, Eye, Field, Point, State} from '../../../shared/types.js' */
/** @import {Fan, Obstacles} from '../../../shared/sight/rays.js' */

/**
 * An eye or a light. While it stays as it is, it is the same object.
 * @typedef {object} Source
 * @property {Fan} fan
 * @property {number} radius To which it shines, or sees what is unlit.
 * @property {string | null} color
 * @property {boolean} moving
 */

/**
 * @typedef {object} Sight
 * @property {Field} field
 * @property {Source[]} pools Of light.
 * @property {Source[][] | null} eyes A place is in sight if some eye in every list sees it. The GM has none.
 * @property {State['explored']} explored
 */

export const FRINGE = 1.08; // of a radius, by where a light or an eye has faded out
const DOORSTEP = 0.3; // meters before a door, where it is seen from that side

/** @type {{obstacles: Obstacles, sources: Map<string, Source>}} */
let kept = {obstacles: obstaclesOf([], []), sources: new Map()};

/** @param {Field} field */
function survey(field) {
  const obstacles = obstaclesOn(field, standing(field).walls);
  if (obstacles !== kept.obstacles) kept = {obstacles, sources: new Map()};
}

/** From aloft, only a hill is in the way. @param {number} altitude */
const obstaclesFrom = (altitude) =>
  altitude > Number(book().house_rules.clearance.value) ? obstaclesOf([], [], kept.obstacles.relief) : kept.obstacles;

/** Null if the map is to be drawn plain. @param {Field} field As it is drawn. @returns {Sight | null} */
export function sightOf(field) {
  if (!field.fog) return null;
  const view = viewed();
  const isDay = field.light === 'day';
  if (isDay && !view.eyes) return null;
  survey(field);
  const tall = eyeHeight();
  /** @type {[Point, Point]} */
  const whole = [
    [0, 0],
    [field.width, field.height],
  ];
  /** @type {Map<string, Source>} */
  const used = new Map();

  /** @type {(what: unknown[], make: () => Source) => Source} */
  const source = (what, make) => {
    const key = what.join();
    const found = kept.sources.get(key) ?? make();
    used.set(key, found);
    return found;
  };

  /** @param {Stance} stance @param {number} radius @param {string | null} color */
  const pool = ({at, altitude, moving}, radius, color) =>
    source(['pool', at, altitude, moving, radius, color], () => {
      const reach = radius * FRINGE;
      const fan = cast(obstaclesFrom(altitude), at, around(at, reach), {eye: altitude + tall, tall});
      return {fan, radius, color, moving};
    });

  /** @param {Stance} stance @param {Eye} eye */
  const gaze = ({at, heading, altitude, moving}, {range, arc, height}) =>
    source(['eye', at, altitude, height, moving, range, arc, heading], () => {
      const fan = cast(obstaclesFrom(altitude), at, whole, {eye: altitude + (height ?? tall), tall});
      return {fan: narrowed(fan, heading, arc), radius: range ?? Infinity, color: null, moving};
    });

  const fixed = {heading: 0, altitude: 0, moving: false};
  const lights = isDay ? [] : field.lights.map(({at, radius, color}) => pool({...fixed, at}, radius, color));
  const torches = Object.keys(isDay ? {} : view.combatants).flatMap((id) => {
    const one = who(id);
    return one && torchOf(one) ? [pool(stanceOf(id, one), torchOf(one), null)] : [];
  });
  const eyes = view.eyes?.map((table) =>
    Object.entries(table).flatMap(([id, eye]) => {
      const one = who(id);
      return one ? [gaze(stanceOf(id, one), eye)] : [];
    }),
  );
  kept.sources = used;
  return {field, pools: [...lights, ...torches], eyes: eyes ?? null, explored: view.explored};
}

/** The radius that it lights. @param {Combatant} one */
export const torchOf = (one) => (one.hidden || one.conditions.includes('withdrawn') ? 0 : (one.light ?? 0));

/** @typedef {{at: Point, heading: number, altitude: number, moving: boolean}} Stance */

/** @param {string} id @param {Combatant} one @returns {Stance} */
function stanceOf(id, one) {
  const going = underWay(one.behind ?? id);
  const {at, heading} = going ?? one;
  return {at, heading, altitude: one.altitude ?? 0, moving: Boolean(going)};
}

/** @param {Sight} sight */
export const isLookingAbout = ({eyes}) => Boolean(eyes?.flat().some(({moving}) => moving));

/** @param {Sight} sight @param {Point} place */
function shows({pools, eyes}, place) {
  const isWithin = (/** @type {Source} */ {fan, radius}) => distance(fan.at, place) <= radius;
  const isLit = pools.some((pool) => isWithin(pool) && reaches(pool.fan, place));
  return (eyes ?? []).every((table) => table.some((eye) => (isLit || isWithin(eye)) && reaches(eye.fan, place)));
}

/** A shut door ends the view, and so is half covered. These are drawn again, whole. @param {Sight} sight */
export function doorsInSight(sight) {
  if (!sight.eyes) return [];
  return sight.field.doors.filter(({open, points: [hinge, post]}) => {
    const doorstep = (/** @type {number} */ turn) =>
      ahead(between(hinge, post, 0.5), bearing(hinge, post) + turn, DOORSTEP);
    return !open && (shows(sight, doorstep(90)) || shows(sight, doorstep(-90)));
  });
}

/** Those whom the latest moves bring into view, and on whom no eye has fallen yet. @type {Set<string>} */
let unmet = new Set();
/** @type {State['combatants']} */
let before = {};

onShow(({welcome}) => {
  const {combatants, eyes} = state();
  const isNew = (/** @type {string} */ id) => unmet.has(id) || !Object.hasOwn(before, id);
  unmet = new Set(welcome || !eyes ? [] : Object.keys(combatants).filter(isNew));
  before = combatants;
});

/**
 * The state is that of the end of a move. Whoever it brings into view is left off the map until the mover gets there.
 * @param {Sight | null} sight @returns {Set<string>}
 */
export function yetToBeMet(sight) {
  for (const id of unmet) {
    const one = who(id);
    if (!one || !sight || !isLookingAbout(sight) || shows(sight, stanceOf(id, one).at)) unmet.delete(id);
  }
  return unmet;
}
