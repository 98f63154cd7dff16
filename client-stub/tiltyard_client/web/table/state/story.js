// The events that this seat has been told.

import {download} from '../../files.js';
import {readBack} from '../../shared/net/history.js';
import {reason} from '../../shared/net/refusals.js';
import {link, liveState, onChange, refuse, scene, state} from '../../shared/seat.js';
import {signalled} from '../../shared/signalled.js';
import {standing} from '../../shared/undone.js';
import {encounter} from './desk.js';

/** @import {GameEvent} from '../../shared/types.js' */

const KEPT = 1000; // events on the page; `history` has the rest
const PAGE = 100; // events that are shown at a time, of the earlier
const IN_A_BATTLE = 6; // times as many, since a troop's turn has many and is one line

/** @param {number} events */
export const asMany = (events) => (Object.keys(liveState().troops).length ? events * IN_A_BATTLE : events);

export const story = signalled({events: /** @type {GameEvent[]} */ ([]), more: false, unread: 0});

/** Those that lead up to the state that is drawn. */
export const shownEvents = () => scene()?.events ?? story.events;

export const unread = () => story.unread;

onChange(({events, welcome, more}) => {
  if (welcome && more) Object.assign(story, {events: [], more});
  const known = new Set(story.events.map(({id}) => id));
  const all = [...story.events, ...events.filter(({id}) => !known.has(id))];
  if (!welcome) story.unread += events.filter(({kind}) => kind === 'say').length;
  story.more ||= all.length > asMany(KEPT);
  story.events = all.slice(-asMany(KEPT));
});

export async function loadEarlier() {
  const before = story.events[0]?.id;
  try {
    const {events, more} = await link().request('history', {limit: asMany(PAGE), before});
    if (before === story.events[0]?.id) Object.assign(story, {events: [...events, ...story.events], more});
  } catch (error) {
    refuse(reason(error));
  }
}

/** Empty for a fight that ended with none. */
export const latestRecap = () => story.events.findLast(({phase}) => phase === 'over')?.recap ?? [];

/** All of it, one event to a line. */
export async function saveLog() {
  /** @type {GameEvent[]} */
  let all;
  try {
    all = await readBack(link());
  } catch (error) {
    return refuse(reason(error));
  }
  const kept = standing(all);
  const lines = [state().name, '', ...all.map((event) => (kept.has(event) ? '' : '(Undone) ') + event.text)];
  const text = lines.map((line) => `${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}\n`).join('');
  download({filename: `${encounter}-log.txt`, text});
}
