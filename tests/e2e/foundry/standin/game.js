// Foundry's globals and its start: it loads the installed module as the manifest says, then fires `init` and `ready`.

import {ApplicationV2, drawScreen, notify} from './board.js';
import {apply, collection, create, Hooks} from './documents.js';
import {PlacedToken} from './movement.js';
import {systems} from './systems.js';

const {user, generation, system, journal} = await login();
journal.forEach(apply);

const manifest = await (await fetch('modules/tiltyard/module.json')).json();
const registered = new Map();
const channels = {};
const settings = {
  register: (module, key, config) => registered.set(`${module}.${key}`, config),
  get(module, key) {
    const name = `${module}.${key}`;
    const {scope, default: usual} = registered.get(name);
    const text = scope === 'client' ? localStorage.getItem(name) : collection('Setting').get(name)?.value;
    return text ? JSON.parse(text) : usual;
  },
  async set(module, key, value) {
    const name = `${module}.${key}`;
    if (registered.get(name).scope === 'client') localStorage.setItem(name, JSON.stringify(value));
    else await create('Setting', {_id: name, value: JSON.stringify(value)});
  },
};
Hooks.on('createSetting', ({id}) => void registered.get(id)?.onChange?.());

Object.assign(globalThis, {
  Hooks,
  create,
  game: {
    user: Object.assign(collection('User').get(user), {targets: new Set()}),
    users: collection('User'),
    scenes: collection('Scene'),
    combats: collection('Combat'),
    messages: collection('ChatMessage'),
    world: {id: 'marches'},
    release: {generation},
    system: {id: system},
    settings,
    socket: {
      emit: (channel, message, {recipients} = {}) => manifest.socket && void hub({channel, message, recipients}),
      on: (channel, handler) => (channels[channel] = handler),
    },
  },
  canvas: {scene: collection('Scene').contents[0], tokens: {controlled: []}},
  ui: {notifications: {info: notify('info'), warn: notify('warn'), error: notify('error')}},
  CONFIG: {
    statusEffects: generation < 14 ? [] : {},
    Token: {objectClass: PlacedToken},
    ChatMessage: {documentClass: {create: (data) => create('ChatMessage', data)}},
    Combat: {documentClass: {create: (data) => create('Combat', data)}},
  },
  CONST: {
    TOKEN_DISPOSITIONS: {SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1},
    WALL_DOOR_TYPES: {NONE: 0, DOOR: 1, SECRET: 2},
    WALL_DOOR_STATES: {CLOSED: 0, OPEN: 1, LOCKED: 2},
    [generation < 14 ? 'WALL_SENSE_TYPES' : 'EDGE_SENSE_TYPES']: {NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30},
  },
  foundry: {
    applications: {api: {ApplicationV2}},
    dice: {Roll: {fromTerms: (terms) => ({terms})}, terms: {Die: {fromData: (data) => data}}},
  },
});

for (const path of manifest.styles) {
  const link = Object.assign(document.createElement('link'), {rel: 'stylesheet', href: `modules/tiltyard/${path}`});
  await new Promise((onload, onerror) => document.head.append(Object.assign(link, {onload, onerror})));
}
for (const path of manifest.esmodules) await import(`./modules/tiltyard/${path}`);
systems[system]();
Hooks.call('init');
Hooks.call('setup');
drawScreen();
Hooks.call('canvasReady');
Hooks.call('ready');

/** The hub's way in. */
globalThis.hear = (note) => (note.channel ? channels[note.channel]?.(note.message, note.sender) : apply(note));
await loaded(journal.length);
document.body.dataset.ready = 'true';
