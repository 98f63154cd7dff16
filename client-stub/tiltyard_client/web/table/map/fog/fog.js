// The ground under fog or darkness: the picture and the scenery, with a canvas over them. Tokens and plans go above it.

import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {shadeOf} from '../../../shared/diagram/reach.js';
import {clamp} from '../../../shared/geometry.js';
import {classes} from '../../../shared/html.js';
import {actor, options} from '../../../shared/planner/plan.js';
import {who} from '../../../shared/seat.js';
import {Painter} from './painter.js';

/** @import {Field, Markup, Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */
/** @import {Frame} from './painter.js' */
/** @import {Sight} from './sight.js' */

const SPARE = 140; // pixels that are painted beyond the view, so that a pan only slides the canvas
const RIM = 8; // pixels beyond the field, where a wall on its edge is drawn
const SHARPEST = 0.6; // of the screen's pixels: stretching the canvas is what softens the shadows
const MOST_PIXELS = 160_000;
const MOST_STRETCH = 1.5;

/** The corners of the part of the field that is within some pixels of the view. @param {Camera} camera @param {Field} field */
function around(camera, {width, height}, spare = 0, rim = 0) {
  const [right, bottom] = camera.size;
  const margin = rim / camera.scale;
  /** @type {Point[]} */
  const corners = [
    [-spare, -spare],
    [right + spare, bottom + spare],
  ];
  return corners
    .map(camera.place)
    .map(([x, y]) => [clamp(x, -margin, width + margin), clamp(y, -margin, height + margin)]);
}

/** @param {Camera} camera @param {Field} field @returns {Frame} */
function frameFor(camera, field) {
  const [[left, top], [right, bottom]] = around(camera, field, SPARE, RIM);
  const density = Math.min(camera.scale * SHARPEST, Math.sqrt(MOST_PIXELS / ((right - left) * (bottom - top))));
  const whole = (/** @type {number} */ meters) => Math.max(1, Math.ceil(meters * density)) / density;
  return {corner: [left, top], size: [whole(right - left), whole(bottom - top)], density};
}

/** The same frame for as long as it serves. @param {Camera} camera @param {Field} field */
function useFrame(camera, field) {
  const kept = useRef(/** @type {{frame: Frame, scale: number} | null} */ (null));
  if (kept.current) {
    const {frame, scale} = kept.current;
    const [low, high] = around(camera, field);
    const covers = frame.corner.every((from, axis) => from <= low[axis] && from + frame.size[axis] >= high[axis]);
    if (covers && Math.max(scale / camera.scale, camera.scale / scale) < MOST_STRETCH) return frame;
  }
  kept.current = {frame: frameFor(camera, field), scale: camera.scale};
  return kept.current.frame;
}

/** @param {{sight: Sight, camera: Camera, thin: boolean, children: Markup}} props A `thin` cover can be seen through. */
export function Fog({sight, camera, thin, children}) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [painter, setPainter] = useState(() => new Painter());
  // A phone that is short of memory may blank every canvas, and the painter would not know.
  useLayoutEffect(() => canvas.current?.addEventListener('contextrestored', () => setPainter(new Painter())), []);
  const frame = useFrame(camera, sight.field);
  useLayoutEffect(() => void (canvas.current && painter.paint(canvas.current, sight, frame, thin)));
  const [left, top] = camera.pixel(frame.corner);
  const [width, height] = frame.size.map((side) => side * camera.scale);
  // Nothing shows beyond the canvas, however far the drawing is slid or shrunk before it is drawn again.
  const insets = [top, camera.size[0] - left - width, camera.size[1] - top - height, left];
  const clipPath = `inset(${insets.map((inset) => `${Math.ceil(inset) + 1}px`).join(' ')})`;
  const transform = `translate(${left}px, ${top}px) scale(${camera.scale / frame.density})`;
  return (
    <>
      <div class="unknown" />
      <div class={classes({fog: true, covering: sight.eyes, thin})} style={{clipPath}}>
        {children}
        <canvas ref={canvas} style={{transform}} />
      </div>
    </>
  );
}

/** The shading of a turn's reach would trace walls that no one has seen, so it lies under the fog. These rings do not. */
export function PaceRings(/** @type {{camera: Camera}} */ {camera}) {
  const one = who(actor());
  const {reach = [], paces = []} = options() ?? {};
  if (!one) return null;
  const [cx, cy] = camera.pixel(one.at);
  const moving = paces.filter(({up_to}) => up_to > 0);
  const rings = moving.map(({name, up_to}, index) => {
    const shade = shadeOf(index, moving.length);
    const isOffered = reach.some(({pace}) => pace === name);
    return isOffered && <circle class={`pace-ring ${shade}`} cx={cx} cy={cy} r={up_to * camera.scale} />;
  });
  return (
    <g clip-path="url(#the-field)">
      <clipPath id="the-field">
        <use href="#ground" />
      </clipPath>
      {rings}
    </g>
  );
}
