// A troop as one combatant, for all that asks only who is up, whose it is, and where. Pure.

import {isOut} from '../conditions.js';

/** @import {Combatant, State, Troop} from '../types.js' */
/** @typedef {Record<string, Combatant>} Cast By id, the combatants and each troop's banner. */

/** @type {WeakMap<State, Cast>} */
const casts = new WeakMap();

/** @param {State} state @returns {Cast} */
export function castOf(state) {
  const {combatants, troops = {}} = state;
  if (!Object.keys(troops).length) return combatants;
  let cast = casts.get(state);
  if (!cast) {
    const banners = Object.entries(troops).map(([id, troop]) => [id, bannerOf(troop, combatants)]);
    cast = /** @type {Cast} */ (Object.assign(Object.create(null), combatants, Object.fromEntries(banners)));
    casts.set(state, cast);
  }
  return cast;
}

/** The sheet of a member who keeps formation, with the troop's own name, place and nerve. @param {Troop} troop @param {Cast} cast */
function bannerOf({name, side, at, heading, nerve, player, autopilot, hidden, task, members}, cast) {
  const all = members.map((id) => cast[id]);
  const [model = all[0]] = inTheRanks(members, cast).map((id) => cast[id]);
  const isGone = all.every(isOut);
  const gone = all.some(({conditions}) => conditions.includes('withdrawn')) ? 'withdrawn' : 'incapacitated';
  const wavering = nerve === 'firm' ? [] : [nerve];
  return {
    ...model,
    name,
    side,
    at,
    heading,
    player,
    autopilot,
    hidden,
    task,
    conditions: isGone ? [gone] : wavering,
    yielded: all.every((one) => one.yielded || !one.conditions.includes('withdrawn')),
    wound_level: '',
    modifiers: [],
    troop: null,
    behind: null,
    threat: null,
  };
}

/**
 * Those who make its shape: not the fallen, nor the unhorsed of a troop that rides. Failing them, whoever still fights.
 * @param {string[]} members @param {Cast} cast
 */
export function inTheRanks(members, cast) {
  const fighting = members.filter((id) => !isOut(cast[id]));
  const riders = fighting.filter((id) => cast[id].rides);
  const alike = 2 * riders.length >= fighting.length ? riders : fighting;
  const upright = alike.filter((id) => !cast[id].conditions.includes('prone'));
  return upright.length ? upright : fighting;
}

/** The troop that someone is in. A mount is in its rider's. @param {Cast} cast @param {string | null | undefined} id */
export function troopIn(cast, id) {
  const one = id && Object.hasOwn(cast, id) ? cast[id] : undefined;
  return (one?.rider && cast[one.rider]?.troop) || one?.troop || undefined;
}
