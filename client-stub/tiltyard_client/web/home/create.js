// The three ways to a new fight.

import {FileInput} from '../files.js';
import {EDITION} from '../shared/connection.js';
import {html, submit, useState} from '../shared/html.js';
import {Entry, Select} from '../shared/widgets/forms.js';
import {enter, inFileWords, link} from './host.js';

/** @import {Fields} from '../shared/types.js' */
/** @import {Page} from './host.js' */

/** @param {Page} props */
export function Create({listing, label, attempt}) {
  const scenarios = listing.scenarios.toSorted((a, b) => b.edition - a.edition);
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const [ruleset, setRuleset] = useState(scenarios[0]?.ruleset ?? listing.rulesets[0]?.ruleset);
  const [busy, setBusy] = useState(false);
  const create = async (/** @type {() => Fields | Promise<Fields>} */ fields) => {
    setBusy(true);
    await attempt(async () => link.request('create', await fields()).then(enter, inFileWords));
    setBusy(false);
  };
  const empty = () => create(() => ({scenario: {name: name ?? 'New encounter', ruleset, edition: EDITION}}));
  return html`<fieldset class="ways" disabled=${busy}>
    <section class="card stack">
      <h3>A ready-made fight</h3>
      ${scenarios.map(
        (one) =>
          html`<button class="choice" onClick=${() => create(() => ({bundled: one.scenario}))}>
            ${one.name} <small>${label(one.ruleset)}${one.edition < EDITION && ', simpler riding'}</small>
          </button>`,
      )}
    </section>
    <form class="card stack" onSubmit=${submit(empty)}>
      <h3>An empty field</h3>
      <${Entry} label="Name" value=${name} set=${setName} placeholder="New encounter" />
      <${Select}
        label="Ruleset"
        value=${ruleset}
        set=${setRuleset}
        choices=${listing.rulesets.map((one) => [one.ruleset, one.label])}
      />
      <button>Create</button>
    </form>
    <section class="card stack">
      <h3>Your own file</h3>
      <${FileInput} label="A scenario in TOML or JSON, or an export" most=${link.limits?.frame} use=${create} />
      <p class="quiet">If it has mistakes, you get a list of them all.</p>
    </section>
  </fieldset>`;
}
