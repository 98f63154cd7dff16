// Putting new combatants on the map.

import {bearing} from '../../shared/geometry.js';
import {entryName} from '../../shared/labels.js';
import {merged} from '../../shared/net/patch.js';
import {book, bus, command, everyone, live, state, who} from '../../shared/seat.js';
import {asId} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';

/** @import {Combatant, Fields, Point} from '../../shared/types.js' */

bus.addEventListener('tooldown', () => (desk.count = 1));

/** Takes up a fresh copy of a combatant, and of its mount, to put on the map. @param {Combatant} one */
export function copy(one) {
  const personal = ['at', 'rides', 'behind', 'altitude', 'used', 'damage', 'conditions', 'dropped', 'player'];
  personal.push('wind', 'led_by');
  const sheetOf = (/** @type {Combatant} */ source) =>
    Object.fromEntries(
      book()
        .words.filter((word) => word in source && !personal.includes(word) && !book().sheet[word]?.internal)
        .map((word) => [word, word === 'radius' ? source.own_radius : source[word]]),
    );
  const mount = one.behind ? undefined : who(one.rides);
  update({tool: {kind: 'place', sheet: sheetOf(one), mount: mount ? sheetOf(mount) : null}, selected: null});
}

/** "Bandit" is followed by "Bandit 2". @param {string} wanted */
function freeName(wanted) {
  const names = new Set(everyone().map(([, one]) => one.name));
  let name = wanted;
  for (let count = 2; names.has(name); count++) name = `${wanted.replace(/ \d+$/, '')} ${count}`;
  return name;
}

/** A name in another script leaves no letters for an id, so a number made of them keeps two such names apart. */
function idStem(/** @type {string} */ name) {
  const plain = asId(name).slice(0, 40);
  const otherScript = name.normalize('NFKD').match(/(?![a-z])\p{L}/giu);
  if (!otherScript) return plain || 'combatant';
  const number = otherScript.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) >>> 0, 0);
  return `${plain || 'combatant'}_${number.toString(36)}`;
}

/** One that its mount's can be made from, too. @param {string} name */
function freeId(name) {
  const stem = idStem(name);
  let id = stem;
  for (let count = 2; who(id) || who(`${id}_mount`); count++) id = `${stem}_${count}`;
  return id;
}

/**
 * Where the newcomer's weapons differ from the fight's, the GM is asked.
 * @param {() => {combatant: string, sheet: Fields, catalog?: Fields}} newcomer Worded when its turn comes.
 */
export async function add(newcomer) {
  const send = (/** @type {boolean} */ keep) =>
    command('add', () => ({...newcomer(), keep, initiative: desk.initiative && state().round > 0}));
  return (await send(false)) || (live.details.differing && confirm(`${live.refusal} Use those?`) && (await send(true)));
}

/**
 * A group with its mounts is one step to undo.
 * @param {{sheet: Fields, mount: Fields | null, catalog?: Fields}} tool @param {Point} at
 */
export async function place({sheet, mount, catalog}, at) {
  const count = sheet.player ? 1 : desk.count;
  const {width, height} = state().field;
  const heading = Math.round(bearing(at, [width / 2, height / 2]) / 90) * 90;
  const group = () => {
    const name = String(sheet.name).replace(/ \d+$/, '');
    const steed = mount ? {heading, ...mount, name: undefined} : undefined;
    return {
      combatant: idStem(name),
      sheet: {heading, ...sheet, name, at, count, mount: steed},
    };
  };
  const single = () => {
    const name = freeName(String(sheet.name));
    const kind = mount && entryName('mounts', String(mount.kind));
    const steed = mount && {
      heading,
      ...mount,
      name: freeName(String(mount.name ?? `${name}’s ${kind?.toLowerCase()}`)),
    };
    const placed = {heading, ...sheet, name, at, mount: steed ?? undefined};
    return {combatant: freeId(name), sheet: placed};
  };
  // A player has one such character; the GM may want a dozen.
  const {tool} = desk;
  if (sheet.player) update({tool: null});
  const added = await add(() => ({...(count > 1 ? group() : single()), catalog}));
  if (!sheet.player) return;
  update(added ? {recruit: merged(desk.recruit, {name: null, player: null})} : {tool: desk.tool ?? tool});
  if (added) await seatFor(sheet.player);
}

/** Naming a player on a sheet is as good as inviting them, which does no harm twice. @param {unknown} player */
export const seatFor = (player) => !player || command('invite', {player: String(player)});
