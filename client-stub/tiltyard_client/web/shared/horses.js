// What the catalog and the sheets say of mounts: their wind, their seats and their reins.

import {book, everyone} from './seat.js';

/** @import {Combatant} from './types.js' */

/** @param {Partial<Combatant> | undefined} one */
const kindOf = (one, rules = book()) => rules.catalog.mounts[one?.kind ?? ''] ?? {};

/** @param {Partial<Combatant> | undefined} one */
export const isCarriage = (one) => Boolean(kindOf(one).carriage);

/** With the rider's. @param {Partial<Combatant>} mount */
export const seatsOf = (mount, rules = book()) => Number(kindOf(mount, rules).seats ?? 0);

/** Of someone who is not on the field yet. @param {Partial<Combatant>} sheet */
export function radiusOf(sheet, rules = book()) {
  const usual = rules.house_rules[(sheet.kind ?? 'person') === 'person' ? 'person_radius' : 'mount_radius'].value;
  return Number(sheet.radius ?? kindOf(sheet, rules).radius ?? usual);
}

/** A person who stands as tall as a rider. @param {Combatant} one */
export const isGiant = (one) =>
  one.kind === 'person' && !one.rides && one.radius >= Number(book().house_rules.tall_radius.value);

/** Null for someone who is never spurred. @param {Combatant | undefined} mount */
export function windOf(mount) {
  const {wind: full, top_pace} = kindOf(mount);
  if (typeof mount?.wind !== 'number' || top_pace !== 'gallop' || !seatsOf(mount)) return null;
  return {left: mount.wind, full: Math.max(mount.wind, Number(full))};
}

/** @param {string} mount */
export const passengersOf = (mount) => everyone().flatMap(([id, one]) => (one.behind === mount ? id : []));

/** @param {string} leader */
export const ledBy = (leader) => everyone().filter(([, one]) => one.led_by === leader);
