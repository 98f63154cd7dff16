// The home page's socket, and what its parts share.

import {hostKey, keepHostKey} from '../host-key.js';
import {connect} from '../notices.js';
import {CLOSED} from '../shared/net/connection.js';

/** @import {Links, Listing} from '../shared/types.js' */

/**
 * @typedef {object} Page
 * @property {Listing} listing
 * @property {(ruleset: string) => string} label
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt Shows a refusal, and lists again.
 */

export const link = connect('ws', location.hash.slice(1) || hostKey());
link.askAhead('list', {});
link.askAhead('cards', {});
link.addEventListener('status', () => {
  if (link.status === 'open') keepHostKey(link.token);
  else if (link.closeCode === CLOSED.unauthorized && link.token === hostKey()) keepHostKey('');
});

/** Goes to the GM's table. @param {Links} links */
export const enter = ({encounter, tokens}) => location.assign(`e/${encounter}#${tokens.gm}`);

export const openAsGm = (/** @type {string} */ encounter) => link.request('links', {encounter}).then(enter);

/** Goes to the seat of the one who tries a fight alone. @param {Links} links */
const enterAlone = ({encounter, tokens}) => location.assign(`e/${encounter}#${Object.values(tokens.players)[0]}`);

/** @param {string} bundled @param {string} role */
export const tryAlone = (bundled, role) => link.request('create', {bundled, alone: role}).then(enterAlone);

export const rideOn = (/** @type {string} */ encounter) => link.request('links', {encounter}).then(enterAlone);

/** A file's mistakes are told by their places in it. @param {Error} error */
export const inFileWords = ({message}) => Promise.reject(new Error(message));
