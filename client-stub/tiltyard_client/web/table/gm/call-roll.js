// The GM calls for a roll: one of the ruleset's, or a free one.

import {html, useState} from '../../shared/html.js';
import {book, byName, command, state, waiting, who} from '../../shared/seat.js';
import {binding, Entry, Form, named, Section, Select} from '../../shared/widgets/forms.js';
import {desk} from '../state/desk.js';

/** @import {Fields} from '../../shared/types.js' */

export function CallRoll() {
  const [given, setGiven] = useState(/** @type {Fields} */ ({}));
  const usual = {combatant: who(desk.selected) ? desk.selected : state().turn.actor, roll: book().called_rolls[0]};
  const field = binding({...usual, ...given}, (patch) => setGiven((last) => ({...last, ...patch})));
  const [combatant, roll] = [field('combatant'), field('roll')];
  const call = () => {
    const dice = String(given.dice ?? '').trim();
    const what = roll.value
      ? {roll: roll.value}
      : {label: given.label ?? 'Roll', dice: /^\d+$/.test(dice) ? Number(dice) : dice};
    return command('roll', {
      ...what,
      combatant: combatant.value ?? undefined,
      difficulty: given.difficulty ?? undefined,
    });
  };
  return html`<${Section} title="Call a roll">
    <${Form} class="grid" send=${call}>
      <${Select} label="Who rolls" ...${combatant} choices=${byName()} none="No one" required=${Boolean(roll.value)} />
      <${Select} label="Which roll" ...${roll} choices=${named(book().called_rolls)} none="A free roll" />
      ${!roll.value &&
      html`<${Entry} label="What for" ...${field('label')} placeholder="Roll" />
        <${Entry} label="Dice" ...${field('dice')} required placeholder="5, or 2d6+1" />`}
      <${Entry} label="Difficulty" ...${field('difficulty')} type="number" placeholder="The usual" />
      <button disabled=${waiting()}>Roll</button>
    <//>
  <//>`;
}
