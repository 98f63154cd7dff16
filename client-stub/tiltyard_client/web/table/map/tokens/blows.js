// What the map shows of some events, beside each combatant: their dice, and what befell them. Pure.

/** @import {GameEvent} from '../../../shared/types.js' */

/** @typedef {{id: string, roll?: GameEvent, harm: number, words: string[], nerve?: GameEvent['nerve'], toll?: string}} Flash `id` is that of its first event. */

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
const NERVES = {firm: 'They stand', shaken: 'Shaken!', routed: 'Routed!'};
const RALLIES = {firm: 'Rallied', shaken: 'Still shaken', routed: 'Still running'};
const MOST_APART = 2; // of one troop, who each have a flash of their own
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
    } else if (kind === 'nerve' && event.nerve) {
      if (event.stood && flash.nerve) continue; // a flinch says more than standing after it
      flash.nerve = event.stood ? 'firm' : event.nerve;
      flash.words = [(event.cause === 'rally' ? RALLIES : NERVES)[flash.nerve]];
    } else if (word) {
      flash.words.push(word);
    } else {
      continue;
    }
    flashes.set(subject, flash);
  }
  return flashes;
}

/**
 * Where much has befallen a troop, its members' flashes give way to one count of its losses.
 * @param {Map<string, Flash>} flashes @param {(id: string) => string | undefined} troopOf
 */
export function massed(flashes, troopOf) {
  const left = new Map(flashes);
  for (const troop of new Set([...flashes.keys()].flatMap((id) => troopOf(id) ?? []))) {
    const members = [...flashes].filter(([id]) => troopOf(id) === troop);
    if (members.length <= MOST_APART) continue;
    for (const [id] of members) left.delete(id);
    const out = members.filter(([, {words}]) => words.includes('Out')).length;
    const hurt = members.filter(([, {harm, words}]) => harm && !words.includes('Out')).length;
    const toll = [out && `${out} out`, hurt && `${hurt} hurt`].filter(Boolean).join(', ');
    const harm = members.reduce((sum, [, flash]) => sum + flash.harm, 0);
    if (toll) left.set(troop, {id: members[0][1].id, words: [], ...flashes.get(troop), harm, toll});
  }
  return left;
}

/** Such as "−5 Unhorsed". Of several blows, a wound says more than a miss. @param {Flash} flash */
export function verdictOf({harm, words, toll}) {
  if (toll) return [toll, ...words].join('. ');
  const worst = GRAVEST_FIRST.map((kind) => WORDS.get(kind)).find((word) => word && words.includes(word));
  if (!harm) return worst ?? words.at(-1) ?? '';
  return worst ? `−${harm} ${worst}` : `−${harm}`;
}
