// The GM's controls for the map's picture, and the two ways to set its scale.

import {useEffect, useRef, useState} from 'preact/hooks';
import {distance} from '../../shared/geometry.js';
import {command, state} from '../../shared/seat.js';
import {Action, Entry, Form, typed} from '../../shared/widgets/forms.js';
import {FileButton, MAPS} from '../../uploads.js';
import {update} from '../state/desk.js';
import {hasScenery, useAsMap} from './new-map.js';

/** @import {Commands, Field, Point} from '../../shared/types.js' */

const UNITS = {m: 1, ft: 0.3048};

/**
 * Everything on the field keeps its place on the picture.
 * @param {(field: Field) => Commands['map']} change Words the `map` command, for the field as it is when its turn comes.
 */
async function rescale(change) {
  const done = await command('map', () => change(state().field));
  if (done) update({camera: null, tool: null});
  return done;
}

const setSquare = (/** @type {number} */ square) =>
  rescale((field) => ({scale: square / field.square, field: {square}}));
const setAcross = (/** @type {number} */ squares) =>
  rescale((field) => ({scale: (squares * field.square) / field.width}));

export function MapSettings() {
  const {field} = state();
  const across = Math.round((field.width / field.square) * 100) / 100;
  const number = {min: 0.01, step: 'any'};
  const bare = {walls: [], fences: [], doors: [], areas: [], lights: []};
  return (
    <section class="stack" aria-label="Map picture">
      <div class="row wrap">
        <FileButton accept={MAPS} use={useAsMap}>
          {field.image ? 'Change the map…' : 'Use a map…'}
        </FileButton>
        {field.image && (
          <Action class="small" act={() => command('map', {field: {image: null}})}>
            Remove picture
          </Action>
        )}
        {hasScenery(field) && (
          <Action class="small" act={() => command('map', {field: bare})}>
            Erase all
          </Action>
        )}
      </div>
      {field.image ? (
        <>
          <div class="grid">
            <Entry label="Squares across" {...number} type="number" value={across} set={setAcross} />
            <Entry label="A square, m" {...number} type="number" value={field.square} set={setSquare} />
          </div>
          <div class="row">
            <p class="quiet grow">
              {field.width} by {field.height} m. No squares to count?
            </p>
            <button class="small" onClick={() => update({tool: {kind: 'scale', points: []}})}>
              Measure
            </button>
          </div>
        </>
      ) : (
        <p class="quiet">Or drop one here: a picture, or a Universal VTT file with its walls and doors.</p>
      )}
    </section>
  );
}

/** The tool's card, once a length has been dragged. @param {{points: Point[]}} props */
export function KnownLength({points: [from, to]}) {
  const [length, setLength] = useState('');
  const [unit, setUnit] = useState(/** @type {keyof UNITS} */ ('m'));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => input.current?.focus(), [to]);
  const measured = () => rescale(() => ({scale: (Number(length) * UNITS[unit]) / distance(from, to)}));
  return (
    <Form class="tool-card row" aria-label="Tool" send={measured}>
      <p class="grow" role="status">
        How long is that, really?
      </p>
      <input
        aria-label="Its length"
        type="number"
        min="0.01"
        step="any"
        required
        ref={input}
        value={length}
        onInput={(/** @type {Event} */ event) => setLength(typed(event))}
      />
      <select aria-label="Unit" onChange={(/** @type {Event} */ event) => setUnit(typed(event) === 'm' ? 'm' : 'ft')}>
        {Object.keys(UNITS).map((name) => (
          <option>{name}</option>
        ))}
      </select>
      <button class="small primary">Set the scale</button>
      <button type="button" class="small" onClick={() => update({tool: null})}>
        Cancel
      </button>
    </Form>
  );
}
