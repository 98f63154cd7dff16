// Acting on the tokens that are selected on the scene.

import {who} from '../../../web/shared/seat.js';
import {selectedTokens} from '../adapter/scene.js';
import {notify} from '../adapter/screen.js';

/** @import {Fight} from '../fight.js' */

/** A mount stands for its rider. @param {Fight} fight @param {(ids: string[]) => unknown} act */
export function actOnSelection(fight, act) {
  const ids = selectedTokens().flatMap((token) => fight.combatantAt({scene: fight.link.scene, token}) ?? []);
  const people = [...new Set(ids.map((id) => who(id)?.rider ?? id))];
  return people.length ? act(people) : notify('info', 'First select some tokens that are in the fight.');
}
