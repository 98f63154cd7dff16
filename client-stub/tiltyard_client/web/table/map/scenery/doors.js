// Doors: how they are hung and drawn, and who may swing them.

import {
  ahead,
  bearing,
  between,
  crosses,
  distance,
  distanceToLine,
  nearestOn,
  stretches,
} from '../../../shared/geometry.js';
import {classes} from '../../../shared/html.js';
import {command, commands, isGm, state, waiting, who} from '../../../shared/seat.js';
import {acting} from '../../../shared/troops/troops.js';
import {Action} from '../../../shared/widgets/forms.js';
import {desk} from '../../state/desk.js';
import {standing} from './standing.js';

/** @import {Room} from '../../../shared/diagram/labels.js' */
/** @import {Combatant, Door, Field, Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

const CLEAR = 26; // pixels
const PULL = 0.75; // meters from which a wall draws a new door's end onto itself
const ARM = 1; // meters
const GRIPS = [-0.8, -0.4, -0.1, 0.1, 0.4, 0.8]; // meters along a door from its nearest place, where a hand tries it
const ICONS = {
  shut: 'M-3.5 5V-5h7V5zM1 0h1',
  open: 'M-3.5 5V-5h7V5M-3.5-5 .5-3V6.5L-3.5 5',
  locked: 'M-4-1h8v5.5h-8zM-2.3-1v-2a2.3 2.3 0 0 1 4.6 0v2',
};

/** A new door's ends, moved onto the wall or fence that they were meant for. @param {Point[]} ends @param {Field} field */
export function hung(ends, {walls, fences}) {
  const lines = [...walls, ...fences];
  const under = lines.filter((line) => ends.every((end) => distanceToLine(end, line) <= PULL));
  const moved = ends.map((end) => {
    const feet = (under.length ? under : lines).map((line) => nearestOn(end, line));
    const [foot] = feet.sort((one, other) => distance(end, one) - distance(end, other));
    return foot && distance(end, foot) <= PULL ? foot : end;
  });
  // One drawn square to a wall would shrink to nothing.
  return distance(moved[0], moved[1]) < distance(ends[0], ends[1]) / 2 ? ends : moved;
}

/** Whether this seat acts for whoever is up, and they can lay a hand on it. @param {Door} door */
function inReach(door) {
  const {phase, turn} = state();
  return phase === 'playing' && commands(turn.actor) && acting(turn.actor).some((one) => reaches(one, door));
}

/** @param {Combatant} one @param {Door} door */
function reaches(one, door) {
  const span = (who(one.rides) ?? one).radius + ARM + 0.005;
  return (one.altitude ?? 0) <= ARM && distanceToLine(one.at, door.points) <= span && !walledOff(one.at, door);
}

/** Whether a wall or another shut door stands before all the near part of a door. @param {Point} at @param {Door} door */
function walledOff(at, door) {
  const {field} = state();
  const shut = field.doors.filter((other) => other !== door && !other.open).map(({points}) => points);
  const barriers = [...standing(field).walls, ...shut].flatMap(stretches);
  const [hinge, post] = door.points;
  const width = distance(hinge, post);
  const nearest = distance(hinge, nearestOn(at, door.points));
  const shares = GRIPS.map((step) => (nearest + step) / width).filter((share) => share > 0 && share < 1);
  return (shares.length ? shares : [0.5]).every((share) => {
    const hand = between(at, between(hinge, post, share), 0.99);
    return barriers.some((barrier) => crosses([at, hand], barrier));
  });
}

/** @param {number} door Its place in the field's list. @param {string | null} [combatant] */
export const swing = (door, combatant) => command('door', {door, open: !state().field.doors[door].open, combatant});

/** An open door stands ajar on its first end. @param {Door[]} doors @param {Camera} camera */
export const leaves = (doors, camera) =>
  doors.map(({points, open, locked, secret}) => {
    const [hinge, post] = points.map(camera.pixel);
    const width = distance(hinge, post);
    const way = bearing(hinge, post);
    const wide = distance(points[0], points[1]) > 2;
    const ajar = wide
      ? `M${hinge}L${ahead(hinge, way + 80, width / 2)}M${post}L${ahead(post, way + 100, width / 2)}`
      : `M${hinge}L${ahead(hinge, way + 80, width)}`;
    const leaf = open ? ajar : `M${hinge}L${post}`;
    return (
      <g class={classes({door: true, open, locked, secret})}>
        {open && <path class="sill" d={`M${hinge}L${post}`} />}
        <path d={leaf} />
        <path class="leaf" d={leaf} />
      </g>
    );
  });

/** A knob on each door that a click would swing. An open one's is at its post, out of the way. @param {Camera} camera @param {Room} room */
export function knobs(camera, room) {
  return state().field.doors.map((door, index) => {
    const {points, open, locked, secret} = door;
    if (!inReach(door) && (!isGm() || camera.distant)) return null;
    const [hinge, post] = points.map(camera.pixel);
    const spot = open ? ahead(post, bearing(hinge, post), 9) : between(hinge, post, 0.5);
    const hand = inReach(door) && camera.pixel(who(state().turn.actor)?.at ?? points[0]);
    // From afar, it would cover whoever stands at the door.
    const at = hand && distance(hand, spot) < CLEAR ? ahead(hand, bearing(hand, spot), CLEAR) : spot;
    const shut = locked ? ICONS.locked : ICONS.shut;
    room.taken.push({x: at[0], y: at[1], width: 18, height: 18});
    return (
      <g class="handle knob" data-door={index} transform={`translate(${at})`}>
        <title>
          {open ? 'Shut' : 'Open'} this {locked ? 'locked ' : ''}
          {secret ? 'secret ' : ''}door
        </title>
        <circle class="grip" r="14" />
        <circle r="9" />
        <path d={open ? ICONS.open : shut} />
        {desk.tab === 'field' && (
          <text class="caption" y="-13">
            {index + 1}
          </text>
        )}
      </g>
    );
  });
}

/** For the turn's panel. */
export function DoorsInReach() {
  const near = [...state().field.doors.entries()].filter(([, door]) => !waiting() && inReach(door));
  return near.map(([index, {open, locked}], nth) => {
    const door = near.length > 1 ? `door ${nth + 1}` : 'the door';
    return locked ? (
      <p class="quiet">{near.length > 1 ? `Door ${nth + 1}` : 'The door'} is locked.</p>
    ) : (
      <Action act={() => swing(index, state().turn.actor)}>
        {open ? 'Shut' : 'Open'} {door} (free)
      </Action>
    );
  });
}
