// The parts of a sheet's form, for a combatant on the field and for one about to be added.

import {isPerson} from '../combatants.js';
import {html} from '../html.js';
import {titled} from '../wording.js';
import {Check, Checks, Labeled, List, named, Select, SpecInputs} from './forms.js';

/** @import {Combatant, Describe, Fields} from '../types.js' */

/**
 * @typedef {object} Form
 * @property {Partial<Combatant>} sheet
 * @property {(patch: Fields) => unknown} set Takes a merge patch.
 * @property {Describe} rules
 * @property {[id: string, name: string][]} combatants Those that a field may name.
 */

/** An input's `value` and `set`, for one word of the sheet. @param {Form} form @param {string} word */
export const bound = ({sheet, set}, word) => ({
  value: sheet[word],
  set: (/** @type {unknown} */ value) => set({[word]: value}),
});

/** The ruleset's own fields that apply to a sheet. @param {Partial<Combatant>} sheet @param {Describe} rules */
export function ownSpecs(sheet, rules) {
  const sort = isPerson(sheet) ? 'person' : 'mount';
  return Object.fromEntries(Object.entries(rules.sheet).filter(([, {only}]) => !only || only === sort));
}

/** @param {Form} form */
export function Gear(form) {
  const {sheet, set} = form;
  const {weapons, armors} = form.rules.catalog;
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
    <${Labeled} label="Armor"
      ><${Select} ...${bound(form, 'armor')} choices=${named(Object.keys(armors))} none="None"
    /><//>
    <${Check} label="Shield" ...${bound(form, 'shield')} />
    ${carried.length > 0 &&
    html`<${Labeled} label="In hand"
        ><${Select}
          ...${bound(form, 'in_hand')}
          choices=${named([...new Set(carried)])}
          none=${sheet.at ? 'Nothing' : 'The first'}
      /><//>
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
export function Traits(form) {
  const {sheet, set} = form;
  const {traits, feats, catalog} = form.rules;
  const values = {...catalog.mounts[sheet.kind ?? ''], ...sheet.traits};
  return html`<div class="stack">
    <div class="grid narrow">
      <${SpecInputs} specs=${traits} values=${values} set=${(/** @type {Fields} */ patch) => set({traits: patch})} />
    </div>
    <div class="grid">
      <${Checks} label="Feats" abouts=${feats} ...${bound(form, 'feats')} value=${sheet.feats ?? []} />
      <${SpecInputs} specs=${ownSpecs(sheet, form.rules)} values=${sheet} set=${set} combatants=${form.combatants} />
      ${!isPerson(sheet) && html`<${Check} label="Takes turns when riderless" ...${bound(form, 'acts')} />`}
    </div>
  </div>`;
}

/** @param {Form} form */
export function Plight(form) {
  const {sheet, set} = form;
  return html`<div class="grid">
    <${SpecInputs}
      specs=${form.rules.damage}
      values=${sheet.damage ?? {}}
      set=${(/** @type {Fields} */ damage) => set({damage})}
    />
    <${Checks}
      label="Conditions"
      abouts=${form.rules.conditions}
      ...${bound(form, 'conditions')}
      value=${sheet.conditions ?? []}
    />
  </div>`;
}
