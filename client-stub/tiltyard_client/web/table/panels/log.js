// The story so far, and chat.

import {reason} from '../../shared/connection.js';
import {html, submit, useLayoutEffect, useMemo, useRef} from '../../shared/html.js';
import {playerName} from '../../shared/labels.js';
import {planner} from '../../shared/planner/plan.js';
import {command, isGm, isPlayer, link, onChange, plays, redraw, refuse, state} from '../../shared/seat.js';
import {typed} from '../../shared/widgets/forms.js';
import {FoldedRoll} from '../../shared/widgets/rolls.js';
import {desk, update} from '../state/desk.js';

/** @import {GameEvent} from '../../shared/types.js' */

const KEPT = 1000; // events on the page; `history` has the rest
const LASTING = ['say', 'orders', 'invite', 'revoke', 'undo', 'canceled']; // which no undo takes back
const OUTCOMES = ['hit', 'miss', 'wound', 'down', 'unhorsed', 'out'];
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

/** The events that no undo has taken back. @param {GameEvent[]} events @returns {Set<GameEvent>} */
function standing(events) {
  const places = new Map(events.map(({id}, index) => [id, index]));
  const kept = new Set(events);
  for (const [first, last] of events.flatMap(({undone}) => (undone ? [undone] : []))) {
    for (const event of events.slice(places.get(first) ?? 0, (places.get(last) ?? -1) + 1)) {
      const pausing = event.kind === 'phase' && event.phase !== 'over' && event.id !== first;
      if (!pausing && !LASTING.includes(event.kind)) kept.delete(event);
    }
  }
  return kept;
}

/** @param {GameEvent} event */
function words(event) {
  if (event.kind === 'roll') return html`<${FoldedRoll} roll=${event} />`;
  if (event.kind !== 'say') return event.text;
  return html`<b>${event.player ? playerName(event.player) : 'GM'}</b> <bdi>${event.line}</bdi>`;
}

/** @param {GameEvent} event */
const line = (event, stands = true) =>
  html`<li key=${event.id} data-kind=${event.kind}>${stands ? words(event) : html`<del>${words(event)}</del>`}</li>`;

/** Ten like changes to one sheet are told once. @param {GameEvent[]} events */
function linesOf(events) {
  const kept = standing(events);
  return events.flatMap((event, index) => {
    const before = events[index - 1];
    const again = event.kind === 'edit' && event.text === before?.text && kept.has(event) === kept.has(before);
    return again ? [] : line(event, kept.has(event));
  });
}

export function Log() {
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const lines = useMemo(() => linesOf(story.events), [story.events, state().names]);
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

/** How the last attack on this seat's own ended, unless they have acted since. @param {GameEvent[]} events */
function blowTaken(events) {
  const isMine = (/** @type {string | undefined} */ id) => Boolean(id && plays(id));
  const attack = events.findLastIndex(
    ({kind, actor, target}) => isMine(actor) || (kind === 'attack' && isMine(target)),
  );
  if (attack < 0 || isMine(events[attack].actor)) return [];
  const after = events.slice(attack + 1);
  const end = after.findIndex(({kind}) => kind === 'attack');
  return after.slice(0, end < 0 ? undefined : end).filter(({kind}) => OUTCOMES.includes(kind));
}

/** The last few lines, for a screen with no room for the log beside the turn. */
export function Latest() {
  const events = useMemo(() => [...standing(story.events)], [story.events]);
  const blow = blowTaken(events);
  const others = events.filter((event) => event.kind !== 'roll' && event.kind !== 'round').slice(-2);
  const told = planner.plan ? [] : others.filter((event) => !blow.includes(event));
  if (!blow.length && !told.length) return null;
  return html`<ol class="lines latest" aria-label="Latest" aria-live="polite">
    ${blow.length > 0 && html`<li class="blow">${blow.map(({text}) => text).join(' ')}</li>`}
    ${told.map((event) => line(event))}
  </ol>`;
}
