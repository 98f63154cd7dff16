// This seat's view of the encounter, and what it has open on the screen.

import {connect, reason} from '../notices.js';
import {plainly} from '../table/refusals.js';

/** @import {Combatant, Describe, Fields, Point, Results, State} from './types.js' */
/** @import {View} from '../table/map/camera.js' */

/**
 * A maneuver being put together.
 * @typedef {{actor: string, maneuver: string, target?: string, weapon?: string, path: Point[], fields: Fields}} Plan
 */

/**
 * What the GM's next click on the map does.
 * @typedef {{kind: 'walls' | 'fences' | 'areas', points: Point[], label?: string}
 *   | {kind: 'erase'} | {kind: 'move', id: string} | {kind: 'place', sheet: Fields, mount: Fields | null}} Tool
 */

export const encounter = location.pathname.split('/').filter(Boolean).at(-1) ?? '';
export const link = connect(`../ws/${encounter}`);

/** What survives a reload. */
export const desk = {
  tab: 'turn',
  chat: '',
  muted: false,
  /** With real dice, whether the server rolls this seat's all the same. */
  rolledFor: false,
  /** Whether the selected combatant's card floats over the map. */
  card: false,
  selected: /** @type {string | null} */ (null),
  plan: /** @type {Plan | null} */ (null),
  tool: /** @type {Tool | null} */ (null),
  recruit: /** @type {Fields} */ ({}),
  recruitMount: /** @type {string | null} */ (null),
  camera: /** @type {View | null} */ (null),
};

export const live = {
  book: /** @type {Describe | null} */ (null),
  refusal: /** @type {string | null} */ (null),
  /** The plan's path while a pointer drags it, which is not yet worth its odds. */
  dragging: false,
  /** The suggestion under the pointer. */
  hinted: /** @type {{path?: Point[], target?: string} | null} */ (null),
};

/** Hears `redraw` whenever the page may be out of date. */
export const screen = new EventTarget();
export const redraw = () => void screen.dispatchEvent(new Event('redraw'));

/** @param {Partial<typeof desk>} changes */
export function update(changes) {
  Object.assign(desk, changes);
  redraw();
}

// The page is drawn only once both have come.
export const state = () => /** @type {State} */ (link.state);
export const book = () => /** @type {Describe} */ (live.book);

export const isGm = () => link.you?.role === 'gm';
export const isPlayer = () => link.you?.role === 'player';

/** @returns {Combatant | undefined} */
export const who = (/** @type {string | null | undefined} */ id) => (id ? state().combatants[id] : undefined);
export const nameOf = (/** @type {string | null | undefined} */ id) => who(id)?.name ?? 'someone';
export const everyone = () => Object.entries(state().combatants);

/** Whether this seat plays the combatant; the GM plays those that no one else does. */
export function plays(/** @type {string | null} */ id) {
  const player = who(id)?.player;
  return isGm() ? !player : isPlayer() && player === link.you?.player;
}

/** Whether this seat may act for the combatant. */
export const commands = (/** @type {string | null} */ id) => isGm() || plays(id);

export function isHere(/** @type {string | null | undefined} */ player) {
  const here = link.presence?.players ?? {};
  return Boolean(player && Object.hasOwn(here, player) && here[player]);
}

/** @returns {[string, string][]} */
export const byName = () => everyone().map(([id, one]) => [id, one.name]);

/** Shows a combatant: its card, or its sheet for a GM who is setting up. @param {string} selected */
export function inspect(selected) {
  update({selected, card: true, tab: isGm() && state().phase === 'setup' ? 'sheet' : desk.tab});
}

export const openTab = (/** @type {string} */ tab) => update({tab, tool: null, card: false});

/** @param {string | null} refusal */
export function refuse(refusal) {
  live.refusal = refusal;
  redraw();
}

let unanswered = 0;
addEventListener('beforeunload', (event) => unanswered && link.status === 'lost' && event.preventDefault());

/**
 * Sends a request, and says whether it went through. A refusal is shown.
 * @param {keyof Results} type
 * @param {Fields} fields
 */
export async function send(type, fields) {
  refuse(null);
  unanswered++;
  try {
    await link.request(type, fields);
    return true;
  } catch (error) {
    const added = /** @type {Partial<Combatant> | undefined} */ (fields.sheet)?.name;
    refuse(plainly(reason(error), (id) => who(id)?.name ?? (id === fields.combatant ? added : undefined)));
    return false;
  } finally {
    unanswered--;
  }
}

export const command = (/** @type {string} */ name, /** @type {Fields} */ fields = {}) =>
  send('command', {command: name, ...fields});

export const editTable = (/** @type {Fields} */ set) => command('edit', {set});

export const editSheet = (/** @type {string} */ combatant, /** @type {Fields} */ set) =>
  command('edit', {combatant, set});

const shelf = () => `tiltyard ${link.instance} ${link.you?.role} ${link.you?.player}`;

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    // A browser may deny storage; then only unsent drafts are lost in a reload.
  }
}

link.addEventListener(
  'change',
  () => {
    withStorage(() => Object.assign(desk, JSON.parse(sessionStorage.getItem(shelf()) ?? '{}')));
    const save = () => withStorage(() => sessionStorage.setItem(shelf(), JSON.stringify(desk)));
    // A phone may discard a hidden tab with no `pagehide`.
    for (const name of ['pagehide', 'visibilitychange']) addEventListener(name, save);
  },
  {once: true},
);

/** @type {unknown} */
let described;

link.addEventListener('change', async () => {
  if (described === state().book) return;
  described = state().book;
  try {
    live.book = await link.request('describe');
    redraw();
  } catch (error) {
    described = undefined;
    refuse(reason(error));
  }
});

for (const name of ['change', 'status', 'presence']) link.addEventListener(name, redraw);
