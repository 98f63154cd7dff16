// The GM's buttons for the fight's phases, and for taking a step back.

import {classes, html, once} from '../html.js';
import {command, state, waiting} from '../seat.js';
import {Action} from './forms.js';

/** @param {{onStart?: () => void}} props */
export function Controls({onStart}) {
  const {phase, undo, turn, decided} = state();
  const button = (/** @type {string} */ label, /** @type {string} */ name, primary = false) =>
    html`<${Action} key=${name} class=${classes({primary})} act=${() => command(name)}>${label}<//>`;
  const start = async () => (await command('start')) && onStart?.();
  return html`<div class="row controls" role="group" aria-label="Run the fight">
    <button
      disabled=${!undo}
      title=${undo ? `Takes back: ${undo}` : 'Nothing to undo'}
      onClick=${once(() => command('undo', {turn: turn.number}))}
    >
      Undo
    </button>
    ${phase === 'playing' &&
    html`<button disabled=${waiting()} onClick=${once(() => command('skip', {turn: turn.number}))}>Skip turn</button>`}
    ${phase === 'playing' && button('Pause', 'pause')} ${phase === 'paused' && button('Resume', 'resume', true)}
    ${(phase === 'playing' || phase === 'paused') && button('End', 'end', decided)}
    ${phase === 'setup' &&
    html`<button class="primary" disabled=${waiting()} onClick=${once(start)}>Start the fight</button>`}
  </div>`;
}
