// The world's fights, one to a scene, and the one that this user is attending.

import {inTurn} from '../../web/shared/seat.js';
import {viewedScene} from './adapter/scene.js';
import {links, me} from './adapter/world.js';
import {Fight} from './fight.js';

/** @type {Map<string, Fight>} by scene */
const fights = new Map();

export const allFights = () => [...fights.values()];
export const fightOn = (/** @type {string | null} */ scene) => fights.get(scene ?? '');
export const attended = () => allFights().find((fight) => fight.attended);

/** @param {(fight: Fight) => void} onNew */
export function followLinks(onNew) {
  const linked = new Map(links().map((link) => [link.scene, link]));
  for (const [scene, fight] of fights) {
    const link = linked.get(scene);
    if (link?.encounter === fight.link.encounter && link.server === fight.link.server) fight.link = link;
    else {
      fights.delete(scene);
      fight.close();
    }
  }
  for (const [scene, link] of linked) {
    if (fights.has(scene)) continue;
    const fight = new Fight(link);
    fights.set(scene, fight);
    onNew(fight);
  }
  followView();
}

/** The viewed scene's. On a scene that has none, a user stays where they were, or else joins one that they are in. */
function wanted() {
  return fightOn(viewedScene()) ?? attended() ?? allFights().find(({link}) => me().gm || link.players[me().id]);
}

export function followView() {
  const turn = () => {
    const from = attended();
    const to = wanted();
    if (from === to) return false;
    from?.attend(false);
    to?.attend(true);
    return true;
  };
  // In line behind whatever is still to be sent, which was meant for the fight that is being left.
  if (attended()?.seat && attended() !== wanted()) void inTurn(turn);
  else turn();
}
