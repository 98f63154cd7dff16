// Events as chat cards: one for each roll, and one for each run of other events.

import {el} from './dom.js';
import {titled} from './ids.js';

/** @import {GameEvent, Roll, State} from '../../web/shared/types.js' */
/** @import {Card} from './types.js' */

const UNTOLD = ['invite', 'revoke', 'orders'];

/** @param {GameEvent[]} events @param {State} state @returns {Card[]} */
export function cardsOf(events, state) {
  /** @type {Card[]} */
  const cards = [];
  for (const event of events.filter(({kind}) => !UNTOLD.includes(kind))) {
    const {id, text, faces, sides, figures} = event;
    const line = el('p', {}, text);
    const last = cards.at(-1);
    if (faces && sides) {
      const dice = el('p', {className: 'faces'}, ...faces.map((face) => el('span', {}, String(face))));
      const why = el('details', {}, el('summary', {}, 'Why'), workings(figures ?? {}));
      const content = el('div', {className: 'tiltyard-card'}, line, dice, why);
      const speaker = state.combatants[event.for ?? '']?.name ?? 'Tiltyard';
      cards.push({events: [id], speaker, content, dice: {sides, faces}});
    } else if (last && !last.dice) {
      last.events.push(id);
      last.content.append(line);
    } else {
      const content = el('div', {className: 'tiltyard-card'}, line);
      cards.push({events: [id], speaker: 'Tiltyard', content, dice: null});
    }
  }
  return cards;
}

/** A roll in a few words, before it is made. @param {Partial<Roll>} roll */
export function rollText({roll = '', count, sides, bonus = 0, difficulty = null}) {
  const dice = `${count}d${sides}${bonus ? signed(bonus) : ''}`;
  return `${titled(roll)}: ${dice}${difficulty === null ? '' : `, difficulty ${difficulty}`}`;
}

/** Why a roll's figures are what they are. @param {Roll['figures']} figures */
export function workings(figures) {
  const lines = Object.entries(figures).map(([part, {total, base, modifiers}]) => {
    const changes = modifiers.map(({value, label, rule}) => `; ${signed(value)} ${label} [${rule}]`);
    const start = modifiers.length && !/\d/.test(base.label) ? `${base.value} for ${base.label}` : base.label;
    return el('li', {}, `${titled(part)} ${total}: ${start} [${base.rule}]${changes.join('')}`);
  });
  return el('ul', {className: 'workings'}, ...lines);
}

/** @param {number} value */
const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);
