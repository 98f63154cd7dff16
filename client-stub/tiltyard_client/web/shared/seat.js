// The page's one seat at an encounter: what it sees, whom it plays, and how it sends.

import {batch, signal} from '@preact/signals';
import {reason, Refused} from './net/refusals.js';
import {signalled} from './signalled.js';
import {castOf} from './troops/banners.js';

/** @import {Connection} from './net/connection.js' */
/** @import {Change, Combatant, Commands, Describe, Details, Exact, GameEvent, Prompt, Requests, State, Strays} from './types.js' */

/** @typedef {{state: State, events: GameEvent[]}} Scene A moment of a fight, with the events up to it. */

const seated = signal(/** @type {Connection | null} */ (null));
const replayed = signal(/** @type {Scene | null} */ (null));

/** The seat's connection, whose fields are signals. */
export const link = () => /** @type {Connection} */ (seated.value);

export const live = signalled({
  book: /** @type {Describe | null} */ (null),
  refusal: /** @type {string | null} */ (null),
  /** What more the server said of the last refusal. */
  details: /** @type {Details} */ ({}),
});

/** Hears `refusal` when there is one to show, `plan` as one opens, and `tooldown` just before a tool is put down. */
export const bus = new EventTarget();
export const announce = (/** @type {string} */ name) => void bus.dispatchEvent(new Event(name));

/** @type {((change: Change) => unknown)[]} */
const followers = [describe];
/** @type {((change: Change) => unknown)[]} */
const watchers = [];

/** At each welcome and diff from the server, whatever is shown. @param {(change: Change) => unknown} listener */
export const onChange = (listener) => void followers.push(listener);

/** At each change of what is shown, from the server or from `show`. @param {(change: Change) => unknown} listener */
export const onShow = (listener) => void watchers.push(listener);

const JUMP = {events: [], welcome: true, more: false};

/** @param {Change} change */
function follow(change) {
  for (const listener of followers) listener(change);
  if (!replayed.value) for (const listener of watchers) listener(change);
}

/** One listener serves every connection, so that to sit again adds no second. @param {Event} event */
function hear(event) {
  if (event.target === seated.value) follow(/** @type {CustomEvent<Change>} */ (event).detail);
}

/** Takes the seat, or takes it again over a new connection. @param {Connection} connection */
export function sit(connection) {
  batch(() => {
    seated.value = connection;
    described = undefined;
    connection.addEventListener('change', hear);
    if (connection.state) follow(JUMP);
    else connection.askAhead('describe', {});
  });
}

/**
 * Draws a scene in place of the fight, which goes on behind it. Meanwhile nothing is planned, and only chat is sent.
 * @param {Scene | null} scene Null goes back to the fight.
 * @param {GameEvent[]} [steps] The events that lead here from the last scene, to be animated. Without them it is a jump.
 * @param {number} [speed] How many times faster than in the fight they are animated.
 */
export function show(scene, steps, speed) {
  batch(() => {
    replayed.value = scene;
    for (const listener of watchers) listener(steps ? {events: steps, welcome: false, more: false, speed} : JUMP);
  });
}

export const IN_A_REPLAY = 'This is a replay. Go back to the fight first.';

/** What `show` was last given. */
export const scene = () => replayed.value;

/** @type {unknown} */
let described;
/** @type {Promise<unknown> | undefined} */
let describing;

function describe() {
  if (described === liveState().book) return;
  described = liveState().book;
  describing = link()
    .request('describe', {})
    .then(
      (book) => (live.book = book),
      (error) => {
        described = undefined;
        refuse(reason(error));
      },
    );
}

/** Whether the server has sent a state. Until it has, and the book too, nothing that reads them is drawn. */
export const isWelcomed = () => Boolean(seated.value?.state);

/** The fight as the server last told it. */
export const liveState = () => /** @type {State} */ (link().state);

/** The state to draw. */
export const state = () => replayed.value?.state ?? liveState();
export const book = () => /** @type {Describe} */ (live.book);

export const isGmSeat = () => link().you?.role === 'gm';
/** Whether to offer what only the GM can do. A replay offers none of it. */
export const isGm = () => isGmSeat() && !replayed.value;
export const isPlayer = () => link().you?.role === 'player';

/** @returns {Combatant | undefined} */
export function foundIn(/** @type {State} */ within, /** @type {string | null | undefined} */ id) {
  const all = castOf(within);
  return id && Object.hasOwn(all, id) ? all[id] : undefined;
}
/** The combatants, and a banner for each troop. */
export const cast = () => castOf(state());
/** A combatant, or a troop's banner. */
export const who = (/** @type {string | null | undefined} */ id) => foundIn(state(), id);
/** In the fight itself, whatever is drawn. */
export const liveWho = (/** @type {string | null | undefined} */ id) => foundIn(liveState(), id);
export const nameOf = (/** @type {string | null | undefined} */ id) => who(id)?.name ?? 'someone';
export const everyone = () => Object.entries(state().combatants);

/** Whether this seat plays the combatant; the GM plays those that no one else does. */
export function isOwn(/** @type {Combatant | undefined} */ one) {
  return isGmSeat() ? !one?.player : isPlayer() && one?.player === link().you?.player;
}
export const plays = (/** @type {string | null} */ id) => isOwn(who(id));

/** Whether this seat may act for the combatant. */
export const commands = (/** @type {string | null} */ id) => !replayed.value && (isGm() || plays(id));

export function isHere(/** @type {string | null | undefined} */ player) {
  const here = link().presence?.players ?? {};
  return Boolean(player && Object.hasOwn(here, player) && here[player]);
}

/** @returns {[string, string][]} */
export const byName = () => everyone().map(([id, one]) => [id, one.name]);

export const waiting = () => Object.keys(state().prompts).length > 0;

/** The GM is asked for their own combatants, and for any player who is away. @param {Pick<Prompt, 'for'>} prompt */
export function isAsked(prompt) {
  const one = liveWho(prompt.for);
  return isOwn(one) || Boolean(isGmSeat() && link().presence && !isHere(one?.player));
}

/** @param {string | null} refusal */
export function refuse(refusal) {
  live.refusal = refusal;
  if (refusal) announce('refusal');
}

let unanswered = 0;
addEventListener('beforeunload', (event) => unanswered && event.preventDefault());

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @typedef {() => string | Promise<string>} TooLate What to say if a request is refused as `stale`. */

/**
 * A request's fields, or a function that words them when its turn comes, and gives null to call it off.
 * @template F
 * @typedef {F | (() => F | null | Promise<F | null>)} Worded
 */

/**
 * `Given`, if what it words has no field that `Shape` lacks.
 * @template Given, Shape
 * @typedef {Given & Record<Strays<Given extends () => infer F ? NonNullable<Awaited<F>> : Given, Shape>, never>} ExactlyWorded
 */

/**
 * Does something once all that was sent before it is answered, and says whether it went through. A refusal is shown.
 * @param {() => boolean | Promise<boolean>} act
 * @param {TooLate} [tooLate]
 */
export function inTurn(act, tooLate) {
  unanswered++;
  refuse(null);
  const done = queue.then(async () => {
    try {
      // So that it is worded with what has happened meanwhile in view.
      while (link().status === 'lost') {
        await new Promise((back) => link().addEventListener('status', back, {once: true}));
      }
      if (!(await act())) return false;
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
  queue = done;
  return done;
}

/**
 * @template {object} F
 * @param {Worded<F>} fields
 * @param {{ask: (fields: F) => Promise<unknown>, tooLate?: TooLate, chat?: boolean}} how
 */
function deliver(fields, {ask, tooLate, chat}) {
  return inTurn(async () => {
    if (replayed.value && !chat) throw new Error(IN_A_REPLAY);
    const worded = typeof fields === 'function' ? await fields() : fields;
    if (!worded) return false;
    await ask(worded);
    return true;
  }, tooLate);
}

/**
 * Sends a request in its turn, and says whether it went through.
 * @template {'intent' | 'answer'} T
 * @template {Worded<Requests[T]>} W
 * @param {T} type
 * @param {ExactlyWorded<W, Requests[T]>} fields
 * @param {TooLate} [tooLate]
 */
export const send = (type, fields, tooLate) =>
  deliver(fields, {
    ask: (/** @type {Exact<Requests[T], Requests[T]>} */ worded) => link().request(type, worded),
    tooLate,
  });

/**
 * The same, for a command.
 * @template {keyof Commands} C
 * @template {Worded<Commands[C]>} W
 * @param {C} name
 * @param {ExactlyWorded<W, Commands[C]>} fields
 * @param {TooLate} [tooLate]
 */
export const command = (name, fields, tooLate) =>
  deliver(fields, {
    ask: (/** @type {Exact<Commands[C], Commands[C]>} */ worded) => link().command(name, worded),
    tooLate,
    chat: name === 'say',
  });
