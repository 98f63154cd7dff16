// The form for a combatant on the field: all of it for the GM, and for a player what makes a character.

import {AutopilotCheck} from '../../shared/autopilot/controls.js';
import {isPerson} from '../../shared/combatants.js';
import {isCarriage, seatsOf} from '../../shared/horses.js';
import {candidates, entryChoices, entryName, playerName, sideName} from '../../shared/labels.js';
import {editedSheet, editSheet} from '../../shared/net/edits.js';
import {book, everyone, isGm, nameOf, state, who} from '../../shared/seat.js';
import {binding, Entry, Select, SpecInput} from '../../shared/widgets/forms.js';
import {Gear, ownSpecs, Plight, Traits} from '../../shared/widgets/sheet-form.js';
import {spoken} from '../../shared/wording.js';
import {DealDamage} from './damage.js';
import {Fold} from './folds.js';
import {KnownNames} from './known-names.js';
import {Modifiers} from './modifiers.js';
import {seatFor} from './placing.js';
import {Senses} from './sight.js';

/** @import {Combatant, Fields, Markup} from '../../shared/types.js' */
/** @import {Form} from '../../shared/widgets/sheet-form.js' */

/** For a combatant or a troop. @param {string} id */
export const sheetSetter = (id) => async (/** @type {Fields} */ patch) =>
  (await editSheet(id, patch)) && seatFor(patch.player);

/** @param {{id: string, one: Combatant, children?: Markup}} props For the GM, `children` are among what is seldom used. */
export function SheetEditor({id, one, children}) {
  const form = {
    sheet: editedSheet(id),
    rules: book(),
    combatants: candidates(one),
    set: sheetSetter(id),
  };
  const character = (
    <>
      <Fold title="Arms and armor" gist={armsOf(one)} usuallyOpen={!isGm()}>
        <Gear {...form} />
      </Fold>
      <Fold title="Traits and feats" gist={talentsOf(one)} usuallyOpen={!isGm()}>
        <Traits {...form} />
      </Fold>
    </>
  );
  if (!isGm())
    return (
      <>
        <Entry label="Name" {...binding(form.sheet, form.set)('name')} />
        <div>{character}</div>
      </>
    );
  const {phase, field} = state();
  const modifiers = (one.modifiers ?? []).map(({label}) => label);
  return (
    <>
      <Identity {...form}>
        <AutopilotCheck id={id} />
      </Identity>
      <div>
        <Fold title="Deal damage">
          <DealDamage ids={[id]} />
        </Fold>
        <Fold title="Wounds and conditions" gist={spoken(one.wound_level)} usuallyOpen={phase !== 'setup'}>
          <Plight {...form} />
        </Fold>
        <Fold title="Modifiers" gist={modifiers.join(', ')} usuallyOpen={phase !== 'setup'}>
          <Modifiers id={id} {...form} />
        </Fold>
        <Fold title="Watch and light" gist={vigilOf(one)} usuallyOpen={field.fog && phase === 'setup'}>
          <Senses {...form} />
        </Fold>
        {character}
        <Fold title="Place and saddle" gist={one.rides ? nameOf(one.rides) : ''}>
          <Placement {...form} />
        </Fold>
        <Fold title="More" gist="kind, morale, picture, standing orders">
          <div class="stack tight">
            <div class="grid">
              <Nature {...form} />
            </div>
            {children}
          </div>
        </Fold>
      </div>
    </>
  );
}

/** @param {Combatant} one */
function armsOf({weapons = [], armor, shield}) {
  const arms = weapons.map((name) => entryName('weapons', name));
  if (armor) arms.push(entryName('armors', armor));
  if (shield) arms.push('shield');
  return arms.join(', ').toLowerCase();
}

/** Its feats and powers, and any of the ruleset's choices that is not the usual one. @param {Combatant} one */
function talentsOf(one) {
  const unusual = Object.entries(ownSpecs(one, book()))
    .filter(([name, spec]) => spec.kind === 'choice' && one[name] && one[name] !== spec.default)
    .map(([name]) => String(one[name]));
  const powers = (one.powers ?? []).map((name) => entryName('powers', name).toLowerCase());
  return [...unusual, ...(one.feats ?? [])].map(spoken).concat(powers).join(', ');
}

/** @param {Combatant} one */
const vigilOf = ({watch, light}) => [watch !== 'alert' && watch, light && 'torch'].filter(Boolean).join(', ');

/** @param {Pick<Form, 'sheet' | 'set'> & {children?: Markup}} form */
export function Identity({sheet, set, children}) {
  const bound = binding(sheet, set);
  const {side, player, at} = sheet;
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
      {children}
      <KnownNames />
    </div>
  );
}

/** For a grid. @param {Form} form */
export function Nature({sheet, set, rules}) {
  const bound = binding(sheet, set);
  const kinds = [['person', 'Person'], ...entryChoices('mounts', rules)];
  return (
    <>
      <Select label="Kind" {...bound('kind')} value={sheet.kind ?? 'person'} choices={kinds} />
      {(isPerson(sheet) || sheet.acts) && !rules.sheet.morale && <SpecInput spec={rules.morale} {...bound('morale')} />}
    </>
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
