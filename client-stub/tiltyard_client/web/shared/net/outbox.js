// The requests that have had no answer yet. Each keeps its id, so that to send it again does nothing twice.

/** @import {Refused} from './refusals.js' */

/**
 * @typedef {object} Pending
 * @property {string} id
 * @property {string} frame
 * @property {Promise<never>} answer
 * @property {(result: never) => void} resolve
 * @property {(why: Refused) => void} reject
 * @property {boolean} ahead Whether it goes right behind the hello.
 */

export class Outbox {
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  /** @type {Map<string, Promise<never>>} What was asked along with the hello, by its wording. */
  #ahead = new Map();

  get isEmpty() {
    return !this.#pending.size;
  }

  all() {
    return [...this.#pending.values()];
  }

  /** @param {string} id */
  get(id) {
    return this.#pending.get(id);
  }

  /** @param {object} request @returns {Pending} */
  add(request) {
    const id = randomId();
    /** @type {Pick<Pending, 'resolve' | 'reject'>} */
    let settlers = {resolve() {}, reject() {}};
    /** @type {Promise<never>} */
    const answer = new Promise((resolve, reject) => (settlers = {resolve, reject}));
    const pending = {id, frame: JSON.stringify({...request, id}), answer, ...settlers, ahead: false};
    this.#pending.set(id, pending);
    return pending;
  }

  /** @param {Pending} pending @param {object} request The one that it was made of. */
  putAhead(pending, request) {
    pending.ahead = true;
    pending.answer.catch(() => {}); // it may never be wanted
    this.#ahead.set(JSON.stringify(request), pending.answer);
  }

  /** The answer to the same request, if that was put ahead. It is given once. @param {object} request */
  answerAhead(request) {
    const wording = JSON.stringify(request);
    const answer = this.#ahead.get(wording);
    this.#ahead.delete(wording);
    return answer;
  }

  forgetAnswersAhead() {
    this.#ahead.clear();
  }

  /** @param {string} id */
  take(id) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    return pending;
  }

  /** @param {Refused} why */
  rejectAll(why) {
    for (const {id} of this.all()) this.take(id)?.reject(why);
  }
}

/** Pages on plain HTTP have no `crypto.randomUUID`. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
