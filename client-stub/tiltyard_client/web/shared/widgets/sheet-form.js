// The parts of a sheet's form, for a combatant on the field and for one about to be added.

import {isPerson} from '../combatants.js';
import {entryChoices, entryName} from '../labels.js';
import {binding, Check, Checks, Entry, List, named, Select, SpecInputs} from './forms.js';

/** @import {Combatant, Describe, Fields, Markup} from '../types.js' */

/**
 * @typedef {object} Form
 * @property {Partial<Combatant>} sheet
 * @property {(patch: Fields) => unknown} set Takes a merge patch.
 * @property {Describe} rules
 * @property {import('./forms.js').Candidates} combatants
 */

/** The ruleset's own fields that a sheet shows. @param {Partial<Combatant>} sheet @param {Describe} rules */
export function ownSpecs(sheet, rules) {
  const sort = isPerson(sheet) ? 'person' : 'mount';
  return Object.fromEntries(
    Object.entries(rules.sheet).filter(([, {only, internal}]) => !internal && (only ?? sort) === sort),
  );
}

/** @param {Form} form */
export function Gear({sheet, set, rules}) {
  const bound = binding(sheet, set);
  const carried = sheet.weapons ?? [];
  const dropped = sheet.dropped ?? [];
  // The server empties the hand of someone on the field; a draft has to see to it.
  const carry = (/** @type {string[]} */ weapons) =>
    set({weapons, ...(!sheet.at && !weapons.includes(sheet.in_hand ?? '') && {in_hand: null})});
  const drop = () =>
    set({
      weapons: carried.toSpliced(carried.indexOf(sheet.in_hand ?? ''), 1),
      dropped: [...dropped, {weapon: sheet.in_hand, at: sheet.at}],
    });
  return (
    <div class="grid">
      <List
        label="Weapons"
        set={carry}
        value={carried}
        choices={entryChoices('weapons', rules).filter(([name]) => name !== 'unarmed')}
      />
      <Select label="Armor" {...bound('armor')} choices={entryChoices('armors', rules)} none="None" />
      <Check label="Shield" {...bound('shield')} />
      {carried.some((name) => rules.catalog.weapons[name]?.use === 'bow') && (
        <Entry label="Shots left" type="number" min="0" placeholder="No end" {...bound('shots')} />
      )}
      {carried.length > 0 && (
        <>
          <Select
            label="In hand"
            {...bound('in_hand')}
            choices={entryChoices('weapons', rules, [...new Set(carried)])}
            none={sheet.at ? 'Nothing' : 'The first'}
          />
          {sheet.at && (
            <button type="button" disabled={!sheet.in_hand} onClick={drop}>
              Drop it
            </button>
          )}
        </>
      )}
      {dropped.map(({weapon, at}, index) => (
        <p class="row wide">
          <span class="grow">
            {entryName('weapons', weapon, rules)} lies at {at.join(', ')}
          </span>
          <button
            class="small"
            onClick={() => set({weapons: [...carried, weapon], dropped: dropped.toSpliced(index, 1)})}
          >
            Give back
          </button>
        </p>
      ))}
    </div>
  );
}

/** @param {Form} form */
export function Traits({sheet, set, rules, combatants}) {
  const bound = binding(sheet, set);
  const {traits, feats, catalog} = rules;
  const entry = catalog.mounts[sheet.kind ?? ''] ?? {};
  const usual = Object.entries(traits).map(([name, spec]) => [name, {...spec, default: entry[name] ?? spec.default}]);
  // On the field, `radius` is that of the circle that it has, which may be its mount's.
  const written = 'own_radius' in sheet ? {...sheet, radius: sheet.own_radius} : sheet;
  return (
    <div class="stack">
      <div class="grid narrow">
        <SpecInputs specs={Object.fromEntries(usual)} values={sheet.traits ?? {}} set={bound('traits').set} />
      </div>
      <div class="grid">
        <Checks label="Feats" abouts={feats} {...bound('feats')} />
        <Talents sheet={sheet} set={set} rules={rules} />
        <SpecInputs specs={ownSpecs(sheet, rules)} values={written} set={set} combatants={combatants} />
        {isPerson(sheet) && (
          <Check label="Honorable" about="Autopilot spares ridden mounts, and anyone prone." {...bound('honorable')} />
        )}
        {!isPerson(sheet) && <Check label="Takes turns when riderless" {...bound('acts')} />}
      </div>
    </div>
  );
}

/** @param {Omit<Form, 'combatants'>} form */
function Talents({sheet, set, rules}) {
  const {powers = [], specialties = [], used = [], weapons = []} = sheet;
  /** @type {(label: string, name: string, value: string[], choices: string[][]) => Markup} */
  const list = (label, name, value, choices) => (
    <List label={label} {...binding(sheet, set)(name)} value={value} choices={choices} />
  );
  const arms = entryChoices('weapons', rules, [...new Set(weapons)]);
  const limited = powers.filter((name) => rules.catalog.powers[name]?.uses);
  return [
    rules.specialties && list('Specialties', 'specialties', specialties, [...arms, ...named(Object.keys(rules.rolls))]),
    rules.catalog.powers && list('Powers', 'powers', powers, entryChoices('powers', rules)),
    sheet.at && limited.length > 0 && list('Uses spent', 'used', used, entryChoices('powers', rules, limited)),
  ];
}

/** @param {Form} form */
export function Plight({sheet, set, rules}) {
  const bound = binding(sheet, set);
  return (
    <div class="grid">
      <SpecInputs specs={rules.damage} values={sheet.damage ?? {}} set={bound('damage').set} />
      <Checks label="Conditions" abouts={rules.conditions} {...bound('conditions')} />
      {sheet.conditions?.includes('withdrawn') && <Check label="Has yielded" {...bound('yielded')} />}
    </div>
  );
}
