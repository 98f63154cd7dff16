// Every change of the planner: a pure function of how it stood, what happened, and the situation.

import {distance, flat} from '../geometry.js';
import {castOf} from '../troops/banners.js';
import {areaPowerOf} from './aiming.js';
import {drafted, isPassenger, moveAmong, ownPath, revised, suggested, withFields} from './drafting.js';

/** @import {Fields, Intent, Maneuver, Point, State, Waypoint} from '../types.js' */
/** @import {Plan, Situation} from './drafting.js' */

/**
 * @typedef {object} Planning
 * @property {Plan | null} plan It may be for someone else than the actor, and is then out of sight.
 * @property {boolean} dragging Whether a pointer is dragging the plan's path, which is then not yet worth its odds.
 * @property {Plan | null} tentative A guess that may yet give way to a better one, so its refusal is not worth showing.
 * @property {Intent | null} hinted The suggestion under the pointer.
 * @property {Order | null} order What is confirmed and not yet answered. It holds the plan as it is.
 */

/** @typedef {{id: symbol, summary: string, sent: boolean}} Order It can be canceled until it is sent. */

/**
 * What the player does to a plan. `shown` is the way on the screen, which the server may have found.
 * @typedef {{type: 'choose', maneuver: Maneuver, target?: string}
 *   | {type: 'weigh', intent: Intent}
 *   | {type: 'guess', plan: Plan, tentative: boolean}
 *   | {type: 'judged', guess: Plan, better: Plan, shown: Waypoint[]}
 *   | {type: 'revise', changes: Partial<Plan>}
 *   | {type: 'setFields', fields: Fields}
 *   | {type: 'aim', at: Point}
 *   | {type: 'reshape', fields: Fields}
 *   | {type: 'goTo', to: Point}
 *   | {type: 'lay', places: Waypoint[], shown: Waypoint[]}
 *   | {type: 'flyAt', height: number, shown: Waypoint[]}
 *   | {type: 'steerByHand', byHand: boolean, shown: Waypoint[]}} Edit
 */

/**
 * @typedef {Edit
 *   | {type: 'cancel'}
 *   | {type: 'restore', plan: Plan | null}
 *   | {type: 'hint', intent: Intent | null}
 *   | {type: 'drag', dragging: boolean}
 *   | {type: 'order', id: symbol, summary: string}
 *   | {type: 'sent'}
 *   | {type: 'answered', id: symbol, taken: boolean}
 *   | {type: 'fightChanged', before: State | null, now: State, undone: boolean}} Action
 */

/** @type {Planning} */
export const IDLE = {plan: null, dragging: false, tentative: null, hinted: null, order: null};

const GUESSED = /** @type {const} */ (['maneuver', 'target', 'weapon', 'path', 'to']);

/** Whether the plan is still the tentative one. Its height and fields may have been set meanwhile. @param {Planning} planning */
export const isGuessing = ({plan, tentative}) => GUESSED.every((part) => tentative && tentative[part] === plan?.[part]);

/**
 * @param {Planning} planning
 * @param {Action} action
 * @param {Situation | null} situation Null while there is no one to plan for.
 * @returns {Planning}
 */
export function reduce(planning, action, situation) {
  const {plan, order} = planning;
  switch (action.type) {
    case 'cancel':
      return order?.sent ? planning : {...planning, plan: null, order: null};
    case 'restore':
      return {...planning, plan: action.plan};
    case 'hint':
      return action.intent === planning.hinted ? planning : {...planning, hinted: action.intent};
    case 'drag':
      return action.dragging === planning.dragging ? planning : {...planning, dragging: action.dragging};
    case 'order':
      return order
        ? planning
        : {...planning, hinted: null, order: {id: action.id, summary: action.summary, sent: false}};
    case 'sent':
      return {...planning, order: order && {...order, sent: true}};
    case 'answered':
      return order?.id === action.id ? {...planning, order: null, plan: action.taken ? null : plan} : planning;
    case 'fightChanged': {
      const left = outlasting(plan, action);
      return left === plan ? planning : {...planning, plan: left};
    }
    case 'judged': {
      if (planning.tentative !== action.guess) return planning;
      const settled = isGuessing(planning) ? withEdit(planning, action, situation) : planning;
      return {...settled, tentative: null};
    }
    default:
      return withEdit(planning, action, situation);
  }
}

/**
 * A plan ends with its actor's turn, whoever took it, but outlasts an undo; and it forgets a target that has gone.
 * @param {Plan | null} plan @param {{before: State | null, now: State, undone: boolean}} change
 */
function outlasting(plan, {before, now, undone}) {
  const passed = now.turn.number !== before?.turn.number && !undone;
  if (!plan || (passed && plan.actor === before?.turn.actor)) return null;
  return plan.target && !Object.hasOwn(castOf(now), plan.target) ? {...plan, target: undefined} : plan;
}

/** @param {Planning} planning @param {Edit} edit @param {Situation | null} situation @returns {Planning} */
function withEdit(planning, edit, situation) {
  if (!situation || planning.order) return planning;
  const own = planning.plan?.actor === situation.actor ? planning.plan : null;
  const plan = edited(own, edit, situation);
  if (plan === own) return planning;
  const tentative = edit.type === 'guess' && edit.tentative ? plan : planning.tentative;
  return {...planning, plan, tentative, hinted: null};
}

/** @param {Plan | null} plan @param {Edit} edit @param {Situation} situation @returns {Plan | null} */
function edited(plan, edit, situation) {
  switch (edit.type) {
    case 'choose':
      return drafted(plan, situation, edit.maneuver, edit.target);
    case 'weigh':
      return {...suggested(edit.intent, situation), oneOff: plan?.oneOff};
    case 'guess':
      return edit.plan;
    case 'judged':
      return plan && supplanted(plan, edit, situation);
    case 'revise':
      return plan && revised(plan, edit.changes);
    case 'setFields':
      return plan && withFields(plan, edit.fields, situation);
    case 'aim':
      if (!plan || !areaPowerOf(plan, situation.book)) return plan;
      return revised(plan, {at: edit.at, target: undefined, guessed: false});
    case 'reshape':
      return steered(plan, {fields: {...plan?.fields, ...edit.fields}}, situation);
    case 'goTo':
      return steered(plan, {to: edit.to, path: [], byHand: false}, situation);
    case 'lay':
      return laid(plan, edit, situation);
    case 'flyAt':
      return flown(plan, edit, situation);
    case 'steerByHand':
      // The way on the screen becomes waypoints to add to; or the last of those, a place to find a way to.
      if (edit.byHand) return laid(plan, {places: edit.shown.map(flat), shown: edit.shown}, situation);
      return plan && revised(plan, {to: edit.shown.map(flat).at(-1), path: [], byHand: false});
  }
}

/** With nothing chosen, a way means a move. @param {Plan | null} plan @param {Partial<Plan>} way @param {Situation} situation */
function steered(plan, way, situation) {
  if (isPassenger(situation)) return plan;
  if (plan) return revised(plan, way);
  const move = moveAmong(situation.options);
  return move ? {...drafted(null, situation, move), ...way} : null;
}

/**
 * A waypoint that stays, or is only moved, keeps its altitude.
 * @param {Plan | null} plan @param {{places: Waypoint[], shown: Waypoint[]}} edit @param {Situation} situation
 */
function laid(plan, {places, shown}, situation) {
  /** @type {Waypoint[]} */
  const path = places.map((place, index) => {
    const same = (/** @type {Waypoint | undefined} */ other) => other && !distance(flat(other), flat(place));
    const former = places.length === shown.length ? shown[index] : [shown[index], ...shown].find(same);
    const altitude = former?.[2];
    return altitude === undefined ? place : [...flat(place), altitude];
  });
  return steered(plan, {path, to: undefined, byHand: true}, situation);
}

/**
 * The way on the screen ends at this height; with none, it goes straight up or down.
 * @param {Plan | null} plan @param {{height: number, shown: Waypoint[]}} edit @param {Situation} situation
 */
function flown(plan, {height, shown}, situation) {
  if (ownPath(plan).length) return steered(plan, {height}, situation);
  const to = plan?.to ?? shown.map(flat).at(-1) ?? situation.combatants[situation.actor]?.at;
  return steered(plan, {height, path: [], to}, situation);
}

/**
 * What was set on a guess while the server judged it is kept.
 * @param {Plan} plan @param {{guess: Plan, better: Plan, shown: Waypoint[]}} edit @param {Situation} situation
 */
function supplanted(plan, {guess, better, shown}, situation) {
  const {height, fields} = plan;
  const filledIn = fields !== guess.fields;
  if (filledIn && better.maneuver !== guess.maneuver) return plan;
  const next = filledIn ? {...better, fields: {...better.fields, ...fields}} : better;
  if (height === undefined || height === guess.height) return next;
  return flown(next, {height, shown: next.path.length ? next.path : shown}, situation);
}
