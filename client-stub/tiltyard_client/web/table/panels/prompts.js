// A card over the map for what the fight is waiting for.

import {useEffect, useRef, useState} from 'preact/hooks';
import {playerName} from '../../shared/labels.js';
import {isAsked, isGm, nameOf, scene, state, who} from '../../shared/seat.js';
import {aimer} from '../../shared/tournament/aiming.js';
import {NextRoll} from '../../shared/widgets/modifier.js';
import {Countdown, PromptForm} from '../../shared/widgets/prompt.js';
import {isDelegated} from '../state/rolling.js';
import {AimOverTheMap} from './tournament.js';

/** @import {Prompt} from '../../shared/types.js' */

export function Prompts() {
  if (scene()) return null;
  if (aimer()) return <AimOverTheMap />;
  return Object.entries(state().prompts).map(([id, prompt]) => <Card key={id} id={id} prompt={prompt} />);
}

/** @param {{id: string, prompt: Prompt}} props */
function Card({id, prompt}) {
  const player = who(prompt.for)?.player;
  const [steppedIn, setSteppedIn] = useState(false);
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const asked = isAsked(prompt) || steppedIn;
  useEffect(() => {
    // The keyboard comes here, unless it is in the middle of a sentence.
    const active = document.activeElement;
    if (!asked || (active instanceof HTMLInputElement && active.type === 'text' && active.value)) return;
    const faces = /** @type {HTMLElement | null} */ (card.current?.querySelector('input:not([type=checkbox])'));
    (faces ?? card.current)?.focus({preventScroll: true});
  }, [asked]);
  if (isDelegated(prompt)) return null;
  if (!asked) {
    return (
      <div class="prompt waiting row wrap" role="status">
        <span class="grow">
          Waiting for {nameOf(prompt.for)} to {prompt.kind === 'roll' ? 'roll' : 'choose'}…
        </span>
        <Countdown deadline={prompt.deadline} />
        {isGm() && (
          <>
            <button class="small" onClick={() => setSteppedIn(true)}>
              Answer for {playerName(player ?? '')}
            </button>
            <NextRoll />
          </>
        )}
      </div>
    );
  }
  return (
    <section class="prompt asked" role="alertdialog" aria-labelledby={`ask-${id}`} tabindex={-1} ref={card}>
      <PromptForm id={id} prompt={prompt} />
    </section>
  );
}
