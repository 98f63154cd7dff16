// The GM's form for a combatant on the field.

import {isPerson, sides} from '../../shared/combatants.js';
import {html} from '../../shared/html.js';
import {book, byName, editSheet, everyone, refuse, state} from '../../shared/seat.js';
import {Entry, Labeled, named, Select} from '../../shared/widgets/forms.js';
import {bound, Gear, Plight, Traits} from '../../shared/widgets/sheet-form.js';
import {asId} from '../../shared/wording.js';
import {seatFor} from '../map/drawing.js';
import {Modifiers} from './modifiers.js';

/** @import {Combatant, Fields} from '../../shared/types.js' */
/** @import {Form} from '../../shared/widgets/sheet-form.js' */

/** @param {{id: string, one: Combatant}} props */
export function SheetEditor({id, one}) {
  const form = {
    sheet: one,
    rules: book(),
    combatants: byName(),
    set: async (/** @type {Fields} */ patch) => (await editSheet(id, patch)) && seatFor(patch.player),
  };
  const section = (/** @type {string} */ title, /** @type {unknown} */ body, open = true) =>
    html`<details class="section" open=${open}>
      <summary>${title}</summary>
      ${body}
    </details>`;
  return html`<div>
    ${section('Who', html`<${Identity} ...${form} />`)}
    ${section('Wounds and conditions', html`<${Plight} ...${form} />`)}
    ${section('Modifiers', html`<${Modifiers} ...${form} />`)}
    ${section('Arms and armor', html`<${Gear} ...${form} />`)}
    ${section('Traits and feats', html`<${Traits} ...${form} />`)}
    ${section('Place and saddle', html`<${Placement} ...${form} />`)}
  </div>`;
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
    <datalist id="sides">${sides().map((side) => html`<option value=${side} />`)}</datalist>
    <datalist id="players">${state().players.map((player) => html`<option value=${player} />`)}</datalist>
  </div>`;
}

/** @param {Form} form */
function Placement(form) {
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
