// A request whose answer should follow a changing screen without flooding the server.

import {link, redraw} from '../seat.js';
import {reason} from './refusals.js';

/** @import {Details, Fields, Results} from '../types.js' */

const REST = 110; // milliseconds between requests, which keeps a drag under 10 a second

/**
 * At most one is in flight, and only the latest wording is asked next.
 * @template {'options' | 'preview'} T
 */
export class Query {
  /** @type {{fields: Fields, key: string, result?: Results[T], refusal?: string} & Details | null} */
  answer = null;
  /** @type {{fields: Fields, key: string} | null} */
  #wanted = null;
  #busy = false;
  #type;

  /** @param {T} type */
  constructor(type) {
    this.#type = type;
  }

  /** Whether `answer` is to the last wording. A new version is only a moment away, so no button need wait for it. */
  get fresh() {
    return JSON.stringify(this.answer?.fields) === JSON.stringify(this.#wanted?.fields);
  }

  /** @param {Fields | null} fields Null to ask nothing. @param {unknown} version Asks again when it changes. */
  ask(fields, version) {
    this.#wanted = fields && {fields, key: JSON.stringify([fields, version])};
    if (!fields) this.answer = null;
    this.#pursue();
  }

  async #pursue() {
    const asked = this.#wanted;
    if (this.#busy || !asked || asked.key === this.answer?.key) return;
    this.#busy = true;
    const outcome = await link.request(this.#type, asked.fields).then(
      (result) => ({result}),
      (error) => ({refusal: reason(error), ...error.details}),
    );
    this.answer = this.#wanted && {...asked, ...outcome};
    redraw();
    setTimeout(() => {
      this.#busy = false;
      this.#pursue();
    }, REST);
  }
}
