// How a player gets a seat with nothing to type. Only a single-use code passes through Foundry, never a token.

import {reason} from '../../web/shared/connection.js';
import {listen, me, share, shared, tell, users} from './adapter/world.js';
import {withSeat} from './ids.js';

/** @import {Connection} from '../../web/shared/connection.js' */
/** @import {User} from './types.js' */

/**
 * @typedef {object} Note
 * @property {'open' | 'ask' | 'answer'} [type] With `open`, a new writer invites those who are waiting to ask again.
 * @property {string} [encounter]
 * @property {number} [ticket]
 * @property {string} [code]
 * @property {string} [why] There is no code.
 */

const UNANSWERED = 5000; // ms

/** @type {Set<(note: Note, sender: User) => void>} */
const listeners = new Set();

export function startSeating() {
  listen((note, sender) => [...listeners].forEach((listener) => listener(note ?? {}, sender)));
}

/**
 * Resolves with the GM's answer, or with nothing if there is none for a while.
 * @param {string} encounter
 * @returns {Promise<Note>}
 */
export function askForSeat(encounter) {
  // The answer goes to all of a user's tabs, and only one of them can use it.
  const ticket = Math.random();
  const ask = () => tell(users().filter((user) => user.gm && user.online), {type: 'ask', encounter, ticket});
  return new Promise((resolve) => {
    /** @type {(note: Note, sender: User) => void} */
    const listener = (note, sender) => {
      if (sender.gm && note.type === 'open') ask();
      if (sender.gm && note.type === 'answer' && note.ticket === ticket) finish(note);
    };
    const finish = (/** @type {Note} */ note) => {
      listeners.delete(listener);
      resolve(note);
    };
    listeners.add(listener);
    setTimeout(finish, UNANSWERED, {});
    ask();
  });
}

/** Answers players until the returned function is called. @param {Connection} gm @param {string} encounter */
export function offerSeats(gm, encounter) {
  let queue = Promise.resolve(); // one at a time, since each may change the link
  /** @type {(note: Note, sender: User) => void} */
  const listener = ({type, ticket, ...note}, sender) => {
    if (type !== 'ask' || note.encounter !== encounter || sender.gm) return;
    queue = queue.then(async () => {
      try {
        const {code} = await gm.request('code', {player: await seatOf(gm, sender)});
        tell([sender], {type: 'answer', ticket, code});
      } catch (error) {
        tell([sender], {type: 'answer', ticket, why: reason(error)});
      }
    });
  };
  listeners.add(listener);
  tell(users().filter((user) => user.online && user.id !== me().id), {type: 'open'});
  return () => void listeners.delete(listener);
}

/** A user's seat, made if need be. One that was revoked stays so. @param {Connection} gm @param {User} user */
export async function seatOf(gm, user) {
  const link = shared('link');
  if (!link) throw new Error('The fight has been closed.');
  const players = withSeat(link.players, user);
  if (players !== link.players) {
    await gm.request('command', {command: 'invite', player: players[user.id]});
    await share('link', {...link, players});
  }
  return players[user.id];
}
