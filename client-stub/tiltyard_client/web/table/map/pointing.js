// Where on the map a pointer is, and what is under it.

import {distance, snappedOn} from '../../shared/geometry.js';
import {state, who} from '../../shared/seat.js';
import {desk} from '../state/desk.js';

/** @import {Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */

const NEAR = 2; // meters from a combatant, within which a finger means them

/** The nearest half meter on the field; to measure or erase, the nearest centimeter. @param {Point} place */
export function snapped(place) {
  const parts = desk.tool?.kind === 'scale' || desk.tool?.kind === 'erase' ? 100 : 2;
  return snappedOn(place, state().field, parts);
}

/** @param {MouseEvent} event @returns {Point} */
export function pixelOf({currentTarget, clientX, clientY}) {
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
export function grazes(event, camera) {
  const thing = thingAt(event);
  const one = who(thing?.dataset.token);
  if (!thing || !one || !(event.pointerType === 'touch' || camera.small)) return false;
  const pixels = pixelsFrom(thing, event);
  return pixels > Number(thing.dataset.disc) + 2 && pixels > (one.radius + NEAR) * camera.scale;
}
