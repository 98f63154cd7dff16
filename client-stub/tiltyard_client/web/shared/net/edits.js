// The GM's edits. Each shows at once, and is sent in its turn as a change to what the server has by then.

import {signal} from '@preact/signals';
import {book, command, state, who} from '../seat.js';
import {isTable, merged} from './patch.js';

/** @import {Combatant, Fields, Shelf, State} from '../types.js' */
/** @typedef {State & {house_rules: Fields} & Record<Shelf, Record<string, Fields>>} Table What `edit` can change. */

/** @typedef {{id: symbol, combatant: string | undefined, patch: Fields, base: Fields}} Edit `base` is what the GM saw. */

const pending = signal(/** @type {Edit[]} */ ([]));

/** @param {string | undefined} combatant @returns {Fields} */
function confirmed(combatant) {
  if (combatant) return who(combatant) ?? {};
  const {catalog, house_rules, own} = book();
  const values = Object.fromEntries(Object.entries(house_rules).map(([name, {value}]) => [name, value]));
  return {...state(), ...merged(catalog, own ?? {}), house_rules: values};
}

/** @param {string | undefined} combatant */
function shown(combatant) {
  const edits = pending.value.filter((edit) => edit.combatant === combatant);
  return edits.reduce((now, {patch, base}) => merged(now, rebased(patch, base, now)), confirmed(combatant));
}

// As they will be once every edit has been answered.
export const editedSheet = (/** @type {string} */ id) => /** @type {Combatant} */ (shown(id));
export const editedTable = () => /** @type {Table} */ (shown(undefined));

/** @param {string | undefined} combatant @param {Fields} patch */
async function edit(combatant, patch) {
  const mine = {id: Symbol(), combatant, patch, base: shown(combatant)};
  pending.value = [...pending.value, mine];
  const done = await command('edit', () => {
    const base = confirmed(combatant);
    const set = rebased(patch, mine.base, base);
    pending.value = pending.value.map((one) => (one === mine ? {...mine, patch: set, base} : one));
    return {combatant, set};
  });
  pending.value = pending.value.filter(({id}) => id !== mine.id);
  return done;
}

/** A troop has words of its own, and forms up at once in any new place or shape. @param {string} id @param {Fields} patch */
export function editSheet(id, patch) {
  return Object.hasOwn(state().troops, id) ? command('troop', {troop: id, set: patch}) : edit(id, patch);
}
export const editTable = (/** @type {Fields} */ patch) => edit(undefined, patch);

/** Lists that are one value, and not a collection. */
const WHOLE = ['at', 'order'];

/**
 * A patch replaces a list whole. This one adds and removes the same items, in a list that has changed since.
 * @param {Fields} patch @param {Fields} base @param {Fields} now
 * @returns {Fields}
 */
function rebased(patch, base, now) {
  const changes = Object.entries(patch).map(([key, mine]) => {
    const was = base[key];
    const is = now[key];
    if (isTable(mine) && isTable(was) && isTable(is)) return [key, rebased(mine, was, is)];
    if (!Array.isArray(mine) || !Array.isArray(was) || !Array.isArray(is) || WHOLE.includes(key)) return [key, mine];
    if (alike(was, is)) return [key, mine];
    const gone = without(was, is);
    const come = without(is, was);
    const removed = without(without(was, mine), gone);
    const added = without(without(mine, was), come);
    return [key, [...without(is, removed), ...added]];
  });
  return Object.fromEntries(changes);
}

/** Takes one out for each of `some`. @param {unknown[]} all @param {unknown[]} some */
function without(all, some) {
  const left = [...all];
  for (const one of some) {
    const index = left.findIndex((other) => alike(one, other));
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}

/**
 * The server fills in what was left out, so only the keys that both have count.
 * @type {(a: unknown, b: unknown) => boolean}
 */
function alike(a, b) {
  if (isTable(a) && isTable(b)) return Object.keys(a).every((key) => !(key in b) || alike(a[key], b[key]));
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((one, i) => alike(one, b[i]));
  return (a ?? null) === (b ?? null);
}
