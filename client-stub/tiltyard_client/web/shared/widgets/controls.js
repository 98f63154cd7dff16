// The GM's buttons for the fight's phases, and for taking a step back. Each keeps its place in every phase.

import {classes} from '../html.js';
import {command, state, waiting} from '../seat.js';
import {titled} from '../wording.js';
import {Action} from './forms.js';

/** @import {Markup} from '../types.js' */

/** @type {Promise<boolean> | null} The last step that is still unanswered. */
let stepping = null;

/** A step is about the turn on the screen, or the one that the step before it leads to. @param {'undo' | 'skip'} name */
async function step(name) {
  const before = stepping;
  const seen = state().turn.number;
  const worded = async () => ((await before) === false ? null : {turn: before ? state().turn.number : seen});
  const mine = command(name, worded, () => 'The fight had just moved on, so nothing was changed.');
  stepping = mine;
  await mine;
  if (stepping === mine) stepping = null;
}

/** A double click is one step, but a third click shows that each was meant. @param {'undo' | 'skip'} name */
const steps =
  (name) =>
  (/** @type {MouseEvent} */ {detail}) => {
    if (detail !== 2) step(name);
    if (detail === 3) step(name);
  };

/** @param {{onStart?: () => void}} props */
export function Controls({onStart}) {
  const {phase, undo, decided} = state();
  const over = phase === 'over';
  /** @type {(name: 'pause' | 'resume' | 'end', primary: boolean) => Markup} */
  const button = (name, primary) => (
    <Action key={name} class={classes({primary})} disabled={over} act={() => command(name, {})}>
      {titled(name)}
    </Action>
  );
  const start = async () => (await command('start', {})) && onStart?.();
  const begin = state().waiting ? (
    <Action key="open" class="primary start" act={() => command('open_field', {})}>
      Open the field
    </Action>
  ) : (
    <Action key="start" class="primary start" disabled={waiting()} act={start}>
      Start the fight
    </Action>
  );
  const takesBack = undo ? `Takes back: ${undo}` : 'Nothing to undo';
  return (
    <div class="controls" role="group" aria-label="Run the fight">
      <button data-repeats disabled={!undo} title={takesBack} onClick={steps('undo')}>
        Undo
      </button>
      {phase === 'setup' ? (
        begin
      ) : (
        <>
          <button data-repeats disabled={phase !== 'playing' || waiting()} onClick={steps('skip')}>
            Skip turn
          </button>
          {phase === 'paused' ? button('resume', true) : button('pause', false)} {button('end', decided && !over)}
        </>
      )}
    </div>
  );
}
