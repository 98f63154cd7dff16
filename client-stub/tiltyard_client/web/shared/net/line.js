// A socket that notices when it has gone dead, and opens another. It knows nothing of what the messages mean.

import {batch} from '@preact/signals';

/**
 * @typedef {object} Owner
 * @property {() => void} opened For the first words. The owner calls `establish` once they are answered.
 * @property {(text: string) => void} received
 * @property {(code: number | null) => void} lost Another socket will be opened, unless the owner calls `close`.
 * @property {() => string} probe A frame that is sure to be answered.
 * @property {() => boolean} isWaiting Whether any answer is due.
 */

// In milliseconds.
const QUIET = 15_000; // of silence before a probe
const UNANSWERED = 3000; // the same, after a request
const PROBED = 5000; // of silence after a probe, before the link counts as dead
const WELCOMED = 20_000; // to connect and be welcomed
const BACKOFF = {first: 250, most: 4000};

export class Line {
  #url;
  #owner;
  /** @type {WebSocket | null} */
  #socket = null;
  #established = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} The one wait: to reconnect, to probe, or to give up. */
  #timer;
  #suspicious = false;
  /** How many times longer than usual to wait after a probe. A slow link may still be carrying a large request. */
  #patience = 1;
  #failures = 0;
  #listening = new AbortController();

  /** @param {string} url @param {Owner} owner */
  constructor(url, owner) {
    this.#url = url;
    this.#owner = owner;
    this.#open();
    const {signal} = this.#listening;
    for (const name of ['online', 'offline']) globalThis.addEventListener?.(name, () => this.#wake(), {signal});
    globalThis.document?.addEventListener('visibilitychange', () => document.hidden || this.#wake(), {signal});
  }

  establish() {
    this.#established = true;
    this.#failures = 0;
    this.#heard();
  }

  /** @param {string} frame */
  write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(frame);
  }

  /** Writes a frame after which silence is a bad sign. @param {string} frame */
  ask(frame) {
    this.write(frame);
    if (!this.#suspicious) this.#after(UNANSWERED, () => this.#probe());
    this.#suspicious = true;
  }

  /** Does something later, unless the socket has been lost by then. @param {number} milliseconds @param {() => void} act */
  later(milliseconds, act) {
    const socket = this.#socket;
    setTimeout(() => socket === this.#socket && act(), milliseconds);
  }

  /** Gives up this socket for another. @param {number | null} code */
  lose(code = null) {
    this.#hangUp();
    const wait = Math.min(BACKOFF.most, BACKOFF.first * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
    this.#owner.lost(code);
  }

  close() {
    this.#hangUp();
    this.#listening.abort();
  }

  #open() {
    const socket = new WebSocket(`${this.#url}?pieces`);
    const joined = joiner();
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.#owner.opened();
    socket.onmessage = ({data}) => this.#receive(joined(data));
    socket.onclose = ({code}) => batch(() => this.lose(code));
    this.#after(WELCOMED, () => this.lose());
  }

  /** A dead link may never finish closing, so nothing waits for it. */
  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    this.#established = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {string | null} text Null for a piece of a message. */
  #receive(text) {
    if (this.#established) this.#heard();
    else if (text === null) this.#after(WELCOMED, () => this.lose());
    if (text !== null) batch(() => this.#owner.received(text));
    if (!this.#owner.isWaiting()) this.#patience = 1;
  }

  /** The link lives. */
  #heard() {
    this.#suspicious = false;
    this.#after(this.#owner.isWaiting() ? UNANSWERED : QUIET, () => this.#probe());
  }

  /** Browsers expose no pings. Any answer to this, even a refusal, shows that the link lives. */
  #probe() {
    this.#suspicious = true;
    this.write(this.#owner.probe());
    this.#after(PROBED * this.#patience, () => {
      if (this.#owner.isWaiting()) this.#patience *= 2;
      this.lose();
    });
  }

  #wake() {
    if (this.#established) this.#probe();
    else if (!this.#socket) this.#open();
  }

  /** @param {number} milliseconds @param {() => void} act */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}

/**
 * A browser tells nothing of a message until it is whole, so a large one is asked for in small binary pieces, which an
 * empty one ends. The function that this makes gives each message's text, or null while more of it is to come.
 */
function joiner() {
  const decoder = new TextDecoder();
  let soFar = '';
  return (/** @type {string | ArrayBuffer} */ data) => {
    if (typeof data === 'string') return data;
    soFar += decoder.decode(data, {stream: true});
    if (data.byteLength) return null;
    const whole = soFar;
    soFar = '';
    return whole;
  };
}
