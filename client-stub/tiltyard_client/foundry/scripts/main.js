// The module's entry: it follows the scenes' links to their fights, and tells Foundry's hooks what to do about them.

import {editSheet} from '../../web/shared/net/edits.js';
import {bus, commands, live, nameOf, who} from '../../web/shared/seat.js';
import {hook} from './adapter/hooks.js';
import {selectedTokens, viewedScene} from './adapter/scene.js';
import {notify, worldChanged} from './adapter/screen.js';
import {adoptOldLink, me} from './adapter/world.js';
import {mayMove, offerManeuvers} from './drags.js';
import {allFights, attended, fightOn, followLinks, followView} from './fights.js';
import {markGoals, markHeadings, markHills, markTruePlaces} from './overlay.js';
import {startSeating} from './seating.js';
import {rememberParty} from './setup/party.js';
import {openEncounterWindow} from './windows/encounter.js';
import {Panel} from './windows/panel.js';
import {writeWhenPicked} from './writing/writer.js';

/** @import {Fight} from './fight.js' */

/** @type {WeakMap<Fight, Panel>} */
const panels = new WeakMap();

function linkChanged() {
  followLinks((fight) => {
    panels.set(fight, new Panel(fight));
    markGoals(fight);
    markTruePlaces(fight);
    markHeadings(fight);
    markHills(fight);
    if (me().gm) writeWhenPicked(fight);
  });
}

const sceneChanged = () => allFights().forEach((fight) => fight.changed());

bus.addEventListener('refusal', () => notify('warn', live.refusal ?? ''));

hook({
  ready() {
    startSeating();
    linkChanged();
    if (me().gm) void adoptOldLink();
  },
  linkChanged,
  viewChanged() {
    followView();
    sceneChanged();
  },
  sceneChanged,
  actorChanged: worldChanged,

  async toolPressed() {
    const fight = attended();
    if (me().gm && !fightOn(viewedScene())) {
      if (fight?.state?.phase === 'over') await rememberParty(fight);
      await openEncounterWindow(selectedTokens());
    } else if (fight) panels.get(fight)?.open();
    else notify('info', 'This scene has no fight yet. The GM makes one with this button.');
  },

  hudButton(where) {
    const fight = fightOn(where.scene);
    if (!fight?.state || !fight.running || !fight.attended) return null;
    const id = fight.combatantAt(where);
    if (!id) {
      const press = () => openEncounterWindow([where.token, ...selectedTokens()], fight);
      return me().gm ? {label: 'Add to the fight', press} : null;
    }
    if (!commands(fight.actorFor(id))) return null;
    return {label: 'Maneuvers', press: () => offerManeuvers(fight, fight.actorFor(id))};
  },

  holds(where) {
    const fight = fightOn(where.scene);
    return Boolean(fight?.running && fight.combatantAt(where));
  },

  mayMove(where, centers, undoing) {
    const fight = fightOn(where.scene);
    return !fight || mayMove(fight, where, centers, undoing);
  },

  mayHide(where, hidden) {
    const fight = attended();
    const combatant = fight?.running && fight.combatantAt(where);
    if (combatant && !hidden && fight.state?.unseen?.includes(combatant) && !who(combatant)?.hidden) {
      notify('info', `No player sees ${nameOf(combatant)}. The token shows when one does.`);
    } else if (combatant) {
      void editSheet(combatant, {hidden});
    }
    return !combatant;
  },

  mayTurnTracker(encounter) {
    if (!allFights().some(({link}) => link.encounter === encounter)) return true;
    notify('warn', 'The tracker follows the fight. A maneuver ends a turn, and so does the GM’s Skip.');
    return false;
  },
});
