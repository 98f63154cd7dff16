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
import {folded} from '../../shared/wording.js';
import {desk, update} from '../state/desk.js';
import {PARTY} from './muster.js';

/** @import {Goal, Point} from '../../shared/types.js' */

const KINDS = [
  ['reach', 'Reaching an area'],
  ['hold', 'Holding out'],
  ['unhorse', 'Unhorsing every enemy'],
  ['defeat', 'Defeating someone'],
];

const newGoal = draftOf('goals');

/** One that no area has, since any area of a goal's label will do for it. */
function freeLabel() {
  const taken = new Set(editedTable().field.areas.map(({label}) => folded(label)));
  let label = 'Goal';
  for (let count = 2; taken.has(folded(label)); count++) label = `Goal ${count}`;
  return label;
}

/**
 * The area that has just been drawn and the goal to reach it are one step to undo.
 * @param {Partial<Goal>} goal @param {{label?: string, points: Point[]}} drawn
 */
export async function addGoalAt(goal, {label: typed, points}) {
  const {goals, field} = editedTable();
  const label = typed?.trim() || freeLabel();
  update({tool: null});
  const areas = [...field.areas, {label, points}];
  if (await editTable({field: {areas}, goals: [...goals, {...goal, area: label}]})) newGoal.write(null);
}

/** Most goals are the party's. */
function likeliestSide() {
  const played = everyone().find(([, {player}]) => player)?.[1].side;
  return played ?? sides().find((id) => folded(sideName(id)) === folded(PARTY)) ?? sides()[0];
}

const isDrawing = () => desk.tool?.kind === 'areas' && Boolean(desk.tool.goal);

export function GoalsForm() {
  const {goals, field} = editedTable();
  /** @type {Partial<Goal>} */
  const draft = newGoal.read() ?? {};
  const labels = [...new Set(field.areas.map(({label}) => label))];
  const among = (/** @type {string[]} */ known, /** @type {unknown} */ one) => known.find((other) => other === one);
  const side = among(sides(), draft.side) ?? likeliestSide();
  const banners = troops().map(([id]) => /** @type {const} */ ([id, cast()[id]]));
  const fighters = [...banners, ...everyone()].filter(([, one]) => isPerson(one) || one.acts || isCarriage(one));
  const runners = fighters.filter(([, one]) => one.side === side);
  const foes = fighters.filter(([, one]) => one.side !== side);
  const kind = draft.kind ?? 'reach';
  const isMeant = (/** @type {(typeof runners)[number]} */ [id, one]) =>
    draft.who === undefined ? isCarriage(one) : id === draft.who;
  const runner = kind === 'reach' && runners.find(isMeant);
  const quarry = kind === 'defeat' && (foes.find(([id]) => id === draft.who) ?? foes[0]);
  const goal = {
    side,
    kind,
    who: (runner || quarry || [null])[0],
    area: (kind === 'reach' && (among(labels, draft.area) ?? labels[0])) || null,
    rounds: kind === 'hold' ? (draft.rounds ?? state().round + 5) : null,
  };
  const bound = binding(goal, (patch) => {
    newGoal.change(patch);
    if (isDrawing()) update({tool: null});
  });
  const draw = () => update({tool: isDrawing() ? null : {kind: 'areas', points: [], goal}});
  const add = async () => {
    if (await editTable({goals: [...goals, goal]})) newGoal.write(null);
  };
  const told = (/** @type {Goal} */ one) => `${sideName(one.side)}: ${aim(one)}`;
  const isNowhere = kind === 'reach' && !labels.length;
  const noFoe = kind === 'defeat' && !quarry;
  return (
    <div class="stack tight">
      <small>The last side standing wins, unless another meets a goal first.</small>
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
          <Select label="Goal for" {...bound('side')} choices={sides().map((id) => [id, sideName(id)])} />
          <Select label="Wins by" {...bound('kind')} choices={KINDS} />
          {kind === 'hold' && <Entry label="Through round" wide type="number" min="1" {...bound('rounds')} />}
          {quarry && <Select label="Whom" wide {...bound('who')} choices={foes.map(([id, one]) => [id, one.name])} />}
          {noFoe && <p class="hint wide">First add someone on another side.</p>}
          {kind === 'reach' && (
            <Select
              label="Who"
              {...bound('who')}
              choices={runners.map(([id, one]) => [id, one.name])}
              none="Everyone"
            />
          )}
          {goal.area && <Select label="Area" {...bound('area')} choices={labels.map((label) => [label, label])} />}
          {kind === 'reach' && (
            <button type="button" aria-pressed={isDrawing()} onClick={draw}>
              {isNowhere ? 'Draw the place' : 'Draw a new place'}
            </button>
          )}
          {!isNowhere && (
            <button class={kind === 'reach' ? '' : 'wide'} disabled={noFoe}>
              Add the goal
            </button>
          )}
        </Form>
      ) : (
        <p class="hint">First add someone, so that there is a side.</p>
      )}
    </div>
  );
}
