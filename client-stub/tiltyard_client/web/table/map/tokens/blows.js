// What the map shows of some events, beside each combatant: their dice, and what befell them. Pure.

/** @import {GameEvent} from '../../../shared/types.js' */

/** @typedef {{id: string, roll?: GameEvent, harm: number, words: string[]}} Flash `id` is that of its first event. */

const WORDS = new Map([
  ['miss', 'Miss'],
  ['unhurt', 'No harm'],
  ['unhorsed', 'Unhorsed'],
  ['down', 'Down'],
  ['out', 'Out'],
  ['alert', 'Alert'],
  ['alarm', 'Alarm!'],
  ['halt', 'Stopped'],
]);
const GRAVEST_FIRST = ['out', 'unhorsed', 'down'];

/** A blow or an alarm may stir a whole camp, whose dice and words would cover the map. @param {GameEvent[]} events */
function withoutTheStir(events) {
  const isAlarm = events.some(({kind}) => kind === 'alarm');
  const isLoneRoll = events.filter(({kind}) => kind === 'roll').length === 1;
  return events.filter(({kind, roll}) => (kind !== 'alert' || !isAlarm) && (roll !== 'notice' || isLoneRoll));
}

/** Of someone's rolls, the attack is shown, or else the first. @param {GameEvent[]} events */
export function flashesOf(events) {
  /** @type {Map<string, Flash>} */
  const flashes = new Map();
  for (const event of withoutTheStir(events)) {
    const {id, kind, amount = 0} = event;
    const subject = event.about?.at(-1);
    if (!subject) continue;
    const flash = flashes.get(subject) ?? {id, harm: 0, words: []};
    const word = kind === 'heal' ? `+${amount}` : WORDS.get(kind);
    if (kind === 'roll' && event.roll !== 'initiative') {
      if (!flash.roll || event.roll === 'attack') flash.roll = event;
    } else if (kind === 'wound') {
      flash.harm += amount;
    } else if (word) {
      flash.words.push(word);
    } else {
      continue;
    }
    flashes.set(subject, flash);
  }
  return flashes;
}

/** Such as "−5 Unhorsed". Of several blows, a wound says more than a miss. @param {Flash} flash */
export function verdictOf({harm, words}) {
  const worst = GRAVEST_FIRST.map((kind) => WORDS.get(kind)).find((word) => word && words.includes(word));
  if (!harm) return worst ?? words.at(-1) ?? '';
  return worst ? `−${harm} ${worst}` : `−${harm}`;
}
