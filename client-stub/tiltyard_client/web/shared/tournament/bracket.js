// The bracket, as a tree with the final at its right.

import {useLayoutEffect, useRef} from 'preact/hooks';
import {classes} from '../html.js';
import {isPlayer, nameOf, plays} from '../seat.js';
import {boutNumbered, currentBout} from './standing.js';

/** @import {Tournament} from '../types.js' */
/** @typedef {Tournament['bracket'][number]} Fixture */

/** @param {{tournament: Tournament}} props */
export function Bracket({tournament}) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const on = frame.current?.querySelector('[aria-current=true], .bout.final.decided');
    if (frame.current && on instanceof HTMLElement) frame.current.scrollLeft = on.offsetLeft - on.offsetWidth;
  }, [currentBout(tournament)?.number]);
  const final = tournament.bracket[tournament.bracket.length - 1];
  return (
    <section class="bracket" aria-label="Bracket" tabindex={0} ref={frame}>
      <Branch tournament={tournament} fixture={final} />
    </section>
  );
}

/** A bout, with those that lead to it. @param {{tournament: Tournament, fixture: Fixture}} props */
function Branch({tournament, fixture}) {
  const earlier = fixture.sources.flatMap(({bout}) => tournament.bracket.find(({number}) => number === bout) ?? []);
  const bout = boutNumbered(tournament, fixture.number);
  const final = fixture === tournament.bracket.at(-1);
  return (
    <div class="branch">
      {earlier.length > 0 && (
        <div class="earlier">
          {earlier.map((one) => (
            <Branch key={one.number} tournament={tournament} fixture={one} />
          ))}
        </div>
      )}
      <ol
        class={classes({bout: true, final, decided: bout?.winner})}
        aria-label={`${fixture.stage}, bout ${fixture.number}`}
        aria-current={Boolean(bout) && bout === currentBout(tournament)}
      >
        {fixture.sources.map((source, place) => {
          const id = riderFrom(tournament, source);
          const won = id && bout?.winner === id;
          const begun = bout && (bout.passes.length > 0 || bout.winner || bout.score.some(Boolean));
          return (
            <li class={classes({won, lost: bout?.winner && !won, own: id && isPlayer() && plays(id)})}>
              <span title={id ? nameOf(id) : undefined}>{id ? nameOf(id) : '…'}</span>{' '}
              {begun && <b>{bout.score[place]}</b>}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

/** Until lots are drawn there are no bouts, and no seeds. @param {Tournament} tournament @param {Fixture['sources'][number]} source */
function riderFrom(tournament, {seed, bout}) {
  if (seed) return tournament.bouts.length ? tournament.entrants[seed - 1] : null;
  return boutNumbered(tournament, bout ?? undefined)?.winner;
}
