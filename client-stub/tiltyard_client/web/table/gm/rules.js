// The GM's panel for the table's settings, the order and house rules, around the forms for goals and the catalog.

import {turnOrder} from '../../shared/combatants.js';
import {DraftSection} from '../../shared/drafts.js';
import {aim} from '../../shared/goals.js';
import {classes} from '../../shared/html.js';
import {editedTable, editTable} from '../../shared/net/edits.js';
import {book, nameOf, state} from '../../shared/seat.js';
import {TournamentSettings} from '../../shared/tournament/settings.js';
import {binding, Entry, Section, Select, SpecInput} from '../../shared/widgets/forms.js';
import {titled} from '../../shared/wording.js';
import {Catalog} from './catalog.js';
import {Fold} from './folds.js';
import {GoalsForm} from './goals.js';
import {OwnTraits} from './own-traits.js';

const DICE = [
  ['server', 'The server rolls'],
  ['table', 'We roll real dice'],
];

export function RulesPanel() {
  const setting = binding(editedTable(), editTable);
  const {goals, phase, tournament} = state();
  return (
    <div class="stack">
      <div>
        <Fold title="Goals" gist={goals.map(aim).join('; ')} usuallyOpen={phase === 'setup' && !tournament}>
          <GoalsForm />
        </Fold>
        <Fold title="Tournament">
          <TournamentSettings />
        </Fold>
      </div>
      <h2>{book().label} at this table</h2>
      <div class="grid">
        <Entry label="Encounter’s name" wide {...setting('name')} />
        <Select label="Dice" {...setting('dice')} choices={DICE} />
        <Entry
          label="Seconds to choose"
          about="Then a choice takes its default. With 0, it waits."
          type="number"
          min="0"
          {...setting('prompt_seconds')}
        />
      </div>
      <div>
        <Section title="Turn order">
          <Order />
        </Section>
        <Section title="House rules">
          <HouseRules />
        </Section>
        <DraftSection title="Your own traits" topic="traits">
          <OwnTraits />
        </DraftSection>
        {
          /** @type {import('../../shared/types.js').Shelf[]} */ (Object.keys(book().catalog)).map((shelf) => (
            <DraftSection title={titled(shelf)} topic={shelf}>
              <Catalog shelf={shelf} />
            </DraftSection>
          ))
        }
      </div>
    </div>
  );
}

function Order() {
  const fixed = editedTable().order;
  const order = fixed ?? turnOrder();
  const shift = (
    /** @type {number} */ from,
    /** @type {number} */ to,
    /** @type {string} */ word,
    /** @type {string} */ sign,
  ) => (
    <button
      class="small"
      data-repeats
      aria-label={`${nameOf(order[from])} ${word}`}
      disabled={to < 0 || to >= order.length}
      onClick={() => editTable({order: order.with(from, order[to]).with(to, order[from])})}
    >
      {sign}
    </button>
  );
  return (
    <div class="stack tight">
      {!fixed && <p class="quiet">Initiative is rolled at the start, unless you set the order.</p>}
      {order.map((id, index) => (
        <div class="row" key={id}>
          <span class="grow">{nameOf(id)}</span>
          {shift(index, index - 1, 'earlier', '↑')}
          {shift(index, index + 1, 'later', '↓')}
        </div>
      ))}
      {state().phase === 'setup' && (
        <button onClick={() => editTable({order: fixed ? null : order})}>
          {fixed ? 'Roll initiative instead' : 'Use this order'}
        </button>
      )}
    </div>
  );
}

function HouseRules() {
  const own = book().own?.house_rules ?? {};
  const values = editedTable().house_rules;
  return (
    <div class="stack">
      {Object.entries(book().house_rules).map(([name, spec]) => {
        const set = (/** @type {unknown} */ value) => editTable({house_rules: {[name]: value}});
        return (
          <div key={name} class={classes({'house-rule': true, changed: name in own})}>
            <SpecInput spec={spec} value={values[name]} set={set} />
            <p class="row quiet">
              <small class="grow">{spec.help}</small>
              {name in own && (
                <button class="small" aria-label={`Reset ${spec.label}`} onClick={() => set(null)}>
                  Reset
                </button>
              )}
            </p>
          </div>
        );
      })}
    </div>
  );
}
