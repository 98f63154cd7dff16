// Who can be given a task, and the tasks for which no one has to point at a map.

import {isPerson} from '../combatants.js';
import {isOut} from '../conditions.js';
import {commands, who} from '../seat.js';
import {troopOf} from '../troops/troops.js';

/** @import {Task} from '../types.js' */

/** @type {Record<string, {label: string, task: Task | null}>} */
export const PLAIN_TASKS = {
  attack: {label: 'Attack', task: null},
  stay: {label: 'Hold here', task: {kind: 'hold'}},
  harry: {label: 'Harry', task: {kind: 'harry'}},
  flee: {label: 'Flee', task: {kind: 'flee'}},
};

export const PLAIN_CHOICES = Object.entries(PLAIN_TASKS).map(([choice, {label}]) => [choice, label]);

/** A member stands for its troop. @param {string[]} ids */
export const takingTasks = (ids) => [...new Set(ids.map((id) => troopOf(id) ?? id))].filter(takesTasks);

/** @param {string} id */
function takesTasks(id) {
  const one = who(id);
  return one !== undefined && commands(id) && (isPerson(one) || one.acts) && !isOut(one);
}
