// What only this user sees over the scene: a proposed path, and true places that no token shows.

import {viewedScene} from './adapter/scene.js';
import {overlay} from './adapter/screen.js';
import {toPixels} from './coordinates.js';
import {inPlace, layout} from './token-layout.js';

/** @import {Point} from '../../web/shared/types.js' */
/** @import {Fight} from './fight.js' */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** A layer to draw on in meters. @param {Fight} fight @param {string} name */
function layer({link}, name) {
  const svg = shape('svg', {class: `tiltyard-sketch ${name}`});
  /** @type {(at: Point, radius: number, label?: string) => SVGElement} */
  const circle = (at, radius, label = '') => {
    const [x, y] = toPixels(link.ground, at);
    const r = radius / link.ground.scale;
    return shape('g', {}, shape('circle', {cx: x, cy: y, r}), shape('text', {x, y: y + r}, label));
  };
  /** @param {Point[]} places */
  const line = (places) => shape('polyline', {points: places.map((at) => toPixels(link.ground, at)).join(' ')});
  /** @param {SVGElement[]} shapes */
  const draw = (shapes) => {
    svg.replaceChildren(...shapes);
    if (shapes.length && viewedScene() === link.scene) overlay(svg);
    else svg.remove();
  };
  return {circle, line, draw};
}

/** What this returns draws an actor's path, or rubs it out. @param {Fight} fight @param {string} actor */
export function pathSketch(fight, actor) {
  const {circle, line, draw} = layer(fight, 'path');
  return (/** @type {Point[]} */ path) => {
    const [one, end] = [fight.state?.combatants[actor], path.at(-1)];
    draw(one && end ? [line([one.at, ...path]), circle(end, one.radius)] : []);
  };
}

/** Marks those who are hidden, have no token, or have moved while no GM is online. @param {Fight} fight */
export function markTruePlaces(fight) {
  const {circle, draw} = layer(fight, 'places');
  fight.addEventListener('close', () => draw([]));
  fight.watch(() => {
    const {state} = fight;
    if (!state || !fight.running) return draw([]);
    const tokens = fight.tokens();
    const spots = fight.unwritten ? layout(state, tokens, fight.link.ground) : null;
    const marked = Object.entries(state.combatants).filter(([id, one]) => {
      const spot = spots?.get(id);
      return !one.rider && (one.hidden || !tokens.has(id) || (spot && !inPlace(spot)));
    });
    draw(marked.map(([, one]) => circle(one.at, one.radius, one.hidden ? `${one.name} (hidden)` : one.name)));
  });
}
