// A roll outside a maneuver: by traits, a free one, or for the GM one of the ruleset's.

import {draftOf} from '../../shared/drafts.js';
import {book, byName, command, commands, isGm, state, waiting, who} from '../../shared/seat.js';
import {troopNamed} from '../../shared/troops/troops.js';
import {asText, binding, Check, Entry, Form, named, Section, Select} from '../../shared/widgets/forms.js';
import {desk} from '../state/desk.js';

/** @import {Fields} from '../../shared/types.js' */

const TRAITS = '+traits'; // which is no roll's name

/** A number of dice, or a formula. @param {unknown} typed */
export function asDice(typed) {
  const text = String(typed ?? '').trim();
  return /^\d+$/.test(text) ? Number(text) : text;
}

const draft = draftOf('roll');

export function RollForm() {
  const rollers = byName().filter(([id]) => commands(id));
  if (!isGm() && !rollers.length) return null;
  const called = isGm() ? book().called_rolls : [];
  const up = troopNamed(state().turn.actor)?.members[0] ?? state().turn.actor;
  const first = isGm() ? up : (rollers.find(([id]) => who(id)?.kind === 'person') ?? rollers[0])[0];
  const traits = Object.entries(book().traits).map(([name, {label}]) => [name, label]);
  const selected = isGm() && rollers.some(([id]) => id === desk.selected) ? desk.selected : null;
  const usual = {combatant: selected ?? first, roll: called[0] ?? TRAITS};
  /** @type {Fields} */
  const values = {...usual, trait: traits[0]?.[0], ...draft.read()};
  const field = binding(values, draft.change);
  const {combatant, roll, trait, second, label, dice, difficulty, secret} = values;
  const call = async () => {
    const how = {
      combatant: asText(combatant),
      difficulty: typeof difficulty === 'number' ? difficulty : undefined,
      secret: Boolean(secret),
    };
    const byTraits = {traits: (second ? [trait, second] : [trait]).map(String)};
    const free = roll ? byTraits : {dice: asDice(dice), label: asText(label) ?? 'Roll'};
    const made = await command('roll', {...(roll && roll !== TRAITS ? {roll: String(roll)} : free), ...how});
    if (!made) return;
    // The kind of roll stays for the next one, but not whose it is, nor that it is secret.
    const next = {...draft.read()};
    delete next.combatant;
    delete next.secret;
    draft.write(next);
  };
  return (
    <Section title={isGm() ? 'Call a roll' : 'Make a roll'}>
      <Form class="grid" send={call}>
        <Select
          label="Who rolls"
          {...field('combatant')}
          choices={rollers}
          none={isGm() && 'No one'}
          required={Boolean(roll)}
        />
        <Select
          label="Which roll"
          {...field('roll')}
          choices={[...named(called), [TRAITS, 'By traits']]}
          none="A free roll"
        />
        {roll === TRAITS && (
          <>
            <Select label="Trait" {...field('trait')} choices={traits} />
            <Select label="Plus" {...field('second')} choices={traits} none="Nothing" />
          </>
        )}
        {!roll && (
          <>
            <Entry label="What for" {...field('label')} placeholder="Roll" />
            <Entry label="Dice" {...field('dice')} required placeholder="5, or 2d6+1" />
          </>
        )}
        <Entry label="Difficulty" {...field('difficulty')} type="number" placeholder="The usual" />
        <button disabled={waiting()}>Roll</button>
        {isGm() && <Check label="In secret" {...field('secret')} />}
      </Form>
    </Section>
  );
}
