// A labeled modifier in words, and the form that makes one: for a sheet, a power, a maneuver or the next roll.

import {draftOf} from '../drafts.js';
import {merged} from '../net/patch.js';
import {book, byName, command} from '../seat.js';
import {troopsByName} from '../troops/troops.js';
import {counted, signed, spoken} from '../wording.js';
import {asText, binding, Checks, Entry, Form, Select, SpecInputs} from './forms.js';

/** @import {Draft} from '../drafts.js' */
/** @import {Fields, Markup, Modifier, Spec} from '../types.js' */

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

/** @param {Partial<Modifier>} modifier */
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
 * The modifier in a form that is still open, unless nothing was entered. A button that sends what the form is part of
 * must not leave it behind.
 * @param {Draft} draft
 */
export function filledIn(draft) {
  const {changed, ...modifier} = draft.read() ?? {};
  return changed ? modifier : null;
}

/**
 * A button that opens the form. It stays open if `add` gives false.
 * @param {object} props
 * @param {string} props.adding
 * @param {Draft} props.draft
 * @param {(modifier: Fields) => unknown} props.add
 * @param {Record<string, Spec>} [props.parts]
 * @param {Fields} [props.start]
 * @param {Markup} [props.children]
 */
export function NewModifier({adding, draft, add, parts = ON_A_ROLL, start = {}, children}) {
  const values = draft.read();
  if (!values)
    return (
      <button type="button" class="small" onClick={() => draft.write(start)}>
        {adding}
      </button>
    );
  const change = (/** @type {Fields} */ patch) => {
    const last = draft.read();
    if (last) draft.write(merged(last, {...patch, changed: true}));
  };
  const bound = binding(values, change);
  const send = async () => {
    if ((await add(filledIn(draft) ?? values)) !== false) draft.write(null);
  };
  return (
    <Form class="grid narrow new-modifier" aria-label="New modifier" send={send}>
      <Entry label="Label" wide required placeholder="Mud, a blessing…" {...bound('label')} />
      <SpecInputs specs={parts} values={values} set={change} />
      {children}
      <Checks label="On these rolls" abouts={book().rolls} {...bound('rolls')} />
      <div class="row wide">
        <button class="primary grow">Add the modifier</button>
        <button type="button" onClick={() => draft.write(null)}>
          Cancel
        </button>
      </div>
    </Form>
  );
}

/** @param {{modifier: Partial<Modifier>, remove: () => unknown}} props */
export const ModifierRow = ({modifier, remove}) => (
  <div class="row">
    <p class="grow">
      <b>{modifier.label}</b> <span class="quiet">{effectOf(modifier)}</span>
    </p>
    <button type="button" class="plain" aria-label={`Remove ${modifier.label}`} onClick={remove}>
      ×
    </button>
  </div>
);

const nextRoll = draftOf('next roll', 'modifier');
const whoseRoll = draftOf('next roll', 'whose');

/** Whether an answer now would come before a modifier that was meant for it. */
export const modifierPending = () => Boolean(filledIn(nextRoll));

/** The GM's, while a prompt is open. With no roll ticked, it is for the next of any kind. */
export function NextRoll() {
  const combatant = asText(whoseRoll.read()?.combatant);
  const add = (/** @type {Fields} */ modifier) => command('modify', {modifier, combatant});
  /** @param {Fields | null} fields */
  const write = (fields) => {
    nextRoll.write(fields);
    if (!fields) whoseRoll.write(null);
  };
  const whose = binding({combatant}, whoseRoll.change)('combatant');
  return (
    <NewModifier adding="Modify the next roll…" draft={{read: nextRoll.read, write}} add={add}>
      <Select label="Whose roll" wide {...whose} choices={[...troopsByName(), ...byName()]} none="Anyone’s" />
    </NewModifier>
  );
}
