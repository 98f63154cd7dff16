// What has happened in a replay, up to its scene.

import {useLayoutEffect, useRef} from 'preact/hooks';
import {words} from '../panels/log.js';
import {shownEvents} from '../state/story.js';

/** For a small screen: the latest frame without its dice, run together so that a long blow fits. */
export function ReplayGist() {
  const told = shownEvents().filter(({kind}) => kind !== 'roll' && kind !== 'reason');
  const latest = told.filter(({seq}) => seq === told.at(-1)?.seq);
  return (
    <p class="replay-gist">
      {latest.map((event) => (
        <span key={event.id} data-kind={event.kind}>
          {words(event)}{' '}
        </span>
      ))}
    </p>
  );
}

function ReplayStory() {
  return (
    <ol class="lines">
      {shownEvents().map((event) => (
        <li key={event.id} data-kind={event.kind}>
          {words(event)}
        </li>
      ))}
    </ol>
  );
}

export function ReplayLog() {
  const pane = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    if (pane.current) pane.current.scrollTop = pane.current.scrollHeight;
  }, [shownEvents()]);
  return (
    <div class="story" ref={pane} role="log" aria-label="Log" tabindex={0}>
      <ReplayStory />
    </div>
  );
}
