// The field's lights: how they are drawn, and the GM's tool for them.

import {distance} from '../../../shared/geometry.js';
import {classes} from '../../../shared/html.js';
import {editedTable, editTable} from '../../../shared/net/edits.js';
import {isGm} from '../../../shared/seat.js';
import {Action, Entry} from '../../../shared/widgets/forms.js';
import {CLICK} from '../../../shared/wording.js';
import {desk, update} from '../../state/desk.js';

/** @import {Field, Light, Point} from '../../../shared/types.js' */
/** @import {LightTool} from '../../state/desk.js' */
/** @import {Camera} from '../camera.js' */

/** About 12 pixels tall, round the origin. */
export const FLAME = 'M0-7C1-4 4.5-2 4.5 1.5a4.5 4.5 0 0 1-9 0C-4.5-.5-3-1.5-2.5-3-1-2.5-.5-4.5 0-7z';

/** @type {LightTool} */
export const LIGHT_TOOL = {kind: 'light', radius: 6, chosen: null};

const lights = () => editedTable().field.lights;

/** @param {Light[]} all */
const setLights = (all) => editTable({field: {lights: all}});

/** The one that the tool's card is about. @param {LightTool} tool */
const chosenOf = ({chosen}) => lights().findIndex(({at}) => chosen && !distance(at, chosen));

/** @param {LightTool} tool @param {Point} at */
export function placeLight(tool, at) {
  update({tool: {...tool, chosen: at}});
  if (!lights().some((light) => !distance(light.at, at)))
    setLights([...lights(), {at, radius: tool.radius, color: null}]);
}

/** @param {number} index */
export function chooseLight(index) {
  const {at, radius} = lights()[index];
  update({tool: {kind: 'light', radius, chosen: at}});
}

/** @param {number} index @returns {(at: Point) => Partial<Field>} */
export const withLightMoved = (index) => (at) => ({lights: lights().with(index, {...lights()[index], at})});

export function lightInstruction() {
  const byDay = editedTable().field.light === 'day' ? ' Lights count at dusk and night.' : '';
  return `${CLICK} the map to place a light. Drag one to move it.${byDay}`;
}

/** For the tool's card. The radius is that of the chosen light, and of the next ones. */
export function LightSettings() {
  const {tool} = desk;
  if (tool?.kind !== 'light') return null;
  const index = chosenOf(tool);
  const resize = async (/** @type {number} */ radius) => {
    if (index >= 0 && !(await setLights(lights().with(index, {...lights()[index], radius})))) return;
    if (desk.tool?.kind === 'light') update({tool: {...desk.tool, radius}});
  };
  return (
    <>
      <div class="count">
        <Entry label="Radius, m" type="number" min="0.1" step="any" value={tool.radius} set={resize} />
      </div>
      {index >= 0 && (
        <Action class="small danger" act={() => setLights(lights().toSpliced(index, 1))}>
          Remove
        </Action>
      )}
    </>
  );
}

/** They lie under the fog. A picture has its own. @param {Field} field @param {Camera} camera */
export function flames({lights: all, light, image}, camera) {
  if (image || light === 'day') return null;
  return all.map(({at}) => <path class="flame" transform={`translate(${camera.pixel(at)})`} d={FLAME} />);
}

/** By day they do nothing, and are in the way. */
export function showsLights() {
  if (!isGm()) return false;
  if (desk.tool) return desk.tool.kind === 'light' || desk.tool.kind === 'erase';
  return desk.tab === 'field' && editedTable().field.light !== 'day';
}

/** For the GM to take hold of. @param {Field} field @param {Camera} camera */
export function lightKnobs({lights: all}, camera) {
  const chosen = desk.tool?.kind === 'light' ? chosenOf(desk.tool) : -1;
  return all.map(({at, radius}, index) => {
    const [x, y] = camera.pixel(at);
    return (
      <>
        {desk.tool?.kind === 'light' && (
          <circle
            class={classes({'light-reach': true, chosen: index === chosen})}
            cx={x}
            cy={y}
            r={radius * camera.scale}
          />
        )}
        <g class="handle knob lamp" data-light={index} transform={`translate(${x} ${y})`}>
          <title>Light {index + 1}</title>
          <circle class="grip" r="14" />
          <circle r="9" />
          <path class="flame" d={FLAME} />
        </g>
      </>
    );
  });
}
