// Putting new combatants on the map.

import {bearing} from '../../shared/geometry.js';
import {entryName} from '../../shared/labels.js';
import {merged} from '../../shared/net/patch.js';
import {book, bus, command, everyone, live, state, who} from '../../shared/seat.js';
import {secretId} from '../../shared/secret-ids.js';
import {asId} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';
import {mountAt, seatOn} from './boarding.js';
import {playersToPlace, setPlayersToPlace} from './muster.js';

/** @import {Combatant, Fields, Point} from '../../shared/types.js' */
/** @import {PlaceTool} from '../state/desk.js' */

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

/** One that its mount's can be made from, too. @param {string} name @param {Fields} sheet */
function freeId(name, sheet) {
  const stem = secretId(sheet) ?? idStem(name);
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

/** @param {PlaceTool} tool */
export const isOnFoot = ({sheet, mount}) => !mount && (sheet.kind ?? 'person') === 'person';

/** With its mount, it is one step to undo. @param {PlaceTool} tool @param {Fields} where @param {number} count */
function group({sheet, mount}, where, count) {
  const name = String(sheet.name).replace(/ \d+$/, '');
  const steed = mount ? {heading: where.heading, ...mount, name: undefined} : undefined;
  return {combatant: secretId(sheet) ?? idStem(name), sheet: {...where, ...sheet, name, count, mount: steed}};
}

/** Without what makes a starter a minor figure, such as a short health track. @param {Fields} sheet */
const asAHero = (sheet) => Object.fromEntries(Object.entries(sheet).filter(([word]) => !book().sheet[word]?.minor));

/** A starter has no name of its own, and so takes its player's. @param {PlaceTool} tool @param {Fields} where */
function single({sheet, mount, starter}, where) {
  const name = freeName(String((starter && sheet.player) || sheet.name));
  const kind = mount && entryName('mounts', String(mount.kind));
  const steed = mount && {
    heading: where.heading,
    ...mount,
    name: freeName(String(mount.name ?? `${name}’s ${kind?.toLowerCase()}`)),
  };
  const own = starter && desk.camp === 'party' ? asAHero(sheet) : sheet;
  return {combatant: freeId(name, sheet), sheet: {...where, ...own, name, mount: steed ?? undefined}};
}

/** @param {PlaceTool} tool @param {Point} at @param {number} count */
function addAt(tool, at, count) {
  const {width, height} = state().field;
  const where = {at, heading: Math.round(bearing(at, [width / 2, height / 2]) / 90) * 90};
  return add(() => ({...(count > 1 ? group(tool, where, count) : single(tool, where)), catalog: tool.catalog}));
}

/** @param {PlaceTool} tool @param {string} mount @param {number} count */
async function addAboard(tool, mount, count) {
  const seated = {...tool, sheet: {...tool.sheet, heading: undefined}};
  for (let added = 0; added < count; added++) {
    if (!(await add(() => ({...single(seated, seatOn(mount)), catalog: tool.catalog})))) return false;
  }
  return true;
}

/** @param {PlaceTool} tool @param {Point} at @param {string} [token] Whom the click was on. */
export async function place(tool, at, token) {
  const {player, side} = tool.sheet;
  const count = player ? 1 : desk.count;
  const mount = isOnFoot(tool) && mountAt(String(side), at, token);
  // At once, so that a quick second click is not for the same player.
  if (player) turnToNextPlayer(tool);
  const added = await (mount ? addAboard(tool, mount, count) : addAt(tool, at, count));
  if (!player) return;
  if (!added) return turnBackTo(tool);
  if (!tool.saved) update({recruit: merged(desk.recruit, {name: null, player: null})});
  await seatFor(player);
}

/** A player has one such character. A starter stays in hand for whoever was named next. @param {PlaceTool} tool */
export function turnToNextPlayer(tool) {
  if (tool.saved) setPlayersToPlace(playersToPlace().slice(1));
  const [player] = playersToPlace();
  update({tool: tool.starter && player ? {...tool, sheet: {...tool.sheet, player}} : null});
}

/** After a refusal. @param {PlaceTool} tool */
function turnBackTo(tool) {
  if (tool.saved) setPlayersToPlace([String(tool.sheet.player), ...playersToPlace()]);
  if (!desk.tool || desk.tool.kind === 'place') update({tool});
}

/** Naming a player on a sheet is as good as inviting them, which does no harm twice. @param {unknown} player */
export const seatFor = (player) => !player || command('invite', {player: String(player)});
