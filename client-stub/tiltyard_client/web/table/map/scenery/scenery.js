// The field: its grid, areas, walls and fences.

import {useMemo} from 'preact/hooks';
import {Hills} from '../../../shared/diagram/hills.js';
import {bounds, inside} from '../../../shared/geometry.js';
import {clipped, counted, meters} from '../../../shared/wording.js';
import {desk} from '../../state/desk.js';
import {leaves} from './doors.js';
import {lookOf, Textures} from './grounds.js';
import {standing} from './standing.js';

/** @import {Room} from '../../../shared/diagram/labels.js' */
/** @import {Field, Markup} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

/** Meters between grid lines. @param {Camera} camera */
export const gridStep = (camera) => [1, 5, 10, 50, 100, 500].find((step) => step * camera.scale >= 26) ?? 1000;

/** @param {{field: Field, camera: Camera, children: Markup}} props The children tint the ground, and hide nothing on it. */
export function Scenery({field, camera, children}) {
  const [x, y] = camera.pixel([0, 0]);
  const ground = {x, y, width: field.width * camera.scale, height: field.height * camera.scale};
  // A picture has its own squares. Ours show only while the GM may be matching them.
  const cell = (field.image ? field.square : gridStep(camera)) * camera.scale;
  const gridded = !field.image || (desk.tab === 'field' && cell > 8);
  const areas = field.areas
    .filter(({height, ground}) => !height || ground)
    .map((area) => ({...area, ...lookOf(area), outline: camera.points(area.points)}));
  const lines = standing(field);
  // A moving token draws the map again at each frame, and there may be thousands of these.
  const [walls, fences] = useMemo(
    () => [lines.walls, lines.fences].map((all) => all.map((line) => `M${camera.points(line)}`).join('')),
    [lines.walls, lines.fences, x, y, camera.scale],
  );
  // Open country has hedges; a bare yard, or the lists, rails.
  const fencing = field.image
    ? ['fence', 'fence core']
    : areas.some(({textured}) => textured)
      ? ['hedge', 'hedge bushes', 'hedge leaves']
      : ['fence', 'fence posts'];
  return (
    <g class="scenery">
      <pattern id="grid" x={x} y={y} width={cell} height={cell} patternUnits="userSpaceOnUse">
        <path class="grid-line" d={`M${cell} 0H0V${cell}`} />
      </pattern>
      <Textures origin={[x, y]} />
      <rect class="ground" {...ground} />
      {areas.map(({tint, outline}) => (
        <polygon class={`area ${tint}`} points={outline} />
      ))}{' '}
      {children}
      <Hills field={field} lens={camera} pictured={Boolean(field.image)} />
      {areas.map(
        ({tint, textured, outline}) =>
          textured && (
            <>
              {field.image && <polygon class="area-casing" points={outline} />}
              <polygon class={`area again ${tint}`} points={outline} />
              <polygon fill={`url(#${tint})`} points={outline} />
            </>
          ),
      )}
      {gridded && <rect fill="url(#grid)" {...ground} />}
      {fencing.map((part) => (
        <path class={part} d={fences} />
      ))}
      <path class="wall" d={walls} />
      {field.image && <path class="wall core" d={walls} />} {leaves(field.doors, camera)}
    </g>
  );
}

/** Each goes where it covers nothing, or is left out. @param {Field} field @param {Camera} camera @param {Room} room */
export function areaLabels({areas}, camera, room) {
  return areas.toReversed().map(({label, points, height, rounds}) => {
    const figures = [height && meters(height), rounds && counted(rounds, 'round')].filter(Boolean);
    const text = [clipped(label, 30), ...figures].join(', ');
    const outline = points.map(camera.pixel);
    const [low, high] = bounds(outline);
    const places = [0.5, 0.25, 0.75, 0.1, 0.9].flatMap((across) =>
      [0.5, 0.25, 0.75].map((down) => ({
        x: low[0] + (high[0] - low[0]) * across,
        y: low[1] + (high[1] - low[1]) * down,
      })),
    );
    const within = places.filter(({x, y}) => inside([x, y], outline));
    const box = room.claim(within.map((place) => ({...place, width: text.length * 6.2 + 14, height: 15})));
    return (
      box && (
        <text class="area-label" x={box.x} y={box.y + 4}>
          {text}
        </text>
      )
    );
  });
}
