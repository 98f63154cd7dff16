// Planning by a troop, and at one, in the terms of any other plan. Pure.

import {troopIn} from './banners.js';

/** @import {Plan, Situation} from '../planner/drafting.js' */
/** @import {Maneuver, Options} from '../types.js' */
/** @import {Cast} from './banners.js' */

export const SHAPE_FIELDS = ['formation', 'ranks', 'heading'];

/** Troops are among each maneuver's targets, and a troop's shape among its fields. @param {Options} options @param {Cast} cast */
export const withTroops = (options, cast) => ({
  ...options,
  maneuvers: options.maneuvers.map((one) => (one.troop_fields || one.troops?.length ? widened(one, cast) : one)),
});

/** @param {Maneuver} maneuver @param {Cast} cast @returns {Maneuver} */
function widened(maneuver, cast) {
  const {troops = [], troop_fields, likeliest} = maneuver;
  const isRally = maneuver.maneuver === 'rally';
  /** @param {string} id */
  const withItsTroop = (id) => {
    const troop = cast[id]?.troop;
    if (!troop || !troops.includes(troop)) return [id];
    return isRally ? [troop] : [troop, id];
  };
  const onlyOne = isRally && troops.length === 1 ? troops[0] : null;
  return {
    ...maneuver,
    path: maneuver.maneuver === 'move' ? 'required' : maneuver.path,
    targets: maneuver.targets && [...new Set(maneuver.targets.flatMap(withItsTroop))],
    likeliest: onlyOne ?? ((troop_fields && troopIn(cast, likeliest)) || likeliest),
    fields: {...maneuver.fields, ...troop_fields},
  };
}

/** Whether it changes a troop's shape, which is a move with no path. @param {Plan | null} plan */
export const reshapes = (plan) => SHAPE_FIELDS.some((name) => (plan?.fields[name] ?? null) !== null);

/**
 * Pointing at a member means its troop. Once that is the target, someone alone can pick a member out of it.
 * @param {Plan | null} plan @param {Situation} situation @param {string} id
 */
export function meantBy(plan, {actor, combatants, options}, id) {
  const troop = troopIn(combatants, id);
  if (!troop) return id;
  const picked = plan && !plan.guessed && options?.maneuvers.find(({maneuver}) => maneuver === plan.maneuver);
  const isFriendly = combatants[troop].side === combatants[actor].side;
  if (picked && picked.targets?.includes(id) && (isFriendly || !picked.targets.includes(troop))) return id;
  const isAlone = !options?.maneuvers.some(({troop_fields}) => troop_fields);
  const isAimedAt = plan?.target === troop || troopIn(combatants, plan?.target) === troop;
  return isAlone && isAimedAt && !isFriendly ? id : troop;
}

/**
 * Targets for a list. A troop stands for its members, but for that which is aimed at.
 * @param {string[]} targets @param {string | undefined} target @param {Cast} cast
 */
export function targetsToList(targets, target, cast) {
  const opened = troopIn(cast, target) ?? target;
  return targets.filter((id) => {
    const troop = troopIn(cast, id);
    return !troop || troop === opened || !targets.includes(troop);
  });
}
