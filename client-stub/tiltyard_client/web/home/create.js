// The ways to a fight of one's own: an empty field, or a file.

import {useState} from 'preact/hooks';
import {FileInput} from '../files.js';
import {submit} from '../shared/html.js';
import {Entry, Select} from '../shared/widgets/forms.js';
import {DropZone, upload} from '../uploads.js';
import {enter, inFileWords, link} from './host.js';
import {isInLibrary} from './library.js';

/** @import {Results} from '../shared/types.js' */
/** @import {Page} from './host.js' */

/** @param {Page} props */
export function Create({listing, label, attempt}) {
  const {scenarios} = listing;
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const [ruleset, setRuleset] = useState(scenarios[0]?.ruleset ?? listing.rulesets[0]?.ruleset);
  const [busy, setBusy] = useState(false);
  /** @param {() => Promise<Results['create'] | null>} make @param {string | null} leftOut */
  const create = async (make, leftOut = null) => {
    setBusy(true);
    await attempt(async () => {
      const made = await make().catch(inFileWords);
      if (!made) return;
      const notes = [leftOut, ...(made.notes ?? [])].filter(Boolean);
      if (!notes.length || confirm([...notes, 'The fight has been made. Open it?'].join('\n\n'))) enter(made);
    });
    setBusy(false);
  };
  const empty = () => create(() => link.request('create', {scenario: {name: name ?? 'New encounter', ruleset}}));
  /** @param {File} file @param {DragEvent} [_] @param {string | null} [leftOut] */
  const open = (file, _, leftOut) =>
    create(() => upload(link, file, () => link.request('create', {upload: true, ruleset})), leftOut);
  return (
    <fieldset class="ways" disabled={busy}>
      <form class="card stack" onSubmit={submit(empty)}>
        <h3>An empty field</h3>
        <Entry label="Name" value={name} set={setName} placeholder="New encounter" />
        <Select
          label="Ruleset"
          value={ruleset}
          set={setRuleset}
          choices={listing.rulesets.map((one) => [one.ruleset, one.label])}
        />
        <button>Create</button>
      </form>
      <section class="card stack">
        <h3>Your own map or file</h3>
        <FileInput label="A map, a scenario in TOML or JSON, or an export" use={open} />
        <p class="quiet">
          Or drop it on this page. A map is a picture, or a Universal VTT file with its walls and doors. It is played by
          the ruleset chosen for an empty field: {label(ruleset)}.
        </p>
        <DropZone use={open} takes={(/** @type {Element} */ target) => !isInLibrary(target)}>
          Drop a map, a scenario or an export to make a fight of it.
        </DropZone>
      </section>
    </fieldset>
  );
}
