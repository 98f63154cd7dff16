// Which way someone idle is looking.

import {isOut} from '../conditions.js';
import {clamp} from '../geometry.js';
import {book, state} from '../seat.js';
import {eyeHeight, obstaclesOn} from '../sight/obstacles.js';
import {around, cast, outlinesOf} from '../sight/rays.js';
import {arc} from './arcs.js';

/** @import {Combatant, Point} from '../types.js' */
/** @import {Obstacles} from '../sight/rays.js' */

const FAR = 9; // meters; of a longer sight, only so much is drawn, and with no edge

/** @type {WeakMap<Combatant, {obstacles: Obstacles, place: string, path: string}>} */
const views = new WeakMap();

/** What no wall, wood or crest hides of the field, in meters from the watcher. @param {Combatant} one @param {Point} at */
function viewOf(one, at) {
  const {field} = state();
  const obstacles = obstaclesOn(field, (field.standing ?? field).walls);
  const kept = views.get(one);
  if (kept?.obstacles === obstacles && kept.place === `${at}`) return kept.path;
  const {clearance, saddle_eye_height} = book().house_rules;
  const altitude = one.altitude ?? 0;
  const inTheWay = altitude > Number(clearance.value) ? {...obstacles, walls: [], thickets: []} : obstacles;
  const eye = altitude + (one.rides ? Number(saddle_eye_height.value) : eyeHeight());
  /** @type {(place: Point) => Point} */
  const onTheField = ([x, y]) => [clamp(x, 0, field.width), clamp(y, 0, field.height)];
  const [low, high] = around(at, FAR + 1).map(onTheField);
  const fan = cast(inTheWay, at, [low, high], {eye, tall: eyeHeight()});
  const corner = (/** @type {Point} */ [x, y]) => [x - at[0], y - at[1]].map((meters) => meters.toFixed(2));
  const path = outlinesOf(fan)
    .filter((outline) => outline.length)
    .map((outline) => `M${outline.map(corner).join(' ')}z`)
    .join('');
  views.set(one, {obstacles, place: `${at}`, path});
  return path;
}

/** @param {string} id @param {Combatant} one @param {{at: Point, pixel: Point, heading: number, scale: number}} drawn */
export function watchArc(id, one, {at, pixel, heading, scale}) {
  if (one.watch !== 'idle' || one.rider || isOut(one)) return null;
  const rule = (/** @type {string} */ name) => Number(book().house_rules[name].value);
  const {light} = state().field;
  const range = light === 'day' ? Infinity : Math.max(rule(`${light}_sight`), one.dark_sight ?? 0);
  const radius = Math.min(range, FAR) * scale;
  const edge = (/** @type {number} */ share) => arc(radius * share, -rule('idle_arc'), rule('idle_arc'));
  const clip = `tiltyard-watch-${new TextEncoder().encode(id).join('-')}`; // an id may have any character
  return (
    <g
      key={id}
      class="watch"
      data-watch={id}
      transform={`translate(${pixel}) rotate(${heading})`}
      clip-path={`url(#${clip})`}
    >
      <clipPath id={clip}>
        <path clip-rule="evenodd" transform={`rotate(${-heading}) scale(${scale})`} d={viewOf(one, at)} />
      </clipPath>
      {[1, 0.7, 0.4].map((share) => (
        <path d={`M0 0L${edge(share)}z`} />
      ))}
      {range <= FAR && <path class="edge" d={`M0 0L${edge(1)}z`} />}
    </g>
  );
}
