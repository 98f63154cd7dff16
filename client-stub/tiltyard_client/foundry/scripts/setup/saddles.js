// Who sits on which mount in the list of tokens, and how high a flier starts.

import {seatsOf} from '../../../web/shared/horses.js';

/** @import {Describe} from '../../../web/shared/types.js' */
/** @import {Token} from '../types.js' */
/** @import {Row} from './token-rows.js' */

export const PERSON = 'person';

/** @param {Row} row @param {Row[]} rows */
export function mountOf(row, rows) {
  const ridden = rows.find(({id, chosen, kind}) => id === row.rides && chosen && kind !== PERSON);
  return row.chosen && row.kind === PERSON ? ridden : undefined;
}

/** The rider, then any passengers. One who is left alone takes the saddle. @param {Row} mount @param {Row[]} rows */
export function crewOf(mount, rows) {
  const crew = rows.filter((row) => row.rides === mount.id && mountOf(row, rows));
  return crew.sort((one, other) => Number(one.behind) - Number(other.behind));
}

/** The rider whom this one sits behind. @param {Row} row @param {Row[]} rows */
export function riderBefore(row, rows) {
  const mount = mountOf(row, rows);
  const [rider] = mount ? crewOf(mount, rows) : [];
  return rider === row ? undefined : rider;
}

/** @param {Row} row @param {string} id a mount's, or '' @param {Row[]} rows */
export function seat(row, id, rows) {
  const others = rows.filter((other) => other !== row && other.rides === id && mountOf(other, rows));
  const rider = others.find((other) => !other.behind) ?? others[0];
  for (const other of others) other.behind = other !== rider;
  Object.assign(row, {rides: id, behind: others.length > 0});
}

/** @param {Row} row @param {Row[]} rows @param {Describe} rules @returns {[id: string, label: string][]} */
export function seatsFor(row, rows, rules) {
  return rows
    .filter(({chosen, kind}) => chosen && kind !== PERSON)
    .flatMap((mount) => {
      const crew = crewOf(mount, rows);
      if (crew.length >= seatsOf({kind: mount.kind}, rules) && !crew.includes(row)) return [];
      return [[mount.id, (crew[0] ?? row) === row ? mount.name : `Behind ${crew[0].name}`]];
    });
}

/** Of two friends on one mount, the one nearer its top left rides. @param {Row[]} rows @param {Describe} rules */
export function guessSeats(rows, rules) {
  const [usual] = Object.keys(rules.catalog.mounts); // the commonest comes first
  const depth = (/** @type {Row} */ {token: {center}}) => center[0] + center[1];
  for (const row of rows.toSorted((one, other) => depth(one) - depth(other))) {
    const mount = rows.find((under) => {
      const crew = crewOf(under, rows);
      const seats = seatsOf({kind: under.kind === PERSON ? usual : under.kind}, rules);
      return crew.length < seats && (crew[0] ?? row).side === row.side && liesOn(row, under);
    });
    if (!mount || row.kind !== PERSON) continue;
    if (mount.kind === PERSON) mount.kind = usual;
    seat(row, mount.id, rows);
  }
}

/** @param {Token} top @param {Token} under */
const over = (top, {center, size}) => [0, 1].every((i) => Math.abs(top.center[i] - center[i]) <= size[i] / 2);

/** Only a known mount, or a larger token, is taken to be carrying someone. @param {Row} rider @param {Row} under */
function liesOn({token: top}, {token, kind, rides}) {
  const larger = token.size[0] * token.size[1] > top.size[0] * top.size[1];
  return top !== token && over(top, token) && !rides && (kind !== PERSON || larger);
}

/** @param {Row} row @param {Describe} rules */
export const flies = ({kind}, rules) => Boolean(rules.catalog.mounts[kind]?.flies);

/**
 * Foundry does not say where the floor is, so it is taken to be as high as the lowest token that is on no flier.
 * @param {Row[]} rows @param {Token[]} tokens all of the scene's @param {Describe} rules
 */
export function guessHeights(rows, tokens, rules) {
  const fliers = rows.filter((row) => flies(row, rules));
  const standing = tokens.filter((token) => !fliers.some((flier) => over(token, flier.token)));
  const floor = standing.length ? Math.max(0, Math.min(...standing.map(({elevation, lift}) => elevation - lift))) : 0;
  for (const row of rows) {
    row.aloft = row.token.lift || Math.max(0, row.token.elevation - floor);
    row.height = row.aloft;
  }
}

/**
 * Says how much of each flier's elevation is flight, so that it lands on its floor.
 * @param {Row[]} rows @param {Describe} rules
 */
export async function markFloors(rows, rules) {
  for (const {token, height, aloft} of rows.filter((row) => row.chosen && flies(row, rules))) {
    const lift = Math.min(height, aloft);
    if (lift !== token.lift) await token.raise(token.elevation, lift);
  }
}
