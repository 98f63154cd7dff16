// Foundry's users, its settings, and messages between its clients.

/** @import {Link, Notes, Shared, User} from '../types.js' */

export const MODULE = 'tiltyard';
/** The options of every update of ours, so that our own hooks let it by. */
export const ours = () => ({[MODULE]: true});

const CHANNEL = `module.${MODULE}`;

export function registerSettings() {
  const unlisted = {config: false, type: Object, default: {}};
  for (const key of ['host', 'party', 'link', 'written']) {
    game.settings.register(MODULE, key, {...unlisted, scope: 'world'});
  }
  game.settings.register(MODULE, 'vault', {...unlisted, scope: 'client'});
}

/**
 * A world setting, which every player can read.
 * @template {keyof Shared} Key
 * @param {Key} key
 */
export function shared(key) {
  const value = /** @type {Shared[Key]} */ (game.settings.get(MODULE, key));
  return Object.keys(value).length ? value : null;
}

/**
 * @template {keyof Shared} Key
 * @param {Key} key
 * @param {Shared[Key] | null} value
 */
export async function share(key, value) {
  await game.settings.set(MODULE, key, value ?? {});
}

/**
 * What is noted on a scene, which every player can read.
 * @template {keyof Notes} Key
 * @param {string} scene @param {Key} key
 * @returns {Notes[Key] | null}
 */
export const noted = (scene, key) => JSON.parse(game.scenes.get(scene)?.flags[MODULE]?.[key] ?? 'null');

/**
 * Each is kept as text, since Foundry would merge an object into the one before.
 * @param {string} scene @param {{[Key in keyof Notes]?: Notes[Key] | null}} notes
 */
export async function note(scene, notes) {
  const texts = Object.entries(notes).map(([key, value]) => [key, JSON.stringify(value)]);
  await game.scenes.get(scene)?.update({flags: {[MODULE]: Object.fromEntries(texts)}});
}

/** A copy of a scene has its notes too, but no part in its fight. @returns {Link[]} */
export function links() {
  return game.scenes.contents.flatMap(({id}) => {
    const link = noted(id, 'link');
    return link?.scene === id ? [link] : [];
  });
}

/** Version 1.0 kept its one fight in the world's settings. */
export async function adoptOldLink() {
  const link = shared('link');
  if (!link) return;
  await note(link.scene, {link, written: shared('written')});
  await share('link', null);
}

const vault = () => /** @type {Record<string, string>} */ (game.settings.get(MODULE, 'vault'));

/** Client settings outlive a world and a login, so each entry names both. @param {string[]} names */
const slot = (names) => [game.world.id, game.user.id, ...names].map(encodeURIComponent).join('/');

/** What this user keeps in this browser, and nowhere else. @param {string[]} names @returns {string | null} */
export function kept(names) {
  return vault()[slot(names)] ?? null;
}

/** @param {string[]} names @param {string | null} value */
export async function keep(names, value) {
  const entries = {...vault()};
  if (value === null) delete entries[slot(names)];
  else entries[slot(names)] = value;
  await game.settings.set(MODULE, 'vault', entries);
}

/** @param {Foundry.User} user @returns {User} */
const userOf = (user) => ({id: user.id, name: user.name, gm: user.isGM, online: user.active});

export const me = () => userOf(game.user);
export const users = () => game.users.contents.map(userOf);

/** To every tab of these users, and no others. @param {User[]} recipients @param {object} message */
export function tell(recipients, message) {
  if (recipients.length) game.socket.emit(CHANNEL, message, {recipients: recipients.map((user) => user.id)});
}

/** @param {(message: unknown, sender: User) => void} handler the sender is the one that Foundry's server vouches for */
export function listen(handler) {
  game.socket.on(CHANNEL, (message, id) => {
    const sender = game.users.get(id);
    if (sender) handler(message, userOf(sender));
  });
}
