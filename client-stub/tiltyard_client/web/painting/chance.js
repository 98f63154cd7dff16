// Chance that falls the same way on every screen, since it depends only on what it is asked. Pure.

/** @typedef {() => number} Draws Each call gives a number from 0 up to 1. */

/** From 0 up to 1, for some whole numbers. @param {number} x @param {number} y @param {number} salt */
export function chance(x, y, salt) {
  let mixed = Math.imul(x, 0x27d4eb2d) + Math.imul(y, 0x165667b1) + Math.imul(salt + 1, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {number} x @param {number} y @returns {Draws} */
export function drawsFor(x, y) {
  let count = 0;
  return () => chance(x, y, count++);
}

/** @template Item @param {Draws} draw @param {Item[]} items */
export const anyOf = (draw, items) => items[Math.floor(draw() * items.length)];

/** @param {Draws} draw @param {number} least @param {number} most */
export const within = (draw, least, most) => least + draw() * (most - least);

/** From 0 to 1, setting off and arriving gently. @param {number} share */
export const eased = (share) => share * share * (3 - 2 * share);

/**
 * From 0 to 1, rolling smoothly from one whole number to the next.
 * @param {number} x @param {number} y @param {number} salt @param {number} period After which it repeats.
 */
export function noise(x, y, salt, period = 2 ** 30) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = eased(x - left);
  const down = eased(y - top);
  const right = (left + 1) % period;
  const bottom = (top + 1) % period;
  const upper = chance(left, top, salt) * (1 - across) + chance(right, top, salt) * across;
  const lower = chance(left, bottom, salt) * (1 - across) + chance(right, bottom, salt) * across;
  return upper * (1 - down) + lower * down;
}
