// The window around the planner, and the plan's path on the scene. No intent is sent until Confirm.

import {effect, signal} from '@preact/signals';
import {facing} from '../../../web/shared/diagram/arcs.js';
import {DeadGround} from '../../../web/shared/diagram/hills.js';
import {Room} from '../../../web/shared/diagram/labels.js';
import {Legend, Reach} from '../../../web/shared/diagram/reach.js';
import {routeLayers} from '../../../web/shared/diagram/route.js';
import {editSheet} from '../../../web/shared/net/edits.js';
import {Planner} from '../../../web/shared/planner/form.js';
import {cancelPlan, engaged, options, plan, planFor, planning, shooting} from '../../../web/shared/planner/plan.js';
import {follow, goFor} from '../../../web/shared/planner/steering.js';
import {everyone, foundIn, isGm, live, nameOf, state, who} from '../../../web/shared/seat.js';
import {troopNamed} from '../../../web/shared/troops/troops.js';
import {Action} from '../../../web/shared/widgets/forms.js';
import {openWindow, watchWorld} from '../adapter/screen.js';
import {lengthText} from '../coordinates.js';
import {layer} from '../overlay.js';
import {AimGrip} from './aim.js';

/** @import {Point} from '../../../web/shared/types.js' */
/** @import {Lens} from '../../../web/shared/diagram/labels.js' */
/** @import {Fight} from '../fight.js' */
/** @typedef {{path: Point[], target?: string}} Wish What a drag, or Foundry's own targeting, asked for. */

/** @typedef {{actor: string, wish: Wish | null, raise: () => void, close: () => void, review: () => void}} Open */

const current = signal(/** @type {Open | null} */ (null));

planFor(() => current.value?.actor ?? null);
effect(() => current.value?.review());

/** @param {Fight} fight @param {string} actor @param {Wish} wish */
export function openPlanner(fight, actor, wish) {
  if (current.value?.actor !== actor) current.value?.close();
  const open = current.value ?? plannerWindow(fight, actor);
  open.raise();
  current.value = {...open, actor, wish};
}

/** @param {Fight} fight @param {string} actor */
function plannerWindow(fight, actor) {
  const {lens, draw} = layer(fight, 'path');
  const length = lengthText.bind(null, fight.link.ground);
  const terms = {length, steering: 'Drag your token to a shaded place, or onto an enemy.', laying: 'Drag your token'};

  let planned = false;
  let {turn} = state();

  function close() {
    current.value = null;
    cancelPlan();
    draw([]);
    frame.close();
  }

  function review() {
    watchWorld();
    const one = fight.state && foundIn(fight.state, actor);
    // Its turn may have been taken in another tab.
    const taken = turn.actor === actor && turn.number !== fight.state?.turn.number;
    if (!one || !fight.running || !fight.attended || taken || (planned && !planning().plan)) return close();
    planned = Boolean(planning().plan);
    turn = state().turn;
    const open = current.value;
    if (!options() || !live.book) return;
    if (open?.wish) {
      const {wish} = open;
      current.value = {...open, wish: null};
      if (!(wish.target && goFor(wish.target, wish.path)) && wish.path.length) follow(wish.path);
    }
    draw(engaged() ? [] : diagram(lens, length));
  }

  function view() {
    const at = plan()?.to ?? plan()?.path.at(-1)?.slice(0, 2);
    if (!options() || !live.book) return <p>Asking the server…</p>;
    if (engaged()) return <p>The maneuver is waiting for an answer.</p>;
    const put = async () => (await editSheet(actor, {at})) && cancelPlan();
    return (
      <>
        <Legend />
        <Planner terms={terms} />
        {isGm() && at && <Action act={put}>Just place it there</Action>}
      </>
    );
  }

  const position = {width: 460, top: 60, left: Math.max(0, innerWidth - 820)};
  const frame = openWindow({name: 'planner', title: nameOf(actor), position, view, onClose: close});
  return {raise: frame.raise, close, review};
}

/** @param {Lens} lens @param {(meters: number) => string} length */
function diagram(lens, length) {
  const across = (/** @type {number} */ radius) => Math.max(40, 2 * radius * lens.scale);
  const room = new Room(
    everyone().map(([, {at, radius}]) => {
      const [x, y] = lens.pixel(at);
      return {x, y, width: across(radius), height: across(radius)};
    }),
  );
  const {under, over} = routeLayers(lens, room, length);
  const target = who(plan()?.target);
  const arcs =
    target &&
    !troopNamed(plan()?.target) &&
    !shooting() &&
    facing(target, lens.pixel(target.at), across(target.radius) * 0.75, room);
  return [<Reach lens={lens} />, <DeadGround lens={lens} />, under, arcs, over, <AimGrip lens={lens} />];
}
