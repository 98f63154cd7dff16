// What only this user sees over the scene: goals, headings, wind, reins, held weapons, and true places that no token shows.

import {render} from 'preact';
import {isOut} from '../../web/shared/conditions.js';
import {chevrons, Threats} from '../../web/shared/diagram/arcs.js';
import {goalMarks} from '../../web/shared/diagram/goals.js';
import {Hills} from '../../web/shared/diagram/hills.js';
import {ropes, windBar} from '../../web/shared/diagram/horses.js';
import {Room} from '../../web/shared/diagram/labels.js';
import {taskMarks} from '../../web/shared/diagram/tasks.js';
import {watchArc} from '../../web/shared/diagram/watch.js';
import {everyone, live} from '../../web/shared/seat.js';
import {bannerOf, hostsOf, sidesOf} from '../../web/shared/troops/marks.js';
import {readScene, viewedScene} from './adapter/scene.js';
import {overlay} from './adapter/screen.js';
import {toPixels} from './coordinates.js';
import {inPlace, layout} from './writing/token-layout.js';

/** @import {Lens} from '../../web/shared/diagram/labels.js' */
/** @import {Point} from '../../web/shared/types.js' */
/** @import {Fight} from './fight.js' */

const WIND = 48; // the width of its bar, in the drawing's units
const PACE = 24; // a mount's chevrons, in the drawing's units
const GHOST = 0.5; // meters

/**
 * A layer whose `lens` takes meters to its own units, 40 to a grid space, so that words suit the tokens.
 * @param {Fight} fight @param {string} name
 */
export function layer({link}, name) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('class', `tiltyard tiltyard-sketch ${name}`);
  const zoom = (readScene(link.scene)?.grid.pixels ?? 100) / 40;
  const lens = {
    scale: 1 / link.ground.scale / zoom,
    pixel: (/** @type {Point} */ at) => /** @type {Point} */ (toPixels(link.ground, at).map((pixels) => pixels / zoom)),
  };
  /** @param {unknown[]} shapes */
  const draw = (shapes) => {
    render(<g transform={`scale(${zoom})`}>{shapes}</g>, svg);
    if (shapes.length && viewedScene() === link.scene) overlay(svg);
    else svg.remove();
  };
  return {lens, draw};
}

/** @param {{lens: Lens}} props */
const Watches = ({lens}) =>
  live.book &&
  everyone().map(([id, one]) =>
    watchArc(id, one, {at: one.at, pixel: lens.pixel(one.at), heading: one.heading, scale: lens.scale}),
  );

/** Each troop's front, flanks and rear, and its banner. @param {{lens: Lens}} props */
function Banners({lens}) {
  if (!live.book) return null;
  const hosts = hostsOf(lens);
  const room = new Room(
    hosts.flatMap(({spots, girth}) => spots.map(([x, y]) => ({x, y, width: 2 * girth, height: 2 * girth}))),
  );
  return [
    ...hosts.flatMap((host) => bannerOf(host, hosts, room)).map(({drawn}) => <g>{drawn}</g>),
    ...hosts.map((host) => sidesOf(host, room)),
  ];
}

/** A token's art seldom has a front, so a mount's heading and pace are drawn ahead of it. @param {Fight} fight */
export function markHeadings(fight) {
  const {lens, draw} = layer(fight, 'headings');
  fight.watch(() => {
    if (!fight.state || !fight.running || !fight.attended) return draw([]);
    const mounts = Object.values(fight.state.combatants).filter((one) => 'pace' in one && !isOut(one));
    const arrows = mounts.map((one) => {
      const clear = Math.max(40, one.radius * lens.scale);
      return (
        <g transform={`translate(${lens.pixel(one.at)}) rotate(${one.heading}) translate(${clear})`}>
          <path class="nose" d="M0-7 10 0 0 7z" />
          <g transform={`translate(${PACE * 1.7}) scale(${PACE})`}>{chevrons(one)}</g>
        </g>
      );
    });
    const winds = mounts.map((one) => {
      const [x, y] = lens.pixel(one.at);
      const above = Math.max(40, one.radius * lens.scale) + 6;
      return <g transform={`translate(${x} ${y - above})`}>{live.book && windBar(one, WIND)}</g>;
    });
    draw([<Watches lens={lens} />, <Threats lens={lens} />, <Banners lens={lens} />, ropes(lens), arrows, winds]);
  });
}

/** What sides must reach or defeat, and the tasks that this user may know of. @param {Fight} fight */
export function markGoals(fight) {
  const {lens, draw} = layer(fight, 'aims');
  fight.watch(() => {
    const room = new Room([]);
    draw(fight.state && fight.running && fight.attended ? [...taskMarks(lens, room), ...goalMarks(lens, room)] : []);
  });
}

/** The scene knows nothing of hills, nor of what a power has left for a few rounds. @param {Fight} fight */
export function markHills(fight) {
  const {lens, draw} = layer(fight, 'terrain');
  fight.watch(() => {
    if (!fight.state || !fight.running || !fight.attended || !live.book) return draw([]);
    const {field} = fight.state;
    const lasting = field.areas
      .filter(({rounds}) => rounds)
      .map(({points}) => <polygon class="lasting" points={points.map(lens.pixel).join(' ')} />);
    draw(field.areas.some(({height}) => height) ? [<Hills field={field} lens={lens} pictured />, lasting] : lasting);
  });
}

/**
 * Marks those who are hidden or unseen, have no token, or have moved while no GM is online; and where enemies were
 * last seen.
 * @param {Fight} fight
 */
export function markTruePlaces(fight) {
  const {lens, draw} = layer(fight, 'places');
  fight.watch(() => {
    const {state} = fight;
    if (!state || !fight.running || !fight.attended) return draw([]);
    const tokens = fight.tokens();
    const spots = fight.unwritten ? layout(state, tokens, fight.link.ground) : null;
    const places = Object.entries(state.combatants).flatMap(([id, {at, radius, name, hidden, rider}]) => {
      const spot = spots?.get(id);
      const note = hidden ? 'hidden' : state.unseen?.includes(id) && 'unseen';
      const isMarked = !rider && (note || !tokens.has(id) || (spot && !inPlace(spot)));
      return isMarked ? [{at, radius, label: note ? `${name} (${note})` : name}] : [];
    });
    const ghosts = Object.values(state.last_seen ?? {})
      .filter(({fate}) => !fate)
      .map(({at, name}) => ({at, radius: GHOST, label: `${name} (last seen)`}));
    draw(
      [...places, ...ghosts].map(({at, radius, label}) => (
        <g transform={`translate(${lens.pixel(at)})`}>
          <circle r={radius * lens.scale} />
          <text y={radius * lens.scale}>{label}</text>
        </g>
      )),
    );
  });
}
