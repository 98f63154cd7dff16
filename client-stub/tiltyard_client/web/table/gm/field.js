// The GM's panel for the field: its size, and the tools that draw on it.

import {editedTable} from '../../shared/net/edits.js';
import {binding, Check, Entry} from '../../shared/widgets/forms.js';
import {click, titled} from '../../shared/wording.js';
import {editField} from '../map/drawing.js';
import {LIGHT_TOOL} from '../map/fog/lights.js';
import {swing} from '../map/scenery/doors.js';
import {effects, grounds, GroundSelect} from '../map/scenery/grounds.js';
import {StraightFences} from '../map/scenery/windows.js';
import {MapSettings} from '../pictures/scale.js';
import {desk, update} from '../state/desk.js';
import {AreaFigures, USUAL_HEIGHT} from './hills.js';
import {FogSettings} from './sight.js';

/** @import {Tool} from '../state/desk.js' */

const TOOLS = /** @type {const} */ ([
  ['walls', 'Wall', 'Stops moves and shots'],
  ['fences', 'Fence', 'To jump or climb'],
  ['doors', 'Door', 'Stops all while shut'],
  ['areas', 'Area', 'Water, woods, a road'],
  ['hills', 'Hill', 'High ground, or a cliff'],
  ['light', 'Light', 'A lamp or a fire'],
  ['erase', 'Erase', `Whatever you ${click}`],
]);

/** A hill is an area with a height. @param {(typeof TOOLS)[number][0]} kind @returns {Tool} */
function toolOf(kind) {
  if (kind === 'hills') return {kind: 'areas', points: [], height: USUAL_HEIGHT};
  if (kind === 'light') return LIGHT_TOOL;
  return kind === 'erase' ? {kind} : {kind, points: []};
}

const inHand = () => (desk.tool?.kind === 'areas' && desk.tool.height ? 'hills' : desk.tool?.kind);

export function FieldPanel() {
  const {field} = editedTable();
  const size = (/** @type {string} */ label, /** @type {'width' | 'height'} */ side) => {
    const set = async (/** @type {number} */ value) => (await editField({[side]: value})) && update({camera: null});
    return <Entry label={label} type="number" min="1" step="any" value={field[side]} set={set} />;
  };
  return (
    <div class="stack">
      <div class="grid palette" role="group" aria-label="Tools">
        {TOOLS.map(([kind, label, about]) => {
          const held = inHand() === kind;
          return (
            <button class="tool" aria-pressed={held} onClick={() => update({tool: held ? null : toolOf(kind)})}>
              <b>{label}</b> <small>{about}</small>
            </button>
          );
        })}
      </div>
      <small class="roomy">With no tool in hand, drag a corner on the map to reshape.</small>
      <FogSettings />
      {!field.image && (
        <div class="grid">
          {size('Width, m', 'width')} {size('Height, m', 'height')}
        </div>
      )}
      <MapSettings />
      {field.doors.length > 0 && <h3>Doors</h3>}
      {field.doors.map((door, index) => {
        const bound = binding(door, (patch) => editField({doors: field.doors.with(index, {...door, ...patch})}));
        return (
          <div class="row" role="group" aria-label={`Door ${index + 1}`}>
            <span class="grow">Door {index + 1}</span>
            <Check label="Open" value={door.open} set={() => swing(index)} />
            <Check label="Locked" {...bound('locked')} />
            <Check label="Secret" about="To players it is a wall, until it is opened." {...bound('secret')} />
          </div>
        );
      })}
      <StraightFences />
      {field.areas.length > 0 && <h3>Areas</h3>}
      {field.areas.map((area, index) => {
        const change = (/** @type {object} */ patch) =>
          editField({areas: field.areas.with(index, {...area, ...patch})});
        const bound = binding(area, change);
        const going = grounds()[area.ground ?? ''];
        return (
          <div class="grid">
            <Entry aria-label={`Label of area ${index + 1}`} {...bound('label')} />
            <GroundSelect aria-label={`Ground of area ${index + 1}`} {...bound('ground')} />
            {going && <small class="wide">{titled(effects(going))}</small>}
            <AreaFigures area={area} name={`area ${index + 1}`} change={change} />
          </div>
        );
      })}
    </div>
  );
}
