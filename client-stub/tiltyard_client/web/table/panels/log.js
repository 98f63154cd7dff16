// The story so far, and chat.

import {useLayoutEffect, useMemo, useRef, useState} from 'preact/hooks';
import {submit} from '../../shared/html.js';
import {playerName} from '../../shared/labels.js';
import {cast, command, isGm, isPlayer, link, nameOf, state} from '../../shared/seat.js';
import {gathered, turnInWords} from '../../shared/troops/turns.js';
import {standing} from '../../shared/undone.js';
import {Action, binding, Select, typed} from '../../shared/widgets/forms.js';
import {FoldedRoll} from '../../shared/widgets/rolls.js';
import {desk, update} from '../state/desk.js';
import {loadEarlier, saveLog, shownEvents, story} from '../state/story.js';
import {folded, summaryOf, withoutUnplayedRound} from './quiet.js';

/** @import {GameEvent, Markup} from '../../shared/types.js' */

const seatName = (/** @type {string} */ seat) => (seat === 'gm' ? 'GM' : playerName(seat));

/** @param {GameEvent} event */
export function words(event) {
  if (event.kind === 'roll') return <FoldedRoll roll={event} />;
  if (event.kind !== 'say') return event.text;
  const aside = event.to && <i>whispers to {seatName(event.to)}:</i>;
  return (
    <>
      <b>{seatName(event.player ?? 'gm')}</b> {aside} <bdi>{event.line}</bdi>
    </>
  );
}

/** @param {GameEvent} event */
const line = (event, stands = true) => (
  <li key={event.id} data-kind={event.kind}>
    {stands ? words(event) : <del>{words(event)}</del>}
  </li>
);

/** A troop's turn has hundreds of parts, which are made only once it is opened. @param {{opening: GameEvent, parts: GameEvent[], stands: boolean}} props */
function TroopsTurn({opening, parts, stands}) {
  const [opened, setOpened] = useState(false);
  const summary = turnInWords(opening, parts, cast());
  return (
    <li data-kind="troop">
      <details onToggle={() => setOpened(true)}>
        <summary>{stands ? summary : <del>{summary}</del>}</summary>
        <ol class="lines">{opened && parts.map((event) => line(event, stands))}</ol>
      </details>
    </li>
  );
}

/** @param {GameEvent[]} run @param {boolean} stands @param {(event: GameEvent) => Markup} lineOf */
function quietLine(run, stands, lineOf) {
  const summary = summaryOf(run, nameOf);
  return (
    <li key={run[0].id} data-kind="quiet">
      <details>
        <summary>{stands ? summary : <del>{summary}</del>}</summary>
        <ol class="lines">{run.map(lineOf)}</ol>
      </details>
    </li>
  );
}

/** Ten like changes to one sheet are told once. @param {GameEvent[]} events */
export function linesOf(events) {
  const kept = standing(events);
  const {told, parts} = gathered(withoutUnplayedRound(events), kept);
  /** @param {GameEvent} event */
  const lineOf = (event) => {
    const within = parts.get(event);
    if (!within?.length) return line(event, kept.has(event));
    return <TroopsTurn key={event.id} opening={event} parts={within} stands={kept.has(event)} />;
  };
  return folded(told, kept).flatMap((event, index, all) => {
    if (Array.isArray(event)) return quietLine(event, kept.has(event[0]), lineOf);
    const before = all[index - 1];
    const alike = before && !Array.isArray(before) && event.text === before.text;
    const again = event.kind === 'edit' && alike && kept.has(event) === kept.has(before);
    return again ? [] : lineOf(event);
  });
}

export function Log() {
  const pane = useRef(/** @type {HTMLDivElement | null} */ (null));
  const following = useRef(true);
  const lines = useMemo(() => linesOf(shownEvents()), [shownEvents(), state().names]);
  useLayoutEffect(() => {
    story.unread = 0;
  }, [story.unread]);
  useLayoutEffect(() => {
    if (pane.current && following.current) pane.current.scrollTop = pane.current.scrollHeight;
  }, [lines]);
  const scrolled = () => {
    const {scrollHeight = 0, scrollTop = 0, clientHeight = 0} = pane.current ?? {};
    following.current = scrollHeight - scrollTop - clientHeight < 60;
  };
  const others = ['gm', ...state().players].filter((seat) => seat !== (link().you?.player ?? 'gm'));
  // One who has lost their seat stays chosen, so that a whisper never turns into a shout.
  const hearers = [...new Set([...others, ...(desk.whisperTo ? [desk.whisperTo] : [])])];
  const say = async () => {
    const text = desk.chat;
    if (!text.trim()) return;
    following.current = true;
    update({chat: ''});
    if (!(await command('say', {text, to: desk.whisperTo}))) update({chat: desk.chat || text});
  };
  return (
    <>
      <div class="story" ref={pane} onScroll={scrolled} role="log" aria-label="Log" tabindex={0}>
        {story.more && (
          <>
            <button class="small" onClick={loadEarlier}>
              Show earlier
            </button>{' '}
          </>
        )}
        {lines.length > 0 && (
          <Action class="small" act={saveLog}>
            Save as text
          </Action>
        )}
        {!lines.length && <p class="quiet">The story of the fight will be told here.</p>}
        <ol class="lines">{lines}</ol>
      </div>
      {(isGm() || isPlayer()) && (
        <form class="row chat" onSubmit={submit(say)}>
          <Select
            aria-label="To"
            {...binding(desk, update)('whisperTo')}
            choices={hearers.map((seat) => [seat, seatName(seat)])}
            none="To all"
          />
          <input
            class="grow"
            aria-label="Chat"
            placeholder={desk.whisperTo ? 'Whisper…' : 'Say something…'}
            autocomplete="off"
            value={desk.chat}
            onInput={(/** @type {Event} */ event) => update({chat: typed(event)})}
          />
          <button>Say</button>
        </form>
      )}
    </>
  );
}
