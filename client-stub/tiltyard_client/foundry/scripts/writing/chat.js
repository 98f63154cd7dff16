// Events as chat cards: one for each roll, one for each troop's turn, and one for each run of other events.

import {render} from 'preact';
import {gathered, turnInWords} from '../../../web/shared/troops/turns.js';
import {Faces, Figures, FoldedRoll} from '../../../web/shared/widgets/rolls.js';

/** @import {GameEvent} from '../../../web/shared/types.js' */
/** @import {Cast} from '../../../web/shared/troops/banners.js' */
/** @import {Card} from '../types.js' */

const UNTOLD = ['invite', 'revoke', 'orders'];

/** @param {GameEvent[]} events @param {Cast} cast @param {string} [place] to tell one fight's cards from another's @returns {Card[]} */
export function cardsOf(events, cast, place) {
  /** @type {GameEvent[][]} */
  const runs = [];
  const {told, parts} = gathered(events.filter(({kind, quiet}) => !quiet && !UNTOLD.includes(kind)));
  const isAlone = (/** @type {GameEvent} */ event) => event.faces || parts.has(event);
  for (const event of told) {
    const last = runs.at(-1);
    if (last && !isAlone(last[0]) && !isAlone(event)) last.push(event);
    else runs.push([event]);
  }
  return runs.map((run) => {
    const [{faces, sides, name}] = run;
    const content = Object.assign(document.createElement('div'), {className: 'tiltyard tiltyard-card'});
    const from = place ? ` (${place})` : '';
    const within = parts.get(run[0]);
    if (within) {
      render(<TroopsTurn opening={run[0]} parts={within} cast={cast} />, content);
      const ids = new Set([...run, ...within].map(({id}) => id));
      return {events: [...ids], speaker: `Tiltyard${from}`, content, dice: null};
    }
    const why = (
      <details>
        <summary>Why</summary>
        <Figures roll={run[0]} />
      </details>
    );
    const dice = faces && (
      <>
        <Faces roll={run[0]} />
        {why}
      </>
    );
    render(
      <>
        {run.map(({text}) => (
          <p>{text}</p>
        ))}
        {dice}
      </>,
      content,
    );
    const speaker = (name ?? 'Tiltyard') + from;
    return {events: run.map(({id}) => id), speaker, content, dice: faces && sides ? {sides, faces} : null};
  });
}

/** @param {{opening: GameEvent, parts: GameEvent[], cast: Cast}} props */
function TroopsTurn({opening, parts, cast}) {
  return (
    <>
      <p>{turnInWords(opening, parts, cast)}</p>
      <details>
        <summary>Each member</summary>
        {parts.map((part) => (part.faces ? <FoldedRoll roll={part} /> : <p>{part.text}</p>))}
      </details>
    </>
  );
}
