// The GM's tools on the map: drawing scenery, and putting combatants down.

import {bearing, distance, distanceToLine, inside} from '../../shared/geometry.js';
import {book, command, editSheet, editTable, everyone, live, refuse, state, who} from '../../shared/seat.js';
import {asId} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';

/** @import {Combatant, Field, Fields, Point} from '../../shared/types.js' */

/** Each change builds on the last one's result, however fast the clicks come. */
let queue = /** @type {Promise<unknown>} */ (Promise.resolve());

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done;
  return done;
}

/** @param {(field: Field) => Partial<Field>} change */
export const editField = (change) => inTurn(() => editTable({field: change(state().field)}));

/** A click with a tool in hand. @param {Point} at @param {number} near Meters that count as the same place. */
export async function useTool(at, near) {
  const {tool} = desk;
  if (!tool) return;
  if (tool.kind === 'erase') erase(at, near);
  else if (tool.kind === 'place') inTurn(() => place(tool.sheet, tool.mount, at));
  else if (tool.kind === 'move') (await editSheet(tool.id, {at})) && update({tool: null});
  else {
    const closes = tool.points.length > 2 && distance(tool.points[0], at) < near;
    const repeats = tool.points.length > 0 && distance(tool.points[tool.points.length - 1], at) < near;
    if (closes && tool.kind !== 'areas') update({tool: {...tool, points: [...tool.points, tool.points[0]]}});
    if (closes || repeats) finishShape();
    else update({tool: {...tool, points: [...tool.points, at]}});
  }
}

export const shapeIsWhole = ({tool} = desk) =>
  tool && 'points' in tool && tool.points.length >= (tool.kind === 'areas' ? 3 : 2);

export async function finishShape() {
  const {tool} = desk;
  if (!tool || !('points' in tool) || !shapeIsWhole()) return;
  const {kind, points, label} = tool;
  const next = {...tool, points: []};
  update({tool: next});
  const drawn = await editField((field) => ({
    [kind]: [...field[kind], kind === 'areas' ? {label: label?.trim() || 'Area', points} : points],
  }));
  if (!drawn && desk.tool === next) update({tool});
}

/** A wall or fence near the place, or else the topmost area over it. @param {Point} at @param {number} near */
function erase(at, near) {
  const {field} = state();
  for (const kind of /** @type {const} */ (['walls', 'fences'])) {
    const line = field[kind].findLast((one) => distanceToLine(at, one) < near);
    if (line) return editField((now) => ({[kind]: now[kind].filter((one) => `${one}` !== `${line}`)}));
  }
  const area = field.areas.findLast(({points}) => inside(at, points));
  return area && editField((now) => ({areas: now.areas.filter(({points}) => `${points}` !== `${area.points}`)}));
}

/** Every corner of the scenery, with the change that moves it. */
export function corners() {
  const {walls, fences, areas} = state().field;
  const lines = Object.entries({walls, fences}).flatMap(([kind, all]) =>
    all.flatMap((line, which) =>
      line.map((at, index) => ({
        at,
        moved: (/** @type {Point} */ to) => ({[kind]: all.with(which, line.with(index, to))}),
      })),
    ),
  );
  const outlines = areas.flatMap(({label, points}, which) =>
    points.map((at, index) => ({
      at,
      moved: (/** @type {Point} */ to) => ({areas: areas.with(which, {label, points: points.with(index, to)})}),
    })),
  );
  return [...lines, ...outlines];
}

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
async function place(sheet, mount, at) {
  const {width, height} = state().field;
  const heading = Math.round(bearing(at, [width / 2, height / 2]) / 90) * 90;
  const steed = mount && christened({heading, ...mount, at});
  if (steed && !(await command('add', steed))) return;
  if (await command('add', christened(steed ? {...sheet, rides: steed.combatant} : {heading, ...sheet, at}))) {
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
