// What this seat has open on the screen, which survives a reload.

import {batch} from '@preact/signals';
import {connect} from '../../notices.js';
import {isPiloted} from '../../shared/autopilot/controls.js';
import {isOut, isRunning} from '../../shared/conditions.js';
import {dispatch, planFor, planning} from '../../shared/planner/plan.js';
import {announce, bus, commands, isGm, link, liveState, plays, sit, state, who} from '../../shared/seat.js';
import {signalled} from '../../shared/signalled.js';
import {actors, troopOf} from '../../shared/troops/troops.js';

/** @import {Fields, Goal, Point} from '../../shared/types.js' */
/** @import {View} from '../map/camera.js' */

/** @typedef {{kind: 'task', task: 'hold' | 'go' | 'guard' | 'line_up', ids: string[]}} TaskTool */
/** @typedef {{kind: 'place', sheet: Fields, mount: Fields | null, catalog?: Fields, saved?: string, starter?: boolean}} PlaceTool */
/** @typedef {{kind: 'walls' | 'fences' | 'doors' | 'areas' | 'scale', points: Point[], label?: string, ground?: string | null, height?: number, goal?: Partial<Goal>}} ShapeTool */
/** @typedef {{kind: 'patrol', ids: string[], points: Point[]}} PatrolTool */
/** @typedef {{kind: 'light', radius: number, chosen: Point | null}} LightTool `chosen` is the place of a light. */
/** @typedef {{kind: 'uncover', cover: boolean, points: Point[]}} UncoverTool */

/**
 * What the next click on the map does.
 * @typedef {ShapeTool | {kind: 'erase'} | {kind: 'ping'} | {kind: 'several', ids: string[], round?: boolean, harming?: boolean}
 *   | {kind: 'move' | 'face', id: string}
 *   | TaskTool | PatrolTool | LightTool | UncoverTool | PlaceTool} Tool
 */

export const encounter = location.pathname.split('/').filter(Boolean).at(-1) ?? '';
sit(connect(`../ws/${encounter}`));

const narrowScreen = matchMedia('(max-width: 1099px)');

/** Below this width the turn shares its panel with the log and the sheets. */
export const narrow = signalled({matches: narrowScreen.matches});
narrowScreen.addEventListener('change', ({matches}) => (narrow.matches = matches));

export const desk = signalled({
  tab: 'turn',
  chat: '',
  whisperTo: /** @type {string | null} */ (null),
  muted: false,
  /** With real dice, whether the server rolls this seat's all the same. */
  rolledFor: false,
  /** Whether the selected combatant's card floats over the map. */
  card: false,
  selected: /** @type {string | null} */ (null),
  tool: /** @type {Tool | null} */ (null),
  recruit: /** @type {Fields} */ ({}),
  /** Whom those taken from the library join. */
  camp: /** @type {'foes' | 'party'} */ ('foes'),
  /** The same for a starter. Taking a saved hero or foe in between does not change it. */
  startersCamp: /** @type {'foes' | 'party'} */ ('foes'),
  /** What they are given, for each camp. */
  musters: /** @type {Record<'foes' | 'party', import('../gm/muster.js').Muster>} */ ({foes: {}, party: {}}),
  /** By title, the folds of the forms that have been opened or shut. */
  unfolded: /** @type {Record<string, boolean>} */ ({}),
  /** How many each click puts down. */
  count: 1,
  recruitMount: /** @type {string | null} */ (null),
  /** Whether someone added in play rolls for a place in the order, or goes last. */
  initiative: true,
  /** The side through whose eyes the GM sees the map. */
  lookingAs: /** @type {string | null} */ (null),
  /** The number of the turn that the GM is taking for a player who is here. */
  actingOn: /** @type {number | null} */ (null),
  camera: /** @type {View | null} */ (null),
});

/** @param {Partial<typeof desk>} changes */
export function update(changes) {
  if ('tool' in changes && changes.tool?.kind !== desk.tool?.kind) announce('tooldown');
  batch(() => Object.assign(desk, changes));
}

/** Shows a combatant: its card, or its sheet for a GM who is setting up. @param {string} selected */
export function inspect(selected) {
  update({selected, card: true, tab: isGm() && state().phase === 'setup' ? 'sheet' : desk.tab});
}

export const openTab = (/** @type {string} */ tab) => update({tab, tool: null, card: false});

// The one whose turn it is, if this seat may act for them; or else a player's own, to plan ahead.
planFor(() => {
  const {phase, turn} = state();
  if (phase === 'over' || state().tournament || (isGm() && phase === 'setup')) return null;
  if (turn.actor && commands(turn.actor) && !isPiloted() && !isRunning(who(turn.actor))) return turn.actor;
  const own = actors().filter(
    ([id, one]) => !isGm() && plays(id) && one.kind === 'person' && !isOut(one) && !isRunning(one) && !one.autopilot,
  );
  return (own.find(([id]) => id === (troopOf(desk.selected) ?? desk.selected)) ?? own[0])?.[0] ?? null;
});
bus.addEventListener('plan', () => openTab(narrow.matches ? 'turn' : desk.tab));

/** Whether the GM has all of the fight still to make. */
function isBare() {
  const {phase, combatants, field} = liveState();
  return isGm() && phase === 'setup' && !Object.keys(combatants).length && !field.image;
}

const shelf = () => `tiltyard ${link().instance} ${link().you?.role} ${link().you?.player}`;

/** @param {() => void} use */
export function withStorage(use) {
  try {
    use();
  } catch {
    // A browser may deny storage; then only unsent drafts are lost in a reload.
  }
}

link().addEventListener(
  'change',
  () => {
    if (isBare() && !narrow.matches) update({tab: 'field'});
    withStorage(() => {
      const {plan, turn, ...rest} = JSON.parse(sessionStorage.getItem(shelf()) ?? '{}');
      // In a later turn, the plan may be one that has been carried out.
      if (turn === liveState().turn.number) dispatch({type: 'restore', plan});
      update(rest);
    });
    const kept = () => JSON.stringify({...desk, plan: planning().plan, turn: liveState().turn.number});
    const save = () => withStorage(() => sessionStorage.setItem(shelf(), kept()));
    // A phone may discard a hidden tab with no `pagehide`.
    for (const name of ['pagehide', 'visibilitychange']) addEventListener(name, save);
  },
  {once: true},
);
