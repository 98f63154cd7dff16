// Whom an area power would reach, beside Confirm.

import {harms} from '../harming.js';
import {listed} from '../lists.js';
import {nameOf} from '../seat.js';
import {percent} from '../wording.js';
import {wronglyReached} from './aiming.js';
import {chances, forecast} from './foresight.js';
import {areaPower, plan, situation} from './plan.js';

const MOST_NAMED = 4;

/** The friends that the plan would harm, or the foes that it would help. */
export function misplaced() {
  const known = situation();
  return known ? wronglyReached(plan(), forecast()?.result?.burst, known) : [];
}

const named = (/** @type {string[]} */ ids) => listed(ids.map(nameOf), MOST_NAMED);

export function Reaching() {
  const power = areaPower();
  const burst = forecast()?.result?.burst;
  if (!power || !burst) return null;
  const wrong = misplaced();
  const meant = burst.reached.filter((id) => !wrong.includes(id));
  const odds = chances()?.result?.odds;
  const onlyGround = power.damage === null && !power.heal && !power.modifier && !power.condition;
  return (
    <>
      {wrong.length > 0 && (
        <p class="warning" role="alert">
          It would also reach {harms(power) ? 'your own side' : 'another side'}: {named(wrong)}.
        </p>
      )}
      <p>
        {odds && power.damage === null && <b>{percent(odds.hit)} to work. </b>}
        {!onlyGround && (meant.length ? `Reaches ${named(meant)}.` : 'Reaches no one that it is meant for.')}
      </p>
    </>
  );
}
