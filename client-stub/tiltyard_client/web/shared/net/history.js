// Reading back through what a seat has been told.

/** @import {GameEvent} from '../types.js' */
/** @import {Connection} from './connection.js' */

const FIRST_PAGE = 50; // events, which is most often enough
const LONGEST_PAGE = 1000;

/**
 * The latest events, oldest first: all of them, or as far back as is `enough`.
 * @param {Connection} seat @param {(events: GameEvent[]) => boolean} [enough]
 */
export async function readBack(seat, enough = () => false) {
  /** @type {GameEvent[]} */
  let events = [];
  for (;;) {
    const page = await seat.request('history', {
      limit: events.length ? LONGEST_PAGE : FIRST_PAGE,
      before: events[0]?.id,
    });
    events = [...page.events, ...events];
    if (!page.more || enough(events)) return events;
  }
}
