// The card of the selected combatant: over the map, or among the tabs on a narrow screen.

import {gist, SideMark} from '../../shared/combatants.js';
import {choose} from '../../shared/planner/plan.js';
import {maneuversOn} from '../../shared/planner/steering.js';
import {isGm, state, waiting, who} from '../../shared/seat.js';
import {Strain} from '../../shared/troops/controls.js';
import {troopGist, troopNamed} from '../../shared/troops/troops.js';
import {LetGo} from '../../shared/widgets/reins.js';
import {TorchSwitch} from '../../shared/widgets/torch.js';
import {GmActions} from '../gm/actions.js';
import {WatchChoice} from '../gm/sight.js';
import {desk, update} from '../state/desk.js';
import {Membership, TroopActions} from '../troops/card.js';
import {TaskChoice} from './tasking.js';

export function Selected() {
  const id = desk.selected;
  const one = who(desk.selected);
  if (!id || !one || !desk.card || desk.tool || desk.tab === 'sheet' || waiting()) return null;
  const troop = troopNamed(id);
  return (
    <section class="floating stack tight" aria-label="Selected" data-combatant={id}>
      <div class="row">
        <h3 class="grow name">
          <SideMark side={one.side} />
          {one.name}
        </h3>
        <button class="plain" aria-label="Close" onClick={() => update({selected: null, card: false})}>
          ×
        </button>
      </div>
      <p class="quiet">{troop ? troopGist(troop) : gist(one)}</p>
      {troop && <Strain troop={troop} />}
      <div class="row wrap">
        {maneuversOn(id).map((maneuver) => (
          <button class="small best" onClick={() => choose(maneuver, id)}>
            {maneuver.label}
          </button>
        ))}
        <LetGo leader={one.led_by ?? id} />
        <TorchSwitch id={id} />
        <button class="small" onClick={() => update({tab: 'sheet'})}>
          Open sheet
        </button>
        {troop ? (
          <TroopActions id={id} troop={troop} />
        ) : (
          <>
            <Membership id={id} />
            <TaskChoice ids={[one.rider ?? id]} />
            {isGm() && (state().field.fog || one.watch !== 'alert') && <WatchChoice ids={[one.rider ?? id]} />}
            {isGm() && <GmActions id={id} one={one} />}
          </>
        )}
      </div>
    </section>
  );
}
