// What a fight has done to its actors, as changes to their sheets.

/** @import {Fight} from '../fight.js' */
/** @import {Tally, Vitals} from '../types.js' */

/**
 * @typedef {object} Toll
 * @property {string} id
 * @property {string} name
 * @property {Vitals} before
 * @property {Tally} after
 * @property {number} excess The damage for which the sheet has no room.
 * @property {string} doubt Why the GM may not want it written.
 */

export const TALLIED = /** @type {const} */ (['bashing', 'lethal', 'willpower']);

/** One for each actor whose sheet differs from its combatant's. @param {Fight} fight @returns {Toll[]} */
export function tollsOf(fight) {
  const fighters = [...fight.tokens()].flatMap(([id, {actor}]) => {
    const one = fight.state?.combatants[id];
    return one && actor ? [{id, one, actor}] : [];
  });
  return fighters.flatMap(({id, one, actor}) => {
    const before = actor.vitals();
    if (!before || one.damage?.lethal === undefined) return [];
    // Aggravated damage came into the fight as lethal. It stays as it was.
    const wounds = Math.max(0, one.damage.lethal - before.aggravated);
    const room = Math.max(0, before.levels - before.aggravated);
    const lethal = Math.min(wounds, room);
    const bashing = Math.min(one.damage.bashing, room - lethal);
    const willed = one.kind === 'person' && before.willpower !== undefined;
    const after = {bashing, lethal, willpower: willed ? Number(one.willpower) : before.willpower};
    if (TALLIED.every((key) => before[key] === after[key])) return [];
    const twin = fighters.some((other) => other.id !== id && other.actor.uuid === actor.uuid);
    const doubt =
      (twin && 'Shares its sheet with another token.') ||
      (one.player && fight.state?.next && 'Has gone on to another fight.') ||
      (one.hidden ? 'Still hidden from the players.' : '');
    return [{id, name: one.name, before, after, excess: wounds + one.damage.bashing - lethal - bashing, doubt}];
  });
}
