// Whom a power suits. Pure.

/** @import {Power} from './powers.js' */
/** @import {Describe} from './types.js' */

/** @param {unknown} name @param {Describe} book */
export const powerIn = (name, book) =>
  typeof name === 'string' ? /** @type {Power | undefined} */ (book.catalog.powers[name]) : undefined;

/** Whether it is one for foes. @param {Power | undefined} power */
export function harms(power) {
  if (!power || power.heal) return false;
  const {dice = 0, bonus = 0, difficulty = 0, speed = 0, against} = power.modifier ?? {};
  const benefit = (dice + bonus - difficulty) * (against ? -1 : 1) + speed;
  return power.damage !== null || Boolean(power.condition) || benefit < 0;
}

/** @param {Power | undefined} power */
export const coversArea = (power) => Boolean(power?.radius || power?.cone);

/** The first that suits a friend, or a foe. @param {string[]} names @param {boolean} friendly @param {Describe} book */
export const powerFor = (names, friendly, book) => names.find((name) => harms(powerIn(name, book)) !== friendly);
