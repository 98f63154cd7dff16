// Aiming a power that covers an area, and who would be the worse for it. Pure.

import {distance, inside} from '../geometry.js';
import {coversArea, harms, powerIn} from '../harming.js';

/** @import {Burst, Describe, Point} from '../types.js' */
/** @import {Plan, Situation} from './drafting.js' */

/** The plan's power, if it is aimed at a place. @param {Plan | null} plan @param {Describe} book */
export function areaPowerOf(plan, book) {
  const power = powerIn(plan?.fields.power, book);
  return coversArea(power) ? power : undefined;
}

/** @param {Plan | null} plan @param {Pick<Situation, 'combatants'>} situation @returns {Point | undefined} */
export const aimOf = (plan, {combatants}) => plan?.at ?? (plan?.target ? combatants[plan.target]?.at : undefined);

/**
 * What takes the aim along with a drag that begins at some place; or null, if the drag is not of the shape.
 * @param {Plan | null} plan @param {Situation} situation @param {Burst | null | undefined} shown @param {Point} from
 * @returns {((to: Point) => Point) | null}
 */
export function gripOn(plan, situation, shown, from) {
  const power = areaPowerOf(plan, situation.book);
  if (!power) return null;
  const aim = aimOf(plan, situation);
  if (!aim) return (to) => to;
  if (power.cone) return !shown || inside(from, shown.outline) ? (to) => to : null;
  if (distance(from, aim) > power.radius) return null;
  return ([x, y]) => [x + aim[0] - from[0], y + aim[1] - from[1]];
}

/**
 * Those whom it should not reach: friends if it harms, and foes if it helps.
 * @param {Plan | null} plan @param {Burst | null | undefined} burst @param {Situation} situation
 */
export function wronglyReached(plan, burst, {actor, combatants, book}) {
  const harming = harms(areaPowerOf(plan, book));
  const own = combatants[actor]?.side;
  return (burst?.reached ?? []).filter((id) => {
    const side = combatants[id]?.side;
    return harming ? side === own : Boolean(side) && side !== own;
  });
}
