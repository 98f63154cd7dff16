// What someone has been told to do. Only its own side and the GM are sent that.

import {command, nameOf} from '../seat.js';

/** @import {Combatant, Task} from '../types.js' */

/** Whether the server takes its turns, for as long as they are quiet. @param {Combatant | undefined} one */
export const ridesOn = (one) => !one?.autopilot && ['go', 'line_up'].includes(one?.task?.kind ?? '');

/** @param {string[]} combatants @param {Task | null} task */
export const giveTask = (combatants, task) => command('task', {combatants, task});

/** @param {Task} task */
export function taskInWords({kind = 'attack', who}) {
  const words = {
    attack: 'attacks',
    hold: 'holds a post',
    guard: `guards ${nameOf(who)}`,
    harry: 'harries',
    patrol: 'patrols',
    flee: 'flees',
    go: 'on the way',
    line_up: `lines up on ${nameOf(who)}`,
  };
  return words[kind];
}
