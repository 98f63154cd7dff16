// What will happen along the plan's path, in words.

import {powerOf} from '../powers.js';
import {nameOf} from '../seat.js';
import {massedMarks} from '../troops/prospects.js';
import {troopNamed} from '../troops/troops.js';
import {percent, titled} from '../wording.js';
import {currentPreview} from './foresight.js';
import {actor, plan} from './plan.js';

/** @import {Mark, Odds, Preview} from '../types.js' */

const WORTH_TELLING = 0.1; // meters

/** Such as "↗ 4 m ↘ 1 m", or nothing on the level. @param {Preview} found @param {(meters: number) => string} length */
export function climbOf({climb, descent}, length) {
  const parts = [climb >= WORTH_TELLING && `↗ ${length(climb)}`, descent >= WORTH_TELLING && `↘ ${length(descent)}`];
  return parts.filter(Boolean).join(' ');
}

/** Whether the plan is of a power that is no shot. */
export const isCasting = () => powerOf(plan()?.fields.power)?.damage === null;

/**
 * A riding roll's chance is for one who gets that far. An attack's is of the whole maneuver, as in the table of odds.
 * `brief` is for the map, and `outlook` goes beside the `label`.
 */
export function marks() {
  const found = currentPreview();
  const all = (found?.marks ?? []).map((mark, index) => {
    if (mark.kind === 'nerve') return shock(mark, found?.odds);
    const odds = mark.kind === 'unseen' ? undefined : found?.odds?.marks[index]; // which stops it with no roll
    const chance = odds && percent(odds.hit ?? (odds.reached ? 1 - odds.ends / odds.reached : 0));
    const outlook = chance ? `${chance} ${mark.target ? 'to hit' : 'safe'}` : '';
    const blow = isCasting() ? 'It works' : 'You hit';
    const deed = {held: `${nameOf(mark.by)} hits`, blow, trample: 'Trample hits'}[mark.kind];
    const weighed = deed ? `${deed}: ${chance}` : `${titled(mark.kind)}: ${outlook}`;
    const brief = chance ? weighed : mark.label;
    const label = mark.kind === 'trample' ? `${mark.label}: ${nameOf(mark.target)}` : mark.label;
    return {...mark, label, outlook, brief, odds};
  });
  return troopNamed(actor()) ? massedMarks(all) : all;
}

/** Where a troop must roll not to flinch. @param {Mark} mark @param {Odds | null | undefined} odds */
function shock(mark, odds) {
  const roll = odds?.troops?.[mark.by]?.rolls.find(({cause}) => cause === 'shock');
  const outlook = roll ? `${percent(1 - roll.passes)} to flinch` : '';
  return {...mark, outlook, brief: roll ? `They flinch: ${percent(1 - roll.passes)}` : 'Their nerve', odds: undefined};
}
