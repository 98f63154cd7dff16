// The areas that sides must reach and the foes whom they must defeat, each in its side's color.

import {heraldry} from '../combatants.js';
import {isOut} from '../conditions.js';
import {bounds} from '../geometry.js';
import {areasOf} from '../goals.js';
import {sideName} from '../labels.js';
import {nameOf, state, who} from '../seat.js';
import {troopNamed} from '../troops/troops.js';
import {clipped} from '../wording.js';
import {callout} from './labels.js';

/** @import {Field} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

/** @param {Lens} lens @param {Room} room */
export const goalMarks = (lens, room, field = state().field) => [
  ...areaMarks(lens, room, field),
  ...quarryMarks(lens, room),
];

/** @param {Lens} lens @param {Room} room */
function quarryMarks(lens, room) {
  return state().goals.flatMap((goal) => {
    const quarry = goal.kind === 'defeat' && who(goal.who);
    if (!quarry || isOut(quarry) || troopNamed(goal.who)) return []; // a troop's banner says so
    const [cx, cy] = lens.pixel(quarry.at);
    const {leader, pill} = callout(room, [cx, cy], `⚑ Defeat ${clipped(quarry.name, 20)}`, 'flag');
    return (
      <g class={`goal ${heraldry(goal.side).color}`}>
        <circle class="quarry" cx={cx} cy={cy} r={Math.max(25, quarry.radius * lens.scale + 12)} />
        {leader}
        {pill}
      </g>
    );
  });
}

/** Where sides share an area, their dashes take turns. @param {Lens} lens @param {Room} room @param {Field} field */
function areaMarks(lens, room, field) {
  const marked = state().goals.flatMap((goal) => areasOf(goal, field).map((area) => ({goal, area})));
  return marked.map(({goal, area}, index) => {
    const outline = area.points.map(lens.pixel);
    const [low, high] = bounds(outline);
    const [x, y] = [0, 1].map(
      (axis) => (Math.max(0, low[axis]) + Math.min(room.size?.[axis] ?? Infinity, high[axis])) / 2,
    );
    const text = `⚑ Goal for ${clipped(goal.who ? nameOf(goal.who) : sideName(goal.side), 20)}`;
    const {leader, pill} = callout(room, [x, y], text, 'flag');
    const earlier = marked.slice(0, index).filter((other) => other.area === area).length;
    return (
      <g class={`goal ${heraldry(goal.side).color}`}>
        <polygon points={outline.join(' ')} stroke-dashoffset={earlier * 9} />
        {leader}
        {pill}
      </g>
    );
  });
}
