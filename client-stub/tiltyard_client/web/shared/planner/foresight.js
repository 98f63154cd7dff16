// What the server foresees of the plan: its way, its odds, and what would be legal in its place.

import {flat} from '../geometry.js';
import {AS_BEFORE, Query} from '../net/query.js';
import {cast, link, who} from '../seat.js';
import {intentOf, outlineOf, raised} from './drafting.js';
import {chosen, lacking, mayAct, moving, options, plan, planning, situation} from './plan.js';
import {isGuessing} from './reducer.js';

/** @import {Preview, Requests, Waypoint} from '../types.js' */

/** @param {() => Requests['preview'] | null | typeof AS_BEFORE} question @returns {Query<'preview'>} */
const previewing = (question) => new Query((fields) => link().request('preview', fields), question);

/** Null until the plan is whole. */
function outline() {
  const draft = plan();
  const known = situation();
  return draft && known && chosen() && !lacking() ? outlineOf(intentOf(draft, known)) : null;
}

const previewAsked = previewing(outline);

// Apart, so that slow odds never hold up a path or a confirmation.
const oddsAsked = previewing(() => {
  if (planning().dragging) return AS_BEFORE;
  const asked = outline();
  return asked && {...asked, odds: true};
});

/** @param {Query<'preview'>} query */
function answerTo({answer, fresh}) {
  const apt = answer && answer.fields.maneuver === plan()?.maneuver && answer.fields.target === plan()?.target;
  if (!apt || (answer.refusal && isGuessing(planning()))) return null;
  return {...answer, current: fresh, fresh: fresh && !planning().dragging};
}

// The last answers about this maneuver and target, without odds and with. One is `current` unless a newer one is on its
// way, and `fresh` if the path is not being dragged either.
export const forecast = () => answerTo(previewAsked);
export const chances = () => answerTo(oddsAsked);

/** Of the plan as it stands: with its odds, or until those come, without. */
export function currentPreview() {
  const answers = [chances(), forecast()];
  return answers.find((answer) => answer?.current && answer.result)?.result;
}

// The preview behind `drift` or `alternative`, if either is wanted.
const asideAsked = previewing(() => {
  const known = situation();
  if (!known || who(known.actor)?.behind) return null;
  const {actor} = known;
  if (!plan()) return options()?.momentum.least && mayAct() ? {actor, maneuver: 'wait', odds: false} : null;
  const foreseen = forecast();
  const to = plan()?.at ?? who(plan()?.target)?.at;
  const maneuver = moving()?.maneuver;
  const stuck = foreseen?.refusal && !foreseen.instead && to && maneuver;
  return stuck ? outlineOf(intentOf({actor, maneuver, to, path: [], fields: {}}, known)) : null;
});

/** The path laid by hand, or else the one that the server last found, with any altitudes. @returns {Waypoint[]} */
export function waypoints() {
  const draft = plan();
  if (draft?.path.length) return raised(draft, cast());
  const foreseen = forecast();
  const {intent, path = []} = ((foreseen?.current || draft?.to) && foreseen?.result) || {};
  return intent?.path?.some((waypoint) => waypoint.length > 2) ? intent.path : path;
}

export const route = () => waypoints().map(flat);

/** What is legal in place of a refused plan: the nearest way, or else a move toward its target. */
export function alternative() {
  const foreseen = forecast();
  if (!foreseen?.current || !foreseen.refusal) return undefined;
  return foreseen.instead ?? (asideAsked.fresh ? asideAsked.answer?.instead : undefined);
}

/** Where a gallop carries a rider who only waits. @returns {Preview | undefined} */
export const drift = () => (!plan() && asideAsked.fresh ? asideAsked.answer?.result : undefined);
