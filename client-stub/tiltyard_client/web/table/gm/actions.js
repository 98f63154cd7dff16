// What the GM does to one combatant with a single button.

import {canRise} from '../../shared/combatants.js';
import {editedSheet, editSheet} from '../../shared/net/edits.js';
import {command, everyone, state, waiting} from '../../shared/seat.js';
import {Action} from '../../shared/widgets/forms.js';
import {update} from '../state/desk.js';
import {SaveSheet} from './library.js';
import {copy} from './placing.js';

/** @import {Combatant} from '../../shared/types.js' */

/** @param {{id: string}} props */
function StandUp({id}) {
  const lift = () =>
    editSheet(id, {conditions: editedSheet(id).conditions.filter((condition) => condition !== 'prone')});
  return (
    <Action class="small best" act={lift}>
      Stand up
    </Action>
  );
}

/** For a combatant or a troop. @param {{id: string, hidden?: boolean}} props */
export function HideAndPlace({id, hidden}) {
  return (
    <>
      <Action class="small" act={() => editSheet(id, {hidden: !hidden})}>
        {hidden ? 'Reveal' : 'Hide'}
      </Action>
      <button class="small" onClick={() => update({tool: {kind: 'move', id}})}>
        Put elsewhere
      </button>
      <button class="small" onClick={() => update({tool: {kind: 'face', id}})}>
        Turn to face
      </button>
    </>
  );
}

/** @param {{id: string, one: Combatant}} props */
export function GmActions({id, one}) {
  return (
    <>
      {canRise(one) && <StandUp id={id} />}
      <HideAndPlace id={id} hidden={one.hidden} />
      <button class="small" onClick={() => copy(one)}>
        Copy
      </button>
      <SaveSheet id={id} one={one} />
      <Action class="small danger" act={() => command('remove', {combatant: id})}>
        Remove
      </Action>
    </>
  );
}

/** A mount with no turns cannot stand by itself, and is not in the turn order to be noticed. */
export function FallenMounts() {
  if (state().phase === 'over' || waiting()) return null;
  return everyone().map(
    ([id, one]) =>
      one.kind !== 'person' &&
      !one.acts &&
      canRise(one) && (
        <p class="row" key={id}>
          <span class="grow hint">{one.name} is down, and will soon get up.</span>
          <StandUp id={id} />
        </p>
      ),
  );
}
