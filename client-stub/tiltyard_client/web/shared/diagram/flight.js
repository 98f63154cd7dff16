// Where a path is off the ground: a band of sky along it, wider as it climbs.

import {along, distance, lengthOf} from '../geometry.js';

/** @import {Combatant, Point, Waypoint} from '../types.js' */

const PIECES = 48;

/** The distance and altitude at the start and at each waypoint. @param {Combatant} one @param {Waypoint[]} path */
export function profile({at, altitude = 0}, path) {
  const knots = [{at, far: 0, altitude}];
  for (const [x, y, height] of path) {
    const last = knots[knots.length - 1];
    knots.push({at: [x, y], far: last.far + distance(last.at, [x, y]), altitude: height ?? last.altitude});
  }
  return knots;
}

/** @param {ReturnType<typeof profile>} knots @param {Point[]} line The same path, as it is drawn. */
export function skyBand(knots, line) {
  if (!knots.some(({altitude}) => altitude) || !lengthOf(line)) return null;
  const pieces = Array.from({length: PIECES}, (_, index) => {
    const far = (knots[knots.length - 1].far * (index + 0.5)) / PIECES;
    const next = knots.findIndex((knot) => knot.far >= far);
    const a = knots[next - 1];
    const b = knots[next];
    const altitude = a.altitude + ((b.altitude - a.altitude) * (far - a.far)) / (b.far - a.far);
    const [from, to] = [index, index + 1].map((step) => along(line, step / PIECES)?.at ?? line[line.length - 1]);
    const width = 6 + 6 * Math.sqrt(Math.min(altitude, 16));
    return altitude > 0 && <path d={`M${from}L${to}`} stroke-width={width} />;
  });
  return <g class="sky">{pieces}</g>;
}
