// The GM's panel for the table's settings, goals, the order, house rules and the catalog.

import {turnOrder} from '../../shared/combatants.js';
import {EDITION} from '../../shared/edition.js';
import {classes, html, useState} from '../../shared/html.js';
import {entryChoices, entryName} from '../../shared/labels.js';
import {editedTable, editTable} from '../../shared/net/edits.js';
import {merged} from '../../shared/net/patch.js';
import {book, nameOf, refuse, state} from '../../shared/seat.js';
import {Action, binding, Entry, Form, Section, Select, SpecInput} from '../../shared/widgets/forms.js';
import {LASTING, ModifierRow, NewModifier} from '../../shared/widgets/modifier.js';
import {folded, titled} from '../../shared/wording.js';
import {figuresOf} from '../panels/sheet.js';
import {GoalsForm} from './goals.js';

/** @import {Fields, Shelf} from '../../shared/types.js' */

const DICE = [
  ['server', 'The server rolls'],
  ['table', 'We roll real dice'],
];

export function RulesPanel() {
  const setting = binding(editedTable(), editTable);
  return html`<div class="stack">
    <h2>${book().label} at this table</h2>
    <div class="grid">
      <${Entry} label="Encounter’s name" wide ...${setting('name')} />
      <${Select} label="Dice" ...${setting('dice')} choices=${DICE} />
      <${Entry}
        label="Seconds to choose"
        about="Then a choice takes its default. With 0, it waits."
        type="number"
        min="0"
        ...${setting('prompt_seconds')}
      />
    </div>
    <${Edition} />
    <div>
      <${Section} title="Goals"><${GoalsForm} /><//>
      <${Section} title="Turn order"><${Order} /><//>
      <${Section} title="Your own traits"><${OwnTraits} /><//>
      <${Section} title="House rules"><${HouseRules} /><//>
      ${Object.keys(book().catalog).map(
        (shelf) => html`<${Section} title=${titled(shelf)}><${Catalog} shelf=${shelf} /><//>`,
      )}
    </div>
  </div>`;
}

function Edition() {
  if (state().edition >= EDITION || !book().catalog.grounds) return null;
  return html`<section class="stack tight" aria-label="Edition">
    <p>
      This fight is in edition ${state().edition}. In edition ${EDITION}, a horse keeps its pace from turn to turn and
      needs room to wheel and to stop, and a blow from the flank or the rear lands more easily. Undo switches back.
    </p>
    <${Action} act=${() => editTable({edition: EDITION})}>Switch to edition ${EDITION}<//>
  </section>`;
}

function Order() {
  const fixed = editedTable().order;
  const order = fixed ?? turnOrder();
  const shift = (
    /** @type {number} */ from,
    /** @type {number} */ to,
    /** @type {string} */ word,
    /** @type {string} */ sign,
  ) =>
    html`<button
      class="small"
      data-repeats
      aria-label=${`${nameOf(order[from])} ${word}`}
      disabled=${to < 0 || to >= order.length}
      onClick=${() => editTable({order: order.with(from, order[to]).with(to, order[from])})}
    >
      ${sign}
    </button>`;
  return html`<div class="stack tight">
    ${!fixed && html`<p class="quiet">Initiative is rolled at the start, unless you set the order.</p>`}
    ${order.map(
      (id, index) =>
        html`<div class="row" key=${id}>
          <span class="grow">${nameOf(id)}</span>${shift(index, index - 1, 'earlier', '↑')}${shift(
            index,
            index + 1,
            'later',
            '↓',
          )}
        </div>`,
    )}
    ${state().phase === 'setup' &&
    html`<button onClick=${() => editTable({order: fixed ? null : order})}>
      ${fixed ? 'Roll initiative instead' : 'Use this order'}
    </button>`}
  </div>`;
}

function OwnTraits() {
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const edit = (/** @type {string} */ trait, /** @type {unknown} */ usual) => editTable({traits: {[trait]: usual}});
  const create = async () => {
    const twin = Object.entries(book().traits).find(([trait]) => folded(trait) === folded(name ?? ''));
    if (twin) return refuse(`Everyone has ${twin[1].label} already.`);
    if (await edit(name ?? '', 0)) setName(null);
  };
  return html`<div class="stack tight">
    <p class="quiet">Such as Stealth, to put on sheets and roll. The number is what a sheet starts with.</p>
    ${Object.entries(book().own?.traits ?? {}).map(
      ([trait, usual]) =>
        html`<div class="grid" key=${trait}>
          <${Entry} label=${titled(trait)} type="number" value=${usual} set=${edit.bind(null, trait)} />
          <${Action} class="danger" aria-label=${`Discard ${titled(trait)}`} act=${() => edit(trait, null)}>Discard<//>
        </div>`,
    )}
    <${Form} class="grid" send=${create}>
      <${Entry} label="New trait" required placeholder="Its name" value=${name} set=${setName} />
      <button>Add the trait</button>
    <//>
  </div>`;
}

function HouseRules() {
  const [own, values] = [book().own?.house_rules ?? {}, editedTable().house_rules];
  return html`<div class="stack">
    ${Object.entries(book().house_rules).map(([name, spec]) => {
      const set = (/** @type {unknown} */ value) => editTable({house_rules: {[name]: value}});
      return html`<div key=${name} class=${classes({'house-rule': true, changed: name in own})}>
        <${SpecInput} spec=${spec} value=${values[name]} set=${set} />
        <p class="row quiet">
          <small class="grow">${spec.help}</small>
          ${name in own &&
          html`<button class="small" aria-label=${`Reset ${spec.label}`} onClick=${() => set(null)}>Reset</button>`}
        </p>
      </div>`;
    })}
  </div>`;
}

/** @param {{shelf: Shelf, name: string | null, values: Fields, set: (patch: Fields) => unknown}} props */
function EntryInputs({shelf, name, values, set}) {
  return Object.entries(book().entry_fields[shelf]).map(([field, spec]) => {
    const bound = binding(values, set)(field);
    if (spec.kind !== 'modifier') return html`<${SpecInput} key=${field} spec=${spec} ...${bound} />`;
    const old = /** @type {Fields | null | undefined} */ (bound.value);
    const start = {label: name, ...old};
    // A patch is merged, so it must name the parts that are gone.
    const cleared = Object.fromEntries(Object.keys(old ?? {}).map((part) => [part, null]));
    return html`<div class="wide stack tight" key=${field}>
      ${old && html`<${ModifierRow} modifier=${start} remove=${() => bound.set(null)} />`}
      <${NewModifier}
        adding=${old ? 'Replace the modifier…' : 'Give it a modifier…'}
        parts=${LASTING}
        start=${start}
        add=${(/** @type {Fields} */ modifier) => bound.set({...cleared, ...modifier})}
      />
    </div>`;
  });
}

/** Any entry can be changed, and a new one starts out like another. @param {{shelf: Shelf}} props */
function Catalog({shelf}) {
  const [open, setOpen] = useState(/** @type {string | null} */ (null));
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const [like, setLike] = useState(/** @type {string | null} */ (null));
  const [draft, setDraft] = useState(/** @type {Fields} */ ({}));
  // A power that does nothing is refused, so a new one is filled in before it is added.
  const drafting = shelf === 'powers' && !like;
  const change = (/** @type {Fields} */ patch) => setDraft((last) => merged(last, patch));
  const entries = book().catalog[shelf];
  const own = book().own?.[shelf] ?? {};
  const edited = editedTable()[shelf];
  const noun = shelf.slice(0, -1);
  const edit = (/** @type {string} */ entry, /** @type {Fields | null} */ patch) =>
    editTable({[shelf]: {[entry]: patch}});
  const create = async () => {
    const wanted = name?.trim() ?? '';
    const twin = Object.keys(entries).find((entry) => folded(entry) === folded(wanted));
    if (twin) return refuse(`The catalog already has “${entryName(shelf, twin)}”. Pick it below to change it.`);
    if (!(await edit(wanted, like ? {like} : draft))) return;
    setOpen(Object.keys(book().catalog[shelf]).find((entry) => !Object.hasOwn(entries, entry)) ?? null);
    setName(null);
    setDraft({});
  };
  return html`<div class="stack tight">
    <${Form} class="grid" id=${`new-${noun}`} aria-label=${`New ${noun}`} send=${create}>
      <${Entry} label=${`New ${noun}`} required placeholder="Its name" value=${name} set=${setName} />
      <${Select} label="Like" value=${like} set=${setLike} choices=${entryChoices(shelf)} none="Nothing else" />
    <//>
    ${drafting &&
    html`<div class="grid" role="group" aria-label=${`What the new ${noun} does`}>
      <${EntryInputs} shelf=${shelf} name=${name} values=${draft} set=${change} />
    </div>`}
    <button form=${`new-${noun}`}>Add the ${noun}</button>
    ${Object.keys(entries)
      .sort((a, b) => Number(Object.hasOwn(own, b)) - Number(Object.hasOwn(own, a)))
      .map(
        (entry) =>
          html`<div key=${entry} class="stack tight" role="group" aria-label=${entryName(shelf, entry)}>
            <button
              class="tool"
              aria-expanded=${open === entry}
              onClick=${() => setOpen(open === entry ? null : entry)}
            >
              <b>${entryName(shelf, entry)}${Object.hasOwn(own, entry) && ' (yours)'}</b>
              <small>${figuresOf(shelf, entry)}</small>
            </button>
            ${open === entry &&
            html`<div class="grid">
              <${Select}
                label="Based on"
                ...${binding(edited[entry] ?? {}, (patch) => edit(entry, patch))('like')}
                choices=${entryChoices(shelf)}
                none="None"
              />
              <${EntryInputs}
                shelf=${shelf}
                name=${entryName(shelf, entry)}
                values=${edited[entry] ?? {}}
                set=${(/** @type {Fields} */ patch) => edit(entry, patch)}
              />
              ${Object.hasOwn(own, entry) &&
              html`<${Action} class="danger wide" act=${() => edit(entry, null)}>Discard my version<//>`}
            </div>`}
          </div>`,
      )}
  </div>`;
}
