// Takes a fight's party on to another, which may be made on the spot.

import {EDITION} from '../shared/edition.js';
import {html, useEffect, useRef, useState} from '../shared/html.js';
import {Refused} from '../shared/net/refusals.js';
import {Action, Check, Form, Select} from '../shared/widgets/forms.js';
import {link, openAsGm} from './host.js';

/** @import {Results} from '../shared/types.js' */
/** @import {Card} from './encounter.js' */
/** @typedef {[value: string, label: string, make: () => Promise<{encounter: string}>]} Way */

/** @param {Card} card @returns {Way[]} */
function ways({fight: {encounter, ruleset}, page: {listing}}) {
  const waiting = listing.encounters.filter((one) => one.phase === 'setup' && one.encounter !== encounter);
  const blank = {name: 'The next fight', ruleset, edition: EDITION};
  return [
    ...waiting
      .filter((one) => one.ruleset === ruleset)
      .map((one) => /** @type {Way} */ ([one.encounter, `${one.name} (${one.encounter})`, async () => one])),
    ['+empty', 'New: an empty field', () => link.request('create', {scenario: blank})],
    ['+again', 'New: this one again', () => link.request('copy', {encounter})],
    ...listing.scenarios
      .filter((one) => one.ruleset === ruleset)
      .map(({scenario: bundled, name}) => {
        return /** @type {Way} */ ([`:${bundled}`, `New: ${name}`, () => link.request('create', {bundled})]);
      }),
  ];
}

/** @param {Card} card */
export function NextFight(card) {
  const {fight, page} = card;
  const later = page.listing.encounters.filter(({created}) => created > fight.created);
  const prepared = later.findLast(({phase, ruleset}) => phase === 'setup' && ruleset === fight.ruleset);
  const [chosen, setChosen] = useState(prepared?.encounter ?? '+empty');
  const [rest, setRest] = useState(false);
  const [done, setDone] = useState(/** @type {Results['bring'] | null} */ (null));
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => frame.current?.scrollIntoView({block: 'nearest'}), []);
  const all = ways(card);
  const [value, , make] = all.find(([value]) => value === chosen) ?? all[0];
  const bring = async () => {
    const to = (await make()).encounter;
    setChosen(to); // so that trying again makes no second one
    const fields = {encounter: fight.encounter, to, rest};
    const result = await link.request('bring', fields).catch((error) => {
      if (!(error instanceof Refused && error.details.differing)) throw error;
      const keep = confirm(`${error.problem} Use those for the party too?`);
      return keep ? link.request('bring', {...fields, keep}) : null;
    });
    if (result?.notes.length) setDone(result);
    else if (result) await openAsGm(to);
  };
  if (done) {
    return html`<div class="stack" role="status">
      <p>The party has arrived: ${done.party.join(', ')}.</p>
      ${done.notes.map((note) => html`<p class="warning">${note}</p>`)}
      <${Action} class="primary" act=${() => page.attempt(() => openAsGm(done.encounter))}>Open the next fight<//>
    </div>`;
  }
  return html`<div class="stack" ref=${frame}>
    <p class="quiet">
      The players’ characters and mounts come along with their wounds and gear. Everyone’s link leads there from then
      on.
    </p>
    <${Form} class="row wrap onward" send=${() => page.attempt(bring)}>
      <${Select} label="Take the party to" value=${value} set=${setChosen} choices=${all} />
      <${Check}
        label="They have rested"
        about="Heals them, and gives back what they spent."
        value=${rest}
        set=${setRest}
      />
      <button class="primary">Bring the party</button>
    <//>
  </div>`;
}
