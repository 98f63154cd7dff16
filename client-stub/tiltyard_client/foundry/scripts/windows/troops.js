// The GM's part of the panel for troops: making one of the selected tokens, and overruling each.

import {Disband, makeTroop, Overruling, Strain, takeOut} from '../../../web/shared/troops/controls.js';
import {editSheet} from '../../../web/shared/net/edits.js';
import {command} from '../../../web/shared/seat.js';
import {troopGist, troops} from '../../../web/shared/troops/troops.js';
import {Action, binding, Entry, Section} from '../../../web/shared/widgets/forms.js';
import {actOnSelection} from './selection.js';

/** @import {Fight} from '../fight.js' */

/** @param {{fight: Fight}} props */
export function Troops({fight}) {
  const withSelection = (/** @type {(ids: string[]) => unknown} */ act) => () => actOnSelection(fight, act);
  return (
    <Section title="Troops">
      <div class="stack">
        <div class="buttons">
          <Action act={withSelection(makeTroop)}>Make the selected a troop</Action>
          {troops().length > 0 && <Action act={withSelection(takeOut)}>Take the selected out</Action>}
        </div>
        {troops().map(([id, troop]) => (
          <section key={id} class="stack tight" aria-label={troop.name}>
            <Entry aria-label="Troop’s name" {...binding(troop, (patch) => editSheet(id, patch))('name')} />
            <p class="quiet">{troopGist(troop)}</p>
            <Strain troop={troop} />
            <div class="row wrap">
              <Overruling id={id} troop={troop} />
              <Action class="small" act={withSelection((add) => command('troop', {troop: id, add}))}>
                Put the selected in
              </Action>
              <Disband id={id} />
            </div>
          </section>
        ))}
      </div>
    </Section>
  );
}
