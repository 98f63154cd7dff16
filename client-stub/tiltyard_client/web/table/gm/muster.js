// What those taken from the library are given: a side, a player, a watch.

import {sides} from '../../shared/combatants.js';
import {sideName} from '../../shared/labels.js';
import {everyone, state} from '../../shared/seat.js';
import {folded, namesTyped} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';

/** @import {Saved} from '../../shared/types.js' */

/**
 * @typedef {object} Muster
 * @property {string | null} [side] As typed.
 * @property {string | null} [players] Those still to get a character, with commas between.
 * @property {boolean} [hidden]
 * @property {string} [watch]
 * @property {boolean} [torch]
 */

const FOES = 'Foes';
export const PARTY = 'Party';
const TORCH = 6; // meters that it lights

export const muster = () => desk.musters[desk.camp];

/** @param {Muster} patch */
export function changeMuster(patch, camp = desk.camp) {
  update({musters: {...desk.musters, [camp]: {...desk.musters[camp], ...patch}}});
}

export const playersToPlace = () => namesTyped(desk.musters.party.players);

/** @param {string[]} names */
export const setPlayersToPlace = (names) => changeMuster({players: names.join(', ') || null}, 'party');

export const hasWatches = () => desk.camp === 'foes' && state().field.fog;
export const isDark = () => state().field.light !== 'day';

/** The words of a sheet for its watch and its torch, where the field has a use for those. */
export function vigil() {
  const {watch, torch} = muster();
  return {...(watch && hasWatches() && {watch}), ...(torch && isDark() && {light: TORCH})};
}

/** The camp that it was saved from. A starter, or one of no side, serves in either. @param {Saved} one */
export function campOf({role, sheet}) {
  if (role === 'foe') return 'foes';
  return role === 'hero' || sheet.side ? 'party' : null;
}

const playersSides = () => everyone().flatMap(([, {player, side}]) => (player && side ? [sideName(side)] : []));

/** Whether the newcomer, by standing in the open, would tell the players of a side that is all in hiding. @param {string} name */
function wouldBetray(name) {
  const members = everyone().filter(([, {side}]) => side && folded(sideName(side)) === folded(name));
  return !muster().hidden && members.length > 0 && members.every(([, {hidden}]) => hidden);
}

/** The names of sides that are the players', or those of someone saved who may be a hero. @param {Saved[]} all */
function friendlySides(all) {
  const saved = all.filter((one) => campOf(one) === 'party').flatMap(({sheet}) => sheet.side ?? []);
  return new Set([PARTY, desk.musters.party.side ?? PARTY, ...playersSides(), ...saved].map(folded));
}

/** A side here that is no friend and no secret; or else the one that it was saved with. @param {Saved | undefined} one @param {Saved[]} all */
function foesSide(one, all) {
  const friendly = friendlySides(all);
  const own = one?.sheet.side ?? [];
  return [...sides().map(sideName), own].flat().find((name) => !friendly.has(folded(name)) && !wouldBetray(name));
}

/** The players' side. Someone saved from a fight with no players keeps their own. @param {Saved | undefined} one */
function partysSide(one) {
  const own = one?.role === 'foe' ? undefined : one?.sheet.side;
  const party = playersSides();
  if (own && (!one?.role || party.some((name) => folded(name) === folded(own)))) return own;
  return party[0] ?? own;
}

/** The side that it joins, unless another is typed. @param {Saved | undefined} one @param {Saved[]} all */
export function usualSide(one, all) {
  return desk.camp === 'foes' ? (foesSide(one, all) ?? FOES) : (partysSide(one) ?? PARTY);
}
