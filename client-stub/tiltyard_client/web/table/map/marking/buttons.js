// The map's buttons for pointing at a place, and for selecting several.

import {html} from '../../../shared/html.js';
import {isGm, isPlayer} from '../../../shared/seat.js';
import {desk, update} from '../../state/desk.js';

/** @import {Tool} from '../../state/desk.js' */

export function MarkingButtons() {
  /** @type {(tool: Tool, label: string, keys: string, icon: string) => unknown} */
  const button = (tool, label, keys, icon) => {
    const held = desk.tool?.kind === tool.kind;
    const take = () => update({tool: held ? null : tool, card: false});
    return html`<button aria-label=${label} title=${`${label} (${keys})`} aria-pressed=${held} onClick=${take}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${icon} /></svg>
    </button>`;
  };
  const [box, rings] = [
    'M1 5V1h4M11 1h4v4M15 11v4h-4M5 15H1v-4M5 6h2v2H5zM9 9h2v2H9z',
    'M8 15C1 7 3 1 8 1s7 6 0 14zM7 6h2',
  ];
  return html`<div class="marking">
    ${isGm() && button({kind: 'several', ids: []}, 'Select several', 'Ctrl+click', box)}
    ${(isGm() || isPlayer()) && button({kind: 'ping'}, 'Ping the map', 'Alt+click', rings)}
  </div>`;
}
