// What a power does.

import {powerIn} from './harming.js';
import {book} from './seat.js';

/** @import {Combatant, Modifier} from './types.js' */

/**
 * @typedef {object} Power
 * @property {string} label
 * @property {number} range
 * @property {number | null} uses
 * @property {number | null} damage
 * @property {number} heal
 * @property {Modifier | null} modifier
 * @property {string | null} condition
 * @property {number} radius
 * @property {number} cone In degrees.
 * @property {string | null} ground That it leaves behind.
 * @property {number | null} rounds For which that lasts.
 */

export const powerOf = (/** @type {unknown} */ name) => powerIn(name, book());

/** Its name, and how many uses this one has left. @param {string} name @param {Combatant | undefined} one */
export function withUses(name, one) {
  const {label = name, uses} = powerOf(name) ?? {};
  const spent = (one?.used ?? []).filter((used) => used === name).length;
  return uses ? `${label} (${Math.max(0, uses - spent)} left)` : label;
}
