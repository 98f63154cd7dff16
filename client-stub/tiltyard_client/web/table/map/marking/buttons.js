// The map's buttons for pointing at a place, and for selecting several.

import {isGm, isPlayer} from '../../../shared/seat.js';
import {desk, update} from '../../state/desk.js';
import {LookButton} from '../fog/looking.js';

/** @import {Markup} from '../../../shared/types.js' */
/** @import {Tool} from '../../state/desk.js' */

export function MarkingButtons() {
  /** @type {(tool: Tool, label: string, keys: string, icon: string) => Markup} */
  const button = (tool, label, keys, icon) => {
    const held = desk.tool?.kind === tool.kind;
    const take = () => update({tool: held ? null : tool, card: false});
    return (
      <button aria-label={label} title={`${label} (${keys})`} aria-pressed={held} onClick={take}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={icon} />
        </svg>
      </button>
    );
  };
  const box = 'M1 1h2M6 1h2M11 1h2v2M1 4v2M1 9v2h2M6 5v10l3-3h5z';
  const rings = 'M8 15C1 7 3 1 8 1s7 6 0 14zM7 6h2';
  return (
    <div class="marking">
      <LookButton />
      {isGm() && button({kind: 'several', ids: []}, 'Select several', 'Ctrl+click', box)}
      {(isGm() || isPlayer()) && button({kind: 'ping'}, 'Ping the map', 'Alt+click', rings)}
    </div>
  );
}
