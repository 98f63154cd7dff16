// What the GM called things, in place of the ids that the server made of those names.

import {book, byName, state, who} from './seat.js';
import {spoken, titled} from './wording.js';

/** @import {Combatant, Shelf, Spec} from './types.js' */
/** @import {Choices} from './widgets/forms.js' */

/** @param {Record<string, string>} labels @param {string} id */
const labelIn = (labels = {}, id = '') => (Object.hasOwn(labels, id) ? labels[id] : spoken(id));

export const sideName = (/** @type {string} */ side) => labelIn(state().names?.sides, side);
export const playerName = (/** @type {string} */ player) => labelIn(state().names?.players, player);

/** @param {Shelf} shelf @param {string} id */
export const entryName = (shelf, id, rules = book()) => String(rules.catalog[shelf][id]?.label ?? titled(id));

/** @param {Shelf} shelf @returns {Choices} */
export const entryChoices = (shelf, rules = book(), ids = Object.keys(rules.catalog[shelf])) =>
  ids.map((id) => [id, entryName(shelf, id, rules)]);

/** Whom a `combatant` field may name, on this one's sheet or in its plan. @param {Partial<Combatant>} one */
export const candidates =
  (one) =>
  (/** @type {Spec} */ {among}) =>
    byName().filter(([id]) => among !== 'allies' || (who(id)?.side === one.side && who(id)?.name !== one.name));
