// The three aims, each a card with its odds.

import {signal} from '@preact/signals';
import {chosenWith, Offers} from '../widgets/offers.js';
import {percent, titled} from '../wording.js';

/** @import {AimCard} from '../types.js' */
/** @import {Chosen} from '../widgets/offers.js' */

/** One figure, or the least and the most. @param {number[]} chances */
function spread(chances) {
  const [least, most] = [Math.min(...chances), Math.max(...chances)].map(percent);
  return least === most ? least : `${least.replace('%', '')}–${most}`;
}

/** By rider, the offers that are ticked. They stay so from pass to pass. */
const ticked = signal(/** @type {Map<string, string[]>} */ (new Map()));

/** @param {{rider: string, aims: Record<string, AimCard>, offers?: string[], choose: (aim: Chosen) => unknown}} props */
export function AimCards({rider, aims, offers = [], choose}) {
  const taken = offers.filter((offer) => ticked.value.get(rider)?.includes(offer));
  const take = (/** @type {string[]} */ some) => (ticked.value = new Map(ticked.value).set(rider, some));
  const hasOdds = Object.values(aims).some(({against}) => Object.keys(against).length);
  return (
    <>
      <Offers id={rider} offers={offers} taken={taken} set={take} when="if I might fall" />
      <div class="aim-cards">
        {Object.entries(aims).map(([aim, card]) => (
          <button key={aim} data-aim={aim} onClick={() => choose(chosenWith(aim, taken))}>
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
