// Giving a task to one or several: choosing its kind, and then pointing at the map if it needs a place or someone.

import {nameOf, state, who} from '../../shared/seat.js';
import {PLAIN_CHOICES, PLAIN_TASKS, takingTasks} from '../../shared/tasks/giving.js';
import {giveTask} from '../../shared/tasks/tasks.js';
import {troopOf} from '../../shared/troops/troops.js';
import {Select} from '../../shared/widgets/forms.js';
import {CLICK} from '../../shared/wording.js';
import {update} from '../state/desk.js';

/** @import {Point} from '../../shared/types.js' */
/** @import {PatrolTool, TaskTool} from '../state/desk.js' */

const CHOICES = [
  ...PLAIN_CHOICES,
  ['hold', 'Hold a post…'],
  ['guard', 'Guard someone…'],
  ['patrol', 'Patrol…'],
  ['go', 'Go to a place…'],
  ['line_up', 'Line up a charge…'],
];

/** @param {{ids: string[]}} props */
export function TaskChoice({ids}) {
  const able = takingTasks(ids);
  if (!able.length || state().phase === 'over' || state().tournament) return null;
  const allRide = able.every((id) => who(id)?.rides);
  return (
    <Select
      class="task-choice"
      aria-label="Task"
      about="Autopilot and the suggestions follow it."
      value={null}
      none="Task…"
      choices={CHOICES.filter(([kind]) => kind !== 'line_up' || allRide)}
      set={(/** @type {string | null} */ kind) => begin(able, kind)}
    />
  );
}

/** @param {string[]} ids @param {string | null} kind */
function begin(ids, kind) {
  if (kind && kind in PLAIN_TASKS) return giveTask(ids, PLAIN_TASKS[kind].task);
  switch (kind) {
    case 'patrol': {
      const from = ids.length === 1 ? who(ids[0])?.at : undefined;
      return update({tool: {kind, ids, points: from ? [from] : []}});
    }
    case 'hold':
    case 'go':
    case 'guard':
    case 'line_up':
      return update({tool: {kind: 'task', task: kind, ids}});
  }
}

/** @param {TaskTool | PatrolTool} tool */
export function taskInstruction(tool) {
  const whom = tool.ids.length === 1 ? nameOf(tool.ids[0]) : `these ${tool.ids.length}`;
  if (tool.kind === 'patrol') return `${CLICK} each point of the patrol for ${whom}, and then Done.`;
  const instructions = {
    hold: `${CLICK} the post for ${whom} to hold.`,
    go: `${CLICK} where ${whom} should go.`,
    guard: `${CLICK} the friend whom ${whom} should guard.`,
    line_up: `${CLICK} the enemy whom ${whom} should charge.`,
  };
  return instructions[tool.task];
}

/** The tool stays in hand if the server refuses. @param {TaskTool} tool @param {Point} at @param {string} [token] */
export async function pointTask({task: kind, ids}, at, token) {
  const named = token && (troopOf(token) ?? who(token)?.rider ?? token);
  const needsSomeone = kind === 'guard' || kind === 'line_up';
  if (needsSomeone && !named) return;
  // A ward who was selected with its guards is not one of them.
  const others = ids.filter((id) => !needsSomeone || id !== named);
  if (await giveTask(others.length ? others : ids, needsSomeone ? {kind, who: named} : {kind, to: at})) {
    update({tool: null});
  }
}

/** @param {PatrolTool} tool */
export function finishPatrol(tool) {
  update({tool: {...tool, points: []}}); // or putting it down would finish it again
  update({tool: null});
  giveTask(tool.ids, {kind: 'patrol', points: tool.points});
}
