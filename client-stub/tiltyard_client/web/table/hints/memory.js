// Which hints this browser has been given, and whether it wants more.

import {batch} from '@preact/signals';
import {signalled} from '../../shared/signalled.js';
import {encounter, withStorage} from '../state/desk.js';

const SLOT = 'tiltyard hints';

export const memory = signalled({
  seen: /** @type {string[]} */ ([]),
  declined: false,
  /** The encounter in which they were last asked for. */
  askedAt: /** @type {string | null} */ (null),
  showing: /** @type {string | null} */ (null),
});

withStorage(() => Object.assign(memory, JSON.parse(localStorage.getItem(SLOT) ?? '{}')));

/** @param {Partial<typeof memory>} changes */
function remember(changes) {
  batch(() => Object.assign(memory, changes));
  const {seen, declined, askedAt} = memory;
  withStorage(() => localStorage.setItem(SLOT, JSON.stringify({seen, declined, askedAt})));
}

export const present = (/** @type {string} */ id) => remember({showing: id, seen: [...memory.seen, id]});
export const putAway = () => void (memory.showing = null);
export const decline = () => remember({declined: true, showing: null});

/** They start over. */
export const askForHints = () => remember({declined: false, askedAt: encounter, seen: []});
