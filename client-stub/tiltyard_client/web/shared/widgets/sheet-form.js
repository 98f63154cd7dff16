// The parts of a sheet's form, for a combatant on the field and for one about to be added.

import {isPerson} from '../combatants.js';
import {html} from '../html.js';
import {titled} from '../wording.js';
import {binding, Check, Checks, List, named, Select, SpecInputs} from './forms.js';

/** @import {Combatant, Describe, Fields} from '../types.js' */

/**
 * @typedef {object} Form
 * @property {Partial<Combatant>} sheet
 * @property {(patch: Fields) => unknown} set Takes a merge patch.
 * @property {Describe} rules
 * @property {import('./forms.js').Candidates} combatants
 */

/** The ruleset's own fields that apply to a sheet. @param {Partial<Combatant>} sheet @param {Describe} rules */
export function ownSpecs(sheet, rules) {
  const sort = isPerson(sheet) ? 'person' : 'mount';
  return Object.fromEntries(Object.entries(rules.sheet).filter(([, {only}]) => !only || only === sort));
}

/** @param {Form} form */
export function Gear({sheet, set, rules}) {
  const bound = binding(sheet, set);
  const {weapons, armors} = rules.catalog;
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
  return html`<div class="grid">
    <${List}
      label="Weapons"
      set=${carry}
      value=${carried}
      choices=${Object.keys(weapons).filter((name) => name !== 'unarmed')}
    />
    <${Select} label="Armor" ...${bound('armor')} choices=${named(Object.keys(armors))} none="None" />
    <${Check} label="Shield" ...${bound('shield')} />
    ${carried.length > 0 &&
    html`<${Select}
        label="In hand"
        ...${bound('in_hand')}
        choices=${named([...new Set(carried)])}
        none=${sheet.at ? 'Nothing' : 'The first'}
      />
      ${sheet.at && html`<button disabled=${!sheet.in_hand} onClick=${drop}>Drop it</button>`}`}
    ${dropped.map(
      ({weapon, at}, index) =>
        html`<p class="row wide">
          <span class="grow">${titled(weapon)} lies at ${at.join(', ')}</span>
          <button
            class="small"
            onClick=${() => set({weapons: [...carried, weapon], dropped: dropped.toSpliced(index, 1)})}
          >
            Give back
          </button>
        </p>`,
    )}
  </div>`;
}

/** @param {Form} form */
export function Traits({sheet, set, rules, combatants}) {
  const bound = binding(sheet, set);
  const {traits, feats, catalog} = rules;
  const values = {...catalog.mounts[sheet.kind ?? ''], ...sheet.traits};
  return html`<div class="stack">
    <div class="grid narrow">
      <${SpecInputs} specs=${traits} values=${values} set=${bound('traits').set} />
    </div>
    <div class="grid">
      <${Checks} label="Feats" abouts=${feats} ...${bound('feats')} />
      <${SpecInputs} specs=${ownSpecs(sheet, rules)} values=${sheet} set=${set} combatants=${combatants} />
      ${!isPerson(sheet) && html`<${Check} label="Takes turns when riderless" ...${bound('acts')} />`}
    </div>
  </div>`;
}

/** @param {Form} form */
export function Plight({sheet, set, rules}) {
  const bound = binding(sheet, set);
  return html`<div class="grid">
    <${SpecInputs} specs=${rules.damage} values=${sheet.damage ?? {}} set=${bound('damage').set} />
    <${Checks} label="Conditions" abouts=${rules.conditions} ...${bound('conditions')} />
  </div>`;
}
