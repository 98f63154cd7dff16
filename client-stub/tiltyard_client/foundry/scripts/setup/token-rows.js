// From tokens to a scenario's combatants: good guesses first, which the GM may change.

import {radiusOf, seatsOf} from '../../../web/shared/horses.js';
import {reason} from '../../../web/shared/net/refusals.js';
import {asId} from '../../../web/shared/wording.js';
import {kept} from '../adapter/world.js';
import {roomNear, rounded, toMeters} from '../coordinates.js';
import {combatantId} from '../ids.js';
import {crewOf, flies, guessHeights, guessSeats, mountOf, PERSON, riderBefore} from './saddles.js';

/** @import {Connection} from '../../../web/shared/net/connection.js' */
/** @import {Combatant, Describe, Fields, Point, Results, Shelf} from '../../../web/shared/types.js' */
/** @import {Layout} from '../coordinates.js' */
/** @import {Ground, Link, Scene, Token} from '../types.js' */
/** @typedef {Results['actor']} Imported */

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {Token} token
 * @property {boolean} chosen
 * @property {string} name
 * @property {string} kind
 * @property {string} side
 * @property {string} user An id, or '' for the GM.
 * @property {string} rides An id, or '' on foot.
 * @property {boolean} behind Whether it leaves the saddle to another on that mount.
 * @property {number} aloft How far its token seems to be above the floor, in the grid's units.
 * @property {number} height The same, as the GM would have it. Only a flier's counts.
 * @property {Imported | null} imported
 * @property {string} unread Why its actor was not imported.
 * @property {Record<string, Fields>} sheets What the GM filled in, by kind.
 */

const SIDES = {friendly: 'party', neutral: 'strangers', hostile: 'foes'};

/** @param {Connection} host @param {Token[]} tokens @returns {Promise<Map<Token, Imported | string>>} or why not */
export async function importActors(host, tokens) {
  /** @type {Map<string, Imported | string>} Ten unlinked bandits are one actor. */
  const answers = new Map();
  const found = new Map();
  for (const token of tokens) {
    const actor = token.actor?.data();
    if (!actor) continue;
    const text = JSON.stringify(actor);
    if (!answers.has(text)) answers.set(text, await host.request('actor', {actor}).catch(reason));
    found.set(token, answers.get(text));
  }
  return found;
}

/** Other sides' sheets are secret, so the GM's browser remembers them. @param {Token} token @param {Describe} rules */
export const sheetSlot = (token, rules) => ['sheet', rules.ruleset, token.actor?.id ?? token.id];

/**
 * @param {Scene} scene @param {Token[]} tokens @param {Map<Token, Imported | string>} imports @param {Describe} rules
 * @param {Link} [link] of the fight that they are to join
 * @returns {Row[]}
 */
export function guessRows(scene, tokens, imports, rules, link) {
  const mounts = Object.keys(rules.catalog.mounts).sort((one, other) => other.length - one.length);
  const ridden = mounts.filter((kind) => seatsOf({kind}, rules)); // a wolf's actor may have a sheet of its own
  const rows = tokens.map((token) => {
    const answer = imports.get(token) ?? 'The token has no actor.';
    const imported = typeof answer !== 'string' && answer.ruleset === rules.ruleset ? answer : null;
    /** @type {{kind?: string, sheet?: Fields}} */
    const {kind = '', sheet} = JSON.parse(kept(sheetSlot(token, rules)) ?? '{}');
    // "Gray Horse (2)" is a horse, and "Horse Thief" is not.
    const names = [token.name, token.actor?.name].map((name) => `_${asId(name ?? '').replace(/[_-]\d+$/, '')}`);
    const named = ridden.find((mount) => names.some((name) => name.replaceAll('-', '_').endsWith(`_${mount}`)));
    return {
      id: combatantId(token.id, link),
      token,
      chosen: true,
      name: [...token.name.trim()].slice(0, 100).join('') || 'Someone',
      kind: [PERSON, ...mounts].includes(kind) ? kind : (named ?? PERSON),
      side: SIDES[token.owner ? 'friendly' : token.stance],
      user: token.owner ?? '',
      rides: '',
      behind: false,
      aloft: 0,
      height: 0,
      imported,
      unread: typeof answer === 'string' ? answer : `Its actor is for the ruleset ${answer.ruleset}.`,
      sheets: sheet && !(imported && kind === PERSON) ? {[kind]: sheet} : {},
    };
  });
  if (mounts.length) guessSeats(rows, rules);
  guessHeights(rows, scene.tokens, rules);
  return rows;
}

/**
 * A mount's figures are the catalog's, but its wounds are its actor's.
 * @param {Row} row @returns {Partial<Combatant>}
 */
export function sheetOf({sheets, kind, imported}) {
  const read = /** @type {Partial<Combatant>} */ (imported?.sheet ?? {});
  const wounds = read.damage && {damage: read.damage};
  return {...wounds, ...(sheets[kind] ?? (kind === PERSON && read))};
}

/** The entries that imported sheets name. The same name always has the same figures. @param {Row[]} rows */
export function catalogOf(rows) {
  /** @type {Partial<Record<Shelf, Fields>>} */
  const catalog = {};
  for (const {imported} of rows.filter(({chosen, kind}) => chosen && kind === PERSON)) {
    for (const shelf of /** @type {Shelf[]} */ (Object.keys(imported?.catalog ?? {}))) {
      catalog[shelf] = {...catalog[shelf], ...imported?.catalog[shelf]};
    }
  }
  return catalog;
}

/**
 * The chosen rows' sheets, mounts first and passengers last, each at the nearest place that the rules allow.
 * @param {Row[]} rows
 * @param {{rules: Describe, ground: Ground, field: Layout, players: Record<string, string>}} table
 * @param {{at: Point, radius: number}[]} [standing] those on the field already
 * @returns {[string, Fields][]}
 */
export function combatantsOf(rows, {rules, ground, field, players}, standing = []) {
  const others = [...standing];
  const chosen = rows.filter((row) => row.chosen);
  const rank = (/** @type {Row} */ row) => {
    if (row.kind !== PERSON) return 0;
    return riderBefore(row, rows) ? 2 : 1;
  };
  chosen.sort((one, other) => rank(one) - rank(other));
  return chosen.map((row) => {
    const {id, token, name, kind} = row;
    const {side, user} = crewOf(row, rows)[0] ?? row;
    const sheet = {...sheetOf(row), name, kind, side, player: players[user], hidden: token.hidden};
    const mount = mountOf(row, rows);
    const rider = riderBefore(row, rows);
    if (mount && rider) return [id, {...sheet, side: rider.side, behind: mount.id}];
    if (mount) return [id, {...sheet, rides: mount.id}];
    const radius = radiusOf({...sheetOf(row), kind}, rules);
    const altitude = flies(row, rules) ? (row.height / token.unitsPerPixel) * ground.scale : 0;
    const at = roomNear(field, toMeters(ground, token.center), radius, others);
    // No one steps aside for someone hidden, which would give them away.
    if (!token.hidden) others.push({at, radius});
    const beast = kind !== PERSON && !seatsOf({kind}, rules) && {acts: true};
    return [id, {...beast, ...sheet, at, heading: token.heading, ...(altitude && {altitude: rounded(altitude)})}];
  });
}
