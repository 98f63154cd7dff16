// How long a ready-made fight takes, and how even it is.

import {colorOfMark} from '../shared/side-colors.js';
import {counted, percent, titled} from '../shared/wording.js';

/** @import {Measured} from '../shared/types.js' */

/** @param {Measured} measured */
export const lengthOf = ({rounds, bouts}) =>
  bouts ? `${counted(bouts, 'bout')}, about ${rounds} passes` : `About ${counted(rounds, 'round')}`;

/** Of more than two sides, all but the first count as one. @param {Measured['sides']} sides */
function inTwo(sides) {
  if (sides.length <= 2) return sides;
  const [first, ...others] = sides;
  const share = others.reduce((sum, side) => sum + side.share, 0);
  return [first, {name: 'Rivals', mark: others[0].mark, share}];
}

/** To whole percents, so that two halves of one are not both rounded up. @param {number[]} shares */
function roundedTogether(shares) {
  const upTo = (/** @type {number} */ count) => Math.round(100 * shares.slice(0, count).reduce((a, b) => a + b, 0));
  return shares.map((_, index) => (upTo(index + 1) - upTo(index)) / 100);
}

/** Each side's share of the wins, from its own end of a bar. The gap between is the draws. @param {{measured: Measured}} props */
export function Evenness({measured}) {
  const sides = inTwo(measured.sides);
  const shares = roundedTogether(sides.map(({share}) => share));
  return (
    <div class="evenness" role="group" aria-label="Who wins">
      <p>
        {sides.map(({name}, index) => (
          <span>
            {titled(name)} <b>{percent(shares[index])}</b>{' '}
          </span>
        ))}
      </p>
      <div aria-hidden="true">
        {sides.map(({mark, share}) => (
          <i class={colorOfMark(mark)} style={{width: `${share * 100}%`}} />
        ))}
      </div>
    </div>
  );
}
