// What a plan is, and how one is made of a maneuver or a suggestion. Pure: it reads nothing but its arguments.

import {coversArea, harms, powerFor, powerIn} from '../harming.js';
import {needsSpurs} from './spurs.js';

/** @import {Combatant, Describe, Fields, Intent, Maneuver, Options, Point, Waypoint} from '../types.js' */

/**
 * @typedef {object} Plan
 * @property {string} actor
 * @property {string} maneuver
 * @property {string} [target]
 * @property {Point} [at] In place of a target, where a power that covers an area is aimed.
 * @property {string} [weapon]
 * @property {Waypoint[]} path Waypoints, which are ridden as they are.
 * @property {Point} [to] In place of those, where to end up, by a way that the server finds.
 * @property {number} [height] The altitude at the end of either.
 * @property {boolean} [byHand] Whether a further place is another waypoint, and not a new `to`.
 * @property {boolean} [guessed] Whether the maneuver was only inferred from its target.
 * @property {boolean} [suggested] Whether the path came with a suggestion, and so suits no other maneuver or target.
 * @property {Fields} fields
 * @property {Fields | null} [oneOff] The GM's form for a modifier, while it is open.
 */

/**
 * All that the planner knows of the fight.
 * @typedef {object} Situation
 * @property {string} actor Whom the plan is for.
 * @property {Record<string, Combatant>} combatants With each troop's banner.
 * @property {Options | undefined} options What is open to the actor, once the server has said.
 * @property {Describe} book
 */

/** @param {Plan | null} plan @param {Options | undefined} options */
export const maneuverOf = (plan, options) => options?.maneuvers.find(({maneuver}) => maneuver === plan?.maneuver);

/** The one in hand. With none, a weapon is drawn for nothing, and beats a bare hand. @param {Maneuver['weapons'] | undefined} weapons */
export const usualWeapon = (weapons) => weapons?.find((name) => name !== 'unarmed') ?? weapons?.[0];

/** Why a maneuver is sure to be refused on this turn, if it is. @param {Maneuver} maneuver */
export const whyNot = (maneuver) => maneuver.unavailable ?? maneuver.out_of_reach;

/**
 * Why each of a maneuver's powers that is for foes can get to none.
 * @param {Maneuver} maneuver @param {Describe} book
 */
export const powersKeptBack = (maneuver, book) =>
  new Map(Object.entries(maneuver.powers_out_of_reach).filter(([power]) => harms(powerIn(power, book))));

/** The maneuver that is only a path. @param {Options | undefined} options */
export const moveAmong = (options) =>
  options?.maneuvers.find(({path, unavailable}) => path === 'required' && !unavailable);

/** The waypoints that hold for another maneuver or target. @param {Plan | null} plan */
export const ownPath = (plan) => (plan && !plan.suggested ? plan.path : []);

/** A passenger goes where the rider does. @param {Situation} situation */
export const isPassenger = ({actor, combatants}) => Boolean(combatants[actor]?.behind);

/** @param {Situation} situation @param {string} other */
export const isFriend = ({actor, combatants}, other) => combatants[other]?.side === combatants[actor]?.side;

/**
 * A friend is not kept for an attack. Where a target is only someone to face, the server says whom.
 * @param {Plan | null} plan @param {Situation} situation @param {Maneuver} next
 */
function keptTarget(plan, situation, {targets, weapons, likeliest}) {
  const target = plan?.target;
  const holds = target && targets?.includes(target) && !(weapons && isFriend(situation, target));
  return holds ? target : (likeliest ?? undefined);
}

/**
 * The plan as it would be with another maneuver: what was already picked is kept.
 * @param {Plan | null} plan @param {Situation} situation @param {Maneuver} next
 * @returns {Plan}
 */
export function drafted(plan, situation, next, target = keptTarget(plan, situation, next)) {
  const {maneuver, targets, weapons, fields} = next;
  const {to, height, byHand, guessed, oneOff, fields: given = {}} = plan ?? {};
  // Willpower is on a roll that another maneuver may not make.
  const holds = (/** @type {string} */ name) =>
    name === 'willpower' ? maneuver === plan?.maneuver : name in fields || name === 'modifier';
  const kept = Object.fromEntries(Object.entries(given).filter(([name]) => holds(name)));
  const powers = fields.power?.choices;
  if (powers) {
    const apt = target && powerFor(powers, isFriend(situation, target), situation.book);
    kept.power = (!guessed && given.power) || apt || powers[0];
  }
  return {
    actor: situation.actor,
    maneuver,
    target: target && targets?.includes(target) ? target : undefined,
    weapon: usualWeapon(weapons),
    path: ownPath(plan),
    to,
    height,
    byHand,
    oneOff,
    fields: kept,
  };
}

/** @param {Intent} intent @param {Situation} situation @returns {Plan} */
export function suggested({actor, maneuver, target, at, weapon, path = [], ...fields}, {options}) {
  const power = options?.maneuvers.find((one) => one.maneuver === maneuver)?.fields.power?.choices?.[0];
  return {actor, maneuver, target, at, weapon, path, suggested: true, fields: {...(power && {power}), ...fields}};
}

/** @param {Plan} plan @param {Partial<Plan>} changes @returns {Plan} */
export function revised(plan, changes) {
  const {target = plan.target, weapon = plan.weapon, path, at} = changes;
  const redirected = path || at || target !== plan.target || weapon !== plan.weapon;
  const next = {...plan, ...(redirected && {path: ownPath(plan), suggested: false}), ...changes};
  if (changes.target) delete next.at;
  return next.to || next.path.length ? next : {...next, height: undefined};
}

/**
 * Going from a power that helps to one that harms, or back, lets go of a target whom it would not suit.
 * @param {Plan} plan @param {Fields} fields @param {Situation} situation
 * @returns {Plan}
 */
export function withFields(plan, fields, situation) {
  const next = revised(plan, {fields: {...plan.fields, ...fields}});
  if (plan.at && !coversArea(powerIn(next.fields.power, situation.book))) {
    return revised(next, {at: undefined, path: ownPath(plan)});
  }
  const harmed = harms(powerIn(plan.fields.power, situation.book));
  const harming = harms(powerIn(next.fields.power, situation.book));
  if (!plan.target || harming === harmed || harming !== isFriend(situation, plan.target)) return next;
  return revised(next, {target: undefined, path: ownPath(plan)});
}

/**
 * A path laid by hand climbs to its height on the first leg, or sinks to it on the last.
 * @param {Plan} plan @param {Situation['combatants']} combatants
 * @returns {Waypoint[]}
 */
export function raised({actor, path, height}, combatants) {
  if (height === undefined) return path;
  const cruise = Math.max(height, combatants[actor]?.altitude ?? 0);
  return path.map(([x, y, own = cruise], index) => [x, y, index === path.length - 1 ? height : own]);
}

/** @param {Plan} plan @param {Omit<Situation, 'actor'>} situation @returns {Intent} */
export function intentOf(plan, {combatants, book, options}) {
  const {actor, maneuver, target, at, weapon, height, fields} = plan;
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  if (needsSpurs(plan, options)) given.push(['spur', true]);
  const intent = {...Object.fromEntries(given), actor, maneuver, target, at, weapon};
  if (plan.path.length) return {...intent, path: raised(plan, combatants)};
  if (!plan.to) return intent;
  /** @type {Waypoint} */
  const to = height === undefined ? plan.to : [...plan.to, height];
  // A ruleset may have a field of its own by that name.
  return 'to' in book.intent ? {...intent, path: [to]} : {...intent, to};
}

/** A preview with the best way filled in, and no odds. @param {Intent} intent */
export const outlineOf = (intent) => ({...intent, approach: true, odds: false});
