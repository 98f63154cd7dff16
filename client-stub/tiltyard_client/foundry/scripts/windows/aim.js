// Aiming an area power on the scene. Only its shape takes the pointer from Foundry, once it has been aimed.

import {useRef} from 'preact/hooks';
import {footprintOf} from '../../../web/shared/diagram/burst.js';
import {snappedOn} from '../../../web/shared/geometry.js';
import {gripOn} from '../../../web/shared/planner/aiming.js';
import {areaPower, dispatch, plan, situation} from '../../../web/shared/planner/plan.js';
import {aimAt} from '../../../web/shared/planner/steering.js';
import {state} from '../../../web/shared/seat.js';

/** @import {Lens} from '../../../web/shared/diagram/labels.js' */
/** @import {Point} from '../../../web/shared/types.js' */

/** @param {{lens: Lens}} props */
export function AimGrip({lens}) {
  const whole = useRef(/** @type {SVGRectElement | null} */ (null));
  const grip = useRef(/** @type {((to: Point) => Point) | null} */ (null));
  if (!areaPower()) return null;
  const {width, height} = state().field;
  const [x, y] = lens.pixel([0, 0]);
  const shape = footprintOf();

  /** @param {PointerEvent} event @returns {Point} */
  const placeOf = ({clientX, clientY}) => {
    const box = whole.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
  };
  const follow = (/** @type {PointerEvent} */ event) =>
    grip.current && aimAt(snappedOn(grip.current(placeOf(event)), state().field));
  const take = (/** @type {PointerEvent} */ event) => {
    const known = situation();
    if (event.button || !known) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    grip.current = gripOn(plan(), known, null, placeOf(event));
    dispatch({type: 'drag', dragging: true});
    follow(event);
  };
  const letGo = () => {
    grip.current = null;
    dispatch({type: 'drag', dragging: false});
  };
  return (
    <g class="aim-grip" onPointerDown={take} onPointerMove={follow} onPointerUp={letGo} onPointerCancel={letGo}>
      <rect
        ref={whole}
        class={shape ? '' : 'takes'}
        x={x}
        y={y}
        width={width * lens.scale}
        height={height * lens.scale}
      />
      {shape && <polygon class="takes" points={shape.map(lens.pixel).join(' ')} />}
    </g>
  );
}
