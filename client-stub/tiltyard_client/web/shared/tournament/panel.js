// All of a tournament but the aim and the pass, for the table's panel and for Foundry's.

import {isGm, isOwn, nameOf, scene, send, state, waiting, who} from '../seat.js';
import {Action, Section} from '../widgets/forms.js';
import {aimer, RunThePass} from './aiming.js';
import {Bracket} from './bracket.js';
import {Chances} from './chances.js';
import {tournamentShown} from './passing.js';
import {Ruling} from './ruling.js';
import {TournamentSettings} from './settings.js';
import {mayRide} from './standing.js';

/** @param {{withoutCards?: boolean}} props Where the aims are chosen only once the pass has begun. */
export function TournamentPanel({withoutCards}) {
  const tournament = tournamentShown();
  const {phase} = state();
  if (!tournament) return null;
  const isOn = phase === 'playing' || phase === 'paused';
  return (
    <div class="stack">
      {(withoutCards || !aimer()) && <RunThePass />}
      <Bracket tournament={tournament} />
      {!tournament.bouts.length && <p class="quiet">The lots are drawn at the start.</p>}
      {tournament.chances && !tournament.champion && phase !== 'over' && !scene() && (
        <Chances tournament={tournament} />
      )}
      {isGm() && phase !== 'over' && (
        <div>
          {isOn && (
            <Section title="Overrule a bout">
              <Ruling tournament={tournament} />
            </Section>
          )}
          <Section title={isOn ? 'The tournament’s settings' : 'Entrants and settings'}>
            <TournamentSettings />
          </Section>
        </div>
      )}
      {phase === 'playing' && !waiting() && !isGm() && !scene() && <Withdrawal />}
    </div>
  );
}

function Withdrawal() {
  const actor = mayRide(state()).find((id) => isOwn(who(id)));
  if (!actor) return null;
  const withdraw = () =>
    confirm(`${nameOf(actor)} gives up the bout, and is out of the tournament?`) &&
    send('intent', {actor, maneuver: 'withdraw', turn: state().turn.number});
  return (
    <Action class="small" act={withdraw}>
      Withdraw {nameOf(actor)}
    </Action>
  );
}
