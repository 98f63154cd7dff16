// The form for a combatant on the field: all of it for the GM, and for a player what makes a character.

import {isPerson} from '../../shared/combatants.js';
import {isCarriage, seatsOf} from '../../shared/horses.js';
import {candidates, entryChoices, playerName, sideName} from '../../shared/labels.js';
import {editedSheet, editSheet} from '../../shared/net/edits.js';
import {book, everyone, isGm, nameOf, state, who} from '../../shared/seat.js';
import {binding, Entry, Section, Select, SpecInput} from '../../shared/widgets/forms.js';
import {Gear, Plight, Traits} from '../../shared/widgets/sheet-form.js';
import {DealDamage} from './damage.js';
import {KnownNames} from './known-names.js';
import {Modifiers} from './modifiers.js';
import {seatFor} from './placing.js';
import {Senses} from './sight.js';

/** @import {Combatant, Fields} from '../../shared/types.js' */
/** @import {Form} from '../../shared/widgets/sheet-form.js' */

/** @param {{id: string, one: Combatant}} props */
export function SheetEditor({id, one}) {
  const form = {
    sheet: editedSheet(id),
    rules: book(),
    combatants: candidates(one),
    set: async (/** @type {Fields} */ patch) => (await editSheet(id, patch)) && seatFor(patch.player),
  };
  const character = (
    <>
      <Section title="Arms and armor" open>
        <Gear {...form} />
      </Section>
      <Section title="Traits and feats" open>
        <Traits {...form} />
      </Section>
    </>
  );
  if (!isGm())
    return (
      <>
        <Entry label="Name" {...binding(form.sheet, form.set)('name')} />
        <div>{character}</div>
      </>
    );
  return (
    <div>
      <Section title="Who" open>
        <Identity {...form} />
      </Section>
      <Section title="Deal damage">
        <DealDamage ids={[id]} />
      </Section>
      <Section title="Wounds and conditions" open>
        <Plight {...form} />
      </Section>
      <Section title="Watch and light" open={state().field.fog}>
        <Senses {...form} />
      </Section>
      <Section title="Modifiers" open>
        <Modifiers id={id} {...form} />
      </Section>
      {character}
      <Section title="Place and saddle" open>
        <Placement {...form} />
      </Section>
    </div>
  );
}

/** @param {Form} form */
export function Identity({sheet, set, rules}) {
  const bound = binding(sheet, set);
  const {side, player, kind = 'person', at} = sheet;
  const kinds = [['person', 'Person'], ...entryChoices('mounts', rules)];
  const needed = {required: true, placeholder: at ? undefined : 'Needed'};
  const ofSide = isPerson(sheet) ? needed : {placeholder: 'None'};
  return (
    <div class="grid">
      <Entry label="Name" {...bound('name')} {...needed} />
      <Entry label="Side" {...bound('side')} value={side && sideName(side)} list="sides" {...ofSide} />
      <Entry
        label="Player"
        {...bound('player')}
        value={player && playerName(player)}
        list="players"
        placeholder="The GM"
      />
      <Select label="Kind" {...bound('kind')} value={kind} choices={kinds} />
      {(isPerson(sheet) || sheet.acts) && !rules.sheet.morale && <SpecInput spec={rules.morale} {...bound('morale')} />}
      <KnownNames />
    </div>
  );
}

/** @param {Form} form */
function Placement({sheet, set, rules}) {
  const bound = binding(sheet, set);
  const at = sheet.at ?? [0, 0];
  const rides = sheet.behind ? null : sheet.rides;
  const saddles = everyone().filter(([id, one]) => seatsOf(one) > 0 && (!one.rider || id === rides));
  const pillions = everyone().filter(
    ([id, one]) => (one.rider || isCarriage(one)) && id !== rides && one.side === sheet.side,
  );
  const flies = rules.catalog.mounts[(who(sheet.rides) ?? sheet).kind ?? '']?.flies;
  const axis = (/** @type {string} */ label, /** @type {number} */ index) => (
    <Entry
      label={label}
      type="number"
      step="any"
      value={at[index]}
      set={(/** @type {number} */ value) => set({at: at.with(index, value)})}
    />
  );
  return (
    <div class="grid narrow">
      {axis('Across, m', 0)} {axis('Down, m', 1)}
      <Entry
        label="Heading"
        about="Degrees clockwise from the map’s right"
        type="number"
        step="any"
        {...bound('heading')}
        value={Math.round(sheet.heading ?? 0)}
      />
      {flies && <Entry label="Altitude, m" type="number" step="any" min="0" {...bound('altitude')} />}
      {isPerson(sheet) && (
        <Select
          label="Rides"
          wide
          {...bound('rides')}
          value={rides}
          choices={saddles.map(([id, one]) => [id, one.name])}
          none={sheet.behind ? 'As a passenger' : 'On foot'}
        />
      )}
      {isPerson(sheet) && pillions.length > 0 && (
        <Select
          label="Rides behind"
          wide
          {...bound('behind')}
          choices={pillions.map(([id, one]) => [
            id,
            isCarriage(one) ? one.name : `${nameOf(one.rider)}, on ${one.name}`,
          ])}
          none="No one"
        />
      )}
    </div>
  );
}
