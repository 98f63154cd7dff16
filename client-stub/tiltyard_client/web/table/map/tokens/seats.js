// Where those who share a mount are drawn on it, in units of its own size.

import {isCarriage, passengersOf, seatsOf} from '../../../shared/horses.js';
import {who} from '../../../shared/seat.js';

/** @import {Combatant} from '../../../shared/types.js' */

const PILLION = {behind: 1.65, across: 0, size: 0.85};
const DRIVER = {behind: 0, across: 0, size: 0.72};
const BED = {front: 1.3, length: 1.2, across: 0.62, size: 0.6};

/** Null for someone who sits as a rider does, or on nothing. @param {string} id @param {Combatant} one */
export function seatOf(id, one) {
  const mount = who(one.rides);
  if (!mount) return null;
  if (!one.behind) return isCarriage(mount) ? DRIVER : null;
  const places = seatsOf(mount) - 1;
  if (places < 2) return isCarriage(mount) ? {...DRIVER, behind: 1.4} : PILLION;
  const place = passengersOf(one.behind).indexOf(id);
  const lastRow = Math.max(1, Math.ceil(places / 2) - 1);
  return {
    behind: BED.front + (BED.length * Math.floor(place / 2)) / lastRow,
    across: place % 2 ? BED.across : -BED.across,
    size: BED.size,
  };
}
