// The library at the table: saving a combatant, and taking one out to put on the map.

import {useEffect, useState} from 'preact/hooks';
import {askingBeforeReplacing} from '../../saving.js';
import {sides} from '../../shared/combatants.js';
import {sideName} from '../../shared/labels.js';
import {reason} from '../../shared/net/refusals.js';
import {everyone, refuse, state} from '../../shared/seat.js';
import {Action, binding, Check, Entry} from '../../shared/widgets/forms.js';
import {folded} from '../../shared/wording.js';
import {desk, encounter, update} from '../state/desk.js';
import {askHost, isHost} from '../state/host.js';
import {savedTroop} from '../troops/mustering.js';

/** @import {Combatant, Fields, Saved} from '../../shared/types.js' */

const FOES = 'Foes';
const PARTY = 'Party';

const sheets = async () => (await askHost('library', {ruleset: state().ruleset})).sheets;
const complain = (/** @type {unknown} */ error) => refuse(reason(error));

/** @param {{id: string, one: Combatant}} props */
export function SaveSheet({id, one}) {
  const [saved, setSaved] = useState(/** @type {Combatant | null} */ (null));
  const save = async () => {
    const done = await askingBeforeReplacing((replace) =>
      askHost('save', {encounter, combatant: id, name: one.name, replace}),
    );
    if (done) setSaved(one);
  };
  if (!isHost()) return null;
  return (
    <Action class="small" act={() => save().catch(complain)}>
      {saved === one ? 'Saved' : 'Save to library'}
    </Action>
  );
}

const playersSides = () => everyone().flatMap(([, {player, side}]) => (player && side ? [sideName(side)] : []));

const isFoe = (/** @type {Saved} */ {role, sheet}) => role === 'foe' || (!role && !sheet.side);

/** Whether the newcomer, by standing in the open, would tell the players of a side that is all in hiding. @param {string} name */
function wouldBetray(name) {
  const members = everyone().filter(([, {side}]) => side && folded(sideName(side)) === folded(name));
  return !desk.muster.hidden && members.length > 0 && members.every(([, {hidden}]) => hidden);
}

/** The name of a side here that is no secret, nor the players', nor that of someone saved who may be a hero. @param {Saved[]} all */
function foesHere(all) {
  const heroes = all.filter((one) => !isFoe(one)).map(({sheet}) => sheet.side ?? PARTY);
  const friendly = new Set([...playersSides(), ...heroes].map(folded));
  return sides()
    .map(sideName)
    .find((name) => !friendly.has(folded(name)) && !wouldBetray(name));
}

/** A hero joins the party, a foe joins the foes, and anyone else keeps their own side. @param {Saved} one @param {Saved[]} all */
function usualSide(one, all) {
  const own = one.sheet.side;
  const party = playersSides();
  const ownIsParty = party.some((name) => folded(name) === folded(own ?? ''));
  if (isFoe(one)) return foesHere(all) ?? (own && !ownIsParty && !wouldBetray(own) ? own : FOES);
  if (one.role === 'hero' && !ownIsParty) return party[0] ?? own ?? PARTY;
  return own ?? PARTY;
}

/** @param {Saved} one */
function gearOf({gear, sheet}) {
  const count = savedTroop(sheet)?.count;
  return `${count ? `a troop of ${count}: ` : ''}${gear.join(', ') || 'unarmed'}`;
}

export function FromLibrary() {
  const [all, setAll] = useState(/** @type {Saved[]} */ ([]));
  useEffect(() => void (isHost() && sheets().then(setAll, complain)), []);
  if (!isHost()) {
    return <p class="quiet">For the library of ready-made combatants, first open the home page in this browser.</p>;
  }
  const {tool} = desk;
  const held = tool?.kind === 'place' ? tool.saved : undefined;
  const take = (/** @type {Saved} */ one) => {
    const {mount = undefined, ...sheet} = one.sheet;
    // A side that was typed for foes is not meant for a hero, nor the other way round.
    const foe = isFoe(one);
    const side = foe === (desk.muster.foe ?? foe) ? desk.muster.side : undefined;
    const {hidden} = desk.muster;
    const placed = {
      ...sheet,
      name: savedTroop(sheet) ? sheet.name : one.label,
      side: side ?? usualSide(one, all),
      hidden,
    };
    update({muster: {...desk.muster, side, foe}});
    const steed = mount ? {...mount, hidden} : null;
    update({tool: {kind: 'place', sheet: placed, mount: steed, catalog: one.catalog, saved: one.name}});
  };
  const inHand = all.find(({name}) => name === held);
  const bound = binding(desk.muster, (/** @type {Fields} */ patch) => {
    update({muster: {...desk.muster, ...patch}});
    if (inHand) take(inHand);
  });
  return (
    <section class="stack tight" aria-label="Library">
      <h2>From the library</h2>
      <div class="grid">
        <Entry
          label="Their side"
          {...bound('side')}
          list="sides"
          placeholder={inHand ? usualSide(inHand, all) : (foesHere(all) ?? FOES)}
        />
        <Check label="In hiding" {...bound('hidden')} />
      </div>
      <div class="grid saved">
        {all.map((one) => (
          <button class="tool" key={one.name} aria-pressed={one.name === held} onClick={() => take(one)}>
            <b>{one.label}</b> <small>{gearOf(one)}</small>
          </button>
        ))}
      </div>
    </section>
  );
}
