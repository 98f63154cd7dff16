// Where each token belongs. The server's places are exact; tokens show them as nearly as the grid allows.

import {distance} from '../../../web/shared/geometry.js';
import {parted, toMeters, toPixels} from '../coordinates.js';

/** @import {Point, State} from '../../../web/shared/types.js' */
/** @import {Ground, Token} from '../types.js' */
/** @typedef {{token: Token, center: Point, elevation: number, lift: number, sort: number}} Spot */

/** @param {State} state @param {Map<string, Token>} tokens @param {Ground} ground @returns {Map<string, Spot>} */
export function layout(state, tokens, ground) {
  const present = Object.entries(state.combatants).flatMap(([id, one]) => {
    const token = tokens.get(id);
    return token ? [{id, one, token}] : [];
  });
  const mounts = present.filter(({one}) => one.kind !== 'person');
  const people = present.filter(({one}) => one.kind === 'person');
  const aboveMounts = Math.max(...mounts.map(({token}) => token.sort + 1));
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  for (const {id, one, token} of [...mounts, ...people]) {
    const sort = one.kind === 'person' ? Math.max(token.sort, aboveMounts) : token.sort;
    const mount = spots.get(one.rides ?? '');
    if (mount) {
      const passengers = people.filter((other) => one.behind && other.one.behind === one.behind);
      const place = passengers.findIndex((other) => other.id === id);
      const center = place > 0 ? fartherSeat(token, mount, place) : seat(token, mount, Boolean(one.behind));
      spots.set(id, {...mount, token, sort, center});
      continue;
    }
    const exact = toPixels(ground, one.at);
    const snapped = token.snap(exact);
    // The grid gives way where it would carry a token over a wall, or bury one under another.
    const taken = [...spots.values()].find((spot) => covers(token, snapped, spot));
    const near = taken || parted(state.field, one.at, toMeters(ground, snapped)) ? exact : snapped;
    const buried = [...spots.values()].find((spot) => covers(token, near, spot));
    const center = buried ? astride(token, buried) : near;
    spots.set(id, {token, sort, center, ...height(token, one.altitude ?? 0, ground)});
  }
  return spots;
}

/**
 * Altitude counts from the floor that a token stood on, which need not be at elevation 0.
 * @param {Token} token @param {number} altitude @param {Ground} ground
 */
function height(token, altitude, {scale}) {
  const tenths = (/** @type {number} */ value) => Math.round(value * 10) / 10;
  const lift = tenths((altitude / scale) * token.unitsPerPixel);
  return {lift, elevation: lift === token.lift ? token.elevation : tenths(token.elevation - token.lift + lift)};
}

/**
 * Whether a token here would leave next to nothing of another to click.
 * @param {Token} token @param {Point} at @param {Spot} other
 */
function covers({size}, at, {center, token}) {
  return [0, 1].every((i) => Math.abs(at[i] - center[i]) + token.size[i] * 0.4 <= size[i] / 2);
}

/**
 * A rider takes its mount's top left space, and a passenger the bottom right.
 * @param {Token} rider @param {Spot} mount @param {boolean} behind @returns {Point}
 */
function seat(rider, mount, behind) {
  const [x, y] = [0, 1].map((i) => mount.center[i] + ((behind ? 1 : -1) * (mount.token.size[i] - rider.size[i])) / 2);
  const corner = rider.snap([x, y]);
  if (covers(rider, [x, y], mount)) return behind ? [x + rider.size[0] / 2, y] : astride(rider, mount);
  return distance(corner, [x, y]) < rider.size[0] / 2 ? corner : [x, y];
}

/**
 * A second and a third passenger take the other corners, and any more a row along the top edge.
 * @param {Token} passenger @param {Spot} mount @param {number} place Among the passengers, from 0.
 * @returns {Point}
 */
function fartherSeat({size}, {center, token}, place) {
  const [across, down] = [0, 1].map((i) => Math.max(size[i], token.size[i] - size[i]) / 2);
  if (place === 1) return [center[0] - across, center[1] + down];
  if (place === 2) return [center[0] + across, center[1] - down];
  return [center[0] + (place - 3) * size[0], center[1] - down - size[1]];
}

/** Over another's upper half, leaving the lower to click. @param {Token} token @param {Spot} under @returns {Point} */
const astride = (token, under) => [under.center[0], under.center[1] - token.size[1] / 2];

/** @param {Spot} spot */
export function inPlace({token, center, elevation, lift}) {
  return distance(token.center, center) < 1 && token.elevation === elevation && token.lift === lift;
}
