// When a plan may mean a ride of several turns, and what the story so far says of each rider's. Pure.

import {distance, flat} from '../geometry.js';
import {troopIn} from '../troops/banners.js';
import {isFriend, isPassenger, maneuverOf, usualWeapon} from './drafting.js';

/** @import {GameEvent, Journey, Requests} from '../types.js' */
/** @import {Plan, Situation} from './drafting.js' */

/**
 * By a rider's id.
 * @typedef {object} Memory
 * @property {Map<string, string>} charged Whom its last attack was at, if that was a charge.
 * @property {Map<string, GameEvent>} handedBack Why its task has ended, until it acts again.
 */

const DEEDS = ['move', 'attack', 'use', 'burst', 'wait', 'ready', 'stand', 'mount', 'dismount', 'skip', 'troop'];

/**
 * What to ask the server in place of a plan. So that a slow link costs no second wait, one that looks too far is
 * asked about before it has been `refused`.
 * @param {Plan} plan @param {Situation} situation @param {boolean} refused
 * @returns {Requests['journey'] | null}
 */
export function journeyFor(plan, situation, refused) {
  const {actor, combatants, options} = situation;
  const aim = aimOf(plan, situation);
  if (!aim || !options || isPassenger(situation) || plan.byHand) return null;
  const tooFar = distance(combatants[actor].at, aim.at) > (options.paces.at(-1)?.up_to ?? 0);
  return tooFar || (refused && !hasChoices(plan, situation)) ? {actor, task: aim.task} : null;
}

/**
 * Whatever was chosen in the form may be what was refused, and then the form must stay, for it to be mended.
 * @param {Plan} plan @param {Situation} situation
 */
function hasChoices(plan, {options}) {
  const usual = usualWeapon(maneuverOf(plan, options)?.weapons);
  const isSet = (/** @type {unknown} */ value) => value !== null && value !== undefined && value !== false;
  return Object.values(plan.fields).some(isSet) || (plan.weapon ?? usual) !== usual;
}

/** @param {Plan} plan @param {Situation} situation */
function aimOf(plan, situation) {
  const {actor, combatants, options, book} = situation;
  const maneuver = maneuverOf(plan, options);
  if (maneuver?.path === 'required') {
    // A token that is dragged in one go gives a path of one leg.
    const to = plan.to ?? (plan.path.length === 1 && !plan.suggested ? flat(plan.path[0]) : undefined);
    return to && plan.height === undefined ? {at: to, task: {kind: 'go', to}} : null;
  }
  const who = troopIn(combatants, plan.target) ?? plan.target;
  if (!who || !combatants[actor].rides || isFriend(situation, who) || !maneuver?.weapons) return null;
  const isBlow = maneuver.target === 'required' && book.catalog.weapons[plan.weapon ?? '']?.use !== 'bow';
  return isBlow ? {at: combatants[who].at, task: {kind: 'line_up', who}} : null;
}

/** A place that one turn reaches needs no journey, and nor does one whose first turn must be decided. @param {Journey} journey */
export const isWorthRiding = ({task, turns}) => turns.length > (task.kind === 'go' ? 1 : 0) && !turns[0].risk;

/** @returns {Memory} */
export const blank = () => ({charged: new Map(), handedBack: new Map()});

/** @param {Memory} memory @param {GameEvent[]} events @returns {Memory} */
export function recollected(memory, events) {
  const charged = new Map(memory.charged);
  const handedBack = new Map(memory.handedBack);
  for (const event of events) {
    const {kind, about = [], actor = about[0], target, why} = event;
    if (kind === 'undo') handedBack.clear();
    if (DEEDS.includes(kind)) handedBack.delete(actor);
    if (kind === 'task' && why !== 'given' && why !== 'cleared') handedBack.set(actor, event);
    else if (kind === 'task') about.forEach((id) => handedBack.delete(id));
    const attacker = event.charge && event.charge === event.part_of ? event.part_of : actor;
    if (kind === 'attack' && event.charge && target) charged.set(attacker, target);
    else if (kind === 'attack') charged.delete(actor);
  }
  return {charged, handedBack};
}
