// The card that says what the tool in hand does.

import {useEffect, useRef} from 'preact/hooks';
import {isCarriage} from '../../shared/horses.js';
import {submit} from '../../shared/html.js';
import {nameOf} from '../../shared/seat.js';
import {Check, typed} from '../../shared/widgets/forms.js';
import {CLICK, click} from '../../shared/wording.js';
import {boardable} from '../gm/boarding.js';
import {USUAL_HEIGHT} from '../gm/hills.js';
import {isOnFoot} from '../gm/placing.js';
import {KnownLength} from '../pictures/scale.js';
import {desk, update} from '../state/desk.js';
import {drawsAFront, isMustering, MusterCard, savedTroop} from '../troops/mustering.js';
import {eraser} from './erasing.js';
import {lightInstruction, LightSettings} from './fog/lights.js';
import {UncoverAll, uncoverInstruction} from './fog/uncovering.js';
import {stepBack} from './keys.js';
import {selection, SeveralActions, SeveralDamage} from './marking/several.js';
import {GroundSelect} from './scenery/grounds.js';
import {taskInstruction} from './tasking.js';

/** @import {PlaceTool, Tool} from '../state/desk.js' */

/** @param {Tool} tool */
function instruction(tool) {
  if (tool.kind === 'erase') return `${CLICK} a stretch of wall or fence, a door, a light or an area to erase it.`;
  if (tool.kind === 'ping') return `${CLICK} the place to show everyone.`;
  if (tool.kind === 'several')
    return selection().length
      ? `${selection().length} selected. Drag one to move them all.`
      : `${CLICK} each one, or drag ${tool.round ? 'a circle from its middle' : 'a box'}.`;
  if (tool.kind === 'task' || tool.kind === 'patrol') return taskInstruction(tool);
  if (tool.kind === 'light') return lightInstruction();
  if (tool.kind === 'uncover') return uncoverInstruction(tool);
  if (tool.kind === 'doors') return `Drag along a wall or across a gap, or ${click} each side of the door.`;
  if (tool.kind === 'scale') return `Drag along something whose length you know, or ${click} each end of it.`;
  if (tool.kind === 'move')
    return `${CLICK} where ${nameOf(tool.id)} should stand${drawsAFront(tool) ? ', or drag out its front' : ''}.`;
  if (tool.kind === 'face') return `${CLICK} what ${nameOf(tool.id)} should face.`;
  if (tool.kind === 'place') return placeInstruction(tool);
  if (tool.kind === 'areas' && tool.goal) return 'Drag a box over the place to reach.';
  if (tool.kind === 'areas' && tool.height)
    return `Drag a box for its top, or ${click} each corner and the last one twice.`;
  return `Drag ${tool.kind === 'areas' ? 'a box' : 'a line'}, or ${click} each corner and the last one twice.`;
}

/** @param {PlaceTool} tool */
function placeInstruction(tool) {
  const {name, side, player} = tool.sheet;
  const whose = player && tool.saved ? ` for ${player}` : '';
  if (savedTroop(tool.sheet)) return `${CLICK} the map to put down the troop${whose}, or drag out its front.`;
  const putDown = `${CLICK} the map to put down ${name}${whose}`;
  const carriage = isOnFoot(tool) && boardable(String(side)).find(([, one]) => isCarriage(one));
  if (carriage) return `${putDown}, or ${click} ${carriage[1].name} to board it.`;
  if (drawsAFront(tool)) return `${putDown}, or drag out the front of a troop.`;
  return `${putDown}${player ? '' : ', as many times as you like'}.`;
}

const focusMap = () => /** @type {SVGElement | null} */ (document.querySelector('.map > .field'))?.focus();

export function ToolCard() {
  const {tool} = desk;
  const card = useRef(/** @type {HTMLFormElement | null} */ (null));
  useEffect(() => {
    // The keyboard goes where the work is.
    if (tool?.kind === 'areas') card.current?.querySelector('input')?.focus();
    else if (tool) focusMap();
  }, [tool?.kind]);
  if (!tool) return null;
  if (tool.kind === 'place' && isMustering()) return <MusterCard tool={tool} />;
  if (tool.kind === 'several' && tool.harming && selection().length) return <SeveralDamage />;
  if (tool.kind === 'scale' && tool.points.length === 2) return <KnownLength points={tool.points} />;
  return (
    <form class="tool-card row" aria-label="Tool" ref={card} onSubmit={submit(focusMap)}>
      <p class="grow" role="status">
        {instruction(tool)}
      </p>
      {tool.kind === 'areas' && tool.height && (
        <label class="labeled count">
          <span>Meters high</span>
          <input
            type="number"
            min="0.1"
            step="any"
            defaultValue={tool.height}
            onInput={(/** @type {Event} */ event) =>
              update({tool: {...tool, height: Number(typed(event)) || USUAL_HEIGHT}})
            }
          />
        </label>
      )}
      {tool.kind === 'areas' && !tool.height && !tool.goal && (
        <GroundSelect
          aria-label="Area’s ground"
          value={tool.ground}
          set={(/** @type {string | null} */ ground) => update({tool: {...tool, ground}})}
        />
      )}
      {tool.kind === 'areas' && (
        <input
          aria-label="Area’s label"
          placeholder={tool.goal ? 'Its name' : 'Its label'}
          value={tool.label ?? ''}
          onInput={(/** @type {Event} */ event) => update({tool: {...tool, label: typed(event)}})}
        />
      )}
      {tool.kind === 'place' && !tool.sheet.player && (
        <label class="labeled count">
          <span>How many</span>
          <input
            type="number"
            min="1"
            defaultValue={desk.count}
            onInput={(/** @type {Event} */ event) => (desk.count = Number(typed(event)) || 1)}
          />
        </label>
      )}
      {tool.kind === 'erase' && (
        <Check
          label="Whole lines"
          about="Erase all of a wall or fence, around its corners"
          value={eraser.wholeLines}
          set={(/** @type {boolean} */ on) => (eraser.wholeLines = on)}
        />
      )}
      <SeveralActions />
      <LightSettings />
      <UncoverAll />
      {'points' in tool && (
        <button type="button" class="small" data-repeats disabled={!tool.points.length} onClick={stepBack}>
          Back
        </button>
      )}
      <button type="button" class="small primary" onClick={() => update({tool: null})}>
        Done
      </button>
    </form>
  );
}
