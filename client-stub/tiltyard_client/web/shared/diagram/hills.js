// Hills on a map, with their contours; and the ground that their crests hide from the actor.

import {classes} from '../html.js';
import {contoursOf, steepness} from '../hills.js';
import {chances} from '../planner/foresight.js';
import {options, plan} from '../planner/plan.js';
import {book} from '../seat.js';

/** @import {Field} from '../types.js' */
/** @import {Lens} from './labels.js' */

// How much of the hills' color shows, in percent.
const TINT = {foot: 3.5, top: 18, sheer: 29}; // over a picture; a painted hill has its own light and shade
const LINE = {gentle: 62, steep: 85, sheer: 100};
const LINE_WIDTH = {gentle: 1, steep: 1.3, sheer: 2.5}; // pixels
const SHADOW = 0.8; // pixels to the lower right, as if lit from the other side

const gray = (/** @type {number} */ percent) => `hsl(0 0% ${percent}%)`;

/**
 * A round stroke about a top is exactly the ground within some distance of it. So the layers are painted one on
 * another, each hiding the lines below it, into a mask through which the ground or a picture still shows.
 * @param {{field: Field, lens: Lens, pictured: boolean}} props
 */
export function Hills({field, lens, pictured}) {
  const contours = contoursOf(field.areas);
  if (!contours.length) return null;
  const tallest = contours[contours.length - 1].level;
  const [x, y] = lens.pixel([0, 0]);
  const whole = {x, y, width: field.width * lens.scale, height: field.height * lens.scale};
  const layers = contours.map(({level, rings}) => {
    const shapes = rings.map(({hill, out}) => ({
      points: hill.points.map(lens.pixel).join(' '),
      width: 2 * out * lens.scale,
      kind: steepness(hill, book()),
      isTop: level === hill.height,
    }));
    const tint = TINT.foot + ((TINT.top - TINT.foot) * level) / tallest;
    return (
      <g data-contour={level}>
        <g transform={`translate(${SHADOW} ${SHADOW})`}>
          {shapes.map(({points, width, kind}) => (
            <polygon points={points} stroke={gray(LINE[kind])} stroke-width={width + 2 * (LINE_WIDTH[kind] + SHADOW)} />
          ))}
        </g>
        {shapes.map(({points, width, kind, isTop}) => {
          const shade = kind === 'sheer' && !isTop ? TINT.sheer : tint;
          const paint = gray(pictured ? shade : 0);
          return <polygon points={points} fill={paint} stroke={paint} stroke-width={width} />;
        })}
      </g>
    );
  });
  return (
    <g class={classes({hills: true, 'on-picture': pictured})}>
      <mask id="tiltyard-hills" maskUnits="userSpaceOnUse" {...whole}>
        {layers}
      </mask>
      {pictured && <rect class="casing" mask="url(#tiltyard-hills)" transform="translate(1 1)" {...whole} />}
      <rect mask="url(#tiltyard-hills)" {...whole} />
    </g>
  );
}

/** As seen from where the plan ends, or else from where the actor stands. */
export const deadGround = () => (plan() && chances()?.result?.dead_ground) || options()?.dead_ground || [];

/** @param {{lens: Lens}} props */
export function DeadGround({lens}) {
  const outlines = deadGround().map((polygon) => `M${polygon.map(lens.pixel).join(' ')}z`);
  if (!outlines.length) return null;
  return (
    <g class="dead-ground">
      <pattern id="tiltyard-dead-ground" width="6" height="6" patternUnits="userSpaceOnUse">
        <rect width="6" height="6" />
        <circle cx="3" cy="3" r="1" />
      </pattern>
      <path fill="url(#tiltyard-dead-ground)" d={outlines.join('')} />
    </g>
  );
}
