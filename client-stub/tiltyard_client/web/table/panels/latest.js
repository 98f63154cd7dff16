// What just happened, for a screen with no room for the log beside the turn.

import {useMemo} from 'preact/hooks';
import {classes} from '../../shared/html.js';
import {planning} from '../../shared/planner/plan.js';
import {cast, plays, who} from '../../shared/seat.js';
import {turnInWords} from '../../shared/troops/turns.js';
import {standing} from '../../shared/undone.js';
import {shownEvents} from '../state/story.js';
import {words} from './log.js';
import {isBlow, newsOf, wording} from './news.js';

/** A mount is its rider's. @param {string} id */
const isMine = (id) => plays(who(id)?.rider ?? id);

/** @param {import('./news.js').Passage} passage */
function inWords(passage) {
  const {opening, results} = passage;
  if (opening.kind === 'say') return words(opening);
  if (opening.kind !== 'troop') return wording(passage);
  const parts = results.filter(({part_of}) => part_of);
  const nerves = results.filter(({kind}) => kind === 'nerve').map(({text}) => text);
  return [turnInWords(opening, parts, cast()), ...nerves].join(' ');
}

export function Latest() {
  const {all, taken} = useMemo(() => newsOf([...standing(shownEvents())], isMine), [shownEvents()]);
  const brief = Boolean(planning().plan); // its odds need the room
  const told = brief ? all.filter((passage) => passage === taken) : all;
  if (!told.length) return null;
  return (
    <ol class={classes({lines: true, latest: true, brief})} aria-label="Latest" aria-live="polite">
      {told.map((passage) => (
        <li key={passage.opening.id} class={classes({blow: isBlow(passage)})}>
          {inWords(passage)}
        </li>
      ))}
    </ol>
  );
}
