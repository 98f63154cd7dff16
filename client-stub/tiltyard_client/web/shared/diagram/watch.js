// Which way someone idle is looking.

import {isOut} from '../combatants.js';
import {book, state} from '../seat.js';
import {arc} from './arcs.js';

/** @import {Combatant, Point} from '../types.js' */

const FAR = 9; // meters; of a longer sight, only so much is drawn, and with no edge

/** @param {string} id @param {Combatant} one @param {{pixel: Point, heading: number, scale: number}} drawn */
export function watchArc(id, one, {pixel, heading, scale}) {
  if (one.watch !== 'idle' || one.rider || isOut(one)) return null;
  const rule = (/** @type {string} */ name) => Number(book().house_rules[name].value);
  const {light} = state().field;
  const range = light === 'day' ? Infinity : Math.max(rule(`${light}_sight`), one.dark_sight ?? 0);
  const radius = Math.min(range, FAR) * scale;
  const edge = (/** @type {number} */ share) => arc(radius * share, -rule('idle_arc'), rule('idle_arc'));
  return (
    <g key={id} class="watch" data-watch={id} transform={`translate(${pixel}) rotate(${heading})`}>
      {[1, 0.7, 0.4].map((share) => (
        <path d={`M0 0L${edge(share)}z`} />
      ))}
      {range <= FAR && <path class="edge" d={`M0 0L${edge(1)}z`} />}
    </g>
  );
}
