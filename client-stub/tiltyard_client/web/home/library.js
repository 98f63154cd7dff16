// The saved sheets: to look over, thin out, and move to another server.

import {download, FileInput, textOf} from '../files.js';
import {html, useEffect, useState} from '../shared/html.js';
import {Action} from '../shared/widgets/forms.js';
import {outfit, titled} from '../shared/wording.js';
import {inFileWords, link} from './host.js';

/** @import {Results} from '../shared/types.js' */
/** @import {Page} from './host.js' */

/** @param {Page} props */
export function Library({listing, label, attempt}) {
  const [library, setLibrary] = useState(/** @type {Results['library'] | null} */ (null));
  const [notes, setNotes] = useState(/** @type {string[]} */ ([]));
  useEffect(() => void link.request('library').then(setLibrary, () => {}), [listing]);
  if (!library) return null;
  const own = library.sheets.filter(({starter}) => !starter);
  const add = (/** @type {File} */ file) =>
    attempt(async () => {
      setNotes([]);
      const text = await textOf(file, link.limits?.frame ?? 0);
      const saved = await link.request('save', {filename: file.name, text}).catch(inFileWords);
      setNotes(saved.notes ?? []);
    });
  const save = () => download({filename: 'tiltyard-library.json', text: JSON.stringify(library, null, 2)});
  return html`<section class="card stack" aria-label="Library">
    <p class="quiet">
      At any table, <b>Save to library</b> keeps a combatant with its mount, and the <b>Add</b> tab places it again.
      Starters such as bandits and knights are always there.
    </p>
    ${own.map(({ruleset, name, sheet}) => {
      const forget = () =>
        confirm(`Remove “${sheet.name}” from the library?`) && attempt(() => link.request('forget', {ruleset, name}));
      return html`<div class="row" key=${`${ruleset} ${name}`}>
        <p class="grow">
          <b>${sheet.name ?? titled(name)}</b> <small>${label(ruleset)} · ${name} · ${outfit(sheet)}</small>
        </p>
        <${Action} class="small danger" aria-label=${`Remove ${sheet.name}`} act=${forget}>Remove<//>
      </div>`;
    })}
    ${notes.map((note) => html`<p class="warning" role="status">${note}</p>`)}
    <div class="row wrap onward">
      <${FileInput} label="Add from a scenario or a library file" use=${add} />
      <button disabled=${!own.length} onClick=${save}>Download the library</button>
    </div>
  </section>`;
}
