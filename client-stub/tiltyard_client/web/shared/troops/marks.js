// Troops on a map: the ground that each holds, its front, flanks and rear, and its banner.

import {heraldry, shownUp} from '../combatants.js';
import {isOut} from '../conditions.js';
import {ahead, bearing, between, distance} from '../geometry.js';
import {classes} from '../html.js';
import {actor, plan, planning, shooting} from '../planner/plan.js';
import {book, cast, state, who} from '../seat.js';
import {clipped, titled} from '../wording.js';
import {bannerPlaces} from './banner-places.js';
import {inTheRanks} from './banners.js';
import {outlineOf} from './outline.js';
import {troopOf, troops} from './troops.js';

/** @import {Box, Lens, Room} from '../diagram/labels.js' */
/** @import {Markup, Point, Troop} from '../types.js' */

/**
 * A troop as it is drawn, in pixels.
 * @typedef {ReturnType<typeof outlineOf> & {id: string, troop: Troop, spots: Point[], girth: number}} Host
 */

const ELBOW = 0.55; // meters of ground that are shaded around each member
const LEAST_GIRTH = 5; // pixels, the same
const RAY = 46; // pixels, of the lines that part front from flank
const SCATTERED = 3; // times the ground that its members need, past which a troop shows its sides only if asked
const PLATE = 19; // pixels, a banner's height
const LETTER = 5.9; // pixels

/**
 * Those of which anyone is shown.
 * @param {Lens} lens @param {(id: string) => Point | undefined} [shownAt] Where a token is drawn just now, if it is.
 * @returns {Host[]}
 */
export function hostsOf(lens, shownAt = (id) => lens.pixel(cast()[id].at)) {
  return troops().flatMap(([id, troop]) => {
    const shown = troop.members.filter((member) => !isOut(cast()[member]) && shownAt(member));
    const spotsOf = (/** @type {string[]} */ ids) => ids.flatMap((member) => [shownAt(member) ?? troop.at]);
    const ranks = inTheRanks(shown, cast());
    if (!ranks.length) return [];
    const model = cast()[ranks[0]];
    const girth = Math.max(LEAST_GIRTH, ((who(model.rides) ?? model).radius + ELBOW) * lens.scale);
    return [{id, troop, spots: spotsOf(shown), girth, ...outlineOf(spotsOf(ranks), troop.heading, girth + 2)}];
  });
}

function aimedAt() {
  const target = (planning().hinted ?? plan())?.target;
  return troopOf(target) ?? target;
}

/** @param {Host} host @param {string | null} [selected] */
const lookOf = ({id, troop}, selected) => ({
  [heraldry(troop.side).color]: true,
  [troop.nerve]: true,
  up: id === shownUp(),
  aimed: id === aimedAt(),
  selected: id === selected,
});

/** It goes under the tokens, and follows them however they scatter. @param {Host} host @param {string | null} [selected] */
export function groundOf(host, selected) {
  const d = host.spots.map((spot) => `M${spot}h.01`).join('');
  return (
    <g key={host.id} class={classes({'troop-ground': true, ...lookOf(host, selected)})} data-troop={host.id}>
      <path class="rim" d={d} stroke-width={2 * host.girth + 5} />
      <path class="held" d={d} stroke-width={2 * host.girth} />
    </g>
  );
}

/** @param {Host} host */
function isScattered({troop, corners, spots, girth}) {
  if (troop.formation === 'loose' || troop.formation === 'ring') return false;
  const area = distance(corners[0], corners[1]) * distance(corners[1], corners[2]);
  return area > SCATTERED * spots.length * (2 * girth) ** 2;
}

/**
 * Its front shows while it keeps its ranks. Its flanks and rear do for an enemy who is planning, and are named once it is aimed at or
 * selected. The routed have only a rear.
 * @param {Host} host @param {Room} room @param {string | null} [selected]
 */
export function sidesOf(host, room, selected) {
  const {id, troop, corners, center, radius} = host;
  if (troop.nerve === 'routed') return null;
  const planner = who(actor());
  const isEnemy = Boolean(planner && planner.side !== troop.side);
  const isNamed = id === selected || (isEnemy && id === aimedAt() && !shooting());
  if (!isNamed && isScattered(host)) return null;
  /** @param {string} name @param {Point} at @param {number} outward */
  const label = (name, at, outward) => {
    const width = name.length * 6;
    const [dx, dy] = ahead([0, 0], outward, 1);
    const boxes = [4, 16, 30, 48, 70].map((gap) => ({
      x: at[0] + dx * (gap + width / 2),
      y: at[1] + dy * (gap + 6),
      width,
      height: 12,
    }));
    const box = isNamed && room.claim(boxes);
    return (
      box && (
        <text x={box.x} y={box.y}>
          {name}
        </text>
      )
    );
  };
  const look = classes({facing: true, sides: true, plain: !isEnemy && !isNamed, [heraldry(troop.side).color]: true});
  if (troop.formation === 'ring') {
    return (
      <g key={id} class={look} data-sides={id}>
        <g class="front">
          <circle cx={center[0]} cy={center[1]} r={radius} />
          {label('all front', ahead(center, 90, radius), 90)}
        </g>
      </g>
    );
  }
  const [front, rear] = ['front_arc', 'rear_arc'].map((name) => Number(book().house_rules[name]?.value));
  const rays = [-front, front, rear, -rear].map(
    (arc, index) => `M${corners[index]}L${ahead(corners[index], troop.heading + arc, RAY)}`,
  );
  const names = isEnemy || isNamed ? ['front', 'flank', 'rear', 'flank'] : ['front'];
  const point = between(corners[0], corners[1], 0.5);
  return (
    <g key={id} class={look} data-sides={id}>
      {isNamed && <path class="ray" d={rays.join('')} />}
      {names.map((name, index) => {
        const from = corners[index];
        const to = corners[(index + 1) % corners.length];
        return (
          <g class={name}>
            <path d={`M${from}L${to}`} />
            {name === 'front' && (
              <path class="point" transform={`translate(${point}) rotate(${troop.heading})`} d="M0-5 6 0 0 5z" />
            )}
            {label(name, between(from, to, 0.5), bearing(from, to) - 90)}
          </g>
        );
      })}
    </g>
  );
}

/**
 * Its name, its number and its nerve, and the room that they take. It is never left out while the troop is in sight.
 * @param {Host} host @param {Host[]} hosts All that are drawn. @param {Room} room @param {string | null} [selected]
 * @returns {{box: Box, drawn: Markup}[]}
 */
export function bannerOf(host, hosts, room, selected) {
  const {id, troop, spots} = host;
  const inSight = spots.filter((spot) =>
    spot.every((value, axis) => !room.size || (value > 0 && value < room.size[axis])),
  );
  if (!inSight.length) return [];
  const isQuarry = state().goals.some((goal) => goal.kind === 'defeat' && goal.who === id);
  const title = `${isQuarry ? '⚑ ' : ''}${clipped(troop.name, 20)} · ${troop.fighting}`;
  const nerve = troop.nerve === 'firm' ? '' : titled(troop.nerve);
  const tag = nerve ? nerve.length * LETTER + 10 : 0;
  const width = title.length * LETTER + 14 + tag;
  const seen = inSight.length < spots.length ? {...host, ...outlineOf(inSight, troop.heading, host.girth)} : host;
  const others = hosts.flatMap((other) => (other === host ? [] : other.spots));
  const places = bannerPlaces({...seen, heading: troop.heading, spots: inSight}, others, [width, PLATE]);
  const box = room.claim(places) ?? room.squeeze(places);
  const away = (/** @type {Point} */ [x, y]) => Math.hypot(x - box.x, y - box.y);
  const [foot] = inSight.toSorted((a, b) => away(a) - away(b));
  const top = -PLATE / 2;
  const drawn = (
    <g key={id} class={classes({banner: true, ...lookOf(host, selected)})}>
      <path class="staff" d={`M${ahead(foot, bearing(foot, [box.x, box.y]), host.girth)}L${box.x} ${box.y}`} />
      <g class="token" data-token={id} data-disc={Math.round(width / 2)} transform={`translate(${box.x} ${box.y})`}>
        <path class="cloth" d={`M${-width / 2} ${top}h${width}l-5 ${-top} 5 ${-top}h${-width}z`} />
        {nerve && <path class="tag" d={`M${-width / 2} ${top}h${tag}v${PLATE}h${-tag}z`} />}
        {nerve && (
          <text class="nerve" x={(tag - width) / 2}>
            {nerve}
          </text>
        )}
        <text x={tag / 2 - 2}>{title}</text>
      </g>
    </g>
  );
  return [{box, drawn}];
}
