// What a fight's history has to say to the writer.

import {readBack} from '../../../web/shared/net/history.js';
import {standing} from '../../../web/shared/undone.js';

/** @import {Connection} from '../../../web/shared/net/connection.js' */
/** @import {GameEvent} from '../../../web/shared/types.js' */

const MOST_MOVES = 2; // a charge is two; a token with more to catch up on jumps

/** @param {Connection} seat @param {number} seq */
export async function eventsAfter(seat, seq) {
  if ((seat.seq ?? 0) <= seq) return [];
  return (await readBack(seat, ([first]) => !(first?.seq > seq))).filter((event) => event.seq > seq);
}

/** The ids of the events that any undo among these takes back. @param {Connection} seat @param {GameEvent[]} events */
export async function undoneBy(seat, events) {
  const firsts = events.flatMap(({undone}) => (undone ? [undone[0]] : []));
  const reached = (/** @type {GameEvent[]} */ read) => firsts.every((first) => read.some(({id}) => id === first));
  const all = firsts.length ? await readBack(seat, reached) : [];
  const kept = standing(all);
  return new Set(all.filter((event) => !kept.has(event)).map(({id}) => id));
}

/** The places passed on the way to where a combatant now is. @param {string} id @param {GameEvent[]} events */
export function pathOf(id, events) {
  const moves = events.filter(({kind, actor, mount}) => kind === 'move' && (actor === id || mount === id));
  if (!moves.length || moves.length > MOST_MOVES || events.some(({kind}) => kind === 'undo')) return null;
  if (moves.some(({glimpse}) => glimpse)) return null; // the way between two glimpses is not known
  return moves.flatMap(({path}) => path?.slice(1) ?? []).slice(0, -1);
}
