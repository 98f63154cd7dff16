// What keys do on the map.

import {distance} from '../../shared/geometry.js';
import {route} from '../../shared/planner/foresight.js';
import {confirmPlan} from '../../shared/planner/orders.js';
import {actor, plan, revise} from '../../shared/planner/plan.js';
import {state, who} from '../../shared/seat.js';
import {desk, update} from '../state/desk.js';
import {click} from './clicks.js';
import {snapped} from './pointing.js';

/** @import {Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {{cursor: Point | null, byKeys: boolean}} Crosshair */

const NEAR = 0.6; // meters from the crosshair, within which a tool finds something
const ARROWS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

/** Says whether the key meant anything. @param {KeyboardEvent} event @param {Camera} camera @param {Crosshair} crosshair */
export function pressKey({key, shiftKey, ctrlKey, metaKey}, camera, crosshair) {
  const arrow = ARROWS.get(key);
  if (ctrlKey || metaKey) return false;
  if (arrow) {
    const from =
      (crosshair.byKeys && crosshair.cursor) || (route().at(-1) ?? who(actor() ?? desk.selected)?.at ?? camera.center);
    const step = shiftKey ? 5 : 1;
    crosshair.cursor = snapped([from[0] + arrow[0] * step, from[1] + arrow[1] * step]);
    crosshair.byKeys = true;
    camera.reveal(crosshair.cursor);
  } else if ((key === 'Enter' || key === ' ') && crosshair.byKeys && crosshair.cursor) {
    const at = crosshair.cursor;
    const under = Object.entries(state().combatants).filter(
      ([, one]) => !one.rider && distance(one.at, at) <= one.radius + 0.25,
    );
    const token = under.sort(([, a], [, b]) => distance(a.at, at) - distance(b.at, at))[0]?.[0];
    if (!desk.tool && !token && `${plan()?.at ?? plan()?.to ?? plan()?.path.at(-1)?.slice(0, 2)}` === `${at}`)
      confirmPlan();
    else click(at, {token}, shiftKey, NEAR);
  } else if (key === 'Backspace') stepBack();
  else if (key === '+' || key === '=') camera.zoom(1.3);
  else if (key === '-') camera.zoom(1 / 1.3);
  else if (key === '0') camera.showField();
  else return false;
  return true;
}

/** Takes back the last corner or waypoint. */
export function stepBack() {
  const {tool} = desk;
  if (tool && 'points' in tool) update({tool: {...tool, points: tool.points.slice(0, -1)}});
  else revise({path: plan()?.path.slice(0, -1), to: undefined});
}
