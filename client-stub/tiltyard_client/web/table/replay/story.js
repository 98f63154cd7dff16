// What has happened in a replay, up to its scene.

import {useLayoutEffect, useRef} from 'preact/hooks';
import {cast} from '../../shared/seat.js';
import {gathered, turnInWords} from '../../shared/troops/turns.js';
import {linesOf, words} from '../panels/log.js';
import {shownEvents} from '../state/story.js';

/** For a small screen: the latest frame without its dice, run together so that a long blow fits. */
export function ReplayGist() {
  const told = shownEvents().filter(({kind}) => kind !== 'roll' && kind !== 'reason');
  const {told: latest, parts} = gathered(told.filter(({seq}) => seq === told.at(-1)?.seq));
  return (
    <p class="replay-gist">
      {latest.map((event) => (
        <span key={event.id} data-kind={event.kind}>
          {parts.has(event) ? turnInWords(event, parts.get(event) ?? [], cast()) : words(event)}{' '}
        </span>
      ))}
    </p>
  );
}

export function ReplayLog() {
  const pane = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    if (pane.current) pane.current.scrollTop = pane.current.scrollHeight;
  }, [shownEvents()]);
  return (
    <div class="story" ref={pane} role="log" aria-label="Log" tabindex={0}>
      <ol class="lines">{linesOf(shownEvents())}</ol>
    </div>
  );
}
