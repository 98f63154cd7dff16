// What the GM does to one combatant with a single button.

import {canRise} from '../../shared/combatants.js';
import {editSheet} from '../../shared/edits.js';
import {html} from '../../shared/html.js';
import {command, everyone, state, waiting} from '../../shared/seat.js';
import {update} from '../state/desk.js';
import {copy} from './placing.js';

/** @import {Combatant} from '../../shared/types.js' */

/** @param {{id: string, one: Combatant}} props */
function StandUp({id, one}) {
  const lift = () => editSheet(id, {conditions: one.conditions.filter((condition) => condition !== 'prone')});
  return html`<button class="small best" onClick=${lift}>Stand up</button>`;
}

/** @param {{id: string, one: Combatant}} props */
export function GmActions({id, one}) {
  return html`
    ${canRise(one) && html`<${StandUp} id=${id} one=${one} />`}
    <button class="small" onClick=${() => editSheet(id, {hidden: !one.hidden})}>
      ${one.hidden ? 'Reveal' : 'Hide'}
    </button>
    <button class="small" onClick=${() => update({tool: {kind: 'move', id}})}>Put elsewhere</button>
    <button class="small" onClick=${() => copy(one)}>Copy</button>
    <button class="small danger" onClick=${() => command('remove', {combatant: id})}>Remove</button>
  `;
}

/** A mount with no turns cannot stand by itself, and is not in the turn order to be noticed. */
export function FallenMounts() {
  if (state().phase === 'over' || waiting()) return null;
  return everyone().map(
    ([id, one]) =>
      one.kind !== 'person' &&
      !one.acts &&
      canRise(one) &&
      html`<p class="row" key=${id}>
        <span class="grow hint">${one.name} is down until you say so.</span>
        <${StandUp} id=${id} one=${one} />
      </p>`,
  );
}
