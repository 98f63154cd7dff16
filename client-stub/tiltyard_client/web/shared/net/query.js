// A request whose answer should follow a changing screen without flooding the server.

import {effect, signal} from '@preact/signals';
import {isWelcomed, link, liveState} from '../seat.js';
import {reason} from './refusals.js';

/** @import {Details, Requests, Results, State} from '../types.js' */

const REST = 110; // milliseconds between requests, which keeps a drag under 10 a second

/** A question that leaves the last one, and its answer, as they are. */
export const AS_BEFORE = Symbol('as before');

/** @typedef {'options' | 'preview' | 'journey' | 'look'} Question */

/**
 * @template {Question} T
 * @typedef {{fields: Requests[T], key: string, about: State}} Asked
 */

/**
 * @template {Question} T
 * @typedef {Asked<T> & Details & {result?: Results[T], refusal?: string}} Answer
 */

/**
 * It asks again whenever its question or the fight changes. At most one request is in flight, and only the latest
 * wording is asked next.
 * @template {Question} T
 */
export class Query {
  #answer = signal(/** @type {Answer<T> | null} */ (null));
  #wanted = signal(/** @type {Asked<T> | null} */ (null));
  #busy = false;
  #ask;

  /**
   * @param {(fields: Requests[T]) => Promise<Results[T]>} ask
   * @param {() => Requests[T] | null | typeof AS_BEFORE} question Reads signals. Null asks nothing.
   */
  constructor(ask, question) {
    this.#ask = ask;
    effect(() => {
      const fields = isWelcomed() && link().status !== 'closed' ? question() : null;
      if (fields === AS_BEFORE) return;
      const wanted = fields && {fields, key: JSON.stringify(fields), about: liveState()};
      if (same(wanted, this.#wanted.peek())) return;
      this.#wanted.value = wanted;
      if (!wanted) this.#answer.value = null;
      queueMicrotask(() => this.#pursue()); // by when a tap has made all of its changes
    });
  }

  get answer() {
    return this.#answer.value;
  }

  /** Whether `answer` is to the last wording. One about a newer state is only a moment away, so no button need wait. */
  get fresh() {
    return this.#answer.value?.key === this.#wanted.value?.key;
  }

  async #pursue() {
    const asked = this.#wanted.value;
    if (this.#busy || !asked || same(asked, this.#answer.value)) return;
    this.#busy = true;
    const outcome = await this.#ask(asked.fields).then(
      (result) => ({result}),
      (error) => ({refusal: reason(error), ...error.details}),
    );
    setTimeout(() => {
      this.#busy = false;
      this.#pursue();
    }, REST);
    this.#answer.value = this.#wanted.value && {...asked, ...outcome};
  }
}

/** @type {(one: {key: string, about: State} | null, other: {key: string, about: State} | null) => boolean} */
const same = (one, other) => one?.key === other?.key && one?.about === other?.about;
