// Letting a scene go.

import {dropTracker, showConditions} from '../adapter/records.js';
import {note} from '../adapter/world.js';
import {allFights} from '../fights.js';
import {rememberParty} from '../setup/party.js';

/** @import {Fight} from '../fight.js' */

/** Takes the fight's marks off the world. The encounter stays on the server. @param {Fight} fight */
export async function release(fight) {
  const {scene, encounter} = fight.link;
  await rememberParty(fight);
  await note(scene, {link: null, written: null});
  await dropTracker(encounter);
  await showConditions(scene, () => [], heldElsewhere(fight));
}

/**
 * A linked actor can have a token in another scene's fight, whose status effects are not this one's to clear.
 * @param {Fight} fight @returns {(actor: string, condition: string) => boolean} by the actor's uuid
 */
export function heldElsewhere(fight) {
  const others = allFights().filter((other) => other !== fight && other.running);
  return (uuid, condition) =>
    others.some((other) => {
      const theirs = [...other.tokens()].filter(([, {actor}]) => actor?.uuid === uuid);
      return theirs.some(([id]) => other.state?.combatants[id]?.conditions.includes(condition));
    });
}
