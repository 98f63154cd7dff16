// Lighting a torch or putting it out, which takes no turn.

import {command, commands, isGm, state, who} from '../seat.js';
import {Action} from './forms.js';

/** @param {{id: string}} props */
export function TorchSwitch({id}) {
  const one = who(id);
  if (!one || !commands(id) || !(one.light || one.doused)) return null;
  const isUp = state().turn.actor === (one.troop ?? one.rider ?? id);
  if (!(isGm() || isUp || state().phase === 'setup')) return null;
  const lit = !one.light;
  return (
    <Action class="small" act={() => command('torch', {combatant: id, lit})}>
      {lit ? 'Light torch' : 'Douse torch'}
    </Action>
  );
}
