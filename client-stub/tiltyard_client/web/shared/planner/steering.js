// What it means to point at a place or at someone.

import {distance, flat} from '../geometry.js';
import {powerFor} from '../powers.js';
import {link, redraw, who} from '../seat.js';
import {
  actor,
  chosen,
  drafted,
  guessing,
  intentOf,
  laidByHand,
  moving,
  open,
  options,
  outlineOf,
  plan,
  planner,
  revise,
  route,
  suggested,
  waypoints,
} from './plan.js';

/** @import {Maneuver, Point, Waypoint} from '../types.js' */
/** @import {Plan} from './plan.js' */

const MOST_GUESSES = 4;

const passenger = () => Boolean(who(actor())?.behind);

/** With nothing chosen, a way means a move. @param {Partial<Plan>} way */
function steer(way) {
  if (passenger()) return;
  const move = moving();
  if (plan()) revise(way);
  else if (move) open({...drafted(move), ...way});
}

export const goTo = (/** @type {Point} */ to) => steer({to, path: [], byHand: false});

/** A waypoint that stays, or is only moved, keeps its altitude. @param {Waypoint[]} places */
export function lay(places) {
  const before = waypoints();
  const path = places.map((place, index) => {
    const same = (/** @type {Waypoint | undefined} */ other) => other && !distance(flat(other), flat(place));
    const altitude = (places.length === before.length ? before[index] : [before[index], ...before].find(same))?.[2];
    return altitude === undefined ? place : /** @type {Waypoint} */ ([...flat(place), altitude]);
  });
  steer({path, to: undefined, byHand: true});
}

/** The way on the screen ends at this height; with none, it goes straight up or down. @param {number} height */
export function flyAt(height) {
  steer(laidByHand().length ? {height} : {height, path: [], to: plan()?.to ?? route().at(-1) ?? who(actor())?.at});
}

/** The way on the screen becomes waypoints to add to; or the last of those, a place to find a way to. */
export function steerByHand(/** @type {boolean} */ byHand) {
  if (byHand) lay(route());
  else revise({to: route().at(-1), path: [], byHand});
}

/**
 * Opens the first plan at once. If the rules refuse it, the first that they allow takes its place.
 * @param {Plan[]} plans
 * @param {Plan} [otherwise] The one whose refusal to show, if they allow none.
 */
async function attempt([first, ...rest], otherwise = first) {
  open(first);
  if (!rest.length) return;
  planner.tentative = first;
  const allowed = (/** @type {Plan} */ one) =>
    link.request('preview', outlineOf(intentOf(one))).then(
      () => one,
      () => null,
    );
  const stands = () => planner.tentative === first && guessing();
  const best = (await allowed(first)) ?? (stands() && (await Promise.all(rest.map(allowed))).find(Boolean));
  if (stands()) supplant(first, best || otherwise);
  if (planner.tentative === first) planner.tentative = null;
  redraw();
}

/** What was set on a guess while the server judged it is kept. @param {Plan} guess @param {Plan} better */
function supplant(guess, better) {
  const {height, fields} = plan() ?? guess;
  const filledIn = fields !== guess.fields;
  if (filledIn && better.maneuver !== guess.maneuver) return;
  planner.plan = filledIn ? {...better, fields: {...better.fields, ...fields}} : better;
  if (height !== undefined && height !== guess.height) flyAt(height);
}

/** A line drawn in one go is ridden as it is if that is legal, and otherwise only says where to. @param {Point[]} path */
export function follow(path) {
  const move = moving();
  const draft = (!plan()?.guessed && plan()) || (move && drafted(move));
  if (!draft || passenger()) return;
  const own = {...draft, suggested: false};
  attempt([
    {...own, path, to: undefined},
    {...own, path: [], to: path.at(-1)},
  ]);
}

/** What one might do to someone, likeliest first. No one attacks a friend by pointing. @param {string} target */
export function maneuversOn(target) {
  const [one, {maneuvers = [], suggestions = []} = {}] = [who(actor()), options()];
  const friendly = who(target)?.side === one?.side;
  // One that takes no weapon, such as climbing into a saddle, lists only the few targets that it suits.
  const merit = (/** @type {Maneuver} */ {maneuver, weapons, charge, fields}) =>
    8 * Number(!weapons && !fields.power) +
    4 * Number(suggestions.some((idea) => idea.maneuver === maneuver && idea.target === target)) +
    2 * Number(weapons?.includes(one?.in_hand ?? '') ?? 0) +
    Number(charge);
  return maneuvers
    .filter((it) => !it.unavailable && it.target === 'required' && it.targets?.includes(target))
    .filter(({weapons}) => !(friendly && weapons))
    .filter(({fields}) => !fields.power || powerFor(fields.power.choices ?? [], friendly))
    .sort((a, b) => merit(b) - merit(a));
}

/**
 * Aims the maneuver that was picked, or else picks one. Says whether there is any.
 * @param {string} target
 * @param {Waypoint[]} [way] A way there, which is kept if it is legal.
 */
export function goFor(target, way = laidByHand()) {
  const [picked, path] = [chosen(), passenger() ? [] : way];
  const guessed = !picked?.targets?.includes(target) || Boolean(plan()?.guessed);
  // Pointing at a friend shows their card, which offers the powers.
  const likely = maneuversOn(target).filter(({fields}) => !fields.power || who(target)?.side !== who(actor())?.side);
  const maneuvers = picked && !guessed ? [picked] : likely.slice(0, MOST_GUESSES);
  if (!maneuvers.length) return false;
  const {to, byHand, weapon} = plan() ?? {};
  const drafts = maneuvers.map((one) => ({...drafted(one, target), guessed, ...(!guessed && {weapon})}));
  const steered = path.length ? drafts.map((draft) => ({...draft, path, to: undefined})) : to ? [drafts[0]] : [];
  const free = drafts.map((draft) => {
    const idea = options()?.suggestions.find((one) => one.maneuver === draft.maneuver && one.target === target);
    return idea && guessed ? {...suggested(idea), guessed} : {...draft, path: [], to: undefined, height: undefined};
  });
  if (byHand && path.length) attempt(steered);
  else attempt([...steered, ...free], free[0]);
  return true;
}
