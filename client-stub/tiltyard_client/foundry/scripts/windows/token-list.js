// The list of tokens in the encounter's window: who fights, as what, and on whose side.

import {entryChoices} from '../../../web/shared/labels.js';
import {Action, Entry, Select} from '../../../web/shared/widgets/forms.js';
import {users} from '../adapter/world.js';
import {crewOf, flies, mountOf, PERSON, riderBefore, seat, seatsFor} from '../setup/saddles.js';
import {sheetOf} from '../setup/token-rows.js';

/** @import {Describe} from '../../../web/shared/types.js' */
/** @import {Row} from '../setup/token-rows.js' */
/** @typedef {{rows: Row[], rules: Describe, units: string, edit: (row: Row) => unknown}} List */

const HEADS = ['', 'Name', 'Kind', 'Rides', 'Side', 'Player', 'Sheet'];

/** @param {List} list */
export function TokenList(list) {
  const {rows, rules} = list;
  const riders = rows.filter((row) => mountOf(row, rows) && !riderBefore(row, rows));
  const unskilled = 'ride' in rules.traits ? riders.filter((row) => !sheetOf(row).traits?.ride) : [];
  const names = unskilled.map(({name}) => name).join(', ');
  return (
    <>
      <table>
        <thead>
          <tr>
            {HEADS.map((text) => (
              <th>{text}</th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map((row) => line(row, list))}</tbody>
      </table>
      {names && (
        <p class="caution" role="status">
          No Ride: {names}. Such a rider fights badly from the saddle. Press the button under Sheet to give some.
        </p>
      )}
    </>
  );
}

/** Of its sheet. @param {Row} row */
function sourceOf({sheets, kind, imported}) {
  if (sheets[kind]) return 'Filled in';
  if (kind !== PERSON) return 'Catalog';
  return imported ? 'From actor' : 'Blank';
}

/** @param {Row} row @param {List} list */
function line(row, {rows, rules, units, edit}) {
  /** @type {(label: string, key: 'name' | 'kind' | 'rides' | 'side' | 'user') => {'aria-label': string, value: string, set: (value: string | null) => unknown}} */
  const bound = (label, key) => ({
    'aria-label': label,
    value: row[key],
    set: (/** @type {string | null} */ value) => (row[key] = value ?? ''),
  });
  const toggle = () => (row.chosen = !row.chosen);
  const mount = (/** @type {string | null} */ id) => seat(row, id ?? '', rows);
  const lift = (/** @type {number | null} */ height) => (row.height = height ?? 0);
  const height = {'aria-label': 'Height', min: 0, step: 'any', placeholder: '0', value: row.height};
  const players = users().flatMap(({id, name, gm}) => (gm ? [] : [[id, name]]));
  const kinds = [[PERSON, 'Person'], ...entryChoices('mounts', rules)];
  const person = row.kind === PERSON;
  const own = !crewOf(row, rows).length; // a ridden mount has its rider's side and player
  const source = sourceOf(row);
  const leftOut = source === 'From actor' && row.imported?.left_out.length;
  const cells = [
    <input type="checkbox" aria-label="In the fight" checked={row.chosen} onChange={toggle} />,
    <Entry {...bound('Name', 'name')} />,
    <Select {...bound('Kind', 'kind')} choices={kinds} />,
    person ? (
      <Select {...bound('Rides', 'rides')} set={mount} choices={seatsFor(row, rows, rules)} none="On foot" />
    ) : (
      flies(row, rules) && (
        <label class="height">
          <Entry {...height} type="number" set={lift} />
          {units} up
        </label>
      )
    ),
    own && !riderBefore(row, rows) && <Entry {...bound('Side', 'side')} placeholder="Needed" />,
    own && <Select {...bound('Player', 'user')} choices={players} none="GM" />,
    <Action act={() => edit(row)} title={source === 'Blank' ? row.unread : ''}>
      {leftOut ? `${source} (${leftOut} left out)` : source}
    </Action>,
  ];
  return (
    <tr aria-label={row.token.name}>
      {cells.map((cell) => (
        <td>{cell}</td>
      ))}
    </tr>
  );
}
