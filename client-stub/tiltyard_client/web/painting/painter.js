// Paints a part of a field. The same part always comes out the same, and meets its neighbors without a seam.

import {coat, paintArea, paintVerge} from './areas.js';
import {paintBarriers} from './barriers.js';
import {newPen} from './easel.js';
import {paintHills} from './hillshade.js';
import {paintStand} from './plants.js';
import {crosses, overlap, widened} from './shapes.js';
import {GRASS, SURFACES, WEEDS} from './surfaces.js';
import {texture} from './swatches.js';
import {paintBanks, paintShores} from './water.js';

/** @import {Layout} from './layout.js' */
/** @import {Box} from './shapes.js' */

const WEEDS_ANGLE = 13; // degrees
const SPILL = 5; // meters that a bank or a shadow may lie beyond its area
const SPILL_FROM_AFAR = 12; // pixels, the same

/**
 * @param {Layout} layout @param {Box} box
 * @param {number} scale The page's pixels to the meter.
 * @param {number} sharpness The canvas's pixels to each of the page's.
 */
export function painted(layout, box, scale, sharpness) {
  const width = box.right - box.left;
  const height = box.bottom - box.top;
  const density = scale * sharpness;
  const [across, down] = [width, height].map((meters) => Math.max(1, Math.round(meters * density)));
  const pen = newPen(across, down, false);
  pen.scale(across / width, down / height);
  pen.translate(-box.left, -box.top);
  pen.lineCap = 'round';
  pen.lineJoin = 'round';

  const easel = {pen, box, scale, density};
  const near = widened(box, Math.max(SPILL, SPILL_FROM_AFAR / scale));
  const plots = layout.plots.filter((plot) => overlap(plot.box, near));
  const shores = layout.shores.filter((shore) => crosses(shore, near));
  coat(easel, GRASS);
  texture(easel, WEEDS, WEEDS_ANGLE);
  paintBanks(easel, shores);
  for (const plot of plots) paintVerge(easel, plot);
  for (const plot of plots) paintArea(easel, plot);
  paintShores(easel, shores, plots);
  paintHills(easel, layout.hills);
  for (const plot of plots) {
    const {stand} = SURFACES[plot.look];
    if (stand) paintStand(easel, plot, stand);
  }
  paintBarriers(easel, layout.barriers);
  return pen.canvas;
}
