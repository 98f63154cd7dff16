// The ride of several turns that is on offer, and ordering it.

import {signal} from '@preact/signals';
import {isOut} from '../conditions.js';
import {Query} from '../net/query.js';
import {command, link, nameOf, onChange, state, who} from '../seat.js';
import {ridesOn} from '../tasks/tasks.js';
import {troopOf} from '../troops/troops.js';
import {forecast} from './foresight.js';
import {blank, isWorthRiding, journeyFor, recollected} from './journeying.js';
import {actor, dispatch, mayAct, plan, planning, situation} from './plan.js';

/** @import {Journey, Requests} from '../types.js' */

const memory = signal(blank());
onChange(({events}) => events.length && (memory.value = recollected(memory.value, events)));

/** The event that says why someone's task has ended, until they act again. @param {string | null} id */
export const handedBack = (id) => memory.value.handedBack.get(id ?? '');

/** What the actor would most likely order next, without waiting for its turn: the ride that was cut short, or another charge. */
function likeliestTask() {
  const id = actor();
  const one = who(id);
  if (!id || !one || ridesOn(one) || state().phase !== 'playing' || state().decided) return undefined;
  const charged = memory.value.charged.get(id);
  const task = handedBack(id)?.task ?? (charged ? {kind: 'line_up', who: troopOf(charged) ?? charged} : undefined);
  const target = who(task?.who);
  return !task?.who || (one.rides && target && !isOut(target)) ? task : undefined;
}

/** @returns {Requests['journey'] | null} */
function question() {
  const draft = plan();
  const known = situation();
  if (!known || planning().dragging) return null;
  if (draft) return journeyFor(draft, known, Boolean(forecast()?.current && forecast()?.refusal));
  const task = likeliestTask();
  return task ? {actor: known.actor, task} : null;
}

const asked = /** @type {Query<'journey'>} */ (new Query((fields) => link().request('journey', fields), question));
const answer = () => (asked.fresh ? asked.answer?.result : undefined);

/** In place of a plan that the rules refuse. */
export function journey() {
  const found = plan() && forecast()?.current && forecast()?.refusal ? answer() : undefined;
  return found && isWorthRiding(found) ? found : undefined;
}

/** Whether a refused plan may yet turn out to be a journey. */
export const isSeeking = () => Boolean(plan()) && !asked.fresh;

/** While nothing is planned: the ride that is offered unasked. It has no turns if a charge is on already. */
export function likeliestRide() {
  const found = plan() ? undefined : answer();
  return found && !found.turns[0]?.risk ? found : undefined;
}

/** With the very route that is shown. @param {Journey} ride */
export async function rideOut({task}) {
  const combatant = actor();
  if (planning().order || !combatant) return;
  const summary = task.who ? `Line up: ${nameOf(task.who)}` : 'Ride there';
  const id = Symbol(summary);
  const turn = mayAct() ? state().turn.number : null;
  dispatch({type: 'order', id, summary});
  const worded = () => {
    if (planning().order?.id !== id) return null;
    dispatch({type: 'sent'});
    return {combatant, task, turn};
  };
  const taken = await command('task', worded, () => `“${summary}” came too late: that turn had passed.`);
  dispatch({type: 'answered', id, taken});
}
