// Events as chat cards: one for each roll, and one for each run of other events.

import {render} from 'preact';
import {Faces, Figures} from '../../../web/shared/widgets/rolls.js';

/** @import {GameEvent} from '../../../web/shared/types.js' */
/** @import {Card} from '../types.js' */

const UNTOLD = ['invite', 'revoke', 'orders'];

/** @param {GameEvent[]} events @param {string} [place] to tell one fight's cards from another's @returns {Card[]} */
export function cardsOf(events, place) {
  /** @type {GameEvent[][]} */
  const runs = [];
  for (const event of events.filter(({kind, quiet}) => !quiet && !UNTOLD.includes(kind))) {
    const last = runs.at(-1);
    if (last && !last[0].faces && !event.faces) last.push(event);
    else runs.push([event]);
  }
  return runs.map((run) => {
    const [{faces, sides, name}] = run;
    const content = Object.assign(document.createElement('div'), {className: 'tiltyard tiltyard-card'});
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
    const speaker = (name ?? 'Tiltyard') + (place ? ` (${place})` : '');
    return {events: run.map(({id}) => id), speaker, content, dice: faces && sides ? {sides, faces} : null};
  });
}
