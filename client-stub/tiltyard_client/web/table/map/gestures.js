// What pointers and keys do on the map.

import {between, clamp, distance} from '../../shared/geometry.js';
import {gripOn} from '../../shared/planner/aiming.js';
import {forecast, route} from '../../shared/planner/foresight.js';
import {confirmPlan} from '../../shared/planner/orders.js';
import {
  actor,
  areaPower,
  chosen,
  dispatch,
  engaged,
  mayAct,
  plan,
  revise,
  situation,
} from '../../shared/planner/plan.js';
import {aimAt, goFor, goTo, lay} from '../../shared/planner/steering.js';
import {isGm, isHere, plays, state, who} from '../../shared/seat.js';
import {signalled} from '../../shared/signalled.js';
import {meantBy} from '../../shared/troops/commanding.js';
import {troopNamed, troopOf} from '../../shared/troops/troops.js';
import {putDown} from '../gm/boarding.js';
import {desk, inspect, update} from '../state/desk.js';
import {dragFront, drawsAFront} from '../troops/mustering.js';
import {turning} from '../troops/turning.js';
import {corners, drawsOutlines, editField, finishShape, useTool} from './drawing.js';
import {chooseLight, withLightMoved} from './fog/lights.js';
import {ping} from './marking/pings.js';
import {dragSeveral, endDrag, selectSeveral, toggle} from './marking/several.js';
import {panning, slide, stopSliding} from './panning.js';
import {swing} from './scenery/doors.js';
import {makeDoor} from './scenery/windows.js';
import {pointTask} from './tasking.js';

/** @import {Field, Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {{move: (pixel: Point, last: Point) => void, drop?: () => unknown}} Drag */
/** @typedef {{start: Point, on: DOMStringMap, grazing: boolean, shift: boolean, drag: Drag | null}} Press */

const SLOP = 6; // pixels that a click may wander
const NEAR = 2; // meters from a combatant, within which a finger means them
const DOUBLE = 400; // milliseconds within which a second click is part of the first
const ARROWS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

/** Presses and keys anywhere on the page: with one between them, two clicks are no double click. */
let inputs = 0;
addEventListener('pointerdown', () => inputs++, {capture: true});
addEventListener('keydown', ({repeat}) => repeat || inputs++, {capture: true});

/** The nearest half meter on the field; to measure or erase, the nearest centimeter. @param {Point} place @returns {Point} */
function snapped([x, y]) {
  const {width, height} = state().field;
  const parts = desk.tool?.kind === 'scale' || desk.tool?.kind === 'erase' ? 100 : 2;
  return [clamp(Math.round(x * parts) / parts, 0, width), clamp(Math.round(y * parts) / parts, 0, height)];
}

/** Whether pointing at the map plans a turn. A GM must first ask to, for a player who is here. */
export function steering() {
  const own = plays(actor()) || !isHere(who(actor())?.player) || desk.actingOn === state().turn.number;
  return !desk.tool && Boolean(plan() || (mayAct() && own && desk.tab !== 'field'));
}

/** Its public fields are signals. */
export class Gestures {
  /** @type {Point | null} Where the mouse or the keyboard's crosshair is, in meters. */
  cursor = null;
  byKeys = false;
  /** @type {{id: string, at: Point} | null} The token that the GM is dragging. */
  carried = null;
  /** @type {Partial<Field> | null} The scenery, while one of its corners is dragged. */
  reshaped = null;

  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Press | null} */
  #press = null;
  #clicked = {pixel: /** @type {Point} */ ([0, 0]), time: -Infinity, tool: desk.tool, inputs};
  #camera;

  /** @param {() => Camera} camera */
  constructor(camera) {
    this.#camera = camera;
    signalled(this);
  }

  handlers = {
    onPointerDown: (/** @type {PointerEvent} */ event) => {
      if (event.button > 1) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, pixelOf(event));
      this.byKeys = false;
      if (this.#pointers.size > 1) return this.#abandon();
      const start = pixelOf(event);
      if (event.altKey) return ping(snapped(this.#camera().place(start)));
      if ((event.ctrlKey || event.metaKey) && isGm() && !desk.tool) selectSeveral(desk.selected ? [desk.selected] : []);
      this.#press = {
        start,
        on: marksAt(event),
        grazing: grazes(event, this.#camera()),
        shift: event.shiftKey,
        drag: event.button ? panning(this.#camera) : null,
      };
    },
    onPointerMove: (/** @type {PointerEvent} */ event) => {
      const [pixel, last] = [pixelOf(event), this.#pointers.get(event.pointerId)];
      this.cursor = snapped(this.#camera().place(pixel));
      this.byKeys = false;
      if (!last) return;
      const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
      const press = this.#press;
      if (other) {
        const factor = distance(pixel, other) / (distance(last, other) || 1);
        slide(this.#camera, between(last, other, 0.5), between(pixel, other, 0.5), factor || 1);
      } else if (press && (press.drag || distance(press.start, pixel) > SLOP)) {
        (press.drag ??= this.#dragFrom(press)).move(pixel, last);
      }
      this.#pointers.set(event.pointerId, pixel);
    },
    onPointerUp: async (/** @type {PointerEvent} */ event) => {
      const press = this.#press;
      this.#pointers.delete(event.pointerId);
      this.#press = null;
      stopSliding();
      if (press && !press.drag && !this.#repeats(press.start, event.timeStamp)) {
        const on = press.grazing && steering() ? {} : press.on;
        this.#click(snapped(this.#camera().place(press.start)), on, press.shift);
      }
      await press?.drag?.drop?.();
      if (!this.#press) this.#abandon();
    },
    onPointerCancel: (/** @type {PointerEvent} */ event) => {
      this.#pointers.delete(event.pointerId);
      this.#abandon();
    },
    // Or the tap's click would land on a card that it has just opened.
    onTouchEnd: (/** @type {TouchEvent} */ event) => event.cancelable && event.preventDefault(),
    onWheel: (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      slide(this.#camera, pixelOf(event), pixelOf(event), Math.exp(-clamp(pixels, -200, 200) / 500));
    },
    onKeyDown: (/** @type {KeyboardEvent} */ event) => {
      if (!event.altKey && this.#key(event)) event.preventDefault();
    },
  };

  /** A double click ends a shape. Otherwise it would erase or place twice. @param {Point} pixel @param {number} time */
  #repeats(pixel, time) {
    const [last, {tool}] = [this.#clicked, desk];
    this.#clicked = {pixel, time, tool, inputs};
    const again = inputs === last.inputs + 1 && time - last.time < DOUBLE && distance(pixel, last.pixel) < SLOP;
    return again && tool === last.tool && !(tool && 'points' in tool);
  }

  #abandon() {
    this.#press = this.carried = this.reshaped = null;
    dispatch({type: 'drag', dragging: false});
    endDrag();
    stopSliding();
  }

  /** @param {Press} press @returns {Drag} */
  #dragFrom({start, on: {token, goal, waypoint, bend, corner, light, turning: handle}, shift}) {
    const at = (/** @type {Point} */ pixel) => snapped(this.#camera().place(pixel));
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
        move: (pixel) => (this.reshaped = moved(at(pixel))),
        drop: (change = this.reshaped) => change && editField(change),
      };
    }
    const isOwn = token && actor() && [token, who(token)?.rider, troopOf(token)].includes(actor());
    const known = !tool && !shift && !isOwn && situation();
    const grip = known && gripOn(plan(), known, forecast()?.result?.burst, at(start));
    if (grip) return laying((to) => aimAt(snapped(grip(to))));
    if (!token) return panning(this.#camera);
    const placing = isGm() && (shift || desk.tool || state().phase !== 'playing');
    if (!placing && !engaged() && isOwn) return laying(goTo);
    if (!isGm()) return panning(this.#camera);
    // A member is dragged alone only once it is selected.
    const isSelected = desk.selected !== null && [token, who(token)?.rider].includes(desk.selected);
    const id = (!isSelected && troopOf(token)) || token;
    const grasped = at(start);
    const front = troopNamed(id)?.at;
    /** @type {(to: Point) => Point} */
    const placeOf = (to) => (front ? snapped([front[0] + to[0] - grasped[0], front[1] + to[1] - grasped[1]]) : to);
    return {
      move: (pixel) => (this.carried = {id, at: placeOf(at(pixel))}),
      drop: () => this.carried && putDown(id, this.carried.at),
    };
  }

  /** @param {Point} at @param {DOMStringMap} on @param {boolean} adding Whether a place is one more waypoint. */
  #click(at, {token, waypoint, door, fence, light}, adding) {
    if (desk.tool?.kind === 'several') toggle(token);
    else if (desk.tool?.kind === 'task') pointTask(desk.tool, at, token);
    else if (light && desk.tool?.kind !== 'erase') chooseLight(Number(light));
    else if (desk.tool) useTool(at, this.byKeys ? 0.6 : Math.max(0.3, 9 / this.#camera().scale), token);
    else if (areaPower() && !adding && !plan()?.byHand) aim(at, token);
    else if (door) swing(Number(door));
    else if (fence) makeDoor(Number(fence));
    else if (token) pick(token);
    else if (!steering() || (browsing() && !plan())) update({selected: null, card: false});
    else steerTo(at, waypoint, adding);
  }

  /** Says whether the key meant anything. @param {KeyboardEvent} event */
  #key({key, shiftKey, ctrlKey, metaKey}) {
    const camera = this.#camera();
    const arrow = ARROWS.get(key);
    if (ctrlKey || metaKey) return false;
    if (arrow) {
      const from =
        (this.byKeys && this.cursor) || (route().at(-1) ?? who(actor() ?? desk.selected)?.at ?? camera.center);
      const step = shiftKey ? 5 : 1;
      this.cursor = snapped([from[0] + arrow[0] * step, from[1] + arrow[1] * step]);
      this.byKeys = true;
      camera.reveal(this.cursor);
    } else if ((key === 'Enter' || key === ' ') && this.byKeys && this.cursor) {
      const at = this.cursor;
      const under = Object.entries(state().combatants).filter(
        ([, one]) => !one.rider && distance(one.at, at) <= one.radius + 0.25,
      );
      const token = under.sort(([, a], [, b]) => distance(a.at, at) - distance(b.at, at))[0]?.[0];
      if (!desk.tool && !token && `${plan()?.at ?? plan()?.to ?? plan()?.path.at(-1)?.slice(0, 2)}` === `${at}`)
        confirmPlan();
      else this.#click(at, {token}, shiftKey);
    } else if (key === 'Backspace') stepBack();
    else if (key === '+' || key === '=') camera.zoom(1.3);
    else if (key === '-') camera.zoom(1 / 1.3);
    else if (key === '0') camera.showField();
    else return false;
    return true;
  }
}

/** A GM works from cards, and goes from one to the next. A player's card gives way to whatever they tap. */
const browsing = () => desk.card && isGm();

function closeCard() {
  if (desk.card) update({card: false});
}

/** @param {Point} at @param {string | undefined} waypoint The one that is there. @param {boolean} adding */
function steerTo(at, waypoint, adding) {
  const draft = plan();
  closeCard();
  if (draft && waypoint) lay(draft.path.toSpliced(Number(waypoint), 1));
  else if (draft?.byHand) lay([...draft.path, at]);
  else if (adding) lay([...route(), at]);
  else goTo(at);
}

/** A flier is above its place, and so is aimed at itself. @param {Point} at @param {string | undefined} token */
function aim(at, token) {
  const one = who(token);
  closeCard();
  if (token && one?.altitude && chosen()?.targets?.includes(token)) revise({target: token});
  else aimAt(one?.at ?? at);
}

/** Goes for someone, or else shows them, as it does the target when picked once more. @param {string} token */
function pick(token) {
  const [one, picked] = [who(token), chosen()?.targets && !plan()?.guessed];
  // Until a maneuver is picked, a player who points at a horse means its rider, and a GM means its card.
  const meant = picked ? token : (one?.rider ?? token);
  // A maneuver that is only for mounts, such as climbing up behind, means the one under a rider.
  const pointed = (picked && [token, one?.rides].find((id) => id && chosen()?.targets?.includes(id))) || meant;
  const known = situation();
  const target = known ? meantBy(plan(), known, pointed) : pointed;
  const troop = troopOf(token);
  const looking = !picked && (browsing() || target === actor() || (isGm() && one?.kind !== 'person' && !troop));
  if (looking || !steering() || target === plan()?.target || !goFor(target)) inspect(shownFor(token));
  else closeCard();
}

/** A member's troop is shown first, and then the member. @param {string} token */
function shownFor(token) {
  const troop = troopOf(token);
  return !troop || troop === (troopOf(desk.selected) ?? desk.selected) ? token : troop;
}

/** Takes back the last corner or waypoint. */
export function stepBack() {
  const {tool} = desk;
  if (tool && 'points' in tool) update({tool: {...tool, points: tool.points.slice(0, -1)}});
  else revise({path: plan()?.path.slice(0, -1), to: undefined});
}

/** @param {MouseEvent} event @returns {Point} */
function pixelOf({currentTarget, clientX, clientY}) {
  const {left, top} = /** @type {Element} */ (
    /** @type {Element} */ (currentTarget).parentNode
  ).getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {SVGGElement} thing @param {MouseEvent} event */
function pixelsFrom(thing, {clientX, clientY}) {
  const {e = 0, f = 0} = thing.getScreenCTM() ?? {};
  return distance([e, f], [clientX, clientY]);
}

/** Of several under a pointer, the nearest center wins, and then the topmost. @param {MouseEvent} event */
function thingAt(event, things = '.token, .handle') {
  const under = [...document.elementsFromPoint(event.clientX, event.clientY), /** @type {Element} */ (event.target)];
  const marked = under.flatMap((part) => /** @type {SVGGElement | null} */ (part.closest(things)) ?? []);
  return marked.sort((a, b) => pixelsFrom(a, event) - pixelsFrom(b, event)).at(0);
}

/**
 * What the thing under a pointer says it is.
 * @param {MouseEvent} event
 * @param {string} [things] A selector for those that count.
 */
export const marksAt = (event, things) => ({...thingAt(event, things)?.dataset});

/**
 * From afar a token is larger than life, and a browser bends a tap toward it besides. A tap that is neither on
 * its disc nor near where it stands only grazes it.
 * @param {PointerEvent} event @param {Camera} camera
 */
function grazes(event, camera) {
  const thing = thingAt(event);
  const one = who(thing?.dataset.token);
  if (!thing || !one || !(event.pointerType === 'touch' || camera.small)) return false;
  const pixels = pixelsFrom(thing, event);
  return pixels > Number(thing.dataset.disc) + 2 && pixels > (one.radius + NEAR) * camera.scale;
}
