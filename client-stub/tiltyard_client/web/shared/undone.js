// What an undo takes back.

/** @import {Change, GameEvent} from './types.js' */

/** What no undo takes back. */
const LASTING = [
  'say',
  'orders',
  'autopilot',
  'invite',
  'revoke',
  'next',
  'label',
  'open_field',
  'rules',
  'task',
  'undo',
  'canceled',
];

export const takesBack = (/** @type {GameEvent} */ {kind}) => kind === 'undo' || kind === 'canceled';

/** Whether a change does not follow on from the last, so that whatever is being animated must stop. @param {Change} change */
export const breaksOff = ({welcome, events}) => welcome || events.some(takesBack);

/** The events that no undo has taken back. @param {GameEvent[]} events @returns {Set<GameEvent>} */
export function standing(events) {
  const places = new Map(events.map(({id}, index) => [id, index]));
  const kept = new Set(events);
  for (const [first, last] of events.flatMap(({undone}) => (undone ? [undone] : []))) {
    for (const event of events.slice(places.get(first) ?? 0, (places.get(last) ?? -1) + 1)) {
      const pausing = event.kind === 'phase' && event.phase !== 'over' && event.id !== first;
      if (!pausing && !LASTING.includes(event.kind)) kept.delete(event);
    }
  }
  return kept;
}
