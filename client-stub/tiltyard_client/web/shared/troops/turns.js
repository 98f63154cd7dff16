// A troop's turn is one line of the story, however much happened in it. Pure.

import {takesBack} from '../undone.js';
import {troopIn} from './banners.js';

/** @import {GameEvent} from '../types.js' */
/** @import {Cast} from './banners.js' */

const FALLS = ['out', 'unhorsed', 'down']; // the gravest first

/**
 * The events less those that are part of a troop's turn, and those by the event that stands for each turn. That is
 * its heading, or if this seat was not told that, its first part.
 * @param {GameEvent[]} events @param {Set<GameEvent>} [kept] Those that no undo has taken back.
 */
export function gathered(events, kept) {
  /** @type {GameEvent[]} */
  const told = [];
  /** @type {Map<GameEvent, GameEvent[]>} */
  const parts = new Map();
  /** @type {GameEvent | null} */
  let open = null;
  for (const event of events) {
    const goesOn = open && event.part_of === troopOfTurn(open) && kept?.has(open) === kept?.has(event);
    if (open && goesOn) {
      parts.get(open)?.push(event);
      continue;
    }
    told.push(event);
    if (event.kind === 'troop' || event.part_of) {
      open = event;
      parts.set(event, event.part_of ? [event] : []);
    } else if (event.kind === 'round' || takesBack(event)) {
      open = null;
    }
  }
  return {told, parts};
}

const troopOfTurn = (/** @type {GameEvent} */ opening) => opening.part_of ?? opening.actor;

/**
 * Such as "The pikes: striking at Kay. 2 hits. Kay: −5, unhorsed."
 * @param {GameEvent} opening @param {GameEvent[]} parts @param {Cast} cast
 */
export function turnInWords(opening, parts, cast) {
  const troop = troopOfTurn(opening) ?? '';
  const heading = opening.kind === 'troop' ? opening.text : `${cast[troop]?.name ?? 'A troop'}:`;
  const own = (/** @type {string} */ kind) =>
    parts.filter((event) => event.kind === kind && troopIn(cast, event.about?.[0]) === troop).length;
  const hits = own('hit');
  const blows = Math.max(hits, own('attack'));
  const outcome = [...(blows ? [`${hits} of ${blows} hit.`] : []), ...tolls(parts, cast)];
  if (opening.kind !== 'troop' && !outcome.length) return `${heading} on the move.`;
  return [heading, ...outcome].join(' ');
}

/** A sentence for each who was harmed, or for their troop. @param {GameEvent[]} parts @param {Cast} cast */
function tolls(parts, cast) {
  /** @type {Map<string, GameEvent[]>} */
  const befell = new Map();
  for (const event of parts.filter(({kind}) => kind === 'wound' || FALLS.includes(kind))) {
    const id = event.about?.at(-1) ?? '';
    const whose = troopIn(cast, id) ?? id;
    befell.set(whose, [...(befell.get(whose) ?? []), event]);
  }
  return [...befell].map(([id, events]) => {
    const words = events.some(({about}) => about?.at(-1) === id) ? harmTo(events) : lossesOf(events, cast);
    return `${cast[id]?.name ?? 'Someone'}: ${words}.`;
  });
}

/** @param {GameEvent[]} events Of one combatant. */
const gravest = (events) => FALLS.find((fall) => events.some(({kind}) => kind === fall));

/** @param {GameEvent[]} events */
function harmTo(events) {
  const harm = events.reduce((sum, {kind, amount = 0}) => (kind === 'wound' ? sum + amount : sum), 0);
  return [harm && `−${harm}`, gravest(events)].filter(Boolean).join(', ');
}

/** Such as "2 out, 1 hurt". Each is counted once, by the worst that befell it. @param {GameEvent[]} events @param {Cast} cast */
function lossesOf(events, cast) {
  const ids = [...new Set(events.map(({about}) => about?.at(-1) ?? ''))];
  const members = ids.filter((id) => cast[id]?.troop);
  const fates = members.map((id) => gravest(events.filter(({about}) => about?.at(-1) === id)) ?? 'hurt');
  const counts = [...FALLS, 'hurt'].flatMap((fate) => {
    const count = fates.filter((one) => one === fate).length;
    return count ? [`${count} ${fate}`] : [];
  });
  const mounts = ids.length - members.length;
  return [...counts, ...(mounts ? [`${mounts} ${mounts === 1 ? 'mount' : 'mounts'} hurt`] : [])].join(', ');
}
