// The GM's part of the panel for tasks: those that need no place and no ward.

import {nameOf} from '../../../web/shared/seat.js';
import {PLAIN_TASKS, takingTasks} from '../../../web/shared/tasks/giving.js';
import {giveTask} from '../../../web/shared/tasks/tasks.js';
import {Action, Section} from '../../../web/shared/widgets/forms.js';
import {notify} from '../adapter/screen.js';
import {actOnSelection} from './selection.js';

/** @import {Task} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */

/** The chat tells of no task, so this does. @param {string[]} ids @param {{label: string, task: Task | null}} choice */
async function give(ids, {label, task}) {
  const able = takingTasks(ids);
  if (!able.length) return notify('info', 'None of the selected takes turns.');
  if (await giveTask(able, task)) notify('info', `${label}: ${able.map(nameOf).join(', ')}.`);
}

/** @param {{fight: Fight}} props */
export function Tasks({fight}) {
  return (
    <Section title="Tasks for the selected">
      <div class="row wrap">
        {Object.values(PLAIN_TASKS).map((choice) => (
          <Action key={choice.label} class="small" act={() => actOnSelection(fight, (ids) => give(ids, choice))}>
            {choice.label}
          </Action>
        ))}
      </div>
      <p class="quiet">To guard or patrol, open the browser table.</p>
    </Section>
  );
}
