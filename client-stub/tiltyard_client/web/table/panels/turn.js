// The panel for taking a turn: how the fight stands, the planner, and standing orders.

import {AutopilotChecks, AutopilotStatus} from '../../shared/autopilot/controls.js';
import {Fairness} from '../../shared/autopilot/fairness.js';
import {headline, shownUp, SideMark, verdict} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {Goals} from '../../shared/goals.js';
import {playerName} from '../../shared/labels.js';
import {Planner} from '../../shared/planner/form.js';
import {actor, chosen, engaged, plan} from '../../shared/planner/plan.js';
import {RidingOn} from '../../shared/planner/riding-on.js';
import {command, everyone, isGm, isHere, isPlayer, nameOf, plays, state, who} from '../../shared/seat.js';
import {TournamentPanel} from '../../shared/tournament/panel.js';
import {binding, Check} from '../../shared/widgets/forms.js';
import {CLICK, click, meters} from '../../shared/wording.js';
import {FallenMounts} from '../gm/actions.js';
import {Preparations} from '../gm/setup.js';
import {DoorsInReach} from '../map/scenery/doors.js';
import {desk, update} from '../state/desk.js';
import {Aftermath} from './aftermath.js';
import {RollForm} from './roll-form.js';
import {TournamentTurn} from './tournament.js';

const TERMS = {
  length: meters,
  steering: `${CLICK} a shaded place to go there, or an enemy to attack.`,
  laying: `${CLICK} the map`,
  waypoints: `${CLICK} each corner of your way. Drag one to move it, or ${click} it to remove it.`,
};

export function Turn() {
  const {phase, turn} = state();
  const one = who(actor());
  if (isGm() && phase === 'setup') return <Preparations />;
  if (state().tournament && phase !== 'setup') return <TournamentTurn orders={<Orders />} />;
  // So that a GM clicking through the bandits does not take a player's turn by accident.
  const theirs = isGm() && isHere(one?.player) && desk.actingOn !== turn.number && !plan();
  const maneuver = chosen();
  return (
    <div class="stack turn-panel">
      {!maneuver && (
        <>
          <Situation />
          <Goals />
          <TournamentPanel />
          <Aftermath />
        </>
      )}{' '}
      {!maneuver && isGm() && <FallenMounts />}
      {!theirs && <DoorsInReach />}
      {one &&
        !engaged() &&
        (theirs ? (
          <button onClick={() => update({actingOn: turn.number})}>Act for {one.name}</button>
        ) : (
          <Planner terms={TERMS} />
        ))}
      {!maneuver && (
        <>
          <Orders />
          <AutopilotChecks />
        </>
      )}
      {!maneuver && isGm() && phase !== 'over' && <Fairness />} {!maneuver && <RollForm />}
    </div>
  );
}

function Situation() {
  const {phase, turn, decided, misled = []} = state();
  const one = who(shownUp());
  const id = actor();
  const unseated = isPlayer() && !everyone().some(([other]) => plays(other));
  return (
    <header class="situation">
      <h2>
        {one && phase === 'playing' && !decided && <SideMark side={one.side} />}
        {headline()}
      </h2>
      <AutopilotStatus />
      <RidingOn />
      {verdict() && <p class="hint">{verdict()}</p>}
      {misled.length > 0 && (
        <p class="warning">
          To {misled.map(playerName).join(', ')} the fight looks decided, since they cannot see those who are hidden.
        </p>
      )}
      {isGm() && decided && phase === 'playing' && <p class="quiet">Press End for the recap, or play on.</p>}
      {isGm() && one?.player && !decided && (
        <p class="quiet">
          Played by {playerName(one.player)}, who is {isHere(one.player) ? 'here' : 'away'}.
        </p>
      )}
      {id && id !== turn.actor && <p class="quiet">Meanwhile, you can plan for {nameOf(id)} and see the odds.</p>}
      {phase === 'setup' && state().players_edit && isPlayer() && !unseated && (
        <button class="best" onClick={() => update({tab: 'sheet', selected: null})}>
          Fill in your sheet
        </button>
      )}
      {unseated && <p class="quiet">You have no combatant yet. The GM can give you one.</p>}
    </header>
  );
}

function Orders() {
  const own = everyone().filter(
    ([id, one]) => plays(id) && (one.kind === 'person' || one.acts) && !one.troop && !isOut(one),
  );
  if (!own.length || state().phase === 'over') return null;
  const give = (/** @type {boolean} */ auto) =>
    Promise.all(own.map(([combatant]) => command('orders', {combatant, orders: auto ? 'auto' : 'ask'})));
  return (
    <section>
      <h3>Standing orders</h3>
      <Check
        label={
          isGm()
            ? 'My combatants take each choice’s default without asking'
            : 'Take each choice’s default without asking me'
        }
        value={own.every(([, one]) => one.orders === 'auto')}
        set={give}
      />
      {state().dice === 'table' && (
        <Check label="Let the server roll my dice" {...binding(desk, update)('rolledFor')} />
      )}
    </section>
  );
}
