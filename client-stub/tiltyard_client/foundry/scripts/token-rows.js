// From tokens to a scenario's combatants: good guesses first, which the GM may change.

import {reason} from '../../web/shared/connection.js';
import {asId} from '../../web/shared/wording.js';
import {kept} from './adapter/world.js';
import {roomNear, toMeters} from './coordinates.js';
import {combatantId} from './ids.js';

/** @import {Connection} from '../../web/shared/connection.js' */
/** @import {Describe, Fields, Point, Results, Shelf} from '../../web/shared/types.js' */
/** @import {Layout} from './coordinates.js' */
/** @import {Ground, Token} from './types.js' */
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
 * @property {Imported | null} imported
 * @property {string} unread Why its actor was not imported.
 * @property {Record<string, Fields>} sheets What the GM filled in, by kind.
 */

export const PERSON = 'person';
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

/** @param {Token[]} tokens @param {Map<Token, Imported | string>} imports @param {Describe} rules @returns {Row[]} */
export function guessRows(tokens, imports, rules) {
  const mounts = Object.keys(rules.catalog.mounts).sort((one, other) => other.length - one.length);
  const rows = tokens.map((token) => {
    const answer = imports.get(token) ?? 'The token has no actor.';
    const imported = typeof answer !== 'string' && answer.ruleset === rules.ruleset ? answer : null;
    /** @type {{kind?: string, sheet?: Fields}} */
    const {kind = '', sheet} = JSON.parse(kept(sheetSlot(token, rules)) ?? '{}');
    // "Gray Horse (2)" is a horse, and "Horse Thief" is not.
    const names = [token.name, token.actor?.name].map((name) => `_${asId(name ?? '').replace(/[_-]\d+$/, '')}`);
    const named = mounts.find((mount) => names.some((name) => name.replaceAll('-', '_').endsWith(`_${mount}`)));
    return {
      id: combatantId(token.id),
      token,
      chosen: true,
      name: [...token.name.trim()].slice(0, 100).join('') || 'Someone',
      kind: [PERSON, ...mounts].includes(kind) ? kind : (named ?? PERSON),
      side: SIDES[token.owner ? 'friendly' : token.stance],
      user: token.owner ?? '',
      rides: '',
      imported,
      unread: typeof answer === 'string' ? answer : `Its actor is for the ruleset ${answer.ruleset}.`,
      sheets: sheet && !(imported && kind === PERSON) ? {[kind]: sheet} : {},
    };
  });
  for (const rider of rows) {
    const mount = rows.find((row) => !rows.some(({rides}) => rides === row.id) && liesOn(rider, row));
    if (!mount || !mounts.length || rider.kind !== PERSON) continue;
    rider.rides = mount.id;
    if (mount.kind === PERSON) mount.kind = Object.keys(rules.catalog.mounts)[0]; // the commonest comes first
  }
  return rows;
}

/** Only a known mount, or a larger token, is taken to be carrying someone. @param {Row} rider @param {Row} under */
function liesOn({token: top}, {token, kind, rides}) {
  const over = [0, 1].every((i) => Math.abs(top.center[i] - token.center[i]) <= token.size[i] / 2);
  const larger = token.size[0] * token.size[1] > top.size[0] * top.size[1];
  return top !== token && over && !rides && (kind !== PERSON || larger);
}

/** @param {Row} row @returns {Fields} */
export const sheetOf = ({sheets, kind, imported}) => sheets[kind] ?? (kind === PERSON ? imported?.sheet : null) ?? {};

/** @param {Row} row @param {Row[]} rows */
export function mountOf(row, rows) {
  const ridden = rows.find(({id, chosen, kind}) => id === row.rides && chosen && kind !== PERSON);
  return row.chosen && row.kind === PERSON ? ridden : undefined;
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
 * The chosen rows' sheets, mounts first, each at the nearest place that the rules allow.
 * @param {Row[]} rows
 * @param {{rules: Describe, ground: Ground, field: Layout, players: Record<string, string>}} table
 * @param {{at: Point, radius: number}[]} [standing] those on the field already
 * @returns {[string, Fields][]}
 */
export function combatantsOf(rows, {rules, ground, field, players}, standing = []) {
  const others = [...standing];
  const chosen = rows.filter((row) => row.chosen);
  chosen.sort((one, other) => Number(one.kind === PERSON) - Number(other.kind === PERSON));
  return chosen.map((row) => {
    const {id, token, name, kind} = row;
    const {side, user} = rows.find((rider) => mountOf(rider, rows) === row) ?? row;
    const sheet = {...sheetOf(row), name, kind, side, player: players[user], hidden: token.hidden};
    const mount = mountOf(row, rows);
    if (mount) return [id, {...sheet, rides: mount.id}];
    const radius = Number(rules.house_rules[kind === PERSON ? 'person_radius' : 'mount_radius'].value);
    const at = roomNear(field, toMeters(ground, token.center), radius, others);
    // No one steps aside for someone hidden, which would give them away.
    if (!token.hidden) others.push({at, radius});
    return [id, {...sheet, at, heading: token.heading}];
  });
}
