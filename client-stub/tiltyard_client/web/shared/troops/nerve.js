// Whether a troop will stand, beside the odds of the blow: in brief by Confirm, and roll by roll above it.

import {actor, plan} from '../planner/plan.js';
import {cast, nameOf} from '../seat.js';
import {Figures, notation} from '../widgets/rolls.js';
import {percent} from '../wording.js';
import {about, fatesOf, nervesAtStake, riskTo, strainInWords} from './prospects.js';
import {troopNamed, troopOf} from './troops.js';

/** @import {NerveOdds, Odds, Troop} from '../types.js' */

const CAUSES = {shock: 'At the charge', losses: 'After losses', panic: 'If friends run', rally: 'To rally'};

const aimedAt = () => troopOf(plan()?.target) ?? plan()?.target;

/** Of the troop that is aimed at, or else of the first that may have to roll. @param {{odds: Odds}} props */
export function NerveGist({odds}) {
  const [[id, nerve] = []] = nervesAtStake(odds, aimedAt());
  const troop = troopNamed(id);
  if (!troop || !nerve) return null;
  const [likeliest] = nerve.rolls;
  const isUntouched = nerve[troop.nerve === 'firm' ? 'stands' : troop.nerve] > 0;
  if (!likeliest && isUntouched) return <p class="quiet">{whyUntried(troop)}</p>;
  const isSure = likeliest?.cause === 'shock' || likeliest?.cause === 'rally';
  return (
    <div class="nerve-odds" role="group" aria-label="Their nerve">
      <Fates id={id ?? ''} nerve={nerve} whose={id === aimedAt() ? 'They' : `${troop.name}: they`} />
      {likeliest && (
        <p class="quiet">
          {!isSure && `${CAUSES[likeliest.cause]}. `}
          {strainInWords(likeliest.strain)}
        </p>
      )}
    </div>
  );
}

/** @param {Troop} troop */
function whyUntried({morale, nerve}) {
  if (nerve === 'routed') return 'They are running already.';
  return morale === 'fearless' ? 'They are fearless, and never run.' : 'This does not try their nerve.';
}

/** @param {{id: string, nerve: NerveOdds, whose: string}} props */
function Fates({id, nerve, whose}) {
  const fates = fatesOf(nerve, troopNamed(id)?.nerve ?? 'firm');
  return (
    <>
      <p>
        {whose}{' '}
        {fates.map(({fate, words, chance}, index) => (
          <>
            {index > 0 && ', '}
            {words} <b class={fate}>{percent(chance)}</b>
          </>
        ))}
      </p>
      <div class="fates" aria-hidden="true">
        {fates.map(({fate, chance}) => (
          <i class={fate} style={{flexGrow: chance}} />
        ))}
      </div>
    </>
  );
}

/** Every roll that any troop may have to make. @param {{odds: Odds}} props */
export function NerveRolls({odds}) {
  const all = nervesAtStake(odds, aimedAt());
  const [[inTheGist] = []] = all;
  const tried = all.filter(([, {rolls}]) => rolls.length);
  return tried.map(([id, nerve]) => (
    <section key={id} class="nerve-odds" aria-label={`Nerve of ${nameOf(id)}`}>
      {id !== inTheGist && <Fates id={id} nerve={nerve} whose={`${nameOf(id)}: they`} />}
      {nerve.rolls.map((roll) => (
        <details class="roll">
          <summary>
            <span class="grow">
              {CAUSES[roll.cause]}
              {roll.chance < 1 && ` (${percent(roll.chance)} likely)`}
            </span>
            <b>
              {notation(roll)}, {percent(roll.passes)} to pass
            </b>
          </summary>
          <p>{strainInWords(roll.strain)}</p>
          <Figures roll={roll} />
        </details>
      ))}
    </section>
  ));
}

/** @param {{odds: Odds}} props */
export function Margin({odds: {margin}}) {
  if (!margin) return null;
  return <p class="quiet">Rough odds, from trial runs: give or take {percent(margin)}.</p>;
}

/** The mean losses of the troop that acts, and whether they may break it. @param {{odds: Odds}} props */
export function TroopRisk({odds}) {
  const id = actor() ?? '';
  const {damage, down, out} = riskTo(odds, id, cast());
  const nerve = odds.troops?.[id];
  const parts = [
    down > 0 && `${about(down)} down`,
    out > 0 && `${about(out)} out`,
    damage > 0 && `${about(damage)} damage`,
    nerve?.routed && `${percent(nerve.routed)} to run`,
  ].filter(Boolean);
  if (!parts.length) return <p class="quiet">{odds.margin ? 'Little risk on this turn' : 'No risk on this turn'}</p>;
  return (
    <p>
      <b>Own risk:</b> {parts.join(', ')}
    </p>
  );
}
