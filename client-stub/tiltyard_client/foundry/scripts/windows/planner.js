// The window around the planner, and the plan's path on the scene. No intent is sent until Confirm.

import {editSheet} from '../../../web/shared/edits.js';
import {html} from '../../../web/shared/html.js';
import {Planner} from '../../../web/shared/planner/form.js';
import {
  cancelPlan,
  choose,
  consult,
  engaged,
  options,
  plan,
  planFor,
  planner,
  route,
} from '../../../web/shared/planner/plan.js';
import {bus, isGm, live, nameOf, redraw, state} from '../../../web/shared/seat.js';
import {Action} from '../../../web/shared/widgets/forms.js';
import {openWindow} from '../adapter/screen.js';
import {lengthText} from '../coordinates.js';
import {layer} from '../overlay.js';

/** @import {Maneuver, Options, Point} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */
/** @typedef {{path: Point[], target?: string}} Wish What a drag, or Foundry's own targeting, asked for. */

/** @type {{actor: string, wish: Wish | null, raise: () => void, close: () => void} | null} */
let current = null;

planFor(() => current?.actor ?? null);

/** @param {Fight} fight @param {string} actor @param {Wish} wish */
export function openPlanner(fight, actor, wish) {
  if (current?.actor !== actor) current?.close();
  current ??= {actor, wish, ...plannerWindow(fight, actor)};
  current.wish = wish;
  current.raise();
  redraw();
}

/** @param {Fight} fight @param {string} actor */
function plannerWindow(fight, actor) {
  const {circle, line, draw} = layer(fight, 'path');
  const terms = {length: lengthText.bind(null, fight.link.ground), laying: 'Drag your token'};
  const listening = new AbortController();
  let [planned, {turn}] = [false, state()];

  function close() {
    listening.abort();
    current = null;
    cancelPlan();
    draw([]);
    frame.close();
  }

  function review() {
    const one = fight.state?.combatants[actor];
    // Its turn may have been taken in another tab.
    const taken = turn.actor === actor && turn.number !== state().turn.number;
    if (!one || !fight.running || taken || (planned && !planner.plan)) return close();
    [planned, turn] = [Boolean(planner.plan), state().turn];
    consult();
    const [wish, offered] = [current?.wish, options()];
    if (current && wish && offered) {
      current.wish = null;
      const meant = guess(wish, offered);
      if (meant) choose(meant, wish.target, wish.path);
    }
    const path = planner.hinted ? (planner.hinted.path ?? []) : route();
    draw(path.length ? [line([one.at, ...path]), circle(path[path.length - 1], one.radius)] : []);
  }

  function view() {
    const at = plan()?.path.at(-1);
    if (!options() || !live.book) return html`<p>Asking the server…</p>`;
    if (engaged()) return html`<p>The maneuver is waiting for an answer.</p>`;
    const put = async () => (await editSheet(actor, {at})) && cancelPlan();
    return html`<${Planner} terms=${terms} />${isGm() && at && html`<${Action} act=${put}>Just place it there<//>`}`;
  }

  const position = {width: 460, top: 60, left: Math.max(0, innerWidth - 820)};
  const frame = openWindow({name: 'planner', title: nameOf(actor), position, view, onClose: close});
  bus.addEventListener('redraw', review, listening);
  fight.addEventListener('close', close, listening);
  return {raise: frame.raise, close};
}

/** What a drag most likely means. @param {Wish} wish @param {Options} options @returns {Maneuver | undefined} */
function guess({path, target = ''}, {maneuvers, suggestions}) {
  const open = maneuvers.filter((one) => !one.unavailable);
  const aimed = open.filter((one) => one.targets?.includes(target));
  const advised = suggestions.flatMap(({maneuver}) => aimed.filter((one) => one.maneuver === maneuver));
  // One that takes no weapon, such as climbing into a saddle, lists only the few targets that it suits.
  if (aimed.length) return aimed.find((one) => !one.weapons) ?? advised[0] ?? aimed[0];
  return path.length ? open.find((one) => one.path === 'required') : undefined;
}
