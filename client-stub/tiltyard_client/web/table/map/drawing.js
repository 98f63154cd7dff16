// The GM's tools on the map: drawing, reshaping and erasing scenery.

import {bearing, distance} from '../../shared/geometry.js';
import {editedTable, editSheet, editTable} from '../../shared/net/edits.js';
import {bus, who} from '../../shared/seat.js';
import {putDown} from '../gm/boarding.js';
import {addGoalAt} from '../gm/goals.js';
import {place} from '../gm/placing.js';
import {desk, update} from '../state/desk.js';
import {dropTheFront, placeSavedTroop, savedTroop} from '../troops/mustering.js';
import {erased} from './erasing.js';
import {placeLight} from './fog/lights.js';
import {uncover} from './fog/uncovering.js';
import {ping} from './marking/pings.js';
import {hung} from './scenery/doors.js';
import {grounds} from './scenery/grounds.js';
import {finishPatrol} from './tasking.js';

/** @import {Field, Point} from '../../shared/types.js' */
/** @import {ShapeTool, Tool} from '../state/desk.js' */

/** @param {Partial<Field>} field */
export const editField = (field) => editTable({field});

/**
 * A click with a tool in hand.
 * @param {Point} at @param {number} near Meters that count as the same place. @param {string} [token] Whom it was on.
 */
export async function useTool(at, near, token) {
  const {tool} = desk;
  if (!tool || tool.kind === 'several' || tool.kind === 'task') return;
  if (dropTheFront()) return;
  if (tool.kind === 'erase') erase(at, near);
  else if (tool.kind === 'ping') {
    ping(at);
    update({tool: null});
  } else if (tool.kind === 'place' && savedTroop(tool.sheet)) placeSavedTroop(tool, at);
  else if (tool.kind === 'place') place(tool, at, token);
  else if (tool.kind === 'light') placeLight(tool, at);
  else if ('id' in tool) {
    const heading = (Math.round(bearing(who(tool.id)?.at ?? at, at)) + 360) % 360;
    if (await (tool.kind === 'move' ? putDown(tool.id, at, token) : editSheet(tool.id, {heading})))
      update({tool: null});
  } else if (tool.kind === 'scale' || tool.kind === 'doors') {
    const [from] = tool.points.length === 1 ? tool.points : [];
    update({tool: {...tool, points: from && distance(from, at) ? [from, at] : [at]}});
    finishShape();
  } else {
    const closes = tool.points.length > 2 && distance(tool.points[0], at) < near;
    const repeats = tool.points.length > 0 && distance(tool.points[tool.points.length - 1], at) < near;
    if (closes && !drawsOutlines(tool) && tool.kind !== 'patrol')
      update({tool: {...tool, points: [...tool.points, tool.points[0]]}});
    if (closes || repeats) finishShape();
    else update({tool: {...tool, points: [...tool.points, at]}});
  }
}

/** Whether its shapes enclose some ground. @param {Tool} tool */
export const drawsOutlines = ({kind}) => kind === 'areas' || kind === 'uncover';

const shapeIsWhole = ({tool} = desk) => tool && 'points' in tool && tool.points.length >= (drawsOutlines(tool) ? 3 : 2);

/** The tool is free for the next shape at once, whatever the server says to this one. */
export function finishShape() {
  const {tool} = desk;
  if (!tool || !('points' in tool) || tool.kind === 'scale' || !shapeIsWhole()) return;
  if (tool.kind === 'patrol') return finishPatrol(tool);
  update({tool: {...tool, points: []}});
  if (tool.kind === 'uncover') return uncover(tool, tool.points);
  const {kind, points, label, goal} = tool;
  if (goal) return addGoalAt(goal, {label, points});
  editField({[kind]: [...editedTable().field[kind], shapeOf(tool)]});
}

/** As the field keeps it. @param {ShapeTool} tool */
function shapeOf({kind, points, label, ground, height}) {
  if (kind === 'doors') return {points: hung(points, editedTable().field)};
  if (kind !== 'areas') return points;
  const unnamed = grounds()[ground ?? '']?.label ?? (height ? 'Hill' : 'Area');
  return {label: label?.trim() || unnamed, points, ground, ...(height && {height})};
}

bus.addEventListener('tooldown', finishShape);

/** @param {Point} at @param {number} near */
function erase(at, near) {
  const change = erased(editedTable().field, at, near);
  if (change) editField(change);
}

/** Every corner of the scenery, with the change that moves it. */
export function corners() {
  const {walls, fences, areas, doors} = editedTable().field;
  const lines = Object.entries({walls, fences}).flatMap(([kind, all]) =>
    all.flatMap((line, which) =>
      line.map((at, index) => ({
        at,
        moved: (/** @type {Point} */ to) => ({[kind]: all.with(which, line.with(index, to))}),
      })),
    ),
  );
  const outlines = Object.entries({areas, doors}).flatMap(([kind, all]) =>
    all.flatMap((one, which) =>
      one.points.map((at, index) => ({
        at,
        moved: (/** @type {Point} */ to) => ({
          [kind]: all.map((other, nth) => (nth === which ? {...one, points: one.points.with(index, to)} : other)),
        }),
      })),
    ),
  );
  return [...lines, ...outlines];
}
