// The GM's settings for a tournament, and before it starts, who enters.

import {editedTable, editTable} from '../net/edits.js';
import {everyone, nameOf, state} from '../seat.js';
import {Action, binding, Check, Entry, Select} from '../widgets/forms.js';

/** @import {Fields} from '../types.js' */

const change = (/** @type {Fields} */ patch) => editTable({tournament: patch});

export function TournamentSettings() {
  const {tournament} = editedTable();
  const unstarted = state().phase === 'setup';
  if (!tournament?.entrants) {
    return (
      <div class="stack tight">
        <p class="quiet">
          {unstarted
            ? 'Every rider enters, and the lists are laid out. Any goals are dropped.'
            : 'Only a fight that has not begun can become one.'}
        </p>
        {unstarted && <Action act={() => change({})}>Make it a tournament</Action>}
      </div>
    );
  }
  const setting = binding(tournament, change);
  return (
    <div class="stack tight">
      {unstarted && <Entrants entrants={tournament.entrants} lots={tournament.lots} />}
      {unstarted && <Check label="Draw the seeds by lot at the start" {...setting('lots')} />}
      <Entry label="Passes in a bout" type="number" min="1" max="9" {...setting('passes')} />
      <Check label="Wounds heal after each bout" {...setting('rest')} />
      <Check label="Watch the bouts between autopilots" {...setting('watch')} />
      <Check label="Show everyone each entrant’s chance" {...setting('chances')} />
      <Action class="small" act={() => editTable({tournament: null})}>
        Make it an ordinary fight
      </Action>
    </div>
  );
}

/** @param {{entrants: string[], lots: boolean}} props */
function Entrants({entrants, lots}) {
  const others = everyone().filter(([id, one]) => one.rides && !one.behind && !entrants.includes(id));
  /** @type {(label: string, sign: string, after: string[] | false) => import('../types.js').Markup} */
  const button = (label, sign, after) => (
    <button class="small" data-repeats aria-label={label} disabled={!after} onClick={() => change({entrants: after})}>
      {sign}
    </button>
  );
  const raised = (/** @type {number} */ seed) => entrants.with(seed, entrants[seed - 1]).with(seed - 1, entrants[seed]);
  return (
    <>
      <ol class="stack tight" aria-label="Entrants">
        {entrants.map((id, seed) => (
          <li class="row" key={id}>
            <span class="grow">
              {!lots && `${seed + 1}. `}
              {nameOf(id)}
            </span>
            {!lots && button(`Seed ${nameOf(id)} higher`, '↑', seed > 0 && raised(seed))}
            {button(`Take ${nameOf(id)} off`, '×', entrants.toSpliced(seed, 1))}
          </li>
        ))}
      </ol>
      {others.length > 0 && (
        <Select
          aria-label="Enter a rider"
          none="Enter a rider…"
          choices={others.map(([id, {name}]) => [id, name])}
          set={(id) => id && change({entrants: [...entrants, id]})}
        />
      )}
    </>
  );
}
