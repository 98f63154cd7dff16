// Tells clicks, drags, pinches and keys on the map apart.

import {between, clamp, distance} from '../../shared/geometry.js';
import {dispatch} from '../../shared/planner/plan.js';
import {isGm} from '../../shared/seat.js';
import {signalled} from '../../shared/signalled.js';
import {desk} from '../state/desk.js';
import {click, steering} from './clicks.js';
import {dragFrom} from './drags.js';
import {pressKey} from './keys.js';
import {ping} from './marking/pings.js';
import {endDrag, selectSeveral} from './marking/several.js';
import {panning, slide, stopSliding} from './panning.js';
import {grazes, marksAt, pixelOf, snapped} from './pointing.js';

/** @import {Field, Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */
/** @import {Press} from './drags.js' */

const SLOP = 6; // pixels that a click may wander
const NEAR = 9; // pixels from a click, within which a tool finds something
const DOUBLE = 400; // milliseconds within which a second click is part of the first

/** Presses and keys anywhere on the page: with one between them, two clicks are no double click. */
let inputs = 0;
addEventListener('pointerdown', () => inputs++, {capture: true});
addEventListener('keydown', ({repeat}) => repeat || inputs++, {capture: true});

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
      const pixel = pixelOf(event);
      const last = this.#pointers.get(event.pointerId);
      this.cursor = snapped(this.#camera().place(pixel));
      this.byKeys = false;
      if (!last) return;
      const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
      const press = this.#press;
      if (other) {
        const factor = distance(pixel, other) / (distance(last, other) || 1);
        slide(this.#camera, between(last, other, 0.5), between(pixel, other, 0.5), factor || 1);
      } else if (press && (press.drag || distance(press.start, pixel) > SLOP)) {
        (press.drag ??= dragFrom(press, this.#camera, this)).move(pixel, last);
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
        const camera = this.#camera();
        click(snapped(camera.place(press.start)), on, press.shift, Math.max(0.3, NEAR / camera.scale));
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
      if (!event.altKey && pressKey(event, this.#camera(), this)) event.preventDefault();
    },
  };

  /** A double click ends a shape. Otherwise it would erase or place twice. @param {Point} pixel @param {number} time */
  #repeats(pixel, time) {
    const last = this.#clicked;
    const {tool} = desk;
    this.#clicked = {pixel, time, tool, inputs};
    const again = inputs === last.inputs + 1 && time - last.time < DOUBLE && distance(pixel, last.pixel) < SLOP;
    return again && tool === last.tool && !(tool && 'points' in tool);
  }

  #abandon() {
    this.#press = null;
    this.carried = null;
    this.reshaped = null;
    dispatch({type: 'drag', dragging: false});
    endDrag();
    stopSliding();
  }
}
