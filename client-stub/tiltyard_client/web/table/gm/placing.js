// Putting new combatants on the map.

import {bearing} from '../../shared/geometry.js';
import {book, command, everyone, live, refuse, send, state, who} from '../../shared/seat.js';
import {asId} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';

/** @import {Combatant, Fields, Point} from '../../shared/types.js' */

/** Takes up a fresh copy of a combatant, and of its mount, to put on the map. @param {Combatant} one */
export function copy(one) {
  const personal = ['at', 'rides', 'damage', 'conditions', 'dropped', 'player'];
  const sheetOf = (/** @type {Combatant} */ source) =>
    Object.fromEntries(
      book()
        .words.filter((word) => word in source && !personal.includes(word))
        .map((word) => [word, source[word]]),
    );
  const mount = who(one.rides);
  update({tool: {kind: 'place', sheet: sheetOf(one), mount: mount ? sheetOf(mount) : null}, selected: null});
}

/** "Bandit" is followed by "Bandit 2". @param {Fields} sheet */
function christened(sheet) {
  const names = new Set(everyone().map(([, one]) => one.name));
  const wanted = String(sheet.name);
  let name = wanted;
  for (let count = 2; names.has(name); count++) name = `${wanted.replace(/ \d+$/, '')} ${count}`;
  const stem = asId(name) || 'combatant';
  let combatant = stem;
  for (let count = 2; who(combatant); count++) combatant = `${stem}_${count}`;
  return {combatant, sheet: {...sheet, name}};
}

/** @param {Fields} sheet @param {Fields | null} mount @param {Point} at */
export async function place(sheet, mount, at) {
  const {width, height} = state().field;
  const heading = Math.round(bearing(at, [width / 2, height / 2]) / 90) * 90;
  const steed = mount && christened({heading, ...mount, at});
  if (steed && !(await command('add', steed))) return;
  const placed = steed ? {...sheet, rides: steed.combatant} : {heading, ...sheet, at};
  if (await send('command', () => ({command: 'add', ...christened(placed)}))) {
    // A player has one such character; the GM may want a dozen.
    if (sheet.player) update({tool: null, recruit: {...desk.recruit, name: null, player: null}});
    await seatFor(sheet.player);
  } else if (steed) {
    const why = live.refusal;
    await command('remove', {combatant: steed.combatant});
    refuse(why);
  }
}

/** Naming a player on a sheet is as good as inviting them. @param {unknown} player */
export async function seatFor(player) {
  if (typeof player === 'string' && !state().players.includes(player)) await command('invite', {player});
}
