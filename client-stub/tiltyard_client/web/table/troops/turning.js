// The handle by which a troop is turned at the end of its plan.

import {ahead, bearing} from '../../shared/geometry.js';
import {plan, planning} from '../../shared/planner/plan.js';
import {turnTo} from '../../shared/troops/shape.js';
import {frontAtTheEnd} from '../../shared/troops/ways.js';

/** @import {Point} from '../../shared/types.js' */
/** @import {Camera} from '../map/camera.js' */

const ARM = 38; // pixels
const GRIP = 15; // pixels of radius
const NOTCH = 5; // degrees

/** @param {Camera} camera */
function armOf(camera) {
  const front = frontAtTheEnd();
  if (!front || plan()?.target || planning().hinted) return null;
  const heading = Number(plan()?.fields.heading ?? front.heading);
  const from = camera.pixel(front.at);
  return {from, to: ahead(from, heading, ARM), heading};
}

/** For words to keep clear of. @param {Camera} camera */
export function turningFootprint(camera) {
  const arm = armOf(camera);
  return arm ? [{x: arm.to[0], y: arm.to[1], width: 2 * GRIP, height: 2 * GRIP}] : [];
}

/** @param {{camera: Camera}} props */
export function TurningHandle({camera}) {
  const arm = armOf(camera);
  if (!arm) return null;
  const {from, to, heading} = arm;
  return (
    <g class="turning">
      <path d={`M${from}L${to}`} />
      <g class="handle" data-turning="front" transform={`translate(${to}) rotate(${heading})`}>
        <title>Drag to turn the troop</title>
        <circle class="grip" r={GRIP} />
        <circle r="9" />
        <path d="M-1-5q5 5 0 10M-3-2l2-3 3 1M-3 2l2 3 3-1" />
      </g>
    </g>
  );
}

/** Gives what to do with each place that the handle is dragged to. @returns {(to: Point) => void} */
export function turning() {
  const pivot = frontAtTheEnd()?.at;
  return (to) => pivot && turnTo(Math.round(bearing(pivot, to) / NOTCH) * NOTCH);
}
