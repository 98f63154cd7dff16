// Each entrant's chance of winning the tournament.

import {heraldry} from '../combatants.js';
import {AS_BEFORE, Query} from '../net/query.js';
import {link, nameOf, scene, state, who} from '../seat.js';
import {passShown} from './passing.js';
import {stillIn} from './standing.js';

/** @import {Tournament} from '../types.js' */

/** Shares of some runs, which prove nothing impossible or certain. @param {{shares: Record<string, number>}} props */
export function Champions({shares}) {
  const ranked = Object.entries(shares).sort(([, one], [, other]) => other - one);
  return (
    <ol class="champions" aria-label="Chance of winning the tournament">
      {ranked.map(([id, share]) => (
        <li key={id} class={heraldry(who(id)?.side ?? null).color} style={{'--share': `${share * 100}%`}}>
          <span>{nameOf(id)}</span> <b>{Math.round(share * 100)}%</b>
        </li>
      ))}
    </ol>
  );
}

/** Whether the GM shows them, and there is anything left to wonder about. @param {Tournament | null} tournament */
export const showsChances = (tournament) =>
  Boolean(tournament?.chances && !tournament.champion) && state().phase !== 'over' && !scene();

// The server works them out anew only after a bout or an edit.
const asked = /** @type {Query<'chances'>} */ (
  new Query(
    (fields) => link().request('chances', fields),
    () => {
      if (passShown()) return AS_BEFORE;
      return showsChances(state().tournament) ? {} : null;
    },
  )
);

/** @param {{tournament: Tournament}} props */
export function Chances({tournament}) {
  const left = stillIn(tournament);
  const then = asked.answer?.about.tournament;
  const isOfThisBout = then && stillIn(then).join() === left.join();
  const {result, refusal} = (isOfThisBout && asked.answer) || {};
  return (
    <section class="stack tight" aria-label="Chances">
      <h3>Chance of winning it all</h3>
      {result && <Champions shares={Object.fromEntries(left.map((id) => [id, result.champions[id] ?? 0]))} />}
      <small>
        {result ? `From ${result.runs} tournaments ridden on from this bout.` : (refusal ?? 'Working it out…')}
      </small>
    </section>
  );
}
