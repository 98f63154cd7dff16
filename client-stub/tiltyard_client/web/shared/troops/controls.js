// The GM's hand on troops: making one of some combatants, and overruling how one stands.

import {editSheet} from '../net/edits.js';
import {cast, command, waiting} from '../seat.js';
import {secretId} from '../secret-ids.js';
import {Action, named, Select} from '../widgets/forms.js';
import {asId} from '../wording.js';
import {strainInWords} from './prospects.js';
import {FORMATIONS, troopOf, troops} from './troops.js';

/** @import {Troop} from '../types.js' */

const NERVES = named(['firm', 'shaken', 'routed']);
const NEW = '+new'; // which, like the next, is no troop's id
const NONE = '+none';

/** "Bandit 3" gives "Bandit troop", or if there is one, "Bandit troop 2". @param {string} member */
export function troopNameFor(member) {
  return freeTroopName(`${member.replace(/ \d+$/, '')} troop`);
}

/** @param {string} wanted */
export function freeTroopName(wanted) {
  const names = new Set(troops().map(([, {name}]) => name));
  let name = wanted;
  for (let count = 2; names.has(name); count++) name = `${wanted} ${count}`;
  return name;
}

/** One from which its members' ids can be made, too. @param {string} name @param {{hidden?: unknown, player?: unknown}} member */
export function freeTroopId(name, member) {
  const stem = secretId(member) ?? (asId(name).slice(0, 40) || 'troop');
  const isTaken = (/** @type {string} */ id) =>
    Object.keys(cast()).some((one) => one === id || one.startsWith(`${id}_`));
  let id = stem;
  for (let count = 2; isTaken(id); count++) id = `${stem}-${count}`;
  return id;
}

/** They stay where they stand. Gives the troop's id, unless it is refused. @param {string[]} ids */
export async function makeTroop(ids) {
  const name = troopNameFor(cast()[ids[0]].name);
  const troop = freeTroopId(name, cast()[ids[0]]);
  return (await command('troop', {troop, add: ids, set: {name}})) ? troop : null;
}

/** @param {string[]} ids */
export function takeOut(ids) {
  const left = new Set(ids.flatMap((id) => troopOf(id) ?? []));
  return Promise.all(
    [...left].map((troop) => command('troop', {troop, remove: ids.filter((id) => troopOf(id) === troop)})),
  );
}

/** Makes some combatants a troop, puts them into one, or takes them out. @param {{ids: string[], onMade?: (troop: string) => void}} props */
export function TroopChoice({ids, onMade}) {
  const able = ids.filter((id) => cast()[id].kind === 'person' || cast()[id].acts);
  if (!able.length) return null;
  const {side} = cast()[able[0]];
  const joinable = troops().filter(([id, troop]) => troop.side === side && able.some((one) => troopOf(one) !== id));
  const choices = [
    ...(able.length > 1 ? [[NEW, 'Make a troop']] : []),
    ...joinable.map(([id, {name}]) => [id, `Put into ${name}`]),
    ...(able.some(troopOf) ? [[NONE, 'Take out of the troop']] : []),
  ];
  /** @param {string | null} choice */
  const set = async (choice) => {
    if (choice === NONE) await takeOut(able);
    else if (choice === NEW) await makeTroop(able).then((troop) => troop && onMade?.(troop));
    else if (choice) await command('troop', {troop: choice, add: able});
  };
  if (!choices.length) return null;
  return <Select class="task-choice" aria-label="Troop" none="Troop…" choices={choices} set={set} />;
}

/** Each takes effect at once, and is one step to undo. @param {{id: string, troop: Troop}} props */
export function Overruling({id, troop}) {
  if (!troop.fighting) return null;
  const set = (/** @type {string} */ word) => (/** @type {string} */ value) => editSheet(id, {[word]: value});
  const canRoll = troop.morale !== 'fearless' && troop.nerve !== 'routed' && !waiting();
  return (
    <>
      <Select
        class="troop-choice"
        aria-label="Its formation"
        value={troop.formation}
        choices={FORMATIONS}
        set={set('formation')}
      />
      <Select class="troop-choice" aria-label="Its nerve" value={troop.nerve} choices={NERVES} set={set('nerve')} />
      <Action class="small" disabled={!canRoll} act={() => command('roll', {combatant: id, roll: 'nerve'})}>
        Roll nerve
      </Action>
    </>
  );
}

/** @param {{id: string}} props */
export const Disband = ({id}) => (
  <Action
    class="small"
    title="Each member stays, and acts alone."
    act={() => command('troop', {troop: id, disband: true})}
  >
    Disband
  </Action>
);

/** What it is under before any charge. @param {{troop: Troop}} props */
export function Strain({troop: {fighting, morale, strain}}) {
  if (!fighting) return null;
  return <p class="quiet">{morale === 'fearless' ? 'The fearless never roll for nerve' : strainInWords(strain)}.</p>;
}
