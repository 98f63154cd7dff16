// How far the plan is heard, and who may notice it.

import {distance, nearestOn} from '../geometry.js';
import {forecast} from '../planner/foresight.js';
import {bystanders, noiseMatters} from '../planner/notices.js';
import {actor} from '../planner/plan.js';
import {who} from '../seat.js';
import {earshot} from './earshot.js';
import {callout} from './labels.js';

/** @import {Point} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

const GAP = 9; // pixels between dots
const MOST_DOTS = 300; // in a circle
const MOST_NOTICES = 2; // on the map; the planner lists them all

/** A callout for each of the likeliest. @param {Lens} lens @param {Room} room @param {Point[]} line The path, in pixels. */
export const noticeCallouts = (lens, room, line) =>
  bystanders()
    .slice(0, MOST_NOTICES)
    .map(({at, brief}) => callout(room, nearestOn(lens.pixel(at), line), brief, 'mark noticed'));

/** @param {Lens} lens @param {Room} room @param {(meters: number) => string} length */
export function noiseRing(lens, room, length) {
  const one = who(actor());
  const found = forecast()?.result;
  if (!one || !found?.noise || !noiseMatters()) return null;
  const {path, blow} = found.noise;
  const blows = found.marks.filter(({by, target}) => target && who(by)?.side === one.side);
  const noises = [
    {line: [one.at, ...found.path].map(lens.pixel), radius: path * lens.scale},
    ...blows.map(({at}) => ({line: [lens.pixel(at)], radius: blow * lens.scale})),
  ];
  const loudest = Math.max(path, blows.length ? blow : 0);
  const dots = earshot(noises, Math.max(GAP, (2 * Math.PI * loudest * lens.scale) / MOST_DOTS));
  if (!dots.length) return null;
  const text = `heard within ${length(loudest)}`;
  const end = lens.pixel(found.path.at(-1) ?? one.at);
  const farthestFirst = dots.toSorted((a, b) => distance(b, end) - distance(a, end));
  const box = room.claim(farthestFirst.map(([x, y]) => ({x, y, width: text.length * 5.6 + 8, height: 16})));
  const d = dots.map((dot) => `M${dot}h.1`).join('');
  return (
    <g class="noise">
      <path class="casing" d={d} />
      <path d={d} />
      {box && (
        <text x={box.x} y={box.y}>
          {text}
        </text>
      )}
    </g>
  );
}
