// The GM's labeled modifiers: spells, terrain, and every rule that is not built in.

import {html, useState} from '../../shared/html.js';
import {merged} from '../../shared/patch.js';
import {book} from '../../shared/seat.js';
import {binding, Checks, Entry, Form, SpecInputs} from '../../shared/widgets/forms.js';
import {signed, spoken} from '../../shared/wording.js';

/** @import {Fields, Modifier, Spec} from '../../shared/types.js' */
/** @import {Form as SheetForm} from '../../shared/widgets/sheet-form.js' */

/** @type {Record<string, Spec>} */
const PARTS = {
  dice: {kind: 'integer', label: 'Dice', default: 0},
  difficulty: {kind: 'integer', label: 'Difficulty', default: 0},
  bonus: {kind: 'integer', label: 'Bonus', default: 0},
  speed: {kind: 'number', label: 'Speed, m', default: 0},
  turns: {kind: 'integer', label: 'Turns', min: 1, about: 'Its bearer’s. Left empty, it lasts until you remove it.'},
};

const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {Modifier} modifier */
export function effectOf({rolls = [], dice, difficulty, bonus, speed, rounds, turns}) {
  const changes = Object.entries({dice, difficulty, bonus}).flatMap(([part, value]) =>
    value ? `${signed(value)} ${part}` : [],
  );
  return [
    changes.length && `${changes.join(', ')} on ${rolls.map(spoken).join(', ')}`,
    speed && `${signed(speed)} m speed`,
    turns && `${counted(turns, 'turn')} left`,
    rounds && `${counted(rounds, 'round')} left`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** @param {SheetForm} form */
export function Modifiers({sheet, set}) {
  const [draft, setDraft] = useState(/** @type {Partial<Modifier> | null} */ (null));
  const modifiers = sheet.modifiers ?? [];
  const change = (/** @type {Fields} */ patch) => setDraft((last) => last && merged(last, patch));
  const bound = binding(draft ?? {}, change);
  const add = async () => (await set({modifiers: [...modifiers, draft]})) !== false && setDraft(null);
  return html`<div class="stack tight">
    ${modifiers.map(
      (modifier, index) =>
        html`<div class="row">
          <p class="grow"><b>${modifier.label}</b> <span class="quiet">${effectOf(modifier)}</span></p>
          <button
            class="plain"
            aria-label=${`Remove ${modifier.label}`}
            onClick=${() => set({modifiers: modifiers.toSpliced(index, 1)})}
          >
            ×
          </button>
        </div>`,
    )}
    ${draft
      ? html`<${Form} class="grid narrow" aria-label="New modifier" send=${add}>
          <${Entry} label="Label" wide required placeholder="Mud, a blessing…" ...${bound('label')} />
          <${SpecInputs} specs=${PARTS} values=${draft} set=${change} />
          <${Checks} label="On these rolls" abouts=${book().rolls} ...${bound('rolls')} />
          <div class="row wide">
            <button class="primary grow">Add the modifier</button>
            <button type="button" onClick=${() => setDraft(null)}>Cancel</button>
          </div>
        <//>`
      : html`<button onClick=${() => setDraft({})}>Add a modifier…</button>`}
  </div>`;
}
