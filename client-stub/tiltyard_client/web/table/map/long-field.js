// On a field too long to show whole, whom the view follows.

import {shownUp} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {ahead, clamp, distance} from '../../shared/geometry.js';
import {actor} from '../../shared/planner/plan.js';
import {everyone, isGm, state, who} from '../../shared/seat.js';

/** @import {Point} from '../../shared/types.js' */

const LONG = 200; // meters
const COMPANY = 65; // meters, within which others are kept in the picture
const ROOM_AHEAD = 70; // meters before a rider, which is about a spurred gallop

/** A GM who is still laying it out sees all of it. */
export function isLongField() {
  const {field, phase} = state();
  return Math.max(field.width, field.height) >= LONG && !(isGm() && phase === 'setup');
}

/** The seat's own character; or for someone who only looks on, whoever has a place to reach. */
function subject() {
  const runners = state().goals.map((goal) => (goal.kind === 'reach' ? who(goal.who) : undefined));
  return [who(actor()), ...runners, who(shownUp())].find((one) => one && !isOut(one));
}

/** The places to keep in view, or null on a field that needs no following. @returns {Point[] | null} */
export function followed() {
  const one = isLongField() && subject();
  if (!one) return null;
  const {width, height} = state().field;
  const company = everyone().filter(([, other]) => !isOut(other) && distance(other.at, one.at) <= COMPANY);
  const [x, y] = ahead(one.at, one.heading, one.rides || one.rider ? ROOM_AHEAD : ROOM_AHEAD / 2);
  return [...company.map(([, {at}]) => at), [clamp(x, 0, width), clamp(y, 0, height)]];
}
