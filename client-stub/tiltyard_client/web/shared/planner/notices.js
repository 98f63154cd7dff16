// Who may notice the plan, and how far it is heard.

import {isOut} from '../conditions.js';
import {everyone, nameOf, state, who} from '../seat.js';
import {percent} from '../wording.js';
import {currentPreview} from './foresight.js';
import {actor} from './plan.js';

const CAUSES = {sight: 'by sight', noise: 'by ear'};

/** The likeliest first. `outlook` is empty until the odds have come. */
export function notices() {
  const found = currentPreview();
  const all = found?.notices ?? [];
  const firsts = all.filter(({by}, index) => all.findIndex((other) => other.by === by) === index);
  return firsts
    .map(({by, at, cause}) => {
      const chance = found?.odds?.combatants[by]?.alerted;
      const outlook = chance === undefined ? '' : percent(chance);
      const verb = who(by)?.watch === 'asleep' ? 'wake' : 'notice';
      const brief = outlook ? `${nameOf(by)} ${verb}s: ${outlook}` : `${nameOf(by)} may ${verb}`;
      // Whoever is attacked is alert once the blow is over, so their chance is only that of being left standing.
      const isAttacked = cause === 'attack' || Boolean(found?.marks.some(({target}) => target === by));
      const label = isAttacked ? `${nameOf(by)} is alert after it` : `${nameOf(by)} ${verb}s, ${CAUSES[cause]}`;
      return {by, at, isAttacked, chance, label, outlook, brief};
    })
    .filter(({chance}) => chance !== 0)
    .sort((a, b) => (b.chance ?? 0) - (a.chance ?? 0));
}

/** Whether anyone may be there to be roused. */
export function noiseMatters() {
  const side = who(actor())?.side;
  const isUnwary = everyone().some(([, one]) => one.side !== side && (one.watch ?? 'alert') !== 'alert' && !isOut(one));
  return isUnwary || Boolean(state().eyes);
}

/** Those who are not attacked, and may notice all the same. */
export const bystanders = () => notices().filter(({isAttacked}) => !isAttacked);
