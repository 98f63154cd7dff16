// What a page says about its link, and about a refusal.

import {Notes} from './notes.js';
import {CLOSED, Connection} from './shared/net/connection.js';
import {Progress} from './transfers.js';

/** @import {Markup} from './shared/types.js' */

addEventListener('hashchange', () => location.reload());

/**
 * Opens a socket, by default with the token in the page's address.
 * @param {string} path Relative, so that a proxy may add a prefix.
 */
export function connect(path, token = location.hash.slice(1)) {
  return new Connection({url: new URL(path, location.href).href.replace(/^http/, 'ws'), token});
}

/**
 * The whole page, before the first welcome or after a final close.
 * @param {{link: Connection, advice: Markup}} props
 */
export function Shut({link, advice}) {
  const waiting = link.status === 'lost' ? 'The server does not answer. Trying again…' : 'Connecting…';
  const incomplete = link.closeCode === CLOSED.unauthorized && !link.token;
  const problem = incomplete ? 'This link is incomplete: the part after # is missing.' : link.problem;
  return (
    <main class="shut">
      <h1>Tiltyard</h1>
      <p role="alert">{problem ?? waiting}</p>
      {link.closeCode === CLOSED.unauthorized && <p class="quiet">{advice}</p>}
      {link.closeCode === CLOSED.otherVersion && <p class="quiet">Reload this page.</p>}
    </main>
  );
}

/** @param {{link: Connection, refusal: string | null, dismiss: () => void}} props */
export function Notices({link, refusal, dismiss}) {
  return (
    <>
      {link.status === 'lost' && (
        <p class="lost-link" role="status">
          <b>Connection lost. Reconnecting…</b> What you do now is sent when it is back. {link.problem}
        </p>
      )}
      <div class="notices">
        <Progress />
        <Notes />
        {refusal && (
          <div class="notice refusal" role="alert">
            <p>{refusal}</p>
            <button class="plain" aria-label="Dismiss" onClick={dismiss}>
              ×
            </button>
          </div>
        )}
      </div>
    </>
  );
}
