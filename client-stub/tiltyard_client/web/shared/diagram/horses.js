// Reins, tethers and wind, on a map.

import {isOut} from '../conditions.js';
import {ahead, bearing, between} from '../geometry.js';
import {windOf} from '../horses.js';
import {everyone, state, who} from '../seat.js';

/** @import {Combatant, Point} from '../types.js' */
/** @import {Lens} from './labels.js' */

const SAG = 60; // pixels to one side, so that a rein shows beside the tokens that it joins
const STAKE = 56; // pixels before a tethered mount, at the least
const MOST_NOTCHES = 12;

/**
 * @param {Lens} lens
 * @param {(id: string) => Point | undefined} [shownAt] Where a token is drawn just now, if it is.
 */
export function ropes(lens, shownAt = (id) => lens.pixel(state().combatants[id].at)) {
  return everyone().map(([id, one]) => {
    const isTied = !isOut(one) && one.conditions.includes('tethered');
    const from = (isTied || one.led_by) && shownAt(id);
    if (!from) return null;
    if (one.led_by) {
      const to = who(one.led_by) && shownAt(one.led_by);
      const sag = to && ahead(between(from, to, 0.5), bearing(from, to) + 90, SAG);
      return to && <path class="rope" data-rein={id} d={`M${from}Q${sag} ${to}`} />;
    }
    const [x, y] = ahead(from, one.heading, Math.max(STAKE, 2.2 * one.radius * lens.scale));
    return (
      <g data-tether={id}>
        <path class="rope" d={`M${from}L${x},${y}`} />
        <circle class="stake" cx={x} cy={y} r="3" />
      </g>
    );
  });
}

/**
 * A bar with a notch for each wind, about its own middle. A fresh mount that no one rides has none.
 * @param {Combatant} mount @param {number} width
 */
export function windBar(mount, width) {
  const wind = windOf(mount);
  if (!wind?.full || isOut(mount) || (!mount.rider && wind.left === wind.full)) return null;
  const each = width / wind.full;
  const cuts = wind.full > MOST_NOTCHES ? 0 : wind.full - 1;
  const notches = Array.from({length: cuts}, (_, index) => `M${(index + 1) * each} 0v4`);
  return (
    <g class="wind" data-wind={wind.left} transform={`translate(${-width / 2} -2)`}>
      <rect class="spent" width={width} height="4" />
      <rect class="breath" width={wind.left * each} height="4" />
      <path d={notches.join('')} />
    </g>
  );
}
