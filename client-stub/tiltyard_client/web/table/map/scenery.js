// The ground: its grid, areas, walls and fences.

import {html} from '../../shared/html.js';
import {clipped} from '../../shared/wording.js';
import {bounds} from '../../shared/geometry.js';

/** @import {Field} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */

/** An area is only drawn, so its label may as well pick its tint. */
const TINTS = Object.entries({
  water: /river|stream|brook|lake|pond|sea\b|moat|water|marsh|swamp/i,
  wood: /wood|forest|tree|willow|grove|orchard|bush|thicket|hedge/i,
  earth: /road|ford|path|track|sand|mud|bridge|lists|yard|lane/i,
});

/** Meters between grid lines. @param {Camera} camera */
export const gridStep = (camera) => [1, 5, 10, 50, 100, 500].find((step) => step * camera.scale >= 26) ?? 1000;

/** @param {{field: Field, camera: Camera}} props */
export function Scenery({field, camera}) {
  const [x, y] = camera.pixel([0, 0]);
  const ground = {x, y, width: field.width * camera.scale, height: field.height * camera.scale};
  const cell = gridStep(camera) * camera.scale;
  const [walls, fences] = [field.walls, field.fences].map((lines) =>
    lines.map((line) => `M${camera.points(line)}`).join(''),
  );
  return html`<g class="scenery">
    <pattern id="grid" x=${x} y=${y} width=${cell} height=${cell} patternUnits="userSpaceOnUse">
      <path class="grid-line" d=${`M${cell} 0H0V${cell}`} />
    </pattern>
    <rect class="ground" ...${ground} />
    ${field.areas.map(({label, points}) => {
      const tint = TINTS.find(([, words]) => words.test(label))?.[0] ?? 'stone';
      return html`<polygon class=${`area ${tint}`} points=${camera.points(points)} />`;
    })}
    <rect fill="url(#grid)" ...${ground} />
    <path class="fence" d=${fences} />
    <path class="fence posts" d=${fences} />
    <path class="wall" d=${walls} />
    ${field.areas.map(({label, points}) => {
      // Near the top, where tokens and other areas are least likely to cover it.
      const [low, high] = bounds(points).map(camera.pixel);
      const drop = Math.min(26, (high[1] - low[1]) / 2 + 4);
      return html`<text class="area-label" x=${(low[0] + high[0]) / 2} y=${low[1] + drop}>${clipped(label, 30)}</text>`;
    })}
  </g>`;
}
