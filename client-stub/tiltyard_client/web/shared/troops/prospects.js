// The odds of a plan where troops have a part: their nerve in words, and many members' lots as one. Pure.

import {troopIn} from './banners.js';

/** @import {Mark, MarkOdds, NerveOdds, Odds, Outlook, Term, Troop} from '../types.js' */
/** @import {Cast} from './banners.js' */

/** @typedef {Outlook & {id: string, name: string, several: boolean}} Lot Of `several`, each chance is a mean number. */

/** @typedef {Mark & {outlook: string, brief: string, odds: MarkOdds | undefined}} Told A mark, in words. */

const DEEDS = new Map([
  ['blow', 'attacks'],
  ['held', 'held attacks'],
  ['trample', 'tramples'],
  ['burst', 'bursts'],
  ['unseen', 'stopped by the unseen'],
]);
const MOST_APART = 3; // of one troop, who are each told of by name

/** By the nerve that it has, what each that it may come to is called. */
const FATES = {
  firm: {stands: 'stand', shaken: 'are shaken', routed: 'run'},
  shaken: {stands: 'rally', shaken: 'stay shaken', routed: 'run'},
  routed: {stands: 'rally', shaken: 'stop running', routed: 'run on'},
};

/** Those that can happen. @param {NerveOdds} odds @param {Troop['nerve']} nerve */
export const fatesOf = (odds, nerve) =>
  /** @type {const} */ (['stands', 'shaken', 'routed'])
    .filter((fate) => odds[fate] > 0)
    .map((fate) => ({fate, words: FATES[nerve][fate], chance: odds[fate]}));

/** Such as "Strain 3: timid 2, not ready 1". @param {Term[]} strain */
export function strainInWords(strain) {
  const total = strain.reduce((sum, {value}) => sum + value, 0);
  return total ? `Strain ${total}: ${strain.map(({label, value}) => `${label} +${value}`).join(', ')}` : 'No strain';
}

/** The troops that may have to roll, and that which is aimed at, which is first. @param {Odds} odds @param {string | undefined} aimedAt */
export function nervesAtStake({troops = {}}, aimedAt) {
  const all = Object.entries(troops);
  return [...all.filter(([id]) => id === aimedAt), ...all.filter(([id, {rolls}]) => id !== aimedAt && rolls.length)];
}

/** @param {Outlook[]} outlooks @returns {Outlook} */
function summed(outlooks) {
  const sum = (/** @type {keyof Outlook} */ what) => outlooks.reduce((total, one) => total + (one[what] ?? 0), 0);
  return {hit: sum('hit'), damage: sum('damage'), down: sum('down'), out: sum('out')};
}

/**
 * One for each combatant; or where many of a troop are touched, one for them all and one for their mounts.
 * @param {[string, Outlook][]} touched @param {Cast} cast
 * @returns {Lot[]}
 */
export function lotsOf(touched, cast) {
  /** @type {Map<string, [string, Outlook][]>} */
  const groups = new Map();
  for (const [id, outlook] of touched) {
    const troop = troopIn(cast, id);
    const key = troop ? `${troop}${cast[id].troop ? '' : ' mounts'}` : id;
    groups.set(key, [...(groups.get(key) ?? []), [id, outlook]]);
  }
  /** @type {(entry: [string, [string, Outlook][]]) => Lot[]} */
  const lots = ([key, group]) => {
    const [[first]] = group;
    const troop = troopIn(cast, first);
    if (!troop || group.length <= MOST_APART) {
      return group.map(([id, outlook]) => ({...outlook, id, name: cast[id]?.name ?? 'someone', several: false}));
    }
    const name = key === troop ? cast[troop].name : `${cast[troop].name}: mounts`;
    return [{...summed(group.map(([, outlook]) => outlook)), id: key, name, several: true}];
  };
  return [...groups].flatMap(lots);
}

/** What a troop's own turn may cost its members. @param {Odds} odds @param {string} troop @param {Cast} cast */
export const riskTo = (odds, troop, cast) =>
  summed(Object.entries(odds.combatants).flatMap(([id, outlook]) => (cast[id]?.troop === troop ? [outlook] : [])));

/** A mean number of combatants or of hits. @param {number} mean */
export const about = (mean) => (mean > 0 && mean < 0.05 ? '<0.1' : mean.toFixed(1));

/** All of one kind that a troop's members meet are told as one, where the first is. @param {Told[]} marks @returns {Told[]} */
export function massedMarks(marks) {
  const keyOf = (/** @type {Mark} */ {kind, by}) => (kind === 'nerve' ? `${kind} ${by}` : kind);
  return [...new Set(marks.map(keyOf))].map((key) => {
    const alike = marks.filter((mark) => keyOf(mark) === key);
    const [first] = alike;
    if (alike.length === 1 || first.kind === 'nerve') return first;
    const label = `${alike.length} ${DEEDS.get(first.kind) ?? `${first.kind} rolls`}`;
    if (!first.odds) return {...first, label, brief: label};
    const mean = alike.reduce((sum, {odds}) => sum + (odds?.hit ?? odds?.ends ?? 0), 0);
    const outlook = `about ${about(mean)} ${first.target ? 'hit' : 'fail'}`;
    return {...first, label, outlook, brief: `${label}: ${outlook}`};
  });
}

/** The mean number of its own blows that land. @param {Mark[]} marks @param {Odds} odds */
export const meanHits = (marks, odds) =>
  marks.reduce((sum, {kind}, index) => sum + (kind === 'blow' ? (odds.marks[index]?.hit ?? 0) : 0), 0);
