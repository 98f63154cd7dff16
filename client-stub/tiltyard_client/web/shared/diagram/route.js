// The plan on a map: its path, what happens along it, and where it fails.

import {along, bearing, distance, flat, lengthOf, nearestOn, smoothed} from '../geometry.js';
import {classes} from '../html.js';
import {alternative, drift, forecast, route, waypoints} from '../planner/foresight.js';
import {journey, likeliestRide} from '../planner/journey.js';
import {climbOf, marks} from '../planner/marks.js';
import {actor, plan, planning} from '../planner/plan.js';
import {powerOf} from '../powers.js';
import {who} from '../seat.js';
import {memberWays} from '../troops/ways.js';
import {spoken} from '../wording.js';
import {fan} from './arcs.js';
import {burstLayers} from './burst.js';
import {profile, skyBand} from './flight.js';
import {callout} from './labels.js';
import {noiseRing, noticeCallouts} from './noise.js';
import {journeyMarks} from './tasks.js';

/** @import {Journey, Point, Waypoint} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

/**
 * In two layers, to go under and over the tokens.
 * @param {Lens} lens @param {Room} room @param {(meters: number) => string} length
 */
export function routeLayers(lens, room, length) {
  const one = who(actor());
  const draft = plan();
  const foreseen = forecast();
  const {hinted} = planning();
  if (!one) return {};
  const drawn = (/** @type {Waypoint[]} */ path = []) => {
    // A climb on the spot is no leg on the map.
    const places = [one.at, ...path.map(flat)].filter((at, index, all) => !index || distance(at, all[index - 1]));
    return smoothed(places).map(lens.pixel);
  };
  // Of a troop, it is the member whom the server has picked.
  const target = who(hinted ? hinted.target : (foreseen?.result?.intent.target ?? draft?.target));
  const aim = (/** @type {Point | undefined} */ from) =>
    target && <path class="aim" d={`M${from}L${lens.pixel(target.at)}`} />;
  if (hinted?.path || hinted?.target) {
    const line = drawn(hinted.path);
    return {under: [skyBand(profile(one, hinted.path ?? []), line), aim(line.at(-1)), track(line, '')]};
  }

  const ride = journey();
  if (ride) return journeyLayers(ride, lens, room, 'planned');
  const offered = likeliestRide();
  if (offered?.turns.length) return journeyLayers(offered, lens, room, 'other');

  const {result, refusal, at: fault} = (foreseen?.current && foreseen) || {};
  const path = route();
  const other = otherWay();
  const line = drawn(path);
  const otherLine = drawn(other.path);
  const end = line[line.length - 1];
  // The place that was asked for, while there is no way to it.
  const wished = draft?.to && !result ? lens.pixel(draft.to) : undefined;
  const met = marks()
    .filter(({kind}) => kind !== 'burst' && (path.length || kind !== 'blow'))
    .map((mark) => ({...mark, at: nearestOn(lens.pixel(mark.at), line)}));
  const ways = memberWays(lens, room);
  keepClear(room, line);
  keepClear(room, otherLine);

  const knots = profile(one, waypoints());
  const {altitude} = knots[knots.length - 1];
  const height = altitude ? `${length(altitude)} up` : knots.some((knot) => knot.altitude) && 'lands';
  const figures = [
    length(lengthOf([one.at, ...path])),
    result && spoken(result.pace),
    result && climbOf(result, length),
    height,
  ];
  const measure = figures.filter(Boolean).join(' · ');
  const range = powerOf(draft?.fields.power)?.range;
  const burst = burstLayers(lens, room);
  const callouts = [
    ...met.map(({at, brief, kind}) => callout(room, at, brief, `mark ${kind}`)),
    ...noticeCallouts(lens, room, line),
    path.length > 0 && !wished && callout(room, end, measure, classes({measure: true, refused: refusal})),
    otherLine.length > 1 && callout(room, otherLine[otherLine.length - 1], other.label, 'other'),
  ].flatMap((made) => made || []);
  // A cross at the very start would hide the token, so it goes where the first leg leads.
  const early = !fault || distance(fault, one.at) <= one.radius;
  const crossed = early ? refusal && (wished ?? (fault && path[0] && lens.pixel(path[0]))) : lens.pixel(fault);
  const under = [
    noiseRing(lens, room, length),
    range !== undefined && <circle class="power-range" cx={end[0]} cy={end[1]} r={(range + one.radius) * lens.scale} />,
    result?.threat &&
      fan({...one, threat: result.threat, heading: result.threat.heading, at: result.path.at(-1) ?? one.at}, lens),
    burst.under,
    ways,
    skyBand(knots, line),
    aim(met.find(({kind}) => kind === 'blow')?.at ?? end),
    wished && <path class={classes({wish: true, refused: refusal})} d={`M${line[0]}L${wished}`} />,
    track(otherLine, 'other'),
    track(line, classes({refused: refusal, stale: wished})),
  ];
  const over = [
    burst.over,
    callouts.map(({leader}) => leader),
    met.map(({at, kind}) => <circle class={`spot ${kind}`} cx={at[0]} cy={at[1]} r="4.5" />),
    wished && <circle class="pin" cx={wished[0]} cy={wished[1]} r="5" />,
    crossed && cross(crossed),
    callouts.map(({pill}) => pill),
  ];
  return {under, over};
}

/** @param {Journey} ride @param {Lens} lens @param {Room} room @param {string} look */
function journeyLayers({task, turns}, lens, room, look) {
  const curve = journeyMarks({turns, lens, room, look});
  const line = turns.flatMap(({path}) => path).map(lens.pixel);
  keepClear(room, line);
  const end = line[line.length - 1];
  const target = who(task.who);
  const stop = turns.find(({risk}) => risk);
  const callouts = [
    stop?.risk && callout(room, lens.pixel(stop.path[0]), `Called back: ${stop.risk}`, 'footing'),
    look === 'other' && callout(room, end, target ? 'Lined up' : 'Ride on', look),
  ].flatMap((made) => made || []);
  return {
    under: [target && <path class="aim" d={`M${end}L${lens.pixel(target.at)}`} />, curve],
    over: [callouts.map(({leader}) => leader), callouts.map(({pill}) => pill)],
  };
}

/** The way that is drawn beside the plan's, or before there is one. */
function otherWay() {
  if (!plan()) return {path: drift()?.path, label: 'Wait ends here'};
  const other = alternative();
  if (other?.maneuver === plan()?.maneuver) return {path: other?.path, label: 'Nearest legal way'};
  return {path: other?.path, label: 'Move closer'};
}

/** @param {Point} at */
const cross = (at) => (
  <g class="failure" transform={`translate(${at})`}>
    <circle r="9" />
    <path d="M-4-4 4 4M4-4-4 4" />
  </g>
);

/** @param {Point[]} line @param {string} look */
function track(line, look) {
  if (line.length < 2) return null;
  const points = line.join(' ');
  const [before, end] = line.slice(-2);
  return (
    <g class={`route ${look}`}>
      <polyline class="casing" points={points} />
      <polyline points={points} />
      <path class="head" transform={`translate(${end}) rotate(${bearing(before, end)})`} d="M5 0-9-7-6 0-9 7z" />
    </g>
  );
}

/** So that no words cover it. @param {Room} room @param {Point[]} line */
function keepClear(room, line) {
  const steps = Math.min(80, Math.ceil(lengthOf(line) / 12));
  for (let step = 1; step <= steps; step++) {
    const [x, y] = along(line, step / steps)?.at ?? line[line.length - 1];
    room.taken.push({x, y, width: 10, height: 10});
  }
}
