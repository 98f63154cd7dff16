// The form for a new combatant, who is then put on the map with a click.

import {isPerson} from '../../shared/combatants.js';
import {seatsOf} from '../../shared/horses.js';
import {submit} from '../../shared/html.js';
import {candidates, entryChoices} from '../../shared/labels.js';
import {merged} from '../../shared/net/patch.js';
import {book, state} from '../../shared/seat.js';
import {binding, Check, Select} from '../../shared/widgets/forms.js';
import {Gear, ownSpecs, Traits} from '../../shared/widgets/sheet-form.js';
import {desk, update} from '../state/desk.js';
import {isHost} from '../state/host.js';
import {Fold} from './folds.js';
import {FromLibrary} from './library.js';
import {Identity, Nature} from './sheet-editor.js';

/** @import {Fields} from '../../shared/types.js' */

function tool() {
  const {recruit, recruitMount} = desk;
  const applies = (/** @type {string} */ word) => !(word in book().sheet) || word in ownSpecs(recruit, book());
  const sheet = Object.fromEntries(Object.entries(recruit).filter(([word]) => applies(word)));
  const mount = recruitMount && isPerson(recruit) ? {kind: recruitMount, hidden: recruit.hidden} : null;
  return {kind: /** @type {const} */ ('place'), sheet, mount};
}

/**
 * A change made while placing, perhaps to mend a refusal, holds for the next click.
 * @param {Partial<typeof desk>} changes
 */
function change(changes) {
  update(changes);
  if (desk.tool?.kind === 'place' && !desk.tool.saved) update({tool: tool()});
}

const set = (/** @type {Fields} */ patch) => change({recruit: merged(desk.recruit, patch)});

export function NewCombatant() {
  const form = {sheet: desk.recruit, set, rules: book(), combatants: candidates(desk.recruit)};
  const mounts = entryChoices('mounts').filter(([kind]) => seatsOf({kind}) > 0);
  return (
    <>
      <FromLibrary />
      {state().round > 0 && (
        <Check
          label="Rolls initiative"
          about="Or else a newcomer goes last."
          {...binding(desk, update)('initiative')}
        />
      )}
      <div class="new-combatant">
        <Fold title="New combatant" gist="from a blank sheet" usuallyOpen={!isHost()}>
          <form class="stack" aria-label="New combatant" onSubmit={submit(() => update({tool: tool()}))}>
            <Identity {...form} />
            <div class="grid">
              <Nature {...form} />
              {isPerson(desk.recruit) && (
                <Select label="Mount" {...binding(desk, change)('recruitMount')} choices={mounts} none="On foot" />
              )}
              <Check label="Hidden" {...binding(desk.recruit, set)('hidden')} />
            </div>
            <Gear {...form} />
            <Traits {...form} />
            <div class="row confirm">
              <button class="primary grow">Place on the map</button>
              <button type="button" onClick={() => update({recruit: {}, recruitMount: null, tool: null})}>
                Clear
              </button>
            </div>
          </form>
        </Fold>
      </div>
    </>
  );
}
