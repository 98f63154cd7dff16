// The GM's steps before the fight starts.

import {AutopilotChecks} from '../../shared/autopilot/controls.js';
import {Fairness} from '../../shared/autopilot/fairness.js';
import {isPerson} from '../../shared/combatants.js';
import {Goals} from '../../shared/goals.js';
import {classes} from '../../shared/html.js';
import {playerName, sideName} from '../../shared/labels.js';
import {everyone, isHere, state} from '../../shared/seat.js';
import {TournamentPanel} from '../../shared/tournament/panel.js';
import {click} from '../../shared/wording.js';
import {Aftermath} from '../panels/aftermath.js';
import {RollForm} from '../panels/roll-form.js';
import {desk, openTab} from '../state/desk.js';

/** Such a fight would be won as it starts. */
function OneSided() {
  const people = everyone().filter(([, one]) => isPerson(one) || one.acts);
  const [side, ...others] = new Set(people.map(([, one]) => one.side));
  if (!side || others.length || people.length < 2 || state().tournament) return null;
  return (
    <p class="warning" role="status">
      Everyone so far is on one side, {sideName(side)}. A fight needs a second.
    </p>
  );
}

export function Preparations() {
  const {field, players, goals, tournament} = state();
  const drawn = field.walls.length + field.fences.length + field.areas.length + field.lights.length || field.image;
  const steps = [
    {
      tab: 'field',
      label: 'Draw the field',
      done: drawn,
      about: 'Drop a map here, or draw walls, hills and fires.',
    },
    {
      tab: 'add',
      label: 'Add combatants',
      done: everyone().length,
      about: `Drag a token to move it; ${click} it to edit or copy it.`,
    },
    {
      tab: 'rules',
      label: 'Set a goal',
      done: goals.length || tournament,
      about: 'If you like. Also a tournament, real dice and house rules.',
    },
    {
      tab: 'players',
      label: 'Send the links',
      done: players.length && players.every(isHere),
      about: players.length ? `Invited: ${players.map(playerName).join(', ')}.` : 'Each player gets their own.',
    },
  ];
  return (
    <div class="stack">
      <Aftermath />
      <h2>Set the scene</h2>
      {state().waiting && (
        <p class="hint" role="status">
          The players see nothing of this until you press <b>Open the field</b>.
        </p>
      )}
      <OneSided />
      <ol class="stack steps">
        {steps.map(({tab, label, done, about}, index) => (
          <li>
            <button class="step" aria-current={desk.tab === tab} onClick={() => openTab(tab)}>
              <span class={classes({badge: true, done})} aria-hidden="true">
                {done ? '✓' : index + 1}
              </span>
              <span>
                <b>{label}</b>
                <small>{about}</small>
              </span>
            </button>
          </li>
        ))}
      </ol>
      <Goals />
      <TournamentPanel />
      <AutopilotChecks />
      {everyone().length > 0 && <Fairness />}
      <p class="quiet">Then start the fight. Everything can still be changed in play.</p>
      <RollForm />
    </div>
  );
}
