// The planner at this seat: who acts, what is open to them, and the plan. `reducer.js` makes every change of it.

import {signal} from '@preact/signals';
import {AS_BEFORE, Query} from '../net/query.js';
import {announce, book, cast, isWelcomed, link, live, liveState, onChange, scene, state, waiting} from '../seat.js';
import {reshapes, withTroops} from '../troops/commanding.js';
import {areaPowerOf} from './aiming.js';
import {maneuverOf, moveAmong, ownPath} from './drafting.js';
import {IDLE, reduce} from './reducer.js';

/** @import {Fields, Intent, Maneuver, State} from '../types.js' */
/** @import {Plan, Situation} from './drafting.js' */
/** @import {Action} from './reducer.js' */

const current = signal(IDLE);
const chooseActor = signal(/** @type {() => string | null} */ (() => null));

export const planning = () => current.value;

/** Whom the plan is for is each client's to say. @param {() => string | null} choice It reads signals. */
export const planFor = (choice) => void (chooseActor.value = choice);

export const actor = () => (scene() ? null : chooseActor.value());

/** Whether the actor's own maneuver is under way. Others may go on planning. */
export const engaged = () => waiting() && actor() === state().turn.actor;

export const mayAct = () => !scene() && state().phase === 'playing' && actor() === state().turn.actor && !waiting();

/**
 * The question whose answer is `options`.
 * @param {string} actor @param {number} [altitude] At which the turn is to end, which changes how far it can go.
 */
export const optionsFor = (actor, altitude) => ({actor, reach: true, ...(altitude !== undefined && {altitude})});

const optionsAsked = /** @type {Query<'options'>} */ (
  new Query(
    (fields) =>
      link()
        .request('options', fields)
        .then((open) => withTroops(open, cast())),
    () => {
      const id = actor();
      if (!id) return null;
      return engaged() ? AS_BEFORE : optionsFor(id, plan()?.height);
    },
  )
);

export const options = () => (optionsAsked.answer?.fields.actor === actor() ? optionsAsked.answer?.result : undefined);

/** @returns {Situation | null} */
export function situation() {
  const id = isWelcomed() && live.book && !engaged() && actor();
  return id ? {actor: id, combatants: cast(), options: options(), book: book()} : null;
}

/** @type {Action['type'][]} */
const OPENING = ['choose', 'weigh', 'guess'];
/** @type {Action['type'][]} Those that open a plan if there is none. */
const STEERING = ['goTo', 'lay', 'flyAt', 'reshape'];

/** @param {Action} action */
export function dispatch(action) {
  const opens = OPENING.includes(action.type) || (STEERING.includes(action.type) && !plan());
  const before = current.value;
  current.value = reduce(before, action, situation());
  if (opens && current.value.plan !== before.plan) announce('plan');
}

/** The actor's. */
export function plan() {
  const draft = planning().plan;
  return draft && draft.actor === actor() && !engaged() ? draft : null;
}

export const chosen = () => maneuverOf(plan(), options());
export const moving = () => moveAmong(options());
export const areaPower = () => areaPowerOf(plan(), book());
export const laidByHand = () => ownPath(plan());

/** A target's front and rear do not matter to a shot. */
export function shooting() {
  const {weapon = '', maneuver} = planning().hinted ?? plan() ?? {};
  return maneuver === 'use' || book().catalog.weapons[weapon]?.use === 'bow';
}

export function lacking() {
  if (chosen()?.target === 'required' && !plan()?.target && !plan()?.at) return 'target';
  const hasAWay = plan()?.path.length || plan()?.to || reshapes(plan());
  return chosen()?.path === 'required' && !hasAWay ? 'path' : null;
}

/** @param {Maneuver} maneuver @param {string} [target] */
export const choose = (maneuver, target) => dispatch({type: 'choose', maneuver, target});

/** Opens a suggestion as a plan, to see its odds. @param {Intent} intent */
export const weigh = (intent) => dispatch({type: 'weigh', intent});

export const revise = (/** @type {Partial<Plan>} */ changes) => dispatch({type: 'revise', changes});
export const setFields = (/** @type {Fields} */ fields) => dispatch({type: 'setFields', fields});
export const cancelPlan = () => dispatch({type: 'cancel'});

/** @type {import('../drafts.js').Draft} It ends with its plan. */
export const oneOff = {
  read: () => plan()?.oneOff ?? null,
  write: (fields) => revise({oneOff: fields}),
};

/** @type {State | null} */
let before = null;
onChange(({events}) => {
  dispatch({type: 'fightChanged', before, now: liveState(), undone: events.some(({kind}) => kind === 'undo')});
  before = liveState();
});
