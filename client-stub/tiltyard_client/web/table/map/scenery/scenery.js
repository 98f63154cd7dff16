// What is ruled over a field's painting or picture: its grid, contours and doors, and the exact edge of each ground.

import {useMemo} from 'preact/hooks';
import {hindranceOf} from '../../../painting/looks.js';
import {Hills} from '../../../shared/diagram/hills.js';
import {bounds, inside} from '../../../shared/geometry.js';
import {clipped, counted, meters} from '../../../shared/wording.js';
import {desk} from '../../state/desk.js';
import {leaves} from './doors.js';
import {grounds, Textures} from './grounds.js';
import {standing} from './standing.js';

/** @import {Room} from '../../../shared/diagram/labels.js' */
/** @import {Field, Markup, Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

/** Meters between grid lines. @param {Camera} camera */
export const gridStep = (camera) => [1, 5, 10, 50, 100, 500].find((step) => step * camera.scale >= 26) ?? 1000;

/** @param {{field: Field, camera: Camera, shaded: boolean, children: Markup}} props The children shade the ground. */
export function Scenery({field, camera, shaded, children}) {
  const [x, y] = camera.pixel([0, 0]);
  const ground = {x, y, width: field.width * camera.scale, height: field.height * camera.scale};
  // A picture has its own squares. Ours show only while the GM may be matching them.
  const cell = (field.image ? field.square : gridStep(camera)) * camera.scale;
  const gridded = !field.image || (desk.tab === 'field' && cell > 8);
  // The painter shows the rest, but for a GM who is shaping it.
  const traced = Boolean(field.image) || desk.tab === 'field';
  const {walls, fences} = standing(field);
  const areas = field.areas.map((area) => ({
    hindrance: hindranceOf(grounds()[area.ground ?? '']),
    isHill: Boolean(area.height),
    outline: camera.points(area.points),
  }));
  return (
    <g class="scenery">
      <pattern id="grid" x={x} y={y} width={cell} height={cell} patternUnits="userSpaceOnUse">
        <path class="grid-line" d={`M${cell} 0H0V${cell}`} />
      </pattern>
      {field.image && <Textures origin={[x, y]} />}
      <rect id="ground" class="ground" {...ground} />
      {traced &&
        areas.map(({hindrance, isHill, outline}) => !hindrance && !isHill && <polygon class="area" points={outline} />)}
      {children}
      <Hills field={field} lens={camera} pictured={Boolean(field.image)} />
      {areas.map(
        ({hindrance, outline}) =>
          hindrance && (
            <>
              <polygon class="hindrance-casing" points={outline} />
              <polygon class={`hindrance ${hindrance}`} points={outline} />
              {field.image && <polygon fill={`url(#${hindrance})`} points={outline} />}
            </>
          ),
      )}
      {gridded && <rect fill="url(#grid)" {...ground} />}
      {shaded && !traced && <Lines lines={fences} camera={camera} coats={['fence shaded']} />}
      {traced && (
        <Lines lines={fences} camera={camera} coats={field.image ? ['fence', 'fence core'] : ['fence core']} />
      )}
      {traced && <Lines lines={walls} camera={camera} coats={field.image ? ['wall', 'wall core'] : ['wall core']} />}
      {leaves(field.doors, camera)}
    </g>
  );
}

/** @param {{lines: Point[][], camera: Camera, coats: string[]}} props Each coat is the class of a stroke. */
function Lines({lines, camera, coats}) {
  // A moving token draws the map again at each frame, and there may be thousands of these.
  const d = useMemo(
    () => lines.map((line) => `M${camera.points(line)}`).join(''),
    [lines, ...camera.pixel([0, 0]), camera.scale],
  );
  return coats.map((coat) => <path class={coat} d={d} />);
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
