// The ground that has been explored, as a small picture with a pixel for each cell.

import {clamp} from '../../../shared/geometry.js';

/** @import {Explored, Field} from '../../../shared/types.js' */

const TILE = 32; // cells a side
const ACROSS = 256; // cells at most
const ROW = ACROSS + 2; // with a border, so that each cell has neighbors
// Of the 16 parts in a cell's blur, so many show nothing, which keeps the far side of a wall covered; and so many, all.
const FAINTEST = 4;
const FULLEST = 16;

/** One byte a cell. @param {Explored} explored */
function cellsOf({tiles}) {
  const cells = new Uint8Array(ROW * ROW);
  for (const [place, packed] of Object.entries(tiles)) {
    const [left, top] = place.split(',').map((index) => Number(index) * TILE + 1);
    const bytes = atob(packed);
    for (let bit = 0; bit < TILE * TILE; bit++) {
      cells[(top + Math.floor(bit / TILE)) * ROW + left + (bit % TILE)] = (bytes.charCodeAt(bit >> 3) >> bit % 8) & 1;
    }
  }
  return cells;
}

/** Opaque where it is explored, with the cells' corners rounded off. @param {Explored} explored @param {Field} field */
export function chartOf(explored, field) {
  const [width, height] = [field.width, field.height].map((side) => Math.min(ACROSS, Math.ceil(side / explored.cell)));
  const cells = cellsOf(explored);
  const image = new ImageData(width, height);
  const across = (/** @type {number} */ cell) => cells[cell - 1] + 2 * cells[cell] + cells[cell + 1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = (y + 1) * ROW + x + 1;
      const parts = across(cell - ROW) + 2 * across(cell) + across(cell + ROW);
      image.data[(y * width + x) * 4 + 3] = 255 * clamp((parts - FAINTEST) / (FULLEST - FAINTEST), 0, 1);
    }
  }
  return image;
}
