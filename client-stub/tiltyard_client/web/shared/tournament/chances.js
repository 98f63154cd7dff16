// Each entrant's chance of winning the tournament.

import {useEffect, useRef, useState} from 'preact/hooks';
import {heraldry} from '../combatants.js';
import {reason} from '../net/refusals.js';
import {link, nameOf, who} from '../seat.js';
import {passShown} from './passing.js';
import {stillIn} from './standing.js';

/** @import {Results, Tournament} from '../types.js' */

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

/**
 * It asks at each change, and the server works them out anew only after a bout or an edit. That takes long, so unlike a
 * `Query` it does not wait for the last answer: asking stops the work that is out of date.
 * @param {{tournament: Tournament}} props
 */
export function Chances({tournament}) {
  const left = stillIn(tournament);
  const bout = left.join();
  const [answer, setAnswer] = useState(
    /** @type {{bout: string, result?: Results['chances'], refusal?: string}} */ ({bout: ''}),
  );
  const latest = useRef(0);
  const isPassing = Boolean(passShown()); // and `tournament` is then behind the server's
  useEffect(() => {
    if (isPassing) return;
    const mine = ++latest.current;
    link()
      .request('chances', {})
      .then(
        (result) => mine === latest.current && setAnswer({bout, result}),
        (error) => mine === latest.current && setAnswer({bout, refusal: reason(error)}),
      );
  }, [isPassing, link().seq]);
  const {result, refusal} = answer.bout === bout ? answer : {result: undefined, refusal: undefined};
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
