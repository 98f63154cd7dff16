// The maneuver being put together: who acts, what is open to them, and what the server foresees.

import {Query} from '../query.js';
import {announce, link, nameOf, onChange, redraw, send, state, waiting, who} from '../seat.js';

/** @import {Fields, Intent, Maneuver, Point, State} from '../types.js' */

/**
 * @typedef {object} Plan
 * @property {string} actor
 * @property {string} maneuver
 * @property {string} [target]
 * @property {string} [weapon]
 * @property {Point[]} path
 * @property {boolean} [suggested] Whether the path came with a suggestion, and so suits no other maneuver or target.
 * @property {Fields} fields
 */

export const planner = {
  /** Whom the plan is for, which is each client's to say. @type {() => string | null} */
  actor: () => null,
  plan: /** @type {Plan | null} */ (null),
  /** Whether a pointer is dragging the plan's path, which is then not yet worth its odds. */
  dragging: false,
  /** The suggestion under the pointer. */
  hinted: /** @type {Intent | null} */ (null),
  /** What has been confirmed and not yet answered. It holds the plan as it is, and can be canceled until it is sent. */
  order: /** @type {{summary: string, sent: boolean} | null} */ (null),
};

const optionsAsked = new Query('options');
const previewAsked = new Query('preview');
const oddsAsked = new Query('preview'); // apart, so that slow odds never hold up a path or a confirmation
let version = 0; // counts changes of state, which chat is not

/** @param {typeof planner.actor} choice */
export const planFor = (choice) => void (planner.actor = choice);

export const actor = () => planner.actor();

/** Whether the actor's own maneuver is under way. Others may go on planning. */
export const engaged = () => waiting() && actor() === state().turn.actor;

export const mayAct = () => state().phase === 'playing' && actor() === state().turn.actor && !waiting();

export const options = () => (optionsAsked.answer?.fields.actor === actor() ? optionsAsked.answer?.result : undefined);

export const plan = () => (planner.plan && planner.plan.actor === actor() && !engaged() ? planner.plan : null);

export const chosen = () => options()?.maneuvers.find(({maneuver}) => maneuver === plan()?.maneuver);

export function lacking() {
  if (chosen()?.targets && !plan()?.target) return 'target';
  return chosen()?.path === 'required' && !plan()?.path.length ? 'path' : null;
}

/** @param {Query<'preview'>} query */
function answerTo({answer, fresh}) {
  const apt = answer && answer.fields.maneuver === plan()?.maneuver && answer.fields.target === plan()?.target;
  return apt ? {...answer, fresh: fresh && !planner.dragging} : null;
}

// The last answers about this maneuver and target, without odds and with; `fresh` unless a newer one is on its way.
export const forecast = () => answerTo(previewAsked);
export const chances = () => answerTo(oddsAsked);

/** The path laid by hand, or else the one that the server found. */
export function route() {
  const laid = plan()?.path;
  return laid?.length ? laid : (previewAsked.fresh && forecast()?.result?.path) || [];
}

/** @param {number} length */
export const paceAt = (length) => options()?.paces.find((pace) => length <= pace.up_to + 0.005)?.name ?? 'too far';

/** @param {Plan} plan @returns {Fields} */
function intentOf({fields, path, suggested: _, ...names}) {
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
  if (!planner.dragging) oddsAsked.ask(preview, version);
}

/** @param {Plan | null} plan */
function setPlan(plan) {
  if (!planner.order) planner.plan = plan;
  redraw();
}

/** @param {Plan} plan */
function open(plan) {
  planner.hinted = null;
  setPlan(plan);
  announce('plan');
}

export function cancelPlan() {
  if (!planner.order?.sent) planner.order = null;
  setPlan(null);
}

/** The waypoints that hold for another maneuver or target. */
const laidByHand = () => (plan()?.suggested ? [] : (plan()?.path ?? []));

/** @param {Partial<Plan>} changes */
export function revise(changes) {
  const draft = plan();
  if (!draft) return;
  const {target = draft.target, weapon = draft.weapon, path} = changes;
  const redirected = path || target !== draft.target || weapon !== draft.weapon;
  setPlan({...draft, ...(redirected && {path: laidByHand(), suggested: false}), ...changes});
}

/** Keeps a path and a target that were already picked. @param {Maneuver} maneuver */
export function choose({maneuver, targets, weapons, fields}, target = plan()?.target, path = laidByHand()) {
  const id = actor();
  if (!id) return;
  const kept = Object.entries(plan()?.fields ?? {}).filter(([name]) => name in fields);
  const aimed = target && targets?.includes(target) ? target : undefined;
  open({actor: id, maneuver, target: aimed, weapon: weapons?.[0], path, fields: Object.fromEntries(kept)});
}

/** Laying a path with nothing chosen means the maneuver that is only a path. @param {Point[]} path */
export function lay(path) {
  const moving = options()?.maneuvers.find((maneuver) => maneuver.path === 'required');
  if (!plan() && moving) choose(moving);
  revise({path});
}

/** Opens a suggestion as a plan, to see its odds. @param {Intent} intent */
export function weigh({actor, maneuver, target, weapon, path = [], ...fields}) {
  open({actor, maneuver, target, weapon, path, suggested: true, fields});
}

/** @param {Fields} intent @param {boolean} [complete] Or else the server is first asked for the path. */
export async function take(intent, complete = true) {
  if (planner.order) return;
  const label = options()?.maneuvers.find(({maneuver}) => maneuver === intent.maneuver)?.label;
  const order = {summary: `${label}${intent.target ? `: ${nameOf(String(intent.target))}` : ''}`, sent: false};
  const turn = state().turn.number;
  Object.assign(planner, {order, hinted: null});
  const worded = async () => {
    let {path} = intent;
    // Asking also waits out a lost link, which keeps the order here, where it can still be canceled.
    if (!complete || link.status !== 'open') {
      const preview = link.request('preview', {...intent, approach: true, odds: false});
      path = await preview.then(
        (found) => (found.path.length ? found.path : undefined),
        () => path,
      );
    }
    if (planner.order !== order) return null;
    order.sent = true;
    redraw();
    return {...intent, path, turn};
  };
  const taken = await send('intent', worded, () => `“${order.summary}” came too late: that turn had passed.`);
  if (planner.order !== order) return;
  planner.order = null;
  setPlan(taken ? null : planner.plan);
}

/** Without a link there is no preview to wait for. */
export function mayConfirm() {
  const foreseen = forecast();
  return mayAct() && !lacking() && Boolean(foreseen?.fresh ? foreseen.result : link.status === 'lost');
}

export function confirmPlan() {
  const draft = plan();
  if (draft && mayConfirm()) take(intentOf({...draft, path: route()}), Boolean(forecast()?.fresh));
}

// A plan ends with its actor's turn, whoever took it, and forgets a target that has gone.
let last = /** @type {State | null} */ (null);
onChange(() => {
  if (state() !== last) version++;
  if (state().turn.number !== last?.turn.number && planner.plan?.actor === last?.turn.actor) planner.plan = null;
  if (planner.plan?.target && !who(planner.plan.target)) planner.plan = {...planner.plan, target: undefined};
  last = state();
});
