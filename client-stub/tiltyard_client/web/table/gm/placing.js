// Putting new combatants on the map.

import {bearing} from '../../shared/geometry.js';
import {entryName} from '../../shared/labels.js';
import {merged} from '../../shared/patch.js';
import {book, command, everyone, send, state, who} from '../../shared/seat.js';
import {asId} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';

/** @import {Combatant, Fields, Point} from '../../shared/types.js' */

/** Takes up a fresh copy of a combatant, and of its mount, to put on the map. @param {Combatant} one */
export function copy(one) {
  const personal = ['at', 'rides', 'damage', 'conditions', 'dropped', 'player'];
  const sheetOf = (/** @type {Combatant} */ source) =>
    Object.fromEntries(
      book()
        .words.filter((word) => word in source && !personal.includes(word) && !book().sheet[word]?.internal)
        .map((word) => [word, source[word]]),
    );
  const mount = who(one.rides);
  update({tool: {kind: 'place', sheet: sheetOf(one), mount: mount ? sheetOf(mount) : null}, selected: null});
}

/** "Bandit" is followed by "Bandit 2". @param {string} wanted */
function freeName(wanted) {
  const names = new Set(everyone().map(([, one]) => one.name));
  let name = wanted;
  for (let count = 2; names.has(name); count++) name = `${wanted.replace(/ \d+$/, '')} ${count}`;
  return name;
}

/** One that its mount's can be made from, too. @param {string} name */
function freeId(name) {
  const stem = asId(name).slice(0, 50) || 'combatant';
  let id = stem;
  for (let count = 2; who(id) || who(`${id}_mount`); count++) id = `${stem}_${count}`;
  return id;
}

/** Rider and mount are one step to undo. @param {Fields} sheet @param {Fields | null} mount @param {Point} at */
export async function place(sheet, mount, at) {
  const {width, height} = state().field;
  const heading = Math.round(bearing(at, [width / 2, height / 2]) / 90) * 90;
  const worded = () => {
    const name = freeName(String(sheet.name));
    const kind = mount && entryName('mounts', String(mount.kind));
    const steed = mount && {
      heading,
      ...mount,
      name: freeName(String(mount.name ?? `${name}’s ${kind?.toLowerCase()}`)),
    };
    const placed = {heading, ...sheet, name, at, mount: steed ?? undefined};
    return {command: 'add', combatant: freeId(name), sheet: placed, initiative: desk.initiative && state().round > 0};
  };
  // A player has one such character; the GM may want a dozen.
  const {tool} = desk;
  if (sheet.player) update({tool: null});
  const added = await send('command', worded);
  if (!sheet.player) return;
  update(added ? {recruit: merged(desk.recruit, {name: null, player: null})} : {tool: desk.tool ?? tool});
  if (added) await seatFor(sheet.player);
}

/** Naming a player on a sheet is as good as inviting them, which does no harm twice. @param {unknown} player */
export const seatFor = (player) => !player || command('invite', {player});
