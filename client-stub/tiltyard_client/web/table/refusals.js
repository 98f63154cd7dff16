// The server places a mistake as in a scenario file. At the table there is no file, only names and labels.

import {spoken, titled} from '../shared/wording.js';

/** Such as `combatants.hob.at: …`, `weapons.pike.reach: …` or `combatants.kay (riding elk): …`. */
const PLACED = /^([a-z_]+(?:\.[^\s.:]+|\[\d+\])*)(?: \(riding \S+\))?: (.+)$/gm;
const PLACE = /^\[[^\]]+\] is /;
/** Only where an id is due, since one may also be a common word. */
const IDS = /(?<=on top of |cannot ride )[\w-]+|[\w-]+(?= cannot ride | is prone$| already does$)/g;

/** @param {string} refusal @param {(id: string) => string | undefined} nameOf */
export function plainly(refusal, nameOf) {
  return refusal.replace(PLACED, (_, /** @type {string} */ place, /** @type {string} */ fault) => {
    const [table, entry, ...within] = place.replace(/\[\d+\]/g, '').split('.');
    const field = within.at(-1);
    if (table !== 'combatants' || !entry)
      return `${titled(entry ?? table)}${field ? `, ${spoken(field)}` : ''}: ${fault}`;
    if (!field) return fault; // a ruleset's objection names whom it is about
    const name = nameOf(entry) ?? titled(entry);
    const named = fault.replace(IDS, (id) => nameOf(id) ?? id);
    if (PLACE.test(fault)) return `${name} would be ${named.replace(PLACE, '')}.`;
    return field === 'rides' ? `${named}.` : `${name}, ${spoken(field)}: ${fault}`;
  });
}
