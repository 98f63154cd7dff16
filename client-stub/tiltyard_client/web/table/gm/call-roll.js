// The GM calls for a roll: one of the ruleset's, or a free one.

import {html, submit, useState} from '../../shared/html.js';
import {book, byName, command, state, waiting, who} from '../../shared/seat.js';
import {Entry, Labeled, named, Select} from '../../shared/widgets/forms.js';
import {desk} from '../state/desk.js';

/** @import {Fields} from '../../shared/types.js' */

export function CallRoll() {
  const [given, setGiven] = useState(/** @type {Fields} */ ({}));
  const field = (/** @type {string} */ name, /** @type {unknown} */ usual = null) => ({
    value: name in given ? given[name] : usual,
    set: (/** @type {unknown} */ value) => setGiven((last) => ({...last, [name]: value})),
  });
  const combatant = field('combatant', who(desk.selected) ? desk.selected : state().turn.actor);
  const roll = field('roll', book().called_rolls[0]);
  const call = () => {
    const dice = String(given.dice ?? '').trim();
    const what = roll.value
      ? {roll: roll.value}
      : {label: given.label ?? 'Roll', dice: /^\d+$/.test(dice) ? Number(dice) : dice};
    command('roll', {...what, combatant: combatant.value ?? undefined, difficulty: given.difficulty ?? undefined});
  };
  return html`<details class="section">
    <summary>Call a roll</summary>
    <form class="grid" onSubmit=${submit(call)}>
      <${Labeled} label="Who rolls"
        ><${Select} ...${combatant} choices=${byName()} none="No one" required=${Boolean(roll.value)}
      /><//>
      <${Labeled} label="Which roll"
        ><${Select} ...${roll} choices=${named(book().called_rolls)} none="A free roll"
      /><//>
      ${!roll.value &&
      html`<${Labeled} label="What for"><${Entry} ...${field('label')} placeholder="Roll" /><//>
        <${Labeled} label="Dice"><${Entry} ...${field('dice')} required placeholder="5, or 2d6+1" /><//>`}
      <${Labeled} label="Difficulty"><${Entry} ...${field('difficulty')} type="number" placeholder="The usual" /><//>
      <button disabled=${waiting()}>Roll</button>
    </form>
  </details>`;
}
