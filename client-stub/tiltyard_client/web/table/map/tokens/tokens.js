// Combatants on the map. They are drawn in pixels, so that they stay legible at any zoom.

import {gist, heraldry, shownUp, troubles, vigor} from '../../../shared/combatants.js';
import {isOut, isRunning} from '../../../shared/conditions.js';
import {chevrons, facing} from '../../../shared/diagram/arcs.js';
import {ropes, windBar} from '../../../shared/diagram/horses.js';
import {ahead, bearing, clamp, distance} from '../../../shared/geometry.js';
import {isCarriage, isGiant} from '../../../shared/horses.js';
import {classes} from '../../../shared/html.js';
import {entryName} from '../../../shared/labels.js';
import {chosen, plan, planning, shooting} from '../../../shared/planner/plan.js';
import {book, everyone, state, who} from '../../../shared/seat.js';
import {clipped, initials} from '../../../shared/wording.js';
import {artOf} from '../../pictures/art.js';
import {desk} from '../../state/desk.js';
import {carriedWithItsTroop, isOfTheMass, pieceOf, sizeInTheMass, TINY} from '../../troops/figures.js';
import {isThronged} from '../camera.js';
import {altimeter, shadow} from './aloft.js';
import {underWay} from './animation.js';
import {flashMarks} from './flashes.js';
import {giantShape, mountShape} from './mounts.js';
import {seatOf} from './seats.js';

/** @import {Box, Room} from '../../../shared/diagram/labels.js' */
/** @import {Combatant, Markup, Point} from '../../../shared/types.js' */
/** @import {Host} from '../../../shared/troops/marks.js' */
/** @import {Camera} from '../camera.js' */
/** @typedef {{id: string, one: Combatant, x: number, y: number, heading: number, size: number, reach: number}} Piece */

const MOST_SPREAD = 60;
const FEW = 5; // so many tokens keep their names from any distance
const LARGER = 1.35; // than other tokens, a carriage or a giant from afar
const STOCK_SIZE = 15; // pixels, at which a throng's figures are made

/** @type {WeakMap<Combatant, {inputs: unknown[], drawn: Markup}>} */
const figures = new WeakMap();

/**
 * Those in sight, and those beyond the map's edges.
 * @param {Camera} camera @param {{id: string, at: Point} | null} carried
 * @param {Set<string>} absent Those to leave out.
 * @returns {{pieces: Piece[], beyond: Piece[]}}
 */
export function piecesOf(camera, carried, absent) {
  const least = clamp(camera.scale * 1.3, camera.size[0] < 500 ? 8 : 10, 15);
  const present = everyone().filter(([id]) => !absent.has(id));
  const all = present.map(([id, one]) => {
    const held =
      carried && (who(carried.id)?.rides ?? carried.id) === (one.rides ?? id)
        ? {at: carried.at, heading: one.heading}
        : carriedWithItsTroop(id, carried);
    const {at, heading} = held ?? underWay(one.behind ?? id) ?? one;
    const [x, y] = camera.pixel(at);
    const mounted = one.kind !== 'person' || one.rides;
    const body = who(one.rides) ?? one;
    const bulky = isCarriage(body) || isGiant(body);
    const overhangs = mounted || bulky; // its figure is drawn around a smaller disc
    const radius = body.radius * camera.scale;
    const usual = Math.max(bulky ? LARGER * least : least, radius * (overhangs ? 0.55 : 1));
    const size = isOfTheMass(id, one) ? sizeInTheMass(usual, radius, Boolean(overhangs)) : usual;
    return {id, one, x, y, heading, size, reach: size * (overhangs ? 1.9 : 1.25)};
  });
  const shows = (/** @type {Piece} */ {x, y, size}) =>
    [x, y].every((value, axis) => value > -3 * size && value < camera.size[axis] + 3 * size);
  const seen = all.filter(shows);
  const massed = seen.filter(({id, one}) => isOfTheMass(id, one));
  const apart = seen.filter(({id, one}) => !isOfTheMass(id, one));
  return {
    pieces: [...massed, ...(apart.length <= MOST_SPREAD ? spread(apart) : apart)].map(seated),
    beyond: all.filter((piece) => !shows(piece)).map(seated),
  };
}

/** Passengers and drivers are smaller than riders, and have places of their own. @param {Piece} piece */
function seated(piece) {
  const seat = seatOf(piece.id, piece.one);
  if (!seat) return piece;
  const row = ahead([piece.x, piece.y], piece.heading, -seat.behind * piece.size);
  const [x, y] = ahead(row, piece.heading + 90, seat.across * piece.size);
  const size = piece.size * seat.size;
  return {...piece, x, y, size, reach: piece.one.behind ? size : piece.reach};
}

/** From afar, tokens are larger than life. Those that would hide each other edge apart, but for the actor's. @param {Piece[]} pieces */
function spread(pieces) {
  const tops = pieces.filter(({one}) => !one.rider && !one.behind && !isOut(one));
  for (let pass = 0; pass < 6; pass++) {
    for (const piece of tops.filter(({id}) => id !== shownUp())) {
      for (const {x, y, size} of tops.filter((other) => other !== piece)) {
        const overlap = (piece.size + size) * 0.9 - distance([x, y], [piece.x, piece.y]);
        if (overlap > 0)
          [piece.x, piece.y] = ahead([piece.x, piece.y], bearing([x, y], [piece.x, piece.y]), overlap / 2);
      }
    }
  }
  return pieces.map((piece) => {
    const {x, y} =
      tops.find(({id}) => id === ((who(piece.one.behind) ?? piece.one).rider ?? piece.one.behind)) ?? piece;
    return {...piece, x, y};
  });
}

/**
 * @param {{pieces: Piece[], beyond: Piece[], hosts: Host[], banners: {box: Box, drawn: Markup}[]}} laid
 * @param {Camera} camera @param {Room} room
 */
export function tokens({pieces, beyond, hosts, banners}, camera, room) {
  const targets = new Set(chosen()?.targets);
  const aimedAt = (planning().hinted ?? plan())?.target;
  const heights = pieces.map((piece) => altimeter(piece, room));
  const halos = pieces.map((piece) => halo(piece, piece.id === aimedAt, room));
  const uncovered = [...pieces.map(extent), ...banners.map(({box}) => box)];
  // On a small map, the last turn's dice would hide the plan for this one.
  const flashes = !(camera.small && plan()) && flashMarks([...hosts.map(pieceOf), ...pieces], room, uncovered);
  const apart = pieces.filter(({id, one}) => !isOfTheMass(id, one));
  const hasRoom = apart.length <= FEW || !camera.distant;
  const named = pieces.filter(
    ({id, one}) => (hasRoom && !isOfTheMass(id, one)) || [shownUp(), aimedAt, desk.selected].includes(id),
  );
  const names = captions(named, room, !camera.crowded);
  // A throng stays whole: to make its figures again, as they come into sight, would drop frames.
  const thronged = isThronged();
  const drawn = thronged ? inOrder([...pieces, ...beyond]) : pieces;
  return (
    <g>
      {everyone()
        .flatMap(([, one]) => one.dropped ?? [])
        .map(({weapon, at}) => {
          const place = `translate(${camera.pixel(at)})`;
          return (
            <path class="dropped" transform={place} d="M6 20 22 4M8 13l5 5">
              <title>{entryName('weapons', weapon)}</title>
            </path>
          );
        })}
      <g>{pieces.map(shadow)}</g>
      <g>{halos}</g>
      <g>{ropes(camera, shownAt([...pieces, ...beyond]))}</g>
      <g>
        {drawn.toSorted((a, b) => layer(a) - layer(b)).map((piece) => token(piece, targets.has(piece.id), thronged))}
      </g>
      <g>
        {heights}
        {names}
      </g>
      <g>{flashes}</g>
      <g>{banners.map((banner) => banner.drawn)}</g>
    </g>
  );
}

/** The higher is drawn later: the fallen, those on the ground, then fliers; and of each, people over mounts. @param {Piece} piece */
function layer({one}) {
  const person = one.kind === 'person' ? 1 : 0;
  if (one.altitude) return 4 + person;
  return isOut(one) ? person : 2 + person;
}

/** @param {Piece[]} pieces @returns {(id: string) => Point | undefined} */
export function shownAt(pieces) {
  /** @type {Map<string, Point>} */
  const places = new Map(pieces.map(({id, x, y}) => [id, [x, y]]));
  return (id) => places.get(id);
}

/** As the state lists them, so that none changes its place among the others. @param {Piece[]} pieces */
function inOrder(pieces) {
  const byId = new Map(pieces.map((piece) => [piece.id, piece]));
  return everyone().flatMap(([id]) => byId.get(id) ?? []);
}

/** Whose turn it is, who is aimed at, and who is selected. @param {Piece} piece @param {boolean} aimed @param {Room} room */
function halo({id, one, x, y, reach}, aimed, room) {
  if (!aimed && id !== shownUp() && id !== desk.selected) return null;
  const radius = reach + 5;
  const ticks = [0, 90, 180, 270].map((turn) => <path transform={`rotate(${turn})`} d={`M${radius - 4} 0h11`} />);
  const arcs = ((aimed && !shooting()) || (id === desk.selected && desk.card)) && facing(one, [x, y], radius + 2, room);
  return (
    <>
      {arcs}
      <g key={id} transform={`translate(${x} ${y})`}>
        {shownUp() === id && (
          <g class="halo turn">
            <circle r={radius} />
            <path d={`M0 ${-radius - 1}l-7-11h14z`} />
          </g>
        )}
        {aimed && !arcs && (
          <g class="halo aimed">
            <circle r={radius} />
            {ticks}
          </g>
        )}
        {desk.selected === id && !arcs && <circle class="halo selected" r={radius + 2} />}
      </g>
    </>
  );
}

/**
 * @param {Piece} piece
 * @param {boolean} target Whether a click would aim at it.
 * @param {boolean} stock Whether it is a figure of the stock size, enlarged, which a zoom need not make again.
 */
function token({id, one, x, y, heading, size}, target, stock) {
  const plight = {
    out: isOut(one),
    hidden: one.hidden,
    running: isRunning(one),
    tiny: size < TINY && isOfTheMass(id, one),
  };
  const look = {token: true, [heraldry(one.side).color]: true, ...plight, target};
  // Panning changes only the place. Given the same figure again, the renderer passes over it.
  const made = stock ? STOCK_SIZE : size;
  const inputs = [state(), book(), heading, made.toFixed(2)];
  let kept = figures.get(one);
  if (!kept?.inputs.every((input, index) => input === inputs[index])) {
    kept = {inputs, drawn: figure(one, heading, made)};
    figures.set(one, kept);
  }
  const place = `translate(${x} ${y})`;
  const transform = stock ? `${place} scale(${size / made})` : place;
  return (
    <g key={id} class={classes(look)} data-token={id} data-disc={Math.round(size)} transform={transform}>
      {kept.drawn}
    </g>
  );
}

const nose = () => <path class="nose" d="M.7-.55 1.55 0 .7.55z" />;

/** @param {Combatant} one @param {number} heading @param {number} size */
function figure(one, heading, size) {
  const {shape} = heraldry(one.side);
  const person = one.kind === 'person';
  const letters = initials(one.name);
  const art = artOf(one);
  const disc = person ? size : size * 0.75;
  const bar = {x: -size, y: size * (one.rider ? 1.05 : 0.85) + (one.rider ? 4 : 0), height: 4};
  return (
    <g>
      <title>
        {one.name} · {gist(one)}
      </title>
      <g transform={`rotate(${heading}) scale(${size})`}>
        {person ? !one.rides && (isGiant(one) ? giantShape() : nose()) : mountShape(one.kind)}
        {!person && <g transform={`translate(${isCarriage(one) ? -3.2 : -2.75})`}>{chevrons(one)}</g>}
      </g>
      {!person && <g transform={`translate(0 ${-size * 1.05 - 6})`}>{windBar(one, 2 * size)}</g>}
      {person && <circle class="grip" r={size + (one.rides ? 0 : 5)} />}
      {!one.rider && (
        <g class={classes({prone: one.conditions.includes('prone')})}>
          <path class="body" d={shape} transform={`scale(${art ? size * 1.3 : disc})`} />
          <text font-size={size * (letters.length > 2 || !person ? 0.72 : 0.9)}>{letters}</text>
          {art && portrait(art, [0, 0], size * 1.05)}
        </g>
      )}
      {one.rider && art && portrait(art, ahead([0, 0], heading, size * 2.1), size * 0.95)}
      {isOut(one) && !one.conditions.includes('withdrawn') && (
        <path class="cross" d="M-1-1 1 1M1-1-1 1" transform={`scale(${size})`} />
      )}
      {vigor(one) < 1 && !isOut(one) && (
        <>
          <rect class="lost" {...bar} width={2 * size} />
          <rect class="left" {...bar} width={2 * size * vigor(one)} />
        </>
      )}
    </g>
  );
}

/** @param {string} art @param {Point} center @param {number} radius */
function portrait(art, [x, y], radius) {
  const box = {x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius};
  return (
    <>
      <circle class="body" cx={x} cy={y} r={radius} />
      <image href={`..${art}`} preserveAspectRatio="xMidYMid slice" {...box} />
    </>
  );
}

/** @param {Piece} piece @returns {Box} */
function extent({one, x, y, heading, size}) {
  const long = one.kind === 'person' && (!one.rides || one.behind) ? 2.8 : 5.6;
  const [width, height] = [Math.cos, Math.sin].map(
    (part) => size * Math.max(2, long * Math.abs(part((heading * Math.PI) / 180))),
  );
  return {x, y, width, height};
}

/** What words should leave clear: the token, its chevrons, and a pike's length before it. @param {Piece} piece @param {Camera} camera */
export function footprints(piece, camera) {
  const {one, x, y} = piece;
  const reach = Math.min(one.threat?.radius ?? 0, 6) * camera.scale;
  const [dx, dy] = ahead([0, 0], one.heading, reach / 2);
  const [backX, backY] = ahead([x, y], piece.heading, -3.3 * piece.size);
  const trail = chevrons(one) ? [{x: backX, y: backY, width: piece.size, height: piece.size}] : [];
  return [extent(piece), ...trail, ...(reach ? [{x: x + dx, y: y + dy, width: reach, height: reach}] : [])];
}

/**
 * Each name goes on the first side where it covers nothing, or is left out.
 * @param {Piece[]} pieces
 * @param {Room} room
 * @param {boolean} annotated Whether wounds and conditions go under the names.
 */
function captions(pieces, room, annotated) {
  const urgency = (/** @type {Piece} */ {id, one}) => {
    if (id === shownUp()) return 2;
    return isOut(one) ? 0 : 1;
  };
  const named = pieces.filter(({one}) => !one.rider).sort((a, b) => urgency(b) - urgency(a));
  return named.slice(0, 80).map((piece) => {
    const {id, one, x, y} = piece;
    const mount = one.behind ? undefined : who(one.rides);
    const mountNotes = mount ? troubles(mount).filter((word) => word !== 'hidden') : [];
    const name = clipped(one.name, 18);
    const own = troubles(one).filter((word) => word !== 'ready' || !one.threat); // its arc says so
    const notes = clipped([...own, ...mountNotes.map((word) => `mount ${word}`)].join(', '), 30);
    const around = (/** @type {number} */ width, /** @type {number} */ height) => {
      const across = (extent(piece).width + width) / 2 + 3;
      const down = (extent(piece).height + height) / 2 + 5;
      return [
        [0, down],
        [across, 0],
        [-across, 0],
        [0, -down],
      ].map(([dx, dy]) => ({x: x + dx, y: y + dy, width, height}));
    };
    const whole =
      annotated && notes ? room.claim(around(Math.max(name.length * 6.6, notes.length * 5.3), 26)) : undefined;
    const box = whole ?? room.claim(around(name.length * 6.6, 14));
    if (!box) return null;
    const place = `translate(${box.x} ${box.y - box.height / 2})`;
    return (
      <g key={id} class="caption" data-combatant={id} transform={place}>
        <text y="11">{name}</text>
        <text class="notes" y="23">
          {whole && notes}
        </text>
      </g>
    );
  });
}
