// A seat's side of the protocol: the hello, the state as diffs keep it, and requests. It needs no page.

import {signalled} from '../signalled.js';
import {Line} from './line.js';
import {Outbox, randomId} from './outbox.js';
import {patched} from './patch.js';
import {Refused} from './refusals.js';

/** @import {Commands, Diff, Exact, Limits, Message, Presence, Refusal, Requests, Results, State, Welcome, You} from '../types.js' */
/** @import {Pending} from './outbox.js' */

export const CLOSED = {unauthorized: 4401, deleted: 4404, otherVersion: 4426};

const FINAL = new Map([
  [CLOSED.unauthorized, 'This link is wrong, or it has been revoked.'],
  [CLOSED.deleted, 'This encounter has been deleted.'],
  [CLOSED.otherVersion, 'The server speaks another version of the protocol.'],
]);

const RETRY = 1000; // milliseconds after `unavailable`

/** So that looking up an absent combatant named `constructor` finds nothing. @param {State} state */
export function withoutInheritance(state) {
  Object.setPrototypeOf(state.combatants, null);
  return state;
}

/** Its public fields are signals. It also dispatches `status`, `presence`, `ping`, `simulating`, and `change` with a `Change`. */
export class Connection extends EventTarget {
  /** @type {State | null} Replaced at each change, never mutated. Null until the welcome, and on the host's socket. */
  state = null;
  /** @type {number | null} */
  seq = null;
  /** @type {You | null} */
  you = null;
  /** @type {string | null} */
  instance = null;
  /** @type {string | null} Another than the one asked for, where a player's link has outlived that. */
  encounter = null;
  /** @type {string | null} */
  id = null;
  /** @type {Presence | null} */
  presence = null;
  /** @type {Limits | null} */
  limits = null;
  /** @type {'connecting' | 'open' | 'lost' | 'closed'} */
  status = 'connecting';
  /** @type {number | null} */
  closeCode = null;
  /** @type {string | null} Why the connection is closed or being refused, in words fit to show. */
  problem = null;

  #line;
  #outbox = new Outbox();
  #skew = 0;

  /** @param {{url: string, token: string, writer?: boolean}} seat */
  constructor({url, token, writer = false}) {
    super();
    this.token = token;
    signalled(this);
    this.#line = new Line(url, {
      opened: () => this.#sayHello(writer),
      received: (text) => this.#receive(JSON.parse(text)),
      lost: (code) => this.#lost(code),
      probe: () => JSON.stringify({id: randomId(), ...(this.state ? {type: 'history', limit: 1} : {type: 'list'})}),
      isWaiting: () => !this.#outbox.isEmpty,
    });
  }

  /**
   * Resolves with the ack's result, or rejects with `Refused`. It waits out lost links and `unavailable`.
   * @template {keyof Requests} T
   * @template {Requests[T]} F
   * @param {T} type
   * @param {Exact<F, Requests[T]>} fields
   * @returns {Promise<Results[T]>}
   */
  request(type, fields) {
    const request = {...fields, type};
    return this.#outbox.answerAhead(request) ?? this.#ask(request).answer;
  }

  /**
   * The same, for a command.
   * @template {keyof Commands} C
   * @template {Commands[C]} F
   * @param {C} command
   * @param {Exact<F, Commands[C]>} fields
   * @returns {Promise<Results['command']>}
   */
  command(command, fields) {
    return this.#ask({...fields, command, type: 'command'}).answer;
  }

  /**
   * Sends a question right behind the first hello. The same `request`, made before anything changes, gets its answer.
   * @template {'describe' | 'options' | 'list' | 'cards'} T
   * @template {Requests[T]} F
   * @param {T} type
   * @param {Exact<F, Requests[T]>} fields
   */
  askAhead(type, fields) {
    const request = {...fields, type};
    this.#outbox.putAhead(this.#ask(request), request);
  }

  close() {
    if (this.status === 'closed') return;
    this.#line.close();
    this.#outbox.rejectAll(this.#closed());
    this.#setStatus('closed');
  }

  /** The server's clock, in seconds since the Unix epoch. */
  serverNow() {
    return Date.now() / 1000 + this.#skew;
  }

  /** @param {object} request */
  #ask(request) {
    const pending = this.#outbox.add(request);
    if (this.status === 'closed') this.#outbox.rejectAll(this.#closed());
    else this.#send(pending);
    return pending;
  }

  /** @param {boolean} writer */
  #sayHello(writer) {
    const hello = {type: 'hello', protocol: 1, token: this.token, since: this.seq ?? undefined};
    this.#line.write(JSON.stringify({...hello, writer: writer || undefined}));
    for (const {frame, ahead} of this.#outbox.all()) if (ahead) this.#line.write(frame);
  }

  /** @param {number | null} code */
  #lost(code) {
    this.closeCode = code;
    const final = FINAL.get(code ?? 0);
    if (!final) return this.#setStatus('lost');
    this.problem = final;
    this.close();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === 'welcome') this.#welcome(message);
    else if (message.type === 'diff') this.#diff(message);
    else if (message.type === 'error') this.#error(message);
    else if (message.type === 'ack') this.#outbox.take(message.id)?.resolve(/** @type {never} */ (message.result));
    else if (message.type === 'ping' || message.type === 'simulating')
      this.dispatchEvent(new CustomEvent(message.type, {detail: message}));
    else if (message.type === 'presence') {
      this.presence = message;
      this.dispatchEvent(new CustomEvent('presence', {detail: message}));
    }
  }

  /** @param {Welcome} welcome */
  #welcome(welcome) {
    this.token = welcome.token ?? this.token;
    if (this.instance && this.instance !== welcome.instance) {
      // Our `since` and our requests were meant for another encounter.
      this.instance = this.seq = this.state = null;
      this.#outbox.rejectAll(new Refused('stale', 'The encounter has been replaced by another.'));
      return this.#line.lose();
    }
    this.you = welcome.you;
    this.limits = welcome.limits;
    this.instance = welcome.instance ?? null;
    this.encounter = welcome.encounter ?? null;
    this.id = welcome.connection ?? null;
    this.#keep(welcome.state ?? null, welcome.seq ?? null);
    this.#skew = welcome.now - Date.now() / 1000;
    this.#line.establish();
    this.closeCode = this.problem = null;
    this.status = 'open';
    for (const pending of this.#outbox.all()) {
      if (!pending.ahead) this.#send(pending);
      pending.ahead = false;
    }
    this.dispatchEvent(new CustomEvent('status', {detail: this.status}));
    const detail = {events: welcome.events ?? [], welcome: true, more: welcome.more ?? false};
    this.dispatchEvent(new CustomEvent('change', {detail}));
  }

  /** A diff that does not follow from what we have is mended by a fresh welcome. @param {Diff} diff */
  #diff({seq, patch, events}) {
    if (seq - 1 !== this.seq) return this.#line.lose();
    try {
      this.#keep(patched(this.state, patch), seq);
    } catch {
      return this.#line.lose();
    }
    this.dispatchEvent(new CustomEvent('change', {detail: {events, welcome: false, more: false}}));
  }

  /** @param {State | null} state @param {number | null} seq */
  #keep(state, seq) {
    if (this.state && state !== this.state) this.#outbox.forgetAnswersAhead();
    this.state = state && withoutInheritance(state);
    this.seq = seq;
  }

  /** @param {Refusal} refusal */
  #error(refusal) {
    const {id, code, message} = refusal;
    if (this.status !== 'open') {
      this.problem = message;
      this.dispatchEvent(new CustomEvent('status', {detail: this.status}));
    } else if (id && code === 'unavailable') this.#line.later(RETRY, () => this.#send(this.#outbox.get(id)));
    else if (id) this.#outbox.take(id)?.reject(new Refused(code, message, refusal));
  }

  /** @param {Pending | undefined} pending */
  #send(pending) {
    if (!pending || this.status !== 'open') return;
    const size = new TextEncoder().encode(pending.frame).length;
    const most = this.limits?.frame ?? Infinity;
    if (size <= most) return this.#line.ask(pending.frame);
    const problem = `That is too large to send: ${size} bytes; the limit is ${most}.`;
    this.#outbox.take(pending.id)?.reject(new Refused('limit', problem));
  }

  #closed() {
    return new Refused('closed', this.problem ?? 'The connection is closed.');
  }

  /** @param {Connection['status']} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.dispatchEvent(new CustomEvent('status', {detail: status}));
  }
}
