// Seats' links, ready to copy.

import {html, useRef, useState} from './shared/html.js';

/** @import {Links} from './shared/types.js' */

/** @param {{links: Links, encounter: string, token: string, whose: string}} props */
export function SeatLink({links, encounter, token, whose}) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [caption, setCaption] = useState('Copy');
  const address = `${links.base}/e/${encounter}#${token}`;
  const copy = async () => {
    box.current?.select();
    // Pages on plain HTTP have no `navigator.clipboard`.
    const copied =
      document.execCommand('copy') ||
      (await navigator.clipboard?.writeText(address).then(
        () => true,
        () => false,
      ));
    setCaption(copied ? 'Copied' : 'Press Ctrl+C');
    setTimeout(() => setCaption('Copy'), 2000);
  };
  return html`<div class="row seat-link">
    <input
      ref=${box}
      readonly
      value=${address}
      aria-label=${`Link for ${whose}`}
      onFocus=${() => box.current?.select()}
    />
    <button onClick=${copy} aria-label=${`Copy the link for ${whose}`}>${caption}</button>
  </div>`;
}

/** @param {{links: Links}} props */
export function LoopbackWarning({links}) {
  if (!/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/.test(links.base)) return null;
  return html`<p class="warning">
    These links work only on this computer. To let friends in, start the server with${' '}
    <code>tiltyard serve --host 0.0.0.0</code>.
  </p>`;
}
