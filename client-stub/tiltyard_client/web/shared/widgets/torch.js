// Lighting a torch or putting it out, which takes no turn.

import {command, commands, isGm, state, who} from '../seat.js';
import {acting, troopOf} from '../troops/troops.js';
import {Action} from './forms.js';

/** Itself, or those of a troop, that have one, lit or not. @param {string} id */
export const torchBearers = (id) => acting(id).filter(({light, doused}) => light || doused);

/** For a combatant, or for all of a troop. @param {{id: string}} props */
export function TorchSwitch({id}) {
  const bearers = torchBearers(id);
  if (!bearers.length || !commands(id)) return null;
  const isUp = state().turn.actor === (troopOf(id) ?? who(id)?.rider ?? id);
  if (!(isGm() || isUp || state().phase === 'setup')) return null;
  const lit = !bearers.some(({light}) => light);
  return (
    <Action class="small" act={() => command('torch', {combatant: id, lit})}>
      {lit ? 'Light' : 'Douse'} {bearers.length > 1 ? 'torches' : 'torch'}
    </Action>
  );
}
