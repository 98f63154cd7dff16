// The host's page: list encounters, and make one.

import {LoopbackWarning, SeatLink, useLinks} from './links.js';
import {connect, Notices, Shut} from './notices.js';
import {EDITION, reason} from './shared/connection.js';
import {html, ignoreDoubleClicks, render, submit, useEffect, useState} from './shared/html.js';
import {Action, Entry, Select} from './shared/widgets/forms.js';

/** @import {Fields, Links, Listing} from './shared/types.js' */
/** @typedef {(work: () => Promise<unknown>) => Promise<void>} Attempt Shows a refusal, and lists again. */

const link = connect('ws');
const PHASES = new Map([
  ['setup', 'Not started'],
  ['playing', 'In play'],
  ['paused', 'Paused'],
  ['over', 'Over'],
]);

/** Goes to the GM's table. @param {Links} links */
const enter = ({encounter, tokens}) => location.assign(`e/${encounter}#${tokens.gm}`);

function Home() {
  const [, setChanges] = useState(0);
  const [listing, setListing] = useState(/** @type {Listing | null} */ (null));
  const [refusal, setRefusal] = useState(/** @type {string | null} */ (null));
  const list = () => link.request('list').then(setListing, (error) => setRefusal(reason(error)));
  /** @type {Attempt} */
  const attempt = async (work) => {
    setRefusal(null);
    await work().then(list, (error) => setRefusal(reason(error)));
  };
  useEffect(() => {
    const refresh = () => {
      setChanges((count) => count + 1);
      if (link.status === 'open') list();
    };
    link.addEventListener('status', refresh);
    addEventListener('focus', refresh);
    refresh();
  }, []);
  if (!listing || link.status === 'closed') {
    const advice = html`Hosts: open the link that <code>tiltyard serve</code> printed. Players: ask your GM for yours.`;
    return html`<${Shut} link=${link} advice=${advice} />`;
  }
  const label = (/** @type {string} */ name) => listing.rulesets.find(({ruleset}) => ruleset === name)?.label ?? name;
  return html`<main class="home">
    <${Notices} link=${link} refusal=${refusal} dismiss=${() => setRefusal(null)} />
    <header>
      <img src="web/icon.svg" alt="" />
      <div>
        <h1>Tiltyard</h1>
        <p class="quiet">Mounted combat, with every roll explained.</p>
      </div>
    </header>
    <h2>Your encounters</h2>
    ${!listing.encounters.length && html`<p class="quiet">None yet. Start one below.</p>`}
    <ul class="encounters" aria-label="Encounters">
      ${listing.encounters.map(
        (one) => html`<${Encounter} key=${one.encounter} ...${one} ruleset=${label(one.ruleset)} attempt=${attempt} />`,
      )}
    </ul>
    <h2>New encounter</h2>
    <${Create} listing=${listing} label=${label} attempt=${attempt} />
  </main>`;
}

/** @param {Listing['encounters'][number] & {attempt: Attempt}} props */
function Encounter({encounter, name, ruleset, phase, attempt}) {
  const [open, setOpen] = useState(false);
  const remove = () =>
    confirm(`Delete “${name}” and its history for good?`) && attempt(() => link.request('delete', {encounter}));
  return html`<li class="card">
    <div class="row wrap">
      <div class="grow">
        <h3>${name}</h3>
        <p class="quiet">${ruleset} · ${PHASES.get(phase) ?? phase} · ${encounter}</p>
      </div>
      <${Action} class="primary" act=${() => attempt(() => link.request('links', {encounter}).then(enter))}
        >Open as GM<//
      >
      <button aria-expanded=${open} onClick=${() => setOpen(!open)}>Links</button>
      <${Action} class="danger" act=${remove}>Delete<//>
    </div>
    ${open && html`<${SeatLinks} encounter=${encounter} attempt=${attempt} />`}
  </li>`;
}

/** @param {{encounter: string, attempt: Attempt}} props */
function SeatLinks({encounter, attempt}) {
  const {links, renew} = useLinks(link, {encounter});
  if (!links) return null;
  const {gm, spectator, players} = links.tokens;
  const seats = Object.entries(players).map(([seat, token]) => [seat, token, links.names[seat]]);
  return html`<div class="stack">
    <${LoopbackWarning} links=${links} />
    ${[...seats, ['spectator', spectator, 'spectators'], ['gm', gm, 'the GM']].map(
      ([seat, token, whose]) =>
        html`<div key=${seat}>
          <span class="quiet">For ${whose}</span>
          <${SeatLink} links=${links} token=${token} whose=${whose} renew=${() => attempt(() => renew(seat))} />
        </div>`,
    )}
  </div>`;
}

/** @param {{listing: Listing, label: (ruleset: string) => string, attempt: Attempt}} props */
function Create({listing, label, attempt}) {
  const scenarios = listing.scenarios.toSorted((a, b) => b.edition - a.edition);
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const [ruleset, setRuleset] = useState(scenarios[0]?.ruleset ?? listing.rulesets[0]?.ruleset);
  const [busy, setBusy] = useState(false);
  const create = async (/** @type {() => Fields | Promise<Fields>} */ fields) => {
    setBusy(true);
    // A file's mistakes are told by their places in it.
    const inFileWords = (/** @type {Error} */ {message}) => Promise.reject(new Error(message));
    await attempt(async () => link.request('create', await fields()).then(enter, inFileWords));
    setBusy(false);
  };
  const upload = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = input.files?.[0];
    if (file) await create(async () => ({filename: file.name, text: await textOf(file)}));
    input.value = ''; // so that the same file, mended, can be chosen again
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
      <label>A scenario in TOML or JSON<input type="file" accept=".toml,.json" onChange=${upload} /></label>
      <p class="quiet">If it has mistakes, you get a list of them all.</p>
    </section>
  </fieldset>`;
}

/** `File.text` would turn bytes in another encoding into question marks, unnoticed. @param {File} file */
async function textOf(file) {
  const most = link.limits?.frame ?? Infinity;
  if (file.size > most) throw new Error(`${file.name} is too large: ${file.size} bytes; the limit is ${most}.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', {fatal: true}).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

ignoreDoubleClicks(document.body);
render(html`<${Home} />`, document.body);
