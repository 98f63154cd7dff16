// Someone on foot who is put down on a wagon, or on a mount with no rider, gets on.

import {isPerson} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {distance} from '../../shared/geometry.js';
import {isCarriage, seatsOf} from '../../shared/horses.js';
import {sideName} from '../../shared/labels.js';
import {editSheet} from '../../shared/net/edits.js';
import {everyone, who} from '../../shared/seat.js';
import {troopNamed, troopOf} from '../../shared/troops/troops.js';
import {folded} from '../../shared/wording.js';

/** @import {Point} from '../../shared/types.js' */

const BESIDE = 0.5; // meters from its circle, within which someone would be on top of it

/** Those that take someone of a side, which is given by its name. @param {string} side */
export const boardable = (side) =>
  everyone().filter(([, one]) => {
    const isFriendly = !one.side || folded(sideName(one.side)) === folded(side);
    return seatsOf(one) > 0 && isFriendly && !isOut(one) && !one.altitude && (isCarriage(one) || !one.rider);
  });

/**
 * The id of the one at a place, if any.
 * @param {string} side @param {Point} at @param {string} [token] What is drawn there, which may be larger than life.
 */
export function mountAt(side, at, token) {
  const pointed = who(token)?.rides ?? token;
  return boardable(side).find(([id, one]) => id === pointed || distance(one.at, at) < one.radius + BESIDE)?.[0];
}

/** The first aboard takes the reins. @param {string} mount */
export const seatOn = (mount) => (who(mount)?.rider ? {behind: mount} : {rides: mount});

/** Moves a combatant or a troop by hand. @param {string} id @param {Point} at @param {string} [token] */
export function putDown(id, at, token) {
  const one = who(id);
  const walksAlone = one && isPerson(one) && !one.rides && !troopNamed(id) && !troopOf(id);
  const mount = walksAlone && mountAt(sideName(one.side ?? ''), at, token);
  return editSheet(id, mount ? seatOn(mount) : {at});
}
