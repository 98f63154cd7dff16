// The parts of a sheet's form, shared by a combatant on the field and one about to be added.

import {Check, Checks, Entry, Labeled, List, named, Select, SpecInputs} from './forms.js';
import {html} from '../html.js';
import {asId, titled} from '../wording.js';
import {book, byName, everyone, refuse, state} from '../seat.js';
import {sides} from '../combatants.js';

/** @import {Combatant, Fields} from '../types.js' */
/** @typedef {{sheet: Partial<Combatant>, set: (patch: Fields) => unknown}} Form `set` takes a merge patch. */

/** An input's `value` and `set`, for one word of the sheet. @param {Form} form @param {string} word */
const bound = ({sheet, set}, word) => ({
  value: sheet[word],
  set: (/** @type {unknown} */ value) => set({[word]: value}),
});

const isPerson = (/** @type {Partial<Combatant>} */ sheet) => (sheet.kind ?? 'person') === 'person';

/** The ruleset's own fields that apply to a sheet. @param {Partial<Combatant>} sheet */
export function ownSpecs(sheet) {
  const sort = isPerson(sheet) ? 'person' : 'mount';
  return Object.fromEntries(Object.entries(book().sheet).filter(([, {only}]) => !only || only === sort));
}

/** A player's name as an id; null, with a word of why, if it cannot be one. @param {string} name */
export function playerId(name) {
  if (!asId(name))
    refuse('A player’s name needs a letter from a to z, or a digit. A combatant’s name can be any text.');
  return asId(name) || null;
}

/** @param {Form} form */
export function Identity(form) {
  const {sheet, set} = form;
  const setPlayer = (/** @type {string | null} */ name) =>
    name ? playerId(name) && set({player: asId(name)}) : set({player: null});
  const kinds = named(['person', ...Object.keys(book().catalog.mounts)]);
  return html`<div class="grid">
    <${Labeled} label="Name"><${Entry} ...${bound(form, 'name')} required /><//>
    <${Labeled} label="Side"><${Entry} ...${bound(form, 'side')} list="sides" required=${isPerson(sheet)} /><//>
    <${Labeled} label="Player"
      ><${Entry} value=${sheet.player} set=${setPlayer} list="players" placeholder="The GM"
    /><//>
    <${Labeled} label="Kind"
      ><${Select} ...${bound(form, 'kind')} value=${sheet.kind ?? 'person'} choices=${kinds}
    /><//>
    ${!isPerson(sheet) && html`<${Check} label="Takes turns when riderless" ...${bound(form, 'acts')} />`}
    <datalist id="sides">${sides().map((side) => html`<option value=${side} />`)}</datalist>
    <datalist id="players">${state().players.map((player) => html`<option value=${player} />`)}</datalist>
  </div>`;
}

/** @param {Form} form */
export function Gear(form) {
  const {sheet, set} = form;
  const {weapons, armors} = book().catalog;
  const carried = sheet.weapons ?? [];
  const dropped = sheet.dropped ?? [];
  const drop = () =>
    set({
      weapons: carried.toSpliced(carried.indexOf(sheet.in_hand ?? ''), 1),
      dropped: [...dropped, {weapon: sheet.in_hand, at: sheet.at}],
    });
  return html`<div class="grid">
    <${List}
      label="Weapons"
      ...${bound(form, 'weapons')}
      value=${carried}
      choices=${Object.keys(weapons).filter((name) => name !== 'unarmed')}
    />
    <${Labeled} label="Armor"
      ><${Select} ...${bound(form, 'armor')} choices=${named(Object.keys(armors))} none="None"
    /><//>
    <${Check} label="Shield" ...${bound(form, 'shield')} />
    ${sheet.at &&
    carried.length > 0 &&
    html`<${Labeled} label="In hand"
        ><${Select} ...${bound(form, 'in_hand')} choices=${named([...new Set(carried)])} none="Nothing"
      /><//>
      <button disabled=${!sheet.in_hand} onClick=${drop}>Drop it</button>`}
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
  const {traits, feats, catalog} = book();
  const values = {...catalog.mounts[sheet.kind ?? ''], ...sheet.traits};
  return html`<div class="stack">
    <div class="grid narrow">
      <${SpecInputs} specs=${traits} values=${values} set=${(/** @type {Fields} */ patch) => set({traits: patch})} />
    </div>
    <div class="grid">
      <${Checks} label="Feats" abouts=${feats} ...${bound(form, 'feats')} value=${sheet.feats ?? []} />
      <${SpecInputs} specs=${ownSpecs(sheet)} values=${sheet} set=${set} combatants=${byName()} />
    </div>
  </div>`;
}

/** @param {Form} form */
export function Plight(form) {
  const {sheet, set} = form;
  return html`<div class="grid">
    <${SpecInputs}
      specs=${book().damage}
      values=${sheet.damage ?? {}}
      set=${(/** @type {Fields} */ damage) => set({damage})}
    />
    <${Checks}
      label="Conditions"
      abouts=${book().conditions}
      ...${bound(form, 'conditions')}
      value=${sheet.conditions ?? []}
    />
  </div>`;
}

/** @param {Form} form */
export function Placement(form) {
  const {sheet, set} = form;
  const at = sheet.at ?? [0, 0];
  const saddles = everyone().filter(([id, one]) => one.kind !== 'person' && (!one.rider || id === sheet.rides));
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    html`<${Labeled} label=${label}>
      <${Entry}
        type="number"
        step="any"
        value=${at[index]}
        set=${(/** @type {number | null} */ value) => set({at: at.with(index, value ?? at[index])})}
      />
    <//>`;
  return html`<div class="grid narrow">
    ${axis('Across, m', 0)} ${axis('Down, m', 1)}
    <${Labeled} label="Heading" about="Degrees clockwise from the map’s right">
      <${Entry} type="number" step="any" ...${bound(form, 'heading')} value=${Math.round(sheet.heading ?? 0)} />
    <//>
    ${isPerson(sheet) &&
    html`<${Labeled} label="Rides" wide>
      <${Select} ...${bound(form, 'rides')} choices=${saddles.map(([id, one]) => [id, one.name])} none="On foot" />
    <//>`}
  </div>`;
}
