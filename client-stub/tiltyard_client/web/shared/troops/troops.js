// The troops in the state that is drawn.

import {isOut} from '../conditions.js';
import {sideName} from '../labels.js';
import {cast, everyone, state, who} from '../seat.js';
import {taskInWords} from '../tasks/tasks.js';
import {counted} from '../wording.js';
import {troopIn} from './banners.js';

/** @import {Combatant, Troop} from '../types.js' */

export const FORMATIONS = [
  ['line', 'Line'],
  ['column', 'Column'],
  ['wedge', 'Wedge'],
  ['ring', 'Ring'],
  ['loose', 'Loose order'],
];

export const troops = () => Object.entries(state().troops ?? {});

/** @param {string | null | undefined} id @returns {Troop | undefined} */
export const troopNamed = (id) => troops().find(([other]) => other === id)?.[1];

/** The id of the troop that someone, or their rider, is in. @param {string | null | undefined} id */
export const troopOf = (id) => troopIn(cast(), id);

/** A troop's members who still fight, or the one who is named. @param {string | null | undefined} id @returns {Combatant[]} */
export function acting(id) {
  const members = troopNamed(id)?.members;
  if (members) return members.map((member) => cast()[member]).filter((one) => !isOut(one));
  const one = who(id);
  return one ? [one] : [];
}

/** Everyone, with each troop in the place of its first member. @returns {[string, Combatant][]} */
export function actors() {
  const ids = new Set(everyone().map(([id, one]) => (troopNamed(one.troop) && one.troop) || id));
  return [...ids].map((id) => [id, cast()[id]]);
}

/** @returns {[string, string][]} */
export const troopsByName = () => troops().map(([id, {name}]) => [id, name]);

/** Whether its depth is for the choosing. @param {unknown} formation */
export const hasRanks = (formation) => formation !== 'column' && formation !== 'wedge';

/** Such as "12", or "9 of 12". @param {Troop} troop */
export const strength = ({fighting, members}) =>
  fighting < members.length ? `${fighting} of ${members.length}` : String(fighting);

/** What a troop is, in a line. @param {Troop} troop */
export function troopGist(troop) {
  const {side, fighting, formation, ranks, morale, nerve, task, hidden} = troop;
  const shape = hasRanks(formation) ? `${formation}, ${counted(ranks, 'rank')}` : formation;
  const standing = fighting ? [nerve !== 'routed' && shape, morale, nerve, task && taskInWords(task)] : [];
  return [side && sideName(side), `${strength(troop)} fighting`, ...standing, hidden && 'hidden']
    .filter(Boolean)
    .join(' · ');
}
