// What a click on the map means.

import {route} from '../../shared/planner/foresight.js';
import {actor, areaPower, chosen, mayAct, plan, revise, situation} from '../../shared/planner/plan.js';
import {aimAt, goFor, goTo, lay} from '../../shared/planner/steering.js';
import {isGm, isHere, plays, state, who} from '../../shared/seat.js';
import {meantBy} from '../../shared/troops/commanding.js';
import {troopOf} from '../../shared/troops/troops.js';
import {desk, inspect, update} from '../state/desk.js';
import {useTool} from './drawing.js';
import {chooseLight} from './fog/lights.js';
import {toggle} from './marking/several.js';
import {swing} from './scenery/doors.js';
import {makeDoor} from './scenery/windows.js';
import {pointTask} from './tasking.js';

/** @import {Point} from '../../shared/types.js' */

/** Whether pointing at the map plans a turn. A GM must first ask to, for a player who is here. */
export function steering() {
  const own = plays(actor()) || !isHere(who(actor())?.player) || desk.actingOn === state().turn.number;
  return !desk.tool && Boolean(plan() || (mayAct() && own && desk.tab !== 'field'));
}

/**
 * @param {Point} at
 * @param {DOMStringMap} on
 * @param {boolean} adding Whether a place is one more waypoint.
 * @param {number} near Meters that count as the same place.
 */
export function click(at, {token, waypoint, door, fence, light}, adding, near) {
  if (desk.tool?.kind === 'several') toggle(token);
  else if (desk.tool?.kind === 'task') pointTask(desk.tool, at, token);
  else if (light && desk.tool?.kind !== 'erase') chooseLight(Number(light));
  else if (desk.tool) useTool(at, near, token);
  else if (areaPower() && !adding && !plan()?.byHand) aim(at, token);
  else if (door) swing(Number(door));
  else if (fence) makeDoor(Number(fence));
  else if (token) pick(token);
  else if (!steering() || (browsing() && !plan())) update({selected: null, card: false});
  else steerTo(at, waypoint, adding);
}

/** A GM works from cards, and goes from one to the next. A player's card gives way to whatever they tap. */
const browsing = () => desk.card && isGm();

function closeCard() {
  if (desk.card) update({card: false});
}

/** @param {Point} at @param {string | undefined} waypoint The one that is there. @param {boolean} adding */
function steerTo(at, waypoint, adding) {
  const draft = plan();
  closeCard();
  if (draft && waypoint) lay(draft.path.toSpliced(Number(waypoint), 1));
  else if (draft?.byHand) lay([...draft.path, at]);
  else if (adding) lay([...route(), at]);
  else goTo(at);
}

/** A flier is above its place, and so is aimed at itself. @param {Point} at @param {string | undefined} token */
function aim(at, token) {
  const one = who(token);
  closeCard();
  if (token && one?.altitude && chosen()?.targets?.includes(token)) revise({target: token});
  else aimAt(one?.at ?? at);
}

/** Goes for someone, or else shows them, as it does the target when picked once more. @param {string} token */
function pick(token) {
  const [one, picked] = [who(token), chosen()?.targets && !plan()?.guessed];
  // Until a maneuver is picked, a player who points at a horse means its rider, and a GM means its card.
  const meant = picked ? token : (one?.rider ?? token);
  // A maneuver that is only for mounts, such as climbing up behind, means the one under a rider.
  const pointed = (picked && [token, one?.rides].find((id) => id && chosen()?.targets?.includes(id))) || meant;
  const known = situation();
  const target = known ? meantBy(plan(), known, pointed) : pointed;
  const troop = troopOf(token);
  const looking = !picked && (browsing() || target === actor() || (isGm() && one?.kind !== 'person' && !troop));
  if (looking || !steering() || target === plan()?.target || !goFor(target)) inspect(shownFor(token));
  else closeCard();
}

/** A member's troop is shown first, and then the member. @param {string} token */
function shownFor(token) {
  const troop = troopOf(token);
  return !troop || troop === (troopOf(desk.selected) ?? desk.selected) ? token : troop;
}
