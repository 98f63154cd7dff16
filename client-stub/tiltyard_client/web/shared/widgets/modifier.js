// A labeled modifier in words, and the form that makes one: for a sheet, a power, a maneuver or the next roll.

import {html, useState} from '../html.js';
import {merged} from '../net/patch.js';
import {book, byName, command} from '../seat.js';
import {counted, signed, spoken} from '../wording.js';
import {binding, Checks, Entry, Form, Select, SpecInputs} from './forms.js';

/** @import {Fields, Modifier, Spec} from '../types.js' */

/** @type {Record<string, Spec>} */
const ON_A_ROLL = {
  dice: {kind: 'integer', label: 'Dice', default: 0},
  difficulty: {kind: 'integer', label: 'Difficulty', default: 0},
  bonus: {kind: 'integer', label: 'Bonus', default: 0},
};

/** @type {Record<string, Spec>} */
export const LASTING = {
  ...ON_A_ROLL,
  speed: {kind: 'number', label: 'Speed, m', default: 0},
  turns: {kind: 'integer', label: 'Turns', min: 1, about: 'Its bearer’s. Left empty, it lasts until you remove it.'},
  against: {kind: 'boolean', label: 'Against', about: 'It changes the rolls of those who aim at its bearer instead.'},
};

/** @param {Modifier} modifier */
export function effectOf({rolls = [], dice, difficulty, bonus, speed, rounds, turns, against}) {
  const changes = Object.entries({dice, difficulty, bonus}).flatMap(([part, value]) =>
    value ? `${signed(value)} ${part}` : [],
  );
  return [
    changes.length && `${changes.join(', ')} on ${rolls.map(spoken).join(', ')}${against ? ' against its bearer' : ''}`,
    speed && `${signed(speed)} m speed`,
    turns && `for ${counted(turns, 'turn')}`,
    rounds && `for ${counted(rounds, 'round')}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/**
 * A button that opens the form. It stays open if `add` gives false.
 * @param {{adding: string, add: (modifier: Fields) => unknown, parts?: Record<string, Spec>, start?: Fields, children?: unknown}} props
 */
export function NewModifier({adding, add, parts = ON_A_ROLL, start = {}, children}) {
  const [draft, setDraft] = useState(/** @type {Fields | null} */ (null));
  if (!draft) return html`<button type="button" class="small" onClick=${() => setDraft(start)}>${adding}</button>`;
  const change = (/** @type {Fields} */ patch) => setDraft((last) => last && merged(last, patch));
  const bound = binding(draft, change);
  const send = async () => (await add(draft)) !== false && setDraft(null);
  return html`<${Form} class="grid narrow new-modifier" aria-label="New modifier" send=${send}>
    <${Entry} label="Label" wide required placeholder="Mud, a blessing…" ...${bound('label')} />
    <${SpecInputs} specs=${parts} values=${draft} set=${change} />
    ${children}
    <${Checks} label="On these rolls" abouts=${book().rolls} ...${bound('rolls')} />
    <div class="row wide">
      <button class="primary grow">Add the modifier</button>
      <button type="button" onClick=${() => setDraft(null)}>Cancel</button>
    </div>
  <//>`;
}

/** @param {{modifier: Modifier, remove: () => unknown}} props */
export const ModifierRow = ({modifier, remove}) =>
  html`<div class="row">
    <p class="grow"><b>${modifier.label}</b> <span class="quiet">${effectOf(modifier)}</span></p>
    <button type="button" class="plain" aria-label=${`Remove ${modifier.label}`} onClick=${remove}>×</button>
  </div>`;

/** The GM's, while a prompt is open. With no roll ticked, it is for the next of any kind. */
export function NextRoll() {
  const [combatant, setCombatant] = useState(/** @type {string | null} */ (null));
  const add = (/** @type {Fields} */ modifier) => command('modify', {modifier, combatant: combatant ?? undefined});
  return html`<${NewModifier} adding="Modify the next roll…" add=${add}>
    <${Select} label="Whose roll" wide value=${combatant} set=${setCombatant} choices=${byName()} none="Anyone’s" />
  <//>`;
}
