// The maneuver being put together: who acts, what is open to them, and what the server foresees.

import {Question} from '../query.js';
import {commands, desk, everyone, isGm, link, live, plays, send, state, update, who} from '../seat.js';
import {isOut} from '../combatants.js';

/** @import {Fields, Intent, Maneuver, Point, State} from '../types.js' */
/** @import {Plan} from '../seat.js' */

const optionsAsked = new Question('options');
const previewAsked = new Question('preview');
const oddsAsked = new Question('preview'); // apart, so that slow odds never hold up a path or a confirmation
let sending = false;
let version = 0; // counts changes of state, which chat is not

export const waiting = () => Object.keys(state().prompts).length > 0;

/** The one whose turn it is, if this seat may act for them; or else a player's own, to plan ahead. */
export function actor() {
  const {phase, turn} = state();
  if (phase === 'over' || (isGm() && phase === 'setup')) return null;
  if (turn.actor && commands(turn.actor)) return turn.actor;
  const own = everyone().filter(([id, one]) => !isGm() && plays(id) && one.kind === 'person' && !isOut(one));
  return (own.find(([id]) => id === desk.selected) ?? own[0])?.[0] ?? null;
}

/** Whether the actor's own maneuver is under way. Others may go on planning. */
export const engaged = () => waiting() && actor() === state().turn.actor;

export const mayAct = () => state().phase === 'playing' && actor() === state().turn.actor && !waiting();

export const options = () => (optionsAsked.answer?.fields.actor === actor() ? optionsAsked.answer?.result : undefined);

export const plan = () => (desk.plan && desk.plan.actor === actor() && !engaged() ? desk.plan : null);

export const chosen = () => options()?.maneuvers.find(({maneuver}) => maneuver === plan()?.maneuver);

/** What the plan still lacks, in words. */
export function lacking() {
  if (chosen()?.targets && !plan()?.target) return 'Pick a target, here or on the map.';
  return chosen()?.path === 'required' && !plan()?.path.length
    ? 'Click the map, or drag your token, to lay a path.'
    : null;
}

const isAboutPlan = (/** @type {{fields: Fields} | null} */ answer) =>
  answer && answer.fields.maneuver === plan()?.maneuver && answer.fields.target === plan()?.target;

/** The last answer about this maneuver and target; `fresh` unless a newer one is on its way. */
export function forecast() {
  const {answer, fresh} = previewAsked;
  return isAboutPlan(answer) ? {...answer, fresh: fresh && !live.dragging} : null;
}

/** The odds of the plan as it stands, or the last ones while `fresh` is false. */
export function chances() {
  const {answer, fresh} = oddsAsked;
  return isAboutPlan(answer)
    ? {...answer?.result, reason: answer?.result?.reason ?? answer?.refusal, fresh: fresh && !live.dragging}
    : null;
}

/** The path laid by hand, or else the one that the server found. */
export function route() {
  const laid = plan()?.path;
  return laid?.length ? laid : (previewAsked.fresh && forecast()?.result?.path) || [];
}

/** @param {number} length */
export const paceAt = (length) => options()?.paces.find((pace) => length <= pace.up_to + 0.005)?.name ?? 'too far';

/** @param {Plan} plan @returns {Fields} */
function intentOf({fields, path, ...names}) {
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  return {...Object.fromEntries(given), ...names, path: path.length ? path : undefined};
}

/** Asks the server whatever the screen now needs. Called before each drawing. */
export function consult() {
  const id = actor();
  if (!engaged()) optionsAsked.ask(id ? {actor: id} : null, version);
  const draft = plan();
  const preview = draft && chosen() && !lacking() ? {...intentOf(draft), approach: true} : null;
  previewAsked.ask(preview && {...preview, odds: false}, version);
  if (!live.dragging) oddsAsked.ask(preview, version);
}

/** @param {Partial<Plan>} changes */
export function revise(changes) {
  const draft = plan();
  if (draft) update({plan: {...draft, ...changes}});
}

/** Keeps a path and a target that were already picked. @param {Maneuver} maneuver @param {string} [target] */
export function choose({maneuver, targets, weapons, fields}, target = plan()?.target) {
  const id = actor();
  if (!id) return;
  const kept = Object.entries(plan()?.fields ?? {}).filter(([name]) => name in fields);
  update({
    tab: matchMedia(NARROW).matches ? 'turn' : desk.tab,
    card: false,
    tool: null,
    plan: {
      actor: id,
      maneuver,
      target: target && targets?.includes(target) ? target : undefined,
      weapon: weapons?.[0],
      path: plan()?.path ?? [],
      fields: Object.fromEntries(kept),
    },
  });
}

/** Below this width the turn shares its panel with the log and the sheets. */
export const NARROW = '(max-width: 1099px)';

/** Laying a path with nothing chosen means the maneuver that is only a path. @param {Point[]} path */
export function lay(path) {
  const moving = options()?.maneuvers.find((maneuver) => maneuver.path === 'required');
  if (!plan() && moving) choose(moving);
  revise({path});
}

/** Opens a suggestion as a plan, to see its odds. @param {Intent} intent */
export function weigh({actor, maneuver, target, weapon, path = [], ...fields}) {
  live.hinted = null;
  update({plan: {actor, maneuver, target, weapon, path, fields}, tool: null, card: false});
}

/** @param {Fields} intent @param {number} turn The turn that was on the screen. */
export async function take(intent, turn) {
  if (sending) return;
  sending = true;
  live.hinted = null;
  const draft = desk.plan;
  const taken = await send('intent', {...intent, turn});
  sending = false;
  if (taken && desk.plan === draft) update({plan: null});
}

export function confirmPlan() {
  const draft = plan();
  if (draft && mayAct() && forecast()?.fresh) take(intentOf({...draft, path: route()}), state().turn.number);
}

// A plan ends with its actor's turn, whoever took it, and forgets a target that has gone.
let last = /** @type {State | null} */ (null);
link.addEventListener('change', () => {
  if (state() !== last) version++;
  if (state().turn.number !== last?.turn.number && desk.plan?.actor === last?.turn.actor) desk.plan = null;
  if (desk.plan?.target && !who(desk.plan.target)) desk.plan = {...desk.plan, target: undefined};
  last = state();
});
