// Letting go of led mounts, which takes no turn.

import {ledBy} from '../horses.js';
import {command, commands} from '../seat.js';
import {Action} from './forms.js';

/** @param {{leader: string}} props */
export function LetGo({leader}) {
  if (!commands(leader)) return null;
  return ledBy(leader).map(([mount, {name}]) => (
    <Action key={mount} class="small" act={() => command('let_go', {combatant: leader, mount})}>
      Let go of {name}
    </Action>
  ));
}
