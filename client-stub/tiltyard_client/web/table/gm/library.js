// The library at the table: saving a combatant, and taking one out to put on the map.

import {sides} from '../../shared/combatants.js';
import {html, useEffect, useState} from '../../shared/html.js';
import {sideName} from '../../shared/labels.js';
import {reason} from '../../shared/net/refusals.js';
import {everyone, refuse, state} from '../../shared/seat.js';
import {Action, binding, Check, Entry} from '../../shared/widgets/forms.js';
import {outfit, titled} from '../../shared/wording.js';
import {desk, encounter, update} from '../state/desk.js';
import {askHost, isHost} from '../state/host.js';

/** @import {Combatant, Fields, Saved} from '../../shared/types.js' */

const sheets = async () => (await askHost('library', {ruleset: state().ruleset})).sheets;
const complain = (/** @type {unknown} */ error) => refuse(reason(error));

/** @param {{id: string, one: Combatant}} props */
export function SaveSheet({id, one}) {
  const [saved, setSaved] = useState(/** @type {Combatant | null} */ (null));
  const save = async () => {
    const twin = (await sheets()).some(({starter, sheet}) => !starter && sheet.name === one.name);
    if (twin && !confirm(`Replace “${one.name}” in the library?`)) return;
    await askHost('save', {encounter, combatant: id, name: one.name});
    setSaved(one);
  };
  if (!isHost()) return null;
  return html`<${Action} class="small" act=${() => save().catch(complain)}
    >${saved === one ? 'Saved' : 'Save to library'}<//
  >`;
}

/** A side that no player is on. */
function foes() {
  const theirs = new Set(everyone().flatMap(([, {player, side}]) => (player ? [side] : [])));
  const side = sides().find((side) => !theirs.has(side));
  return side ? sideName(side) : 'Foes';
}

export function FromLibrary() {
  const [all, setAll] = useState(/** @type {Saved[]} */ ([]));
  useEffect(() => void (isHost() && sheets().then(setAll, complain)), []);
  if (!isHost()) {
    return html`<p class="quiet">
      For the library of ready-made combatants, first open the home page in this browser.
    </p>`;
  }
  const {tool} = desk;
  const held = tool?.kind === 'place' ? tool.saved : undefined;
  const take = (/** @type {Saved} */ {name, sheet: {mount = undefined, ...sheet}, catalog}) => {
    const {side, hidden} = desk.muster;
    const placed = {name: titled(name), ...sheet, side: side ?? foes(), hidden};
    update({muster: {...desk.muster, side: placed.side}});
    update({tool: {kind: 'place', sheet: placed, mount: mount ? {...mount, hidden} : null, catalog, saved: name}});
  };
  const bound = binding(desk.muster, (/** @type {Fields} */ patch) => {
    update({muster: {...desk.muster, ...patch}});
    for (const one of all.filter(({name}) => name === held)) take(one);
  });
  return html`<section class="stack tight" aria-label="Library">
    <h2>From the library</h2>
    <div class="grid">
      <${Entry} label="Their side" ...${bound('side')} list="sides" placeholder=${foes()} />
      <${Check} label="In hiding" ...${bound('hidden')} />
    </div>
    <div class="grid saved">
      ${all.map(
        (one) =>
          html`<button class="tool" key=${one.name} aria-pressed=${one.name === held} onClick=${() => take(one)}>
            <b>${one.sheet.name ?? titled(one.name)}</b> <small>${outfit(one.sheet)}</small>
          </button>`,
      )}
    </div>
  </section>`;
}
