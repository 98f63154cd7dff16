// The selected combatant's sheet: to read, or to change.

import {AutopilotCheck} from '../../shared/autopilot/controls.js';
import {gist, SideMark} from '../../shared/combatants.js';
import {entryName} from '../../shared/labels.js';
import {withUses} from '../../shared/powers.js';
import {book, byName, command, commands, isGm, plays, state, who} from '../../shared/seat.js';
import {actors, troopNamed, troopsByName} from '../../shared/troops/troops.js';
import {Check, Select} from '../../shared/widgets/forms.js';
import {effectOf} from '../../shared/widgets/modifier.js';
import {ownSpecs} from '../../shared/widgets/sheet-form.js';
import {spoken, titled, told} from '../../shared/wording.js';
import {GmActions} from '../gm/actions.js';
import {SheetEditor} from '../gm/sheet-editor.js';
import {TaskChoice} from '../map/tasking.js';
import {Portrait} from '../pictures/art.js';
import {desk, update} from '../state/desk.js';
import {Membership, TroopSheet} from '../troops/card.js';

/** @import {Combatant, Fields, Modifier, Shelf, Spec} from '../../shared/types.js' */

export function Sheet() {
  const own = isGm() ? null : actors().find(([id, one]) => plays(id) && one.kind === 'person')?.[0];
  const id = who(desk.selected) ? desk.selected : own;
  const one = who(id);
  const troop = troopNamed(id);
  const partner = one?.rides ?? one?.rider;
  const select = (/** @type {string | null} */ selected) => update({selected});
  return (
    <div class="stack" data-combatant={id}>
      <Select
        aria-label="Whose sheet"
        value={id}
        choices={[...troopsByName(), ...byName()]}
        none="Pick someone, here or on the map…"
        set={select}
      />
      {id && troop && <TroopSheet id={id} troop={troop} />}
      {id && one && !troop && (
        <div class="stack" key={id}>
          <header>
            <h2>
              <SideMark side={one.side} />
              {one.name}
            </h2>
            <p class="quiet">{gist(one)}</p>
          </header>
          <div class="row wrap">
            {partner && (
              <button class="small" onClick={() => select(partner)}>
                {one.rides ? 'Mount’s sheet' : 'Rider’s sheet'}
              </button>
            )}
            <Membership id={id} />
            <TaskChoice ids={[id]} />
            {isGm() && <GmActions id={id} one={one} />}
          </div>
          {isGm() ? (
            <SheetEditor id={id} one={one}>
              <PictureAndOrders id={id} one={one} />
            </SheetEditor>
          ) : (
            <>
              {!mayFillIn(id) && <Readable one={one} />}
              <PictureAndOrders id={id} one={one} />
              <AutopilotCheck id={id} />
              {mayFillIn(id) && <SheetEditor id={id} one={one} />}
            </>
          )}
        </div>
      )}
    </div>
  );
}

/** @param {string} id */
const mayFillIn = (id) => plays(id) && state().players_edit && state().phase === 'setup';

/** @param {{id: string, one: Combatant}} props */
function PictureAndOrders({id, one}) {
  return (
    <>
      <Portrait id={id} one={one} />
      {commands(id) && !one.troop && (
        <Check
          label="Takes each choice’s default without asking"
          value={one.orders === 'auto'}
          set={(/** @type {boolean} */ auto) => command('orders', {combatant: id, orders: auto ? 'auto' : 'ask'})}
        />
      )}
    </>
  );
}

/** A catalog entry's figures, in a line. @param {Shelf} shelf @param {string} name */
export function figuresOf(shelf, name) {
  const entry = book().catalog[shelf][name] ?? {};
  return Object.entries(book().entry_fields[shelf])
    .filter(([field, spec]) => entry[field] && (spec.kind !== 'choice' || entry[field] !== spec.default))
    .map(([field, {label, kind}]) =>
      kind === 'modifier'
        ? effectOf(/** @type {Modifier} */ (entry[field]))
        : `${label.toLowerCase()}${entry[field] === true ? '' : ` ${told(entry[field])}`}`,
    )
    .join(', ');
}

/** @param {{one: Combatant}} props */
function Readable({one}) {
  const {traits, damage, feats, conditions} = book();
  const tiles = (/** @type {Record<string, Spec>} */ specs, /** @type {Fields} */ values = {}) => (
    <dl class="tiles">
      {Object.entries(specs).map(
        ([name, {label, help}]) =>
          (values[name] ?? null) !== null && (
            <div title={help}>
              <dt>{label}</dt>
              <dd>{told(values[name])}</dd>
            </div>
          ),
      )}
    </dl>
  );
  const notes = [
    ...one.conditions.map((name) => [titled(name), conditions[name]]),
    ...(one.modifiers ?? []).map((modifier) => [modifier.label, effectOf(modifier)]),
    ...(one.weapons ?? []).map((name) => [
      entryName('weapons', name) + (name === one.in_hand ? ', in hand' : ''),
      figuresOf('weapons', name),
    ]),
    ...(one.dropped ?? []).map(({weapon, at}) => [
      `${entryName('weapons', weapon)}, dropped`,
      `Lies at ${at.join(', ')}.`,
    ]),
    ...(one.armor ? [[`Armor: ${entryName('armors', one.armor)}`, figuresOf('armors', one.armor)]] : []),
    ...(one.shield ? [['Shield', '']] : []),
    ...(one.honorable ? [['Honorable', 'On autopilot, spares ridden mounts and anyone prone.']] : []),
    ...(one.feats ?? []).map((name) => [titled(name), feats[name]]),
    ...(one.specialties?.length ? [['Specialties', told(one.specialties)]] : []),
    ...(one.powers ?? []).map((name) => [withUses(name, one), figuresOf('powers', name)]),
  ];
  return (
    <>
      {one.traits ? (
        <>
          {tiles(traits, one.traits)}
          <h3>Now {spoken(one.wound_level)}</h3>
          {tiles({...damage, ...ownSpecs(one, book())}, {...one, ...one.damage})}
        </>
      ) : (
        <p class="quiet">{titled(one.wound_level)}. The rest of this sheet is not your side’s to see.</p>
      )}
      <dl class="notes">
        {notes.map(([term, about]) => (
          <>
            <dt>{term}</dt>
            <dd>{about}</dd>
          </>
        ))}
      </dl>
    </>
  );
}
