// The story so far, and chat.

import {reason} from '../../shared/connection.js';
import {html, submit, useLayoutEffect, useMemo, useRef} from '../../shared/html.js';
import {command, isGm, isPlayer, link, onChange, redraw, refuse} from '../../shared/seat.js';
import {typed} from '../../shared/widgets/forms.js';
import {FoldedRoll} from '../../shared/widgets/rolls.js';
import {desk, update} from '../state/desk.js';

/** @import {GameEvent} from '../../shared/types.js' */

const KEPT = 1000; // events on the page; `history` has the rest
const story = {events: /** @type {GameEvent[]} */ ([]), more: false, unread: 0};

export const unread = () => story.unread;

onChange(({events, welcome, more}) => {
  if (welcome && more) Object.assign(story, {events: [], more});
  const known = new Set(story.events.map(({id}) => id));
  const all = [...story.events, ...events.filter(({id}) => !known.has(id))];
  if (!welcome) story.unread += events.filter(({kind}) => kind === 'say').length;
  story.more ||= all.length > KEPT;
  story.events = all.slice(-KEPT);
});

async function loadEarlier() {
  const before = story.events[0]?.id;
  try {
    const {events, more} = await link.request('history', {limit: 100, before});
    if (before === story.events[0]?.id) Object.assign(story, {events: [...events, ...story.events], more});
    redraw();
  } catch (error) {
    refuse(reason(error));
  }
}

/** Ten changes to one sheet are told once. @param {GameEvent} event @param {number} index @param {GameEvent[]} all */
const isNews = ({kind, text}, index, all) => kind !== 'edit' || text !== all[index - 1]?.text;

/** @param {GameEvent} event */
function line(event) {
  const {id, kind, text} = event;
  if (kind === 'roll') return html`<li key=${id} data-kind=${kind}><${FoldedRoll} roll=${event} /></li>`;
  if (kind === 'say')
    return html`<li key=${id} data-kind=${kind}><b>${event.player ?? 'GM'}</b> <bdi>${event.line}</bdi></li>`;
  return html`<li key=${id} data-kind=${kind}>${text}</li>`;
}

export function Log() {
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const lines = useMemo(() => story.events.filter(isNews).map(line), [story.events]);
  story.unread = 0;
  useLayoutEffect(() => {
    if (pane.current && following.current) pane.current.scrollTop = pane.current.scrollHeight;
  }, [lines]);
  const scrolled = () => {
    const {scrollHeight = 0, scrollTop = 0, clientHeight = 0} = pane.current ?? {};
    following.current = scrollHeight - scrollTop - clientHeight < 60;
  };
  const say = async () => {
    const text = desk.chat;
    if (!text.trim()) return;
    following.current = true;
    update({chat: ''});
    if (!(await command('say', {text}))) update({chat: desk.chat || text});
  };
  return html`
    <div class="story" ref=${pane} onScroll=${scrolled} role="log" aria-label="Log" tabindex="0">
      ${story.more && html`<button class="small" onClick=${loadEarlier}>Show earlier</button>`}
      ${!lines.length && html`<p class="quiet">The story of the fight will be told here.</p>`}
      <ol class="lines">
        ${lines}
      </ol>
    </div>
    ${(isGm() || isPlayer()) &&
    html`<form class="row chat" onSubmit=${submit(say)}>
      <input
        class="grow"
        aria-label="Chat"
        placeholder="Say something…"
        autocomplete="off"
        value=${desk.chat}
        onInput=${(/** @type {Event} */ event) => update({chat: typed(event)})}
      />
      <button>Say</button>
    </form>`}
  `;
}

/** The last few lines, for a screen with no room for the log beside the turn. */
export function Latest() {
  const told = story.events.filter(({kind}) => kind !== 'roll' && kind !== 'round').slice(-2);
  return (
    told.length > 0 &&
    html`<ol class="lines latest" aria-live="polite">
      ${told.map(line)}
    </ol>`
  );
}
