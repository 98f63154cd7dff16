// What a power does, and whom it suits.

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
 */

export const powerOf = (/** @type {unknown} */ name) =>
  typeof name === 'string' ? /** @type {Power | undefined} */ (book().catalog.powers[name]) : undefined;

/** Whether it is one for foes. @param {Power | undefined} power */
export function harms(power) {
  if (!power || power.heal) return false;
  const {dice = 0, bonus = 0, difficulty = 0, speed = 0, against} = power.modifier ?? {};
  const benefit = (dice + bonus - difficulty) * (against ? -1 : 1) + speed;
  return power.damage !== null || Boolean(power.condition) || benefit < 0;
}

/** Its name, and how many uses this one has left. @param {string} name @param {Combatant | undefined} one */
export function withUses(name, one) {
  const {label = name, uses} = powerOf(name) ?? {};
  const spent = (one?.used ?? []).filter((used) => used === name).length;
  return uses ? `${label} (${Math.max(0, uses - spent)} left)` : label;
}

/** The first that suits a friend, or a foe. @param {string[]} names @param {boolean} friendly */
export const powerFor = (names, friendly) => names.find((name) => harms(powerOf(name)) !== friendly);
