// Each entrant's chance of winning the tournament.

import {useEffect, useState} from 'preact/hooks';
import {heraldry} from '../combatants.js';
import {reason} from '../net/refusals.js';
import {link, nameOf, who} from '../seat.js';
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

/** For everyone, if the GM shows them. They are worked out again after each bout. @param {{tournament: Tournament}} props */
export function Chances({tournament}) {
  const left = stillIn(tournament);
  const asked = JSON.stringify([left, tournament.bouts.length, tournament.passes, tournament.rest]);
  const [answer, setAnswer] = useState(
    /** @type {{asked: string, result?: Results['chances'], why?: string}} */ ({asked: ''}),
  );
  useEffect(() => {
    let wanted = true;
    link()
      .request('chances', {})
      .then(
        (result) => wanted && setAnswer({asked, result}),
        (error) => wanted && setAnswer({asked, why: reason(error)}),
      );
    return () => void (wanted = false);
  }, [asked]);
  const {result, why} = answer.asked === asked ? answer : {result: undefined, why: undefined};
  return (
    <section class="stack tight" aria-label="Chances">
      <h3>Chance of winning it all</h3>
      {result && <Champions shares={Object.fromEntries(left.map((id) => [id, result.champions[id] ?? 0]))} />}
      <small>{result ? `From ${result.runs} tournaments ridden on from this bout.` : (why ?? 'Working it out…')}</small>
    </section>
  );
}
