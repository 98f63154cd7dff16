// The page's one seat at an encounter: what it sees, whom it plays, and how it sends.

import {useLayoutEffect, useState} from './html.js';
import {reason, Refused} from './net/refusals.js';

/** @import {Connection} from './net/connection.js' */
/** @import {Change, Combatant, Describe, Details, Fields, Prompt, Results, State} from './types.js' */

/** @type {Connection} */
export let link;

export const live = {
  book: /** @type {Describe | null} */ (null),
  refusal: /** @type {string | null} */ (null),
  /** What more the server said of the last refusal. */
  details: /** @type {Details} */ ({}),
};

/**
 * Hears `redraw` when the page may be out of date, `refusal` when there is one to show, `plan` as one opens, and
 * `tooldown` just before the GM's tool is put down.
 */
export const bus = new EventTarget();
export const announce = (/** @type {string} */ name) => void bus.dispatchEvent(new Event(name));
export const redraw = () => announce('redraw');

/** Draws the calling component again at each `redraw`. */
export function useRedraws() {
  const [, setDrawings] = useState(0);
  useLayoutEffect(() => {
    const count = () => setDrawings((drawings) => drawings + 1);
    bus.addEventListener('redraw', count);
    return () => bus.removeEventListener('redraw', count);
  }, []);
}

/** @type {((change: Change) => unknown)[]} */
const followers = [describe];

/** At each welcome and diff, before the page is drawn. @param {(change: Change) => unknown} listener */
export const onChange = (listener) => void followers.push(listener);

/** Takes the seat, or takes it again over a new connection. @param {Connection} connection */
export function sit(connection) {
  link = connection;
  described = undefined;
  const follow = (/** @type {Change} */ change) => followers.forEach((listener) => listener(change));
  link.addEventListener('change', (change) => follow(/** @type {CustomEvent<Change>} */ (change).detail));
  for (const name of ['change', 'status', 'presence']) link.addEventListener(name, redraw);
  if (link.state) follow({events: [], welcome: true, more: false});
}

/** @type {unknown} */
let described;
/** @type {Promise<unknown> | undefined} */
let describing;

function describe() {
  if (described === state().book) return;
  described = state().book;
  describing = link.request('describe').then(
    (book) => ((live.book = book), redraw()),
    (error) => ((described = undefined), refuse(reason(error))),
  );
}

// The page is drawn only once both have come.
export const state = () => /** @type {State} */ (link.state);
export const book = () => /** @type {Describe} */ (live.book);

export const isGm = () => link.you?.role === 'gm';
export const isPlayer = () => link.you?.role === 'player';

/** @returns {Combatant | undefined} */
export const who = (/** @type {string | null | undefined} */ id) => (id ? state().combatants[id] : undefined);
export const nameOf = (/** @type {string | null | undefined} */ id) => who(id)?.name ?? 'someone';
export const everyone = () => Object.entries(state().combatants);

/** Whether this seat plays the combatant; the GM plays those that no one else does. */
export function plays(/** @type {string | null} */ id) {
  const player = who(id)?.player;
  return isGm() ? !player : isPlayer() && player === link.you?.player;
}

/** Whether this seat may act for the combatant. */
export const commands = (/** @type {string | null} */ id) => isGm() || plays(id);

export function isHere(/** @type {string | null | undefined} */ player) {
  const here = link.presence?.players ?? {};
  return Boolean(player && Object.hasOwn(here, player) && here[player]);
}

/** @returns {[string, string][]} */
export const byName = () => everyone().map(([id, one]) => [id, one.name]);

export const waiting = () => Object.keys(state().prompts).length > 0;

/** The GM is asked for their own combatants, and for any player who is away. @param {Prompt} prompt */
export const isAsked = (prompt) =>
  plays(prompt.for) || Boolean(isGm() && link.presence && !isHere(who(prompt.for)?.player));

/** @param {string | null} refusal */
export function refuse(refusal) {
  live.refusal = refusal;
  if (refusal) announce('refusal');
  redraw();
}

let unanswered = 0;
addEventListener('beforeunload', (event) => unanswered && event.preventDefault());

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Sends a request once those before it are answered, and says whether it went through. A refusal is shown.
 * @param {keyof Results} type
 * @param {Fields | (() => Fields | null | Promise<Fields | null>)} fields
 *   A function words the request when its turn comes, or gives null to call it off.
 * @param {() => string | Promise<string>} [tooLate] What to say if it is refused as `stale`.
 */
export function send(type, fields, tooLate) {
  unanswered++;
  refuse(null);
  const sent = queue.then(async () => {
    try {
      // So that it is worded with what has happened meanwhile in view.
      while (link.status === 'lost') await new Promise((back) => link.addEventListener('status', back, {once: true}));
      const worded = typeof fields === 'function' ? await fields() : fields;
      if (!worded) return false;
      await link.request(type, worded);
      await describing;
      return true;
    } catch (error) {
      live.details = error instanceof Refused ? error.details : {};
      refuse(tooLate && error instanceof Refused && error.code === 'stale' ? await tooLate() : reason(error));
      return false;
    } finally {
      unanswered--;
    }
  });
  queue = sent;
  return sent;
}

export const command = (/** @type {string} */ name, /** @type {Fields} */ fields = {}) =>
  send('command', {command: name, ...fields});
