// Which of the latest events a seat most wants to hear of. Pure.

/** @import {GameEvent} from '../../shared/types.js' */

/**
 * Something that was done, with all that came of it.
 * @typedef {{opening: GameEvent, results: GameEvent[], round: number}} Passage
 */

const BLOWS = ['attack', 'use', 'burst', 'damage'];
const DEEDS = [...BLOWS, 'move', 'wait', 'ready', 'cover', 'stand', 'mount', 'dismount', 'withdraw', 'rally', 'troop'];
/** What may come in the middle of a blow, and is no part of it. */
const ASIDES = [
  'add',
  'autopilot',
  'canceled',
  'door',
  'edit',
  'invite',
  'label',
  'next',
  'open_field',
  'order',
  'orders',
  'phase',
  'remove',
  'reveal',
  'revoke',
  'rules',
  'say',
  'skip',
  'undo',
  'victory',
];
const UNTOLD = ['roll', 'reason', 'speed', 'task', 'caught'];
const HARMS = ['wound', 'down', 'unhorsed', 'out'];

/** @param {GameEvent[]} events */
function passagesOf(events) {
  /** @type {Passage[]} */
  const passages = [];
  /** @type {Passage | null} */
  let deed = null;
  let round = 0;
  for (const event of events.filter(({kind}) => !UNTOLD.includes(kind))) {
    const passage = {opening: event, results: [], round};
    if (event.kind === 'round') {
      round++;
      deed = null;
    } else if (event.part_of && deed?.opening.kind === 'troop' && deed.opening.actor === event.part_of) {
      deed.results.push(event);
    } else if (DEEDS.includes(event.kind)) {
      deed = passage;
      passages.push(passage);
    } else if (deed && !ASIDES.includes(event.kind)) {
      deed.results.push(event);
    } else {
      passages.push(passage);
    }
  }
  return {passages, round};
}

/** A blow, or a ride that ended in a fall. @param {Passage} passage */
export const isBlow = ({opening, results}) =>
  BLOWS.includes(opening.kind) || results.some(({kind}) => HARMS.includes(kind) || BLOWS.includes(kind));

/** @param {Passage} passage */
function doer({opening}) {
  if (opening.kind === 'damage' || !DEEDS.includes(opening.kind)) return undefined;
  return opening.actor ?? opening.about?.[0];
}

/** @param {Passage} passage */
const involved = ({opening, results}) => [...new Set([opening, ...results].flatMap(({about = []}) => about))];

/** "Hob strikes at Ada" is left out once "Hob hits Ada" follows it. @param {Passage} passage */
export function wording({opening, results}) {
  const namesBoth = results.some(({kind, about = []}) => ['hit', 'miss'].includes(kind) && about.length > 1);
  const told = opening.kind === 'attack' && namesBoth ? results : [opening, ...results];
  return told.map(({text}) => text).join(' ');
}

/** Riding on from a blow is less news than the blow. @param {Passage[]} passages */
function newest(passages) {
  const last = passages.at(-1);
  const before = passages.at(-2);
  if (!last || !before || last.opening.kind !== 'move' || isBlow(last)) return last;
  const ridesOn = isBlow(before) && doer(before) === doer(last) && before.round === last.round;
  return ridesOn ? before : last;
}

/**
 * In the order that they happened: the seat's own last blow, the last that hurt it, the last two that it took, and the
 * newest thing of all.
 * A blow is news until the seat acts in a later round, and never for longer than the round after it.
 * `taken` is the last blow that it has taken since it acted.
 * @param {GameEvent[]} events Those that no undo has taken back.
 * @param {(id: string) => boolean} isMine
 */
export function newsOf(events, isMine) {
  const {passages, round} = passagesOf(events);
  const byMe = (/** @type {Passage} */ passage) => {
    const id = doer(passage);
    return id !== undefined && isMine(id);
  };
  const recent = passages.filter((passage) => passage.round >= round - 1);
  const lastActed = recent.findLast(byMe)?.round;
  const ownTurn = recent.findIndex((passage) => byMe(passage) && passage.round === lastActed);
  const blows = recent.slice(Math.max(0, ownTurn)).filter(isBlow);
  const dealt = blows.findLast(byMe);
  const taken = blows.filter((blow) => blow !== dealt && involved(blow).some(isMine)).slice(-2);
  const other = dealt || taken.length ? undefined : blows.at(-1);
  const hurt = blows.findLast(({results}) =>
    results.some(({kind, about = []}) => HARMS.includes(kind) && about.some(isMine)),
  );
  const picked = [dealt, hurt, ...taken, other, newest(recent)];
  const sinceActing = recent.slice(recent.findLastIndex(byMe) + 1);
  return {
    all: recent.filter((passage) => picked.includes(passage)),
    taken: taken.findLast((blow) => sinceActing.includes(blow)),
  };
}

/** Who had a part in the last blow, unless someone else has acted since. @param {GameEvent[]} events */
export function lastClash(events) {
  const deeds = passagesOf(events).passages.filter(doer);
  const blow = deeds.findLast(isBlow);
  if (!blow) return [];
  const ids = involved(blow);
  const later = deeds.slice(deeds.indexOf(blow) + 1);
  return later.every((deed) => ids.includes(doer(deed) ?? '')) ? ids : [];
}
