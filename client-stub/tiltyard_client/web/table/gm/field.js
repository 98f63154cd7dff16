// The GM's panel for the field, and the card that says what the tool in hand does.

import {Entry, Labeled, typed} from '../../shared/widgets/forms.js';
import {html, submit, useEffect, useRef} from '../../shared/html.js';
import {editField, finishShape, shapeIsWhole} from '../map/drawing.js';
import {stepBack} from '../map/gestures.js';
import {desk, nameOf, state, update} from '../../shared/seat.js';

/** @import {Tool} from '../../shared/seat.js' */

const TOOLS = /** @type {const} */ ([
  ['walls', 'Wall', 'Stops moves, blows and shots'],
  ['fences', 'Fence', 'Stops moves only'],
  ['areas', 'Area', 'A river or a wood; only drawn'],
  ['erase', 'Erase', 'Removes what you click'],
]);

export function Ground() {
  const {field} = state();
  const size = (/** @type {string} */ label, /** @type {'width' | 'height'} */ side) => {
    const set = async (/** @type {number} */ value) =>
      (await editField(() => ({[side]: value}))) && update({camera: null});
    return html`<${Labeled} label=${label}
      ><${Entry} type="number" min="1" step="any" value=${field[side]} set=${set}
    /><//>`;
  };
  return html`<div class="stack">
    <h2>The field</h2>
    <div class="grid">${size('Width, m', 'width')} ${size('Height, m', 'height')}</div>
    <div class="grid" role="group" aria-label="Tools">
      ${TOOLS.map(([kind, label, about]) => {
        const held = desk.tool?.kind === kind;
        const tool = kind === 'erase' ? {kind} : {kind, points: []};
        return html`<button class="tool" aria-pressed=${held} onClick=${() => update({tool: held ? null : tool})}>
          <b>${label}</b> <small>${about}</small>
        </button>`;
      })}
    </div>
    <p class="quiet">With no tool in hand, drag a corner on the map to reshape.</p>
    ${field.areas.length > 0 && html`<h3>Areas</h3>`}
    ${field.areas.map((area, index) => {
      const rename = (/** @type {string | null} */ label) =>
        label && editField(({areas}) => ({areas: areas.with(index, {...area, label})}));
      return html`<${Entry} aria-label=${`Label of area ${index + 1}`} value=${area.label} set=${rename} />`;
    })}
  </div>`;
}

/** @param {Tool} tool */
function instruction(tool) {
  if (tool.kind === 'erase') return 'Click a wall, a fence or an area to erase it.';
  if (tool.kind === 'move') return `Click where ${nameOf(tool.id)} should stand.`;
  if (tool.kind === 'place')
    return `Click the map to put down ${tool.sheet.name}${tool.sheet.player ? '' : ', as many times as you like'}.`;
  return `Drag ${tool.kind === 'areas' ? 'a box' : 'a line'}, or click each corner and the last one twice.`;
}

const focusMap = () => /** @type {SVGElement | null} */ (document.querySelector('.field'))?.focus();

export function ToolCard() {
  const {tool} = desk;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // The keyboard goes where the work is.
    if (tool?.kind === 'areas') card.current?.querySelector('input')?.focus();
    else if (tool) focusMap();
  }, [tool?.kind]);
  if (!tool) return null;
  const done = async () => {
    if (shapeIsWhole()) await finishShape();
    if (!shapeIsWhole()) update({tool: null});
  };
  return html`<form class="tool-card row" aria-label="Tool" ref=${card} onSubmit=${submit(focusMap)}>
    <p class="grow" role="status">${instruction(tool)}</p>
    ${tool.kind === 'areas' &&
    html`<input
      aria-label="Area’s label"
      placeholder="Its label"
      value=${tool.label ?? ''}
      onInput=${(/** @type {Event} */ event) => update({tool: {...tool, label: typed(event)}})}
    />`}
    ${'points' in tool &&
    html`<button type="button" class="small" disabled=${!tool.points.length} onClick=${stepBack}>Back</button>`}
    <button type="button" class="small primary" onClick=${done}>Done</button>
  </form>`;
}
