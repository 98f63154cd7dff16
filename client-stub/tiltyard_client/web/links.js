// Seats' links, ready to copy or to renew.

import {useEffect, useRef, useState} from 'preact/hooks';
import {Action} from './shared/widgets/forms.js';

/** @import {Connection} from './shared/net/connection.js' */
/** @import {Links} from './shared/types.js' */

const RECHECK = 3000; // milliseconds; no message tells of a link that was replaced from another page

/**
 * An encounter's links, kept true for as long as they are on the screen.
 * @param {Connection} link
 * @param {{encounter?: string}} which For the host, who has many.
 * @param {unknown} [version] Fetches them at once when it changes.
 */
export function useLinks(link, which, version) {
  const [links, setLinks] = useState(/** @type {Links | null} */ (null));
  useEffect(() => {
    const fetch = () => link.status === 'open' && link.request('links', which).then(setLinks, () => setLinks(null));
    const timer = setInterval(fetch, RECHECK);
    addEventListener('focus', fetch);
    fetch();
    return () => (clearInterval(timer), removeEventListener('focus', fetch));
  }, [link.status, version]);
  const renew = async (/** @type {string} */ seat) => {
    const fresh = await link.request('renew', {...which, seat});
    setLinks(fresh);
    return fresh;
  };
  return {links, renew};
}

/** @param {Links} links @param {string} token */
const addressOf = (links, token) => `${links.base}/e/${links.encounter}#${token}`;

/** Copies all that a box holds, and for a moment says how that went. */
function useCopying() {
  const [outcome, setOutcome] = useState('');
  /** @param {HTMLInputElement | HTMLTextAreaElement | null} box */
  const copy = async (box) => {
    box?.select();
    // Pages on plain HTTP have no `navigator.clipboard`.
    const copied =
      document.execCommand('copy') ||
      (await navigator.clipboard?.writeText(box?.value ?? '').then(
        () => true,
        () => false,
      ));
    setOutcome(copied ? 'Copied' : 'Press Ctrl+C');
    setTimeout(() => setOutcome(''), 2000);
  };
  return {outcome, copy};
}

/** @param {{links: Links, token: string, whose: string, renew: () => unknown}} props */
export function SeatLink({links, token, whose, renew}) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const {outcome, copy} = useCopying();
  const ask = () => confirm(`Make a new link for ${whose}? The old one stops working at once.`) && renew();
  return (
    <div class="row seat-link">
      <input
        ref={box}
        readonly
        value={addressOf(links, token)}
        aria-label={`Link for ${whose}`}
        onFocus={() => box.current?.select()}
      />
      <button onClick={() => copy(box.current)} aria-label={`Copy the link for ${whose}`}>
        {outcome || 'Copy'}
      </button>
      <Action act={ask} aria-label={`Renew the link for ${whose}`}>
        Renew
      </Action>
    </div>
  );
}

/** One message for the party's chat, with a line for each player. @param {{links: Links}} props */
export function CopyAllLinks({links}) {
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const {outcome, copy} = useCopying();
  const players = Object.entries(links.tokens.players);
  if (players.length < 2) return null;
  const lines = players.map(([seat, token]) => `${links.names[seat]}: ${addressOf(links, token)}`);
  return (
    <div class="stack tight all-links">
      <button class="best" onClick={() => copy(box.current)}>
        {outcome || 'Copy all the players’ links'}
      </button>
      <small>For a chat among friends: whoever has a link can take that seat.</small>
      <textarea ref={box} readOnly tabindex={-1} aria-label="All the players’ links" value={lines.join('\n')} />
    </div>
  );
}

/** @param {{links: Links}} props */
export function LoopbackWarning({links}) {
  if (!/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/.test(links.base)) return null;
  return (
    <p class="warning">
      These links work only on this computer. To let friends in, stop the server with Ctrl+C, and run the same command
      with <code>--host 0.0.0.0</code> at its end. Nothing is lost.
    </p>
  );
}
