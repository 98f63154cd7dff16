// A tournament at the table: the panel in place of the turn's, and what lies over the map.

import {AutopilotChecks, AutopilotStatus} from '../../shared/autopilot/controls.js';
import {Fairness} from '../../shared/autopilot/fairness.js';
import {isGm, nameOf, state, waiting} from '../../shared/seat.js';
import {aimer, Aiming} from '../../shared/tournament/aiming.js';
import {Joust} from '../../shared/tournament/joust.js';
import {TournamentPanel} from '../../shared/tournament/panel.js';
import {passShown} from '../../shared/tournament/passing.js';
import {currentBout} from '../../shared/tournament/standing.js';
import {Section} from '../../shared/widgets/forms.js';
import {narrow} from '../state/desk.js';
import {Aftermath} from './aftermath.js';
import {RollForm} from './roll-form.js';

/** @import {Markup} from '../../shared/types.js' */

/** @param {{orders: Markup}} props */
export function TournamentTurn({orders}) {
  const {phase} = state();
  return (
    <div class="stack turn-panel">
      {narrow.matches && <Aiming />}
      <Status />
      <AutopilotStatus />
      <Aftermath />
      <TournamentPanel />
      {phase !== 'over' && (
        <Section title="Autopilot and standing orders">
          {orders}
          <AutopilotChecks />
        </Section>
      )}
      {isGm() && phase !== 'over' && <Fairness />}
      <RollForm />
    </div>
  );
}

function Status() {
  const {phase, tournament} = state();
  const riders = currentBout(tournament)?.riders.map(nameOf).join(' and ');
  if (phase === 'paused') return <h2>Paused</h2>;
  if (phase === 'over' || aimer() || passShown()) return null;
  if (!riders) return isGm() && <p class="hint">Press End for the recap, and the way to the next fight.</p>;
  return <p class="quiet">{waiting() ? 'The pass has begun.' : `${riders} take their places.`}</p>;
}

/** It stands in place of the turn order, and opens over the map. */
export const Scoreboard = () => (
  <div class="over-the-lists">
    <Joust />
  </div>
);

/** On a narrow screen the cards are in the panel, under the thumb. */
export const AimOverTheMap = () =>
  !narrow.matches &&
  !passShown() && (
    <div class="prompt asked aims">
      <Aiming />
    </div>
  );
