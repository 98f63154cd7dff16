// A troop's plan on a map: each member's way, and the formation at the end.

import {heraldry} from '../combatants.js';
import {ahead, smoothed} from '../geometry.js';
import {classes} from '../html.js';
import {forecast} from '../planner/foresight.js';
import {actor} from '../planner/plan.js';
import {who} from '../seat.js';

/** @import {Lens, Room} from '../diagram/labels.js' */
/** @import {Point} from '../types.js' */

const LEAST_PLACE = 2.5; // pixels

/** @param {Lens} lens @param {Room} room */
export function memberWays(lens, room) {
  const foreseen = forecast();
  const parts = (foreseen?.result?.members ?? []).flatMap((part) => {
    const one = who(part.actor);
    return one ? [{...part, one}] : [];
  });
  if (!parts.length) return null;
  const ways = parts
    .filter(({path}) => path.length)
    .map(
      ({one, path}) =>
        `M${smoothed([one.at, ...path])
          .map(lens.pixel)
          .join('L')}`,
    );
  const places = parts.map(({actor: id, one, end, heading, target, alone}) => {
    const radius = Math.max(LEAST_PLACE, (who(one.rides) ?? one).radius * lens.scale);
    const [x, y] = lens.pixel(end);
    room.taken.push({x, y, width: 2 * radius, height: 2 * radius});
    return (
      <g class={classes({place: true, striking: target, alone})} data-place={id}>
        <circle cx={x} cy={y} r={radius} />
        <path d={`M${x} ${y}L${ahead([x, y], heading, 1.7 * radius)}`} />
      </g>
    );
  });
  return (
    <g class={classes({ways: true, stale: !foreseen?.current, [heraldry(parts[0].one.side).color]: true})}>
      <path class="way" d={ways.join('')} />
      {places}
    </g>
  );
}

/** The middle of its front at the end of the plan, and the way that it then faces. @returns {{at: Point, heading: number} | null} */
export function frontAtTheEnd() {
  const found = forecast()?.result;
  const one = who(actor());
  if (!one || !found?.members) return null;
  return {at: found.path.at(-1) ?? one.at, heading: found.heading ?? one.heading};
}
