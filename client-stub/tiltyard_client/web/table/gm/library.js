// The library at the table: saving a combatant, and taking one out to put on the map.

import {useEffect, useState} from 'preact/hooks';
import {askingBeforeReplacing} from '../../saving.js';
import {seatsOf} from '../../shared/horses.js';
import {reason} from '../../shared/net/refusals.js';
import {refuse, state} from '../../shared/seat.js';
import {Action, asText, binding, Check, Entry, Select} from '../../shared/widgets/forms.js';
import {counted} from '../../shared/wording.js';
import {desk, encounter, update} from '../state/desk.js';
import {askHost, isHost} from '../state/host.js';
import {savedTroop} from '../troops/mustering.js';
import {campOf, changeMuster, hasWatches, isDark, muster, playersToPlace, usualSide, vigil} from './muster.js';
import {WATCHES} from './sight.js';

/** @import {Combatant, Saved} from '../../shared/types.js' */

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

/** @param {Saved} one */
function gearOf({gear, sheet}) {
  const count = savedTroop(sheet)?.count;
  const seats = seatsOf({kind: asText(sheet.kind)});
  const seatless = sheet.kind ? 'a beast' : 'unarmed';
  const bare = seats ? counted(seats, 'seat') : seatless;
  return `${count ? `a troop of ${count}: ` : ''}${gear.join(', ') || bare}`;
}

const isAsleep = () => vigil().watch === 'asleep';

/** Takes it in hand, as the form now says. @param {Saved} one @param {Saved[]} all */
function take(one, all) {
  const {mount = undefined, ...sheet} = one.sheet;
  const {side, hidden} = muster();
  const takesTurns = (sheet.kind ?? 'person') === 'person' || Boolean(sheet.acts);
  const placed = {
    ...sheet,
    ...(takesTurns && vigil()),
    name: savedTroop(sheet) ? sheet.name : one.label,
    side: side ?? usualSide(one, all),
    player: takesTurns && desk.camp === 'party' ? playersToPlace()[0] : undefined,
    hidden,
  };
  const steed = mount && !isAsleep() ? {...mount, hidden} : null;
  const {name: saved, catalog, starter} = one;
  update({tool: {kind: 'place', sheet: placed, mount: steed, catalog, saved, starter}});
}

export function FromLibrary() {
  const [all, setAll] = useState(/** @type {Saved[]} */ ([]));
  useEffect(() => void (isHost() && sheets().then(setAll, complain)), []);
  if (!isHost()) {
    return <p class="quiet">For the library of ready-made combatants, first open the home page in this browser.</p>;
  }
  const {tool} = desk;
  const inHand = all.find(({name}) => tool?.kind === 'place' && name === tool.saved);
  /** @param {typeof desk.camp} camp */
  const settleOn = (camp) => {
    update({camp, startersCamp: camp});
    if (inHand) take(inHand, all);
  };
  const pick = (/** @type {Saved} */ one) => {
    update({camp: campOf(one) ?? desk.startersCamp});
    take(one, all);
  };
  const camp = (/** @type {typeof desk.camp} */ name, /** @type {string} */ label) => (
    <button aria-pressed={desk.camp === name} onClick={() => settleOn(name)}>
      {label}
    </button>
  );
  const bound = binding(muster(), (patch) => {
    changeMuster(patch);
    settleOn(desk.camp);
  });
  return (
    <section class="stack tight" aria-label="Library">
      <div class="grid camps" role="group" aria-label="Whom they join">
        {camp('foes', 'Foes')}
        {camp('party', 'Party')}
      </div>
      <div class="grid" key={desk.camp}>
        {desk.camp === 'party' && (
          <Entry label="Players, one for each that you place" wide placeholder="Ana, Ben…" {...bound('players')} />
        )}
        {hasWatches() && (
          <Select label="Their watch" {...bound('watch')} value={muster().watch ?? 'alert'} choices={WATCHES} />
        )}
        {isDark() && <Check label="With torches" {...bound('torch')} />}
        {isAsleep() && inHand?.sheet.mount && (
          <small class="wide">No one sleeps in the saddle, so the mount is left out.</small>
        )}
      </div>
      <div class="grid palette">
        {all.map((one) => (
          <button class="tool" key={one.name} aria-pressed={one === inHand} onClick={() => pick(one)}>
            <b>{one.label}</b> <small>{gearOf(one)}</small>
          </button>
        ))}
      </div>
      <div class="grid" key={`side of ${desk.camp}`}>
        <Entry label="Their side" {...bound('side')} list="sides" placeholder={usualSide(inHand, all)} />
        <Check label="In hiding" {...bound('hidden')} />
      </div>
    </section>
  );
}
