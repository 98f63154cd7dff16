// Paints the dark: a canvas that is opaque over unknown ground, dim over what is remembered, and clear where it is lit.

import {outlinesOf} from '../../../shared/sight/rays.js';
import {chartOf} from './chart.js';
import {FRINGE, isLookingAbout} from './sight.js';

/** @import {Explored, Point} from '../../../shared/types.js' */
/** @import {Sight, Source} from './sight.js' */

/** @typedef {{corner: Point, size: Point, density: number}} Frame A part of the field: meters, and pixels to the meter. */
/** @typedef {CanvasRenderingContext2D} Pen */

const COVER = '#070b1c'; // as in fog.css
const MOONLIGHT = '#1f45b8';
const FLAME = '#ff9a2e';

/** How much of the cover is lifted from ground that is remembered, from what is seen unlit, and for the GM. */
const LIFTED = {
  day: {remembered: 0.42, seen: 1, gm: 1},
  dusk: {remembered: 0.34, seen: 0.72, gm: 0.8},
  night: {remembered: 0.3, seen: 0.52, gm: 0.65},
};
const PLAINLY_REMEMBERED = 0.75; // under a thin cover, through which the unknown shows too
const TINT = {moon: 0.22, flame: 0.36, flameOnAPicture: 0.22};

/** Each is a share of the way to the fringe, and an opacity in hex. @type {Record<string, [number, string][]>} */
const FADES = {
  pool: [
    [0, 'ff'],
    [0.25, 'e8'],
    [0.6, 'a0'],
    [0.88, '58'],
    [1, '00'],
  ],
  eye: [
    [0.8, 'ff'],
    [1, '00'],
  ],
};

const newPen = () => /** @type {Pen} */ (document.createElement('canvas').getContext('2d'));

/** Makes it blank and as large as a frame, to be drawn on in meters. @param {Pen} pen @param {Frame} frame */
function wipe(pen, {corner, size, density}) {
  const [width, height] = size.map((side) => Math.round(side * density));
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, {width, height});
  pen.setTransform(density, 0, 0, density, -corner[0] * density, -corner[1] * density);
  pen.clearRect(...corner, ...size);
}

/** @param {Pen} pen @param {Omit<Frame, 'density'>} part @param {string} color @param {number} opacity */
function wash(pen, {corner, size}, color, opacity) {
  pen.fillStyle = color;
  pen.globalAlpha = opacity;
  pen.fillRect(...corner, ...size);
  pen.globalAlpha = 1;
}

/** One canvas over another of the same frame. @param {Pen} pen @param {Pen} other @param {GlobalCompositeOperation} how */
function lay(pen, other, how, opacity = 1) {
  pen.save();
  pen.resetTransform();
  pen.globalCompositeOperation = how;
  pen.globalAlpha = opacity;
  pen.drawImage(other.canvas, 0, 0);
  pen.restore();
}

/** @type {WeakMap<Source, Path2D>} */
const paths = new WeakMap();

/** @param {Source} source */
function pathOf(source) {
  let path = paths.get(source);
  if (!path) {
    path = new Path2D();
    for (const outline of outlinesOf(source.fan)) {
      const ring = new Path2D();
      for (const [x, y] of outline) ring.lineTo(x, y);
      path.addPath(ring);
    }
    paths.set(source, path);
  }
  return path;
}

/** @param {Pen} pen @param {Source} source @param {string} color @param {[number, string][]} fade */
function fillFading(pen, source, color, fade) {
  const [x, y] = source.fan.at;
  const reach = source.radius * FRINGE;
  const paint = pen.createRadialGradient(x, y, 0, x, y, reach);
  for (const [share, opacity] of fade) paint.addColorStop(share, color + opacity);
  pen.fillStyle = paint;
  pen.fill(pathOf(source), 'evenodd');
}

/** @typedef {(pen: Pen, source: Source) => void} Brush */

/** @type {Brush} */
const shine = (pen, pool) => fillFading(pen, pool, pool.color ?? FLAME, FADES.pool);

/** @type {Brush} */
const seeNear = (pen, eye) => fillFading(pen, eye, MOONLIGHT, FADES.eye);

/** @type {Brush} */
function seeFar(pen, eye) {
  pen.fillStyle = MOONLIGHT;
  pen.fill(pathOf(eye), 'evenodd');
}

/** Sources of one kind. Those that stand still are painted once, so that a move costs only the movers. */
class Layer {
  #pen = newPen();
  /** @type {unknown[]} */
  #painted = [];
  #brush;

  /** @param {Brush} brush */
  constructor(brush) {
    this.#brush = brush;
  }

  /** @param {Pen} pen @param {Source[]} sources @param {Frame} frame */
  paintOn(pen, sources, frame) {
    const still = sources.filter(({moving}) => !moving);
    if (!alike([frame, ...still], this.#painted)) {
      this.#painted = [frame, ...still];
      wipe(this.#pen, frame);
      for (const source of still) this.#brush(this.#pen, source);
    }
    if (still.length) lay(pen, this.#pen, 'source-over');
    for (const source of sources) if (source.moving) this.#brush(pen, source);
  }
}

/** @param {unknown[]} one @param {unknown[]} other */
const alike = (one, other) => one.length === other.length && one.every((item, index) => item === other[index]);

export class Painter {
  #glow = newPen();
  #seen = newPen();
  #seenByAnother = newPen();
  #chart = newPen();
  /** What the chart shows, or null if more has been added to it. @type {Explored | null} */
  #charted = null;
  #cell = 0;
  #pools = new Layer(shine);
  /** @type {{near: Layer, far: Layer}[]} */
  #sides = [];
  /** @type {unknown[]} */
  #painted = [];

  /** @param {HTMLCanvasElement} canvas @param {Sight} sight @param {Frame} frame @param {boolean} thin */
  paint(canvas, sight, frame, thin) {
    const {field, pools, eyes, explored} = sight;
    const inputs = [frame, thin, field.light, field.image, explored, eyes?.length, ...pools, ...(eyes?.flat() ?? [])];
    if (alike(inputs, this.#painted)) return;
    this.#painted = inputs;

    const pen = /** @type {Pen} */ (canvas.getContext('2d'));
    const isDay = field.light === 'day';
    const lifted = LIFTED[field.light];
    if (!isDay) {
      wipe(this.#glow, frame);
      this.#pools.paintOn(this.#glow, pools, frame);
    }
    wipe(pen, frame);
    wash(pen, frame, COVER, eyes ? 1 : 1 - lifted.gm);
    if (eyes) {
      this.#see(eyes, isDay, frame);
      this.#remember(sight, frame);
      this.#liftTheRemembered(pen, thin ? PLAINLY_REMEMBERED : lifted.remembered);
      lay(pen, this.#seen, 'destination-out', lifted.seen);
    }
    if (isDay) return;
    if (eyes) {
      lay(pen, this.#seen, 'source-over', TINT.moon);
      lay(this.#glow, this.#seen, 'destination-in');
    } else {
      wash(pen, {corner: [0, 0], size: [field.width, field.height]}, MOONLIGHT, TINT.moon);
    }
    lay(pen, this.#glow, 'destination-out');
    lay(pen, this.#glow, 'source-over', field.image ? TINT.flameOnAPicture : TINT.flame);
  }

  /** @param {Source[][]} eyes @param {boolean} isDay @param {Frame} frame */
  #see(eyes, isDay, frame) {
    if (!eyes.length) wipe(this.#seen, frame);
    for (const [index, table] of eyes.entries()) {
      const {near, far} = (this.#sides[index] ??= {near: new Layer(seeNear), far: new Layer(seeFar)});
      const pen = index ? this.#seenByAnother : this.#seen;
      wipe(pen, frame);
      far.paintOn(pen, table, frame);
      if (!isDay) {
        lay(pen, this.#glow, 'destination-in');
        // The GM may have made it night, and be waiting to hear how far these see.
        const sighted = table.filter(({radius}) => radius < Infinity);
        near.paintOn(pen, sighted, frame);
      }
      if (index) lay(this.#seen, pen, 'destination-in');
    }
  }

  /**
   * The server's chart already has the whole of a move. Until the token gets there, ours grows by what it sees.
   * @param {Sight} sight @param {Frame} frame
   */
  #remember(sight, {corner, size}) {
    const {explored, field} = sight;
    const chart = this.#chart;
    if (this.#cell && isLookingAbout(sight)) {
      const cells = [...corner, ...size].map((meters) => meters / this.#cell);
      chart.drawImage(this.#seen.canvas, cells[0], cells[1], cells[2], cells[3]);
      this.#charted = null;
    } else if (!explored) {
      this.#cell = 0;
      this.#charted = null;
    } else if (explored !== this.#charted) {
      const image = chartOf(explored, field);
      Object.assign(chart.canvas, {width: image.width, height: image.height});
      chart.putImageData(image, 0, 0);
      this.#cell = explored.cell;
      this.#charted = explored;
    }
  }

  /** @param {Pen} pen @param {number} share */
  #liftTheRemembered(pen, share) {
    const {canvas} = this.#chart;
    pen.save();
    pen.globalCompositeOperation = 'destination-out';
    pen.globalAlpha = share;
    pen.drawImage(canvas, 0, 0, canvas.width * this.#cell, canvas.height * this.#cell);
    pen.restore();
  }
}
