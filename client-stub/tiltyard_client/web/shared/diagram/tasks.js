// Tasks on a map, each in its side's color: posts, wards, patrols, and rides with a tick for each turn.

import {heraldry} from '../combatants.js';
import {isOut} from '../conditions.js';
import {smoothed} from '../geometry.js';
import {classes} from '../html.js';
import {state, who} from '../seat.js';
import {actors} from '../troops/troops.js';

/** @import {Combatant, Point, Task} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

const POST = 10; // meters that one who holds a post keeps within
const TICK = 9; // pixels

/** What several of a side share is drawn once. @param {Lens} lens @param {Room} room */
export function taskMarks(lens, room) {
  if (state().phase === 'over') return [];
  const marks = new Map();
  for (const [id, one] of actors()) {
    const {task} = one;
    if (!task || isOut(one)) continue;
    const shared = task.kind === 'hold' || task.kind === 'patrol';
    const key = shared ? `${one.side} ${task.to} ${task.points?.toSorted()}` : id;
    if (marks.has(key)) continue;
    marks.set(
      key,
      <g key={key} class={`task ${task.kind} ${heraldry(one.side).color}`}>
        {markOf(one, task, lens, room)}
      </g>,
    );
  }
  return [...marks.values()];
}

/** @param {Combatant} one @param {Task} task @param {Lens} lens @param {Room} room */
function markOf(one, {kind, who: id, to, points = [], route = []}, lens, room) {
  if (route.length) return journeyMarks({turns: route.map((path) => ({path})), lens, room});
  if (kind === 'patrol') {
    const corners = points.map(lens.pixel);
    return [
      <polygon points={corners.join(' ')} />,
      corners.map(([cx, cy]) => <circle class="dot" cx={cx} cy={cy} r="4" />),
    ];
  }
  const named = who(id);
  const place = to ?? named?.at;
  if (!place) return null;
  const [cx, cy] = lens.pixel(place);
  const flag = to && <path class="dot" transform={`translate(${cx} ${cy})`} d="M0 0v-18l12 5-12 5z" />;
  if (kind === 'hold') return [<circle class="post" cx={cx} cy={cy} r={POST * lens.scale} />, flag];
  const ring = named && <circle cx={cx} cy={cy} r={Math.max(21, named.radius * lens.scale + 8)} />;
  return [<path d={`M${lens.pixel(one.at)}L${cx} ${cy}`} />, ring, flag];
}

/**
 * The whole curve, with a numbered tick where each turn ends. From a turn that has a `risk`, it is only sketched.
 * @param {{turns: {path: Point[], risk?: string | null}[], lens: Lens, room: Room, look?: string}} ride
 */
export function journeyMarks({turns, lens, room, look = ''}) {
  const stop = turns.findIndex(({risk}) => risk);
  const drawn = turns.map(({path}, index) => ({
    line: smoothed(path).map(lens.pixel),
    end: lens.pixel(path[path.length - 1]),
    later: stop >= 0 && index >= stop,
  }));
  for (const {end} of drawn) room.taken.push({x: end[0], y: end[1], width: 2 * TICK, height: 2 * TICK});
  return (
    <g class={`journey ${look}`}>
      {drawn.map(({line}) => (
        <polyline class="casing" points={line.join(' ')} />
      ))}
      {drawn.map(({line, later}) => (
        <polyline class={classes({later})} points={line.join(' ')} />
      ))}
      {drawn.map(({end, later}, index) => (
        <g class={classes({tick: true, later})} transform={`translate(${end})`}>
          <circle r={TICK} />
          <text>{index + 1}</text>
        </g>
      ))}
    </g>
  );
}
