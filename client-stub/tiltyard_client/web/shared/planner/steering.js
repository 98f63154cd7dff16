// Pointing at a place or at someone. Where that can mean several things, the server says which are legal.

import {intentOf} from './drafting.js';
import {waypoints} from './foresight.js';
import {guessesAlong, guessesAt, likelyManeuvers} from './guessing.js';
import {outlined} from './orders.js';
import {dispatch, plan, planning, situation} from './plan.js';
import {isGuessing} from './reducer.js';

/** @import {Point, Waypoint} from '../types.js' */
/** @import {Plan, Situation} from './drafting.js' */
/** @import {Guesses} from './guessing.js' */

export const aimAt = (/** @type {Point} */ at) => dispatch({type: 'aim', at});
export const goTo = (/** @type {Point} */ to) => dispatch({type: 'goTo', to});
export const lay = (/** @type {Waypoint[]} */ places) => dispatch({type: 'lay', places, shown: waypoints()});
export const flyAt = (/** @type {number} */ height) => dispatch({type: 'flyAt', height, shown: waypoints()});
export const steerByHand = (/** @type {boolean} */ byHand) =>
  dispatch({type: 'steerByHand', byHand, shown: waypoints()});

/**
 * Opens the first plan at once. If the rules refuse it, the first that they allow takes its place.
 * @param {Guesses} guesses @param {Situation} known
 */
async function attempt({plans: [guess, ...rest], otherwise}, known) {
  dispatch({type: 'guess', plan: guess, tentative: rest.length > 0});
  if (!rest.length) return;
  const allowed = async (/** @type {Plan} */ one) => ((await outlined(intentOf(one, known))) ? one : null);
  let best = await allowed(guess);
  if (!best && planning().tentative === guess && isGuessing(planning())) {
    best = (await Promise.all(rest.map(allowed))).find(Boolean) ?? null;
  }
  dispatch({type: 'judged', guess, better: best ?? otherwise, shown: waypoints()});
}

/** Takes up a line that was drawn in one go. @param {Point[]} path */
export function follow(path) {
  const known = situation();
  const guesses = known && guessesAlong(plan(), known, path);
  if (guesses) attempt(guesses, known);
}

/** Aims at someone, and says whether any maneuver suits. @param {string} target @param {Waypoint[]} [way] */
export function goFor(target, way) {
  const known = situation();
  const guesses = known && guessesAt(plan(), known, target, way);
  if (guesses) attempt(guesses, known);
  return Boolean(guesses);
}

/** What one might do to someone, likeliest first. @param {string} target */
export function maneuversOn(target) {
  const known = situation();
  return known ? likelyManeuvers(known, target) : [];
}
