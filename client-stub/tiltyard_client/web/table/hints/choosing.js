// Which hint to give a newcomer now. Pure.

import {isOut} from '../../shared/conditions.js';
import {distance} from '../../shared/geometry.js';

/** @import {Combatant, Maneuver, Odds, Preview, Troop} from '../../shared/types.js' */

/**
 * @typedef {object} Moment What the player has before them.
 * @property {string} me Their character, or their troop.
 * @property {Record<string, Combatant>} cast
 * @property {Record<string, Troop>} troops
 * @property {boolean} isMyTurn
 * @property {Maneuver[]} maneuvers
 * @property {{maneuver: Maneuver, preview?: Preview, odds?: Odds | null, needsSpurs: boolean} | null} plan
 * @property {boolean} hasRolled Whether the log has a roll that they made in play.
 * @property {string} tap The word for pointing, on this device.
 */

/** @typedef {{token: string} | {part: 'confirm' | 'spur' | 'hit' | 'risk' | 'nerve' | 'log'}} Subject What a hint points at. */
/** @typedef {{text: string, subject: Subject}} Advice */
/** @typedef {Advice & {id: string}} Hint */
/** @typedef {(moment: Moment) => Advice | null} Lesson Null where it does not apply. */

const WARINESS = 15; // meters that it is worth riding farther, to charge someone who is not ready

/** @type {Lesson} */
function steer({me, cast, isMyTurn, maneuvers, plan, tap}) {
  const canMove = maneuvers.some(({path, unavailable}) => path === 'required' && !unavailable);
  if (!isMyTurn || plan || !canMove) return null;
  const {name, rides} = cast[me];
  const pace = rides ? ' The color shows how fast you would ride.' : '';
  return {text: `You play ${name}. ${tap} a shaded place to go there.${pace}`, subject: {token: me}};
}

/** @type {Lesson} */
function wheel({me, cast, isMyTurn, plan}) {
  if (!isMyTurn || !cast[me].rides || !plan?.preview?.length || plan.maneuver.target === 'required') return null;
  const text = 'The faster a horse goes, the wider it turns. Try other places: nothing happens until you confirm.';
  return {text, subject: {part: 'confirm'}};
}

/** @type {Lesson} */
function charge({me, cast, isMyTurn, maneuvers, plan, tap}) {
  const open = maneuvers.find((maneuver) => maneuver.charge && !maneuver.unavailable);
  if (!isMyTurn || plan || !open) return null;
  const {side, at} = cast[me];
  /** @param {Combatant} foe */
  const cost = (foe) => distance(at, foe.at) + (foe.conditions.includes('ready') ? WARINESS : 0);
  const [easiest] = (open.targets ?? [])
    .filter((id) => cast[id]?.kind === 'person' && cast[id].side !== side && !isOut(cast[id]))
    .sort((one, other) => cost(cast[one]) - cost(cast[other]));
  if (!easiest) return null;
  const text = `${tap} an enemy to plan a charge. It needs speed and a straight run, and the way is found for you.`;
  return {text, subject: {token: easiest}};
}

/** @type {Lesson} */
function spurs({plan}) {
  if (!plan?.needsSpurs) return null;
  return {text: 'That is just out of reach. Spurs carry you there, but tire your horse.', subject: {part: 'spur'}};
}

/** @type {Lesson} */
function held({plan}) {
  if (!plan?.odds || !plan.preview?.marks.some(({kind}) => kind === 'held')) return null;
  const text = 'A weapon is held ready against this way: see your own risk. It guards only the front, so go round.';
  return {text, subject: {part: 'risk'}};
}

/** @type {Lesson} */
function odds({plan}) {
  if (!plan?.odds || !plan.maneuver.charge) return null;
  const text = 'You see the odds before you commit. A charge hits harder at speed, and a flank is easier to hit.';
  return {text, subject: {part: 'hit'}};
}

/** @type {Lesson} */
function rolls({hasRolled, plan}) {
  if (!hasRolled || plan) return null;
  return {text: 'The log has every roll. Open one to see its dice, and the rule behind each.', subject: {part: 'log'}};
}

/** Those of other sides that can still be broken. @param {Moment} moment */
function breakable({me, cast, troops}) {
  return Object.entries(troops).filter(
    ([, {side, fighting, morale, nerve}]) =>
      side !== cast[me].side && fighting > 0 && morale !== 'fearless' && nerve !== 'routed',
  );
}

/** @type {Lesson} */
function nerve(moment) {
  const all = breakable(moment);
  if (moment.plan || !all.length) return null;
  const [id, {morale}] = all.find(([, troop]) => troop.morale === 'timid') ?? all[0];
  const weakness = morale === 'timid' ? ' This one is timid.' : '';
  const text = `A galloping charge or heavy losses can break a troop’s nerve, and make it run.${weakness}`;
  return {text, subject: {token: id}};
}

/** @type {Lesson} */
function strain({plan}) {
  if (!Object.values(plan?.odds?.troops ?? {}).some((troop) => troop.rolls.length)) return null;
  const text = 'Will they stand? Losses and a charge in the flank or rear add strain, and make them likelier to run.';
  return {text, subject: {part: 'nerve'}};
}

/** @type {Lesson} */
function shaken(moment) {
  const [id] = breakable(moment).find(([, troop]) => troop.nerve === 'shaken') ?? [];
  if (moment.plan || !id) return null;
  const text = 'This troop is shaken. If its nerve fails again it runs, and its friends nearby must roll too.';
  return {text, subject: {token: id}};
}

/** Where several apply, the first is given. */
const LESSONS = {steer, wheel, spurs, held, strain, odds, nerve, shaken, charge, rolls};

/**
 * The one that is showing, for as long as it applies; or else the first that applies and has not been seen.
 * @param {Moment} moment
 * @param {{seen: string[], showing: string | null}} memory
 * @returns {Hint | null}
 */
export function hintFor(moment, {seen, showing}) {
  const apt = Object.entries(LESSONS).flatMap(([id, lesson]) => {
    const advice = lesson(moment);
    return advice ? [{id, ...advice}] : [];
  });
  return apt.find(({id}) => id === showing) ?? apt.find(({id}) => !seen.includes(id)) ?? null;
}

/**
 * Hints come unasked only to the one player of a fight that is tried alone.
 * @param {{encounter: string, alone: boolean, players: string[]}} table
 * @param {{declined: boolean, askedAt: string | null}} wishes
 */
export function wantsHints({encounter, alone, players}, {declined, askedAt}) {
  if (declined) return false;
  return askedAt === encounter || (alone && players.length === 1);
}
