// Doors: how they are drawn, and who may swing them.

import {ahead, bearing, between, distance, distanceToLine} from '../../../shared/geometry.js';
import {classes, html} from '../../../shared/html.js';
import {command, commands, isGm, state, waiting, who} from '../../../shared/seat.js';
import {Action} from '../../../shared/widgets/forms.js';
import {desk} from '../../state/desk.js';

/** @import {Room} from '../../../shared/diagram/labels.js' */
/** @import {Door} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

const CLEAR = 26; // pixels
const ICONS = {
  shut: 'M-3.5 5V-5h7V5zM1 0h1',
  open: 'M-3.5 5V-5h7V5M-3.5-5 .5-3V6.5L-3.5 5',
  locked: 'M-4-1h8v5.5h-8zM-2.3-1v-2a2.3 2.3 0 0 1 4.6 0v2',
};

/** Whether this seat acts for whoever is up, and they are within a meter of it. @param {Door} door */
function inReach({points}) {
  const {phase, turn} = state();
  const one = phase === 'playing' && commands(turn.actor) && who(turn.actor);
  return one && distanceToLine(one.at, points) - (who(one.rides) ?? one).radius <= 1.005;
}

/** @param {number} door Its place in the field's list. @param {string | null} [combatant] */
export const swing = (door, combatant) => command('door', {door, open: !state().field.doors[door].open, combatant});

/** An open door stands ajar on its first end. @param {Door[]} doors @param {Camera} camera */
export const leaves = (doors, camera) =>
  doors.map(({points, open, locked}) => {
    const [hinge, post] = points.map(camera.pixel);
    const [width, way] = [distance(hinge, post), bearing(hinge, post)];
    const wide = distance(points[0], points[1]) > 2;
    const ajar = wide
      ? `M${hinge}L${ahead(hinge, way + 80, width / 2)}M${post}L${ahead(post, way + 100, width / 2)}`
      : `M${hinge}L${ahead(hinge, way + 80, width)}`;
    const leaf = open ? ajar : `M${hinge}L${post}`;
    return html`<g class=${classes({door: true, open, locked})}>
      ${open && html`<path class="sill" d=${`M${hinge}L${post}`} />`}<path d=${leaf} /><path class="leaf" d=${leaf} />
    </g>`;
  });

/** A knob on each door that a click would swing. An open one's is at its post, out of the way. @param {Camera} camera @param {Room} room */
export function knobs(camera, room) {
  return state().field.doors.map((door, index) => {
    const {points, open, locked} = door;
    if (!inReach(door) && (!isGm() || camera.distant)) return null;
    const [hinge, post] = points.map(camera.pixel);
    const spot = open ? ahead(post, bearing(hinge, post), 9) : between(hinge, post, 0.5);
    const hand = inReach(door) && camera.pixel(who(state().turn.actor)?.at ?? points[0]);
    // From afar, it would cover whoever stands at the door.
    const at = hand && distance(hand, spot) < CLEAR ? ahead(hand, bearing(hand, spot), CLEAR) : spot;
    room.taken.push({x: at[0], y: at[1], width: 18, height: 18});
    return html`<g class="handle knob" data-door=${index} transform=${`translate(${at})`}>
      <title>${open ? 'Shut' : 'Open'} this ${locked ? 'locked ' : ''}door</title>
      <circle class="grip" r="14" /><circle r="9" /><path d=${ICONS[open ? 'open' : locked ? 'locked' : 'shut']} />
      ${desk.tab === 'field' && html`<text class="caption" y="-13">${index + 1}</text>`}
    </g>`;
  });
}

/** For the turn's panel. */
export function DoorsInReach() {
  const near = [...state().field.doors.entries()].filter(([, door]) => !waiting() && inReach(door));
  return near.map(([index, {open, locked}], nth) => {
    const door = near.length > 1 ? `door ${nth + 1}` : 'the door';
    return locked
      ? html`<p class="quiet">${near.length > 1 ? `Door ${nth + 1}` : 'The door'} is locked.</p>`
      : html`<${Action} act=${() => swing(index, state().turn.actor)}>${open ? 'Shut' : 'Open'} ${door} (free)<//>`;
  });
}
