// The GM's form for the sides' goals.

import {isPerson, sides} from '../../shared/combatants.js';
import {draftOf} from '../../shared/drafts.js';
import {aim} from '../../shared/goals.js';
import {isCarriage} from '../../shared/horses.js';
import {sideName} from '../../shared/labels.js';
import {editedTable, editTable} from '../../shared/net/edits.js';
import {cast, everyone, state} from '../../shared/seat.js';
import {troops} from '../../shared/troops/troops.js';
import {Action, binding, Entry, Form, Select} from '../../shared/widgets/forms.js';

/** @import {Goal} from '../../shared/types.js' */

const KINDS = [
  ['reach', 'Reaching an area'],
  ['hold', 'Holding out'],
  ['unhorse', 'Unhorsing every enemy'],
  ['defeat', 'Defeating someone'],
];

const newGoal = draftOf('goals');

export function GoalsForm() {
  const {goals, field} = editedTable();
  /** @type {Partial<Goal>} */
  const draft = newGoal.read() ?? {};
  const labels = [...new Set(field.areas.map(({label}) => label))];
  const among = (/** @type {string[]} */ known, /** @type {unknown} */ one) => known.find((other) => other === one);
  const side = among(sides(), draft.side) ?? sides()[0];
  const banners = troops().map(([id]) => /** @type {const} */ ([id, cast()[id]]));
  const fighters = [...banners, ...everyone()].filter(([, one]) => isPerson(one) || one.acts || isCarriage(one));
  const runners = fighters.filter(([, one]) => one.side === side);
  const foes = fighters.filter(([, one]) => one.side !== side);
  const kind = draft.kind ?? (labels.length ? 'reach' : 'hold');
  const runner = kind === 'reach' && runners.find(([id]) => id === draft.who);
  const quarry = kind === 'defeat' && (foes.find(([id]) => id === draft.who) ?? foes[0]);
  const goal = {
    side,
    kind,
    who: (runner || quarry || [null])[0],
    area: (kind === 'reach' && (among(labels, draft.area) ?? labels[0])) || null,
    rounds: kind === 'hold' ? (draft.rounds ?? state().round + 5) : null,
  };
  const bound = binding(goal, newGoal.change);
  const add = async () => {
    if (await editTable({goals: [...goals, goal]})) newGoal.write(null);
  };
  const told = (/** @type {Goal} */ one) => `${sideName(one.side)}: ${aim(one)}`;
  const nowhere = kind === 'reach' && !labels.length;
  const noFoe = kind === 'defeat' && !quarry;
  return (
    <div class="stack tight">
      <p class="quiet">The last side standing wins. A goal gives a side another way, and the first one met decides.</p>
      {goals.map((one, index) => (
        <p class="row" key={told(one)}>
          <span class="grow">{told(one)}</span>
          <Action
            class="small danger"
            aria-label={`Remove the goal ${told(one)}`}
            act={() => editTable({goals: goals.toSpliced(index, 1)})}
          >
            Remove
          </Action>
        </p>
      ))}
      {side ? (
        <Form class="grid" aria-label="New goal" send={add}>
          <Select label="Goal for" wide {...bound('side')} choices={sides().map((id) => [id, sideName(id)])} />
          <Select label="Wins by" wide {...bound('kind')} choices={KINDS} />
          {kind === 'hold' && <Entry label="Through round" wide type="number" min="1" {...bound('rounds')} />}
          {nowhere && <p class="hint wide">First draw an area, on the Field tab.</p>}
          {quarry && <Select label="Whom" wide {...bound('who')} choices={foes.map(([id, one]) => [id, one.name])} />}
          {noFoe && <p class="hint wide">First add someone on another side.</p>}
          {goal.area && (
            <>
              <Select label="Area" {...bound('area')} choices={labels.map((label) => [label, label])} />
              <Select
                label="Who"
                {...bound('who')}
                choices={runners.map(([id, one]) => [id, one.name])}
                none="Everyone"
              />
            </>
          )}
          <button class="wide" disabled={nowhere || noFoe}>
            Add the goal
          </button>
        </Form>
      ) : (
        <p class="hint">First add someone, so that there is a side.</p>
      )}
    </div>
  );
}
