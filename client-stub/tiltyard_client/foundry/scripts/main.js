// The module's entry: it follows the world's link to a fight, and tells Foundry's hooks what to do about it.

import {editSheet} from '../../web/shared/edits.js';
import {bus, commands, live} from '../../web/shared/seat.js';
import {hook} from './adapter/hooks.js';
import {selectedTokens} from './adapter/scene.js';
import {notify} from './adapter/screen.js';
import {me, shared} from './adapter/world.js';
import {mayMove, offerManeuvers} from './drags.js';
import {Fight} from './fight.js';
import {markHeadings, markTruePlaces} from './overlay.js';
import {startSeating} from './seating.js';
import {openEncounterWindow} from './windows/encounter.js';
import {Panel} from './windows/panel.js';
import {writeWhenPicked} from './writer.js';

/** @type {Fight | null} */
let fight = null;
/** @type {Panel | null} */
let panel = null;

function followLink() {
  const link = shared('link');
  if (fight && link?.encounter === fight.link.encounter && link.server === fight.link.server) {
    fight.link = link;
    return;
  }
  fight?.close();
  fight = link && new Fight(link);
  panel = fight && new Panel(fight);
  if (!fight) return;
  markTruePlaces(fight);
  markHeadings(fight);
  if (me().gm) writeWhenPicked(fight);
  if (fight.running) panel?.open();
}

bus.addEventListener('refusal', () => notify('warn', live.refusal ?? ''));

hook({
  ready() {
    startSeating();
    followLink();
  },
  linkChanged: followLink,
  sceneChanged: () => fight?.changed(),

  toolPressed() {
    if (panel) panel.open();
    else if (me().gm) void openEncounterWindow(selectedTokens());
    else notify('info', 'There is no fight yet. The GM makes one with this button.');
  },

  hudButton(where) {
    const now = fight;
    if (!now?.state || !now.running || where.scene !== now.link.scene) return null;
    const id = now.combatantAt(where);
    if (!id) {
      const press = () => openEncounterWindow([where.token, ...selectedTokens()], now);
      return me().gm ? {label: 'Add to the fight', press} : null;
    }
    if (!commands(now.actorFor(id))) return null;
    return {label: 'Maneuvers', press: () => offerManeuvers(now, now.actorFor(id))};
  },

  mayMove: (where, centers, undoing) => !fight || mayMove(fight, where, centers, undoing),

  mayHide(where, hidden) {
    const combatant = fight?.running && fight.combatantAt(where);
    if (combatant) void editSheet(combatant, {hidden});
    return !combatant;
  },

  mayTurnTracker(encounter) {
    if (encounter !== fight?.link.encounter) return true;
    notify('warn', 'The tracker follows the fight. A maneuver ends a turn, and so does the GM’s Skip.');
    return false;
  },
});
