// Which way combatants face: what a held weapon threatens, a target's front and rear, and a mount's pace.

import {heraldry} from '../combatants.js';
import {ahead} from '../geometry.js';
import {classes} from '../html.js';
import {book, cast, everyone} from '../seat.js';
import {troops} from '../troops/troops.js';

/** @import {Combatant, Point} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

const FAR = 14; // meters; of a longer threat, only so much is filled in

/** Path data about the origin, clockwise, that starts with a point. @param {number} radius @param {number} from @param {number} to */
export function arc(radius, from, to) {
  const [start, ...rest] = [from, (from + to) / 2, to].map((angle) => ahead([0, 0], angle, radius));
  return `${start}${rest.map((point) => `A${radius} ${radius} 0 0 1 ${point}`).join('')}`;
}

/** @param {{lens: Lens, except?: Set<string>}} props */
export function Threats({lens, except}) {
  const fanOf = (/** @type {string} */ id) => !except?.has(id) && fan(cast()[id], lens, id);
  return (
    <>
      {everyone().map(([id, one]) => !one.troop && fanOf(id))}
      {troops().map(([id, {members}]) => (
        <g key={id} class="massed">
          {members.map(fanOf)}
        </g>
      ))}
    </>
  );
}

/**
 * What a held attack threatens.
 * @param {Pick<Combatant, 'threat' | 'at' | 'heading' | 'side'>} holder @param {Lens} lens
 * @param {string} [id] Without one, it is only planned.
 */
export function fan({threat, at, heading, side}, lens, id) {
  if (!threat) return null;
  const sector = (/** @type {number} */ meters) => `M0 0L${arc(meters * lens.scale, -threat.arc, threat.arc)}z`;
  const place = `translate(${lens.pixel(at)}) rotate(${heading})`;
  const look = classes({threat: true, [heraldry(side).color]: true, planned: !id});
  return (
    <g key={id} class={look} data-threat={id} transform={place}>
      {threat.radius > FAR ? (
        <>
          {[1, 2, 3].map((third) => (
            <path class="near" d={sector((FAR * third) / 3)} />
          ))}
          <path class="range" d={sector(threat.radius)} />
        </>
      ) : (
        <>
          <path d={sector(threat.radius)} />
          <path class="shaft" d={`M0 0H${threat.radius * lens.scale}`} />
        </>
      )}
    </g>
  );
}

/**
 * A ring of front, flanks and rear, for someone who has them.
 * @param {Combatant} one @param {Point} center @param {number} radius @param {Room} room
 */
export function facing(one, center, radius, room) {
  const [front, rear] = ['front_arc', 'rear_arc'].map((name) => Number(book().house_rules[name]?.value));
  if (!(one.rides || one.kind !== 'person' || one.threat)) return null;
  /** @type {[string, number, number][]} */
  const parts = [
    ['rear', rear, 360 - rear],
    ['front', -front, front],
    ['flank', front, rear],
    ['flank', -rear, -front],
  ];
  return (
    <g class="facing">
      {parts.map(([name, from, to]) => {
        const boxes = [0.5, 0.2, 0.8].map((share) => {
          const [dx, dy] = ahead([0, 0], one.heading + from + (to - from) * share, 1);
          return {x: center[0] + dx * (radius + 19), y: center[1] + dy * (radius + 10), width: 28, height: 12};
        });
        const box = room.claim(boxes);
        const d = `M${arc(radius, one.heading + from + 3, one.heading + to - 3)}`;
        return (
          <g class={name}>
            <path transform={`translate(${center})`} d={d} />
            {box && (
              <text x={box.x} y={box.y}>
                {name}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** One chevron for a slow pace and three for a gallop, from x = 0 backward, a unit high. @param {Combatant} mount */
export function chevrons({pace}) {
  const count = ['slow', 'trot', 'gallop'].indexOf(String(pace)) + 1;
  const d = Array.from({length: count}, (_, index) => `M${-0.35 - index * 0.42} -.5l.35 .5-.35 .5`).join('');
  return count > 0 && <path class="pace" data-pace={pace} d={d} />;
}
