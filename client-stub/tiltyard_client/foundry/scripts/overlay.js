// What only this user sees over the scene: a proposed path, and true places that no token shows.

import {html, render} from '../../web/shared/html.js';
import {viewedScene} from './adapter/scene.js';
import {overlay} from './adapter/screen.js';
import {toPixels} from './coordinates.js';
import {inPlace, layout} from './token-layout.js';

/** @import {Point} from '../../web/shared/types.js' */
/** @import {Fight} from './fight.js' */

/** A layer to draw on in meters. @param {Fight} fight @param {string} name */
export function layer({link}, name) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('class', `tiltyard-sketch ${name}`);
  /** @type {(at: Point, radius: number, label?: string) => unknown} */
  const circle = (at, radius, label = '') => {
    const [x, y] = toPixels(link.ground, at);
    const r = radius / link.ground.scale;
    return html`<g><circle cx=${x} cy=${y} r=${r} /><text x=${x} y=${y + r}>${label}</text></g>`;
  };
  /** @param {Point[]} places */
  const line = (places) => html`<polyline points=${places.map((at) => toPixels(link.ground, at)).join(' ')} />`;
  /** @param {unknown[]} shapes */
  const draw = (shapes) => {
    render(html`<g>${shapes}</g>`, svg);
    if (shapes.length && viewedScene() === link.scene) overlay(svg);
    else svg.remove();
  };
  return {circle, line, draw};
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
