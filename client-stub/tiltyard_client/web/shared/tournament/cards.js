// The three aims, each a card with its odds.

import {signal} from '@preact/signals';
import {who} from '../seat.js';
import {Check} from '../widgets/forms.js';
import {percent, titled} from '../wording.js';

/** @import {AimCard} from '../types.js' */

/** One figure, or the least and the most. @param {number[]} chances */
function spread(chances) {
  const [least, most] = [Math.min(...chances), Math.max(...chances)].map(percent);
  return least === most ? least : `${least.replace('%', '')}–${most}`;
}

/** The riders for whom Willpower is ticked. It stays so from pass to pass. */
const resolute = signal(/** @type {string[]} */ ([]));

/** @typedef {{choice: string, willpower?: boolean}} Aim */

/** @param {{rider: string, aims: Record<string, AimCard>, offers?: string[], choose: (aim: Aim) => unknown}} props */
export function AimCards({rider, aims, offers, choose}) {
  const maySpend = offers?.includes('willpower');
  const isResolute = resolute.value.includes(rider);
  const resolve = (/** @type {boolean} */ ticked) =>
    (resolute.value = ticked ? [...resolute.value, rider] : resolute.value.filter((id) => id !== rider));
  const added = maySpend && isResolute ? {willpower: true} : {};
  const hasOdds = Object.values(aims).some(({against}) => Object.keys(against).length);
  return (
    <>
      {maySpend && (
        <Check
          label={`Spend Willpower if I might fall (${who(rider)?.willpower} left)`}
          value={isResolute}
          set={resolve}
        />
      )}
      <div class="aim-cards">
        {Object.entries(aims).map(([aim, card]) => (
          <button key={aim} data-aim={aim} onClick={() => choose({choice: aim, ...added})}>
            <b>{titled(aim)}</b> <small>{card.about}</small>
            {hasOdds && <Odds against={card.against} />}
          </button>
        ))}
      </div>
      {hasOdds && (
        <small>Win and lose: the chance that this pass ends the bout, against each aim of your rival’s.</small>
      )}
    </>
  );
}

/** @param {{against: AimCard['against']}} props */
function Odds({against}) {
  const all = Object.values(against);
  return (
    <span class="aim-odds">
      <span>Hit</span> <strong>{spread(all.map(({hit}) => hit))}</strong> <span>Unhorse</span>{' '}
      <strong>{spread(all.map(({unhorses}) => unhorses))}</strong> <small class="heading">Against</small>{' '}
      <small class="heading figure">Win</small> <small class="heading figure">Lose</small>{' '}
      {Object.entries(against).map(([other, {wins, loses}]) => (
        <>
          <span>{titled(other)}</span> <span class="figure wins">{percent(wins)}</span>{' '}
          <span class="figure loses">{percent(loses)}</span>{' '}
        </>
      ))}
    </span>
  );
}
