// The painted ground of a field that has no picture. It is plain grass until the table has been drawn. From then on
// a rough painting of all of it is there, and sharp tiles follow the view, a few in each frame, so that no gesture waits.

import {useEffect, useLayoutEffect, useMemo, useRef, useState} from 'preact/hooks';
import {layoutOf} from '../../../painting/layout.js';
import {painted} from '../../../painting/painter.js';
import {GRASS} from '../../../painting/surfaces.js';
import {overTheField} from '../../pictures/backdrop.js';
import {grounds} from './grounds.js';
import {standing} from './standing.js';
import {Tiles} from './tiles.js';

/** @import {Layout} from '../../../painting/layout.js' */
/** @import {Field} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

const ROUGH = 400; // pixels along the field's longer side
const FIRST_WAIT = 150; // milliseconds, in which the rest of the table is drawn
const TILES_A_FRAME = {still: 2, moving: 1};
const REST = {milliseconds: 150, frames: 4}; // for which a zoom must stop, before it is worth painting for
const SCALES_AN_OCTAVE = 2;

/** The scale to paint at. There are few, so that a small zoom paints nothing. @param {Camera} camera */
const scaleFor = ({scale}) => 2 ** (Math.round(Math.log2(scale) * SCALES_AN_OCTAVE) / SCALES_AN_OCTAVE);

/** All of a field, in so many pixels along its longer side. @param {Layout} layout @param {number} pixels */
export function paintedWhole(layout, pixels, sharpness = 1) {
  const {width, height} = layout;
  return painted(layout, {left: 0, top: 0, right: width, bottom: height}, pixels / Math.max(width, height), sharpness);
}

/** It stays the same through changes that do not show, such as a door's opening. @param {Field} field */
export function useLayout(field) {
  const {width, height, areas, doors} = field;
  const {walls, fences} = standing(field);
  const catalog = grounds();
  const signature = useMemo(() => {
    const lasting = areas.map((area) => [area.label, area.points, area.height, area.slope, catalog[area.ground ?? '']]);
    return JSON.stringify([width, height, walls, fences, lasting, doors.map(({points}) => points)]);
  }, [width, height, walls, fences, areas, doors, catalog]);
  return useMemo(() => layoutOf({width, height, walls, fences, areas, doors}, catalog), [signature]);
}

class Canvases {
  #frame;
  /** @type {{layout: Layout, canvas: HTMLCanvasElement} | null} */
  #rough = null;
  /** The last is being painted. Any before it show until it is whole. @type {Tiles[]} */
  #sharp = [];
  /** @type {{layout: Layout, camera: Camera} | null} */
  #wanted = null;
  #zoomedAt = -Infinity;
  #framesSinceZoom = Infinity;
  /** There is a new one whenever anything moves. @type {Camera | null} */
  #paintedFor = null;
  #request = 0;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @param {Layout} layout @param {Camera} camera */
  show(layout, camera) {
    const before = this.#wanted;
    this.#wanted = {layout, camera};
    if (before && before.camera.scale !== camera.scale) {
      this.#zoomedAt = performance.now();
      this.#framesSinceZoom = 0;
    }
    if (before?.layout.width !== layout.width || before.layout.height !== layout.height) this.#keepTheLast(0);
    if (this.#rough?.layout !== layout) {
      this.#rough?.canvas.remove();
      this.#rough = {layout, canvas: paintedWhole(layout, ROUGH)};
      this.#frame.prepend(this.#rough.canvas);
    }
    Object.assign(this.#rough.canvas.style, overTheField(layout, camera));
    for (const tiles of this.#sharp) tiles.place(camera);
    if (!this.#request && !this.#isDone(layout, camera)) this.#paintSoon();
  }

  stop() {
    cancelAnimationFrame(this.#request);
  }

  /** The tiles for this view, if they have been begun. @param {Layout} layout @param {Camera} camera */
  #begun(layout, camera) {
    const tiles = this.#sharp.at(-1);
    return tiles?.layout === layout && tiles.scale === scaleFor(camera) ? tiles : null;
  }

  /** @param {Layout} layout @param {Camera} camera */
  #isDone = (layout, camera) => this.#begun(layout, camera)?.missing(camera).length === 0;

  #paintSoon() {
    this.#frame.setAttribute('aria-busy', 'true');
    this.#request = requestAnimationFrame(() => this.#paintSome());
  }

  #paintSome() {
    if (!this.#wanted) return;
    this.#framesSinceZoom += 1;
    const isZooming = performance.now() - this.#zoomedAt < REST.milliseconds || this.#framesSinceZoom < REST.frames;
    if (isZooming) return this.#paintSoon();
    const {layout, camera} = this.#wanted;
    const tiles = this.#begun(layout, camera) ?? this.#begin(layout, camera);
    const missing = tiles.missing(camera);
    const count = camera === this.#paintedFor ? TILES_A_FRAME.still : TILES_A_FRAME.moving;
    this.#paintedFor = camera;
    for (const tile of missing.slice(0, count)) tiles.paint(tile);
    tiles.dropTheDistant(camera);
    if (missing.length > count) return this.#paintSoon();
    this.#keepTheLast(1);
    this.#request = 0;
    this.#frame.setAttribute('aria-busy', 'false');
  }

  /** @param {Layout} layout @param {Camera} camera */
  #begin(layout, camera) {
    const tiles = new Tiles(layout, scaleFor(camera));
    tiles.place(camera);
    this.#keepTheLast(1);
    this.#sharp.push(tiles);
    this.#frame.append(tiles.element);
    return tiles;
  }

  /** @param {number} count */
  #keepTheLast(count) {
    for (const {element} of this.#sharp.splice(0, this.#sharp.length - count)) element.remove();
  }
}

/** @param {{field: Field, camera: Camera}} props */
export function Painting({field, camera}) {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), FIRST_WAIT);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      <div class="plain-ground" style={{...overTheField(field, camera), background: GRASS.color}} />
      {isDue && <Painted field={field} camera={camera} />}
    </>
  );
}

/** @param {{field: Field, camera: Camera}} props */
function Painted({field, camera}) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const canvases = useRef(/** @type {Canvases | null} */ (null));
  const layout = useLayout(field);
  useLayoutEffect(() => {
    if (frame.current) canvases.current = new Canvases(frame.current);
    return () => canvases.current?.stop();
  }, []);
  useLayoutEffect(() => canvases.current?.show(layout, camera));
  return <div class="painting" ref={frame} />;
}
