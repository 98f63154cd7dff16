// The GM's form for a combatant on the field.

import {isPerson, sides} from '../../shared/combatants.js';
import {editSheet} from '../../shared/edits.js';
import {html} from '../../shared/html.js';
import {candidates} from '../../shared/labels.js';
import {book, everyone, refuse, state} from '../../shared/seat.js';
import {binding, Entry, named, Section, Select} from '../../shared/widgets/forms.js';
import {Gear, Plight, Traits} from '../../shared/widgets/sheet-form.js';
import {asId} from '../../shared/wording.js';
import {Modifiers} from './modifiers.js';
import {seatFor} from './placing.js';

/** @import {Combatant, Fields} from '../../shared/types.js' */
/** @import {Form} from '../../shared/widgets/sheet-form.js' */

/** @param {{id: string, one: Combatant}} props */
export function SheetEditor({id, one}) {
  const form = {
    sheet: one,
    rules: book(),
    combatants: candidates(one),
    set: async (/** @type {Fields} */ patch) => (await editSheet(id, patch)) && seatFor(patch.player),
  };
  return html`<div>
    <${Section} title="Who" open><${Identity} ...${form} /><//>
    <${Section} title="Wounds and conditions" open><${Plight} ...${form} /><//>
    <${Section} title="Modifiers" open><${Modifiers} ...${form} /><//>
    <${Section} title="Arms and armor" open><${Gear} ...${form} /><//>
    <${Section} title="Traits and feats" open><${Traits} ...${form} /><//>
    <${Section} title="Place and saddle" open><${Placement} ...${form} /><//>
  </div>`;
}

/** A player's name as an id; null, with a word of why, if it cannot be one. @param {string} name */
export function playerId(name) {
  if (!asId(name))
    refuse('A player’s name needs a letter from a to z, or a digit. A combatant’s name can be any text.');
  return asId(name) || null;
}

/** @param {Form} form */
export function Identity({sheet, set, rules}) {
  const bound = binding(sheet, set);
  const setPlayer = (/** @type {string | null} */ name) =>
    name ? playerId(name) && set({player: asId(name)}) : set({player: null});
  const kinds = named(['person', ...Object.keys(rules.catalog.mounts)]);
  return html`<div class="grid">
    <${Entry} label="Name" ...${bound('name')} required />
    <${Entry} label="Side" ...${bound('side')} list="sides" required=${isPerson(sheet)} />
    <${Entry} label="Player" value=${sheet.player} set=${setPlayer} list="players" placeholder="The GM" />
    <${Select} label="Kind" ...${bound('kind')} value=${sheet.kind ?? 'person'} choices=${kinds} />
    <datalist id="sides">${sides().map((side) => html`<option value=${side} />`)}</datalist>
    <datalist id="players">${state().players.map((player) => html`<option value=${player} />`)}</datalist>
  </div>`;
}

/** @param {Form} form */
function Placement({sheet, set}) {
  const bound = binding(sheet, set);
  const at = sheet.at ?? [0, 0];
  const saddles = everyone().filter(([id, one]) => one.kind !== 'person' && (!one.rider || id === sheet.rides));
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    html`<${Entry}
      label=${label}
      type="number"
      step="any"
      value=${at[index]}
      set=${(/** @type {number | null} */ value) => set({at: at.with(index, value ?? at[index])})}
    />`;
  return html`<div class="grid narrow">
    ${axis('Across, m', 0)} ${axis('Down, m', 1)}
    <${Entry}
      label="Heading"
      about="Degrees clockwise from the map’s right"
      type="number"
      step="any"
      ...${bound('heading')}
      value=${Math.round(sheet.heading ?? 0)}
    />
    ${isPerson(sheet) &&
    html`<${Select}
      label="Rides"
      wide
      ...${bound('rides')}
      choices=${saddles.map(([id, one]) => [id, one.name])}
      none="On foot"
    />`}
  </div>`;
}
