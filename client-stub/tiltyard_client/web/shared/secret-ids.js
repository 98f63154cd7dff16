// An id never changes, and players are sent it. So one who comes in secret gets an id that says nothing of its name.

import {state} from './seat.js';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const LENGTH = 8;

/** Null for a player's own, and for one who is in the players' sight. @param {{hidden?: unknown, player?: unknown}} sheet */
export function secretId({hidden, player}) {
  const {field, waiting} = state();
  if (player || !(hidden || field.fog || waiting)) return null;
  const draws = [...crypto.getRandomValues(new Uint8Array(LENGTH))];
  return draws.map((draw) => LETTERS[draw % LETTERS.length]).join('');
}
