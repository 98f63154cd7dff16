// What a drag on the map means, by where it starts.

import {gripOn} from '../../shared/planner/aiming.js';
import {forecast, route} from '../../shared/planner/foresight.js';
import {actor, dispatch, engaged, plan, situation} from '../../shared/planner/plan.js';
import {aimAt, goTo, lay} from '../../shared/planner/steering.js';
import {isGm, state, who} from '../../shared/seat.js';
import {troopNamed, troopOf} from '../../shared/troops/troops.js';
import {putDown} from '../gm/boarding.js';
import {desk, update} from '../state/desk.js';
import {dragFront, drawsAFront} from '../troops/mustering.js';
import {turning} from '../troops/turning.js';
import {corners, drawsOutlines, editField, finishShape} from './drawing.js';
import {withLightMoved} from './fog/lights.js';
import {dragSeveral} from './marking/several.js';
import {panning} from './panning.js';
import {snapped} from './pointing.js';

/** @import {Field, Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {{move: (pixel: Point, last: Point) => void, drop?: () => unknown}} Drag */
/** @typedef {{start: Point, on: DOMStringMap, grazing: boolean, shift: boolean, drag: Drag | null}} Press */
/** @typedef {{carried: {id: string, at: Point} | null, reshaped: Partial<Field> | null}} InHand */

/** @param {Press} press @param {() => Camera} camera @param {InHand} hand @returns {Drag} */
export function dragFrom({start, on, shift}, camera, hand) {
  const {token, goal, waypoint, bend, corner, light, turning: handle} = on;
  const at = (/** @type {Point} */ pixel) => snapped(camera().place(pixel));
  const laying = (/** @type {(to: Point) => unknown} */ steer) => {
    dispatch({type: 'drag', dragging: true});
    return {move: (/** @type {Point} */ pixel) => steer(at(pixel))};
  };
  const {tool} = desk;
  if (tool && 'points' in tool && (!tool.points.length || tool.kind === 'scale')) {
    const from = at(start);
    /** @param {Point} to @returns {Point[]} */
    const outline = (to) => (drawsOutlines(tool) ? [from, [to[0], from[1]], to, [from[0], to[1]]] : [from, to]);
    return {move: (pixel) => update({tool: {...tool, points: outline(at(pixel))}}), drop: finishShape};
  }
  if (tool?.kind === 'several') return dragSeveral(token, at(start), at);
  // A banner hangs over ground where the next troop may well stand.
  const isOnGround = !token || (tool?.kind === 'place' && troopNamed(token));
  if (isOnGround && drawsAFront(tool)) return dragFront(at(start), at);
  if (handle) return laying(turning());
  const path = route();
  if (goal) return laying(goTo);
  if (waypoint) return laying((to) => lay(path.with(Number(waypoint), to)));
  if (bend) return laying((to) => lay(path.toSpliced(Number(bend), 0, to)));
  if (corner || light) {
    const moved = corner ? corners()[Number(corner)].moved : withLightMoved(Number(light));
    return {
      move: (pixel) => (hand.reshaped = moved(at(pixel))),
      drop: (change = hand.reshaped) => change && editField(change),
    };
  }
  const isOwn = token && actor() && [token, who(token)?.rider, troopOf(token)].includes(actor());
  const known = !tool && !shift && !isOwn && situation();
  const grip = known && gripOn(plan(), known, forecast()?.result?.burst, at(start));
  if (grip) return laying((to) => aimAt(snapped(grip(to))));
  if (!token) return panning(camera);
  const placing = isGm() && (shift || desk.tool || state().phase !== 'playing');
  if (!placing && !engaged() && isOwn) return laying(goTo);
  if (!isGm()) return panning(camera);
  // A member is dragged alone only once it is selected.
  const isSelected = desk.selected !== null && [token, who(token)?.rider].includes(desk.selected);
  const id = (!isSelected && troopOf(token)) || token;
  const grasped = at(start);
  const front = troopNamed(id)?.at;
  /** @type {(to: Point) => Point} */
  const placeOf = (to) => (front ? snapped([front[0] + to[0] - grasped[0], front[1] + to[1] - grasped[1]]) : to);
  return {
    move: (pixel) => (hand.carried = {id, at: placeOf(at(pixel))}),
    drop: () => hand.carried && putDown(id, hand.carried.at),
  };
}
