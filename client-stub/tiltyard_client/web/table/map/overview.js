// A small map of the whole of a long field, with the part that shows. Pointing at it takes the view there.

import {useEffect, useRef} from 'preact/hooks';
import {heraldry, shownUp} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {clamp} from '../../shared/geometry.js';
import {areasOf} from '../../shared/goals.js';
import {everyone, state} from '../../shared/seat.js';
import {desk, update} from '../state/desk.js';
import {isLongField} from './long-field.js';
import {paintedWhole, useLayout} from './scenery/painting.js';

/** @import {Point} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */

const LONGEST = 260; // pixels
const TALLEST = 90;
const LEFT = 6; // as in overview.css
const BOTTOM = 32;
const MOST_ACROSS = 0.5; // shares of the map
const MOST_DOWN = 0.17;
const SHARPNESS = 2;

/** Its size in pixels, or null if there is none. @param {Point} size Of the map. @returns {Point | null} */
function overviewSize(size) {
  if (!isLongField()) return null;
  const {width, height} = state().field;
  const across = Math.min(LONGEST, size[0] * MOST_ACROSS);
  const down = Math.min(TALLEST, size[1] * MOST_DOWN);
  const scale = Math.min(across / width, down / height);
  return [width * scale, height * scale];
}

/** Where it lies over the map, for words to keep clear of. @param {Point} size Of the map. */
export function overviewRoom(size) {
  const own = overviewSize(size);
  return own ? [{x: LEFT + own[0] / 2, y: size[1] - BOTTOM - own[1] / 2, width: own[0], height: own[1]}] : [];
}

/** @param {{camera: Camera}} props */
export function Overview({camera}) {
  const size = overviewSize(camera.size);
  if (!size) return null;
  const {width, height} = state().field;
  const [left, top] = camera.place([0, 0]).map((value) => Math.max(0, value));
  const [right, bottom] = camera.place(camera.size);
  const look = (/** @type {PointerEvent} */ {currentTarget, buttons, clientX, clientY}) => {
    if (!buttons) return;
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const x = clamp((clientX - box.left) / box.width, 0, 1) * width;
    const y = clamp((clientY - box.top) / box.height, 0, 1) * height;
    camera.shift(camera.pixel([x, y]), camera.pixel(camera.center));
  };
  return (
    <div class="overview">
      <SmallPainting longest={Math.max(...size)} />
      <svg
        role="img"
        aria-label="The whole field"
        width={size[0]}
        height={size[1]}
        viewBox={`0 0 ${width} ${height}`}
        onPointerDown={look}
        onPointerMove={look}
      >
        <Miniature meter={size[0] / width} />
        <rect
          class="showing"
          x={left}
          y={top}
          width={Math.max(0, Math.min(width, right) - left)}
          height={Math.max(0, Math.min(height, bottom) - top)}
        />
      </svg>
      {(desk.camera?.byHand || desk.camera?.whole) && (
        <button class="small" onClick={() => update({camera: null})}>
          Follow
        </button>
      )}
    </div>
  );
}

/** @param {{longest: number}} props In pixels. */
function SmallPainting({longest}) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const layout = useLayout(state().field);
  useEffect(() => frame.current?.replaceChildren(paintedWhole(layout, longest, SHARPNESS)), [layout, longest]);
  const scale = longest / Math.max(layout.width, layout.height);
  const style = {width: `${layout.width * scale}px`, height: `${layout.height * scale}px`};
  return <div class="small-painting" ref={frame} style={style} />;
}

/** It is not drawn again as the view moves. @param {{meter: number}} props Pixels to the meter. */
function Miniature({meter}) {
  const {goals} = state();
  const standing = everyone().filter(([, one]) => !one.rider && !one.behind && !isOut(one));
  return (
    <>
      {goals.flatMap((goal) =>
        areasOf(goal).map(({points}) => (
          <polygon class={`aimed ${heraldry(goal.side).color}`} points={points.join(' ')} />
        )),
      )}
      {standing.map(([id, {at, side}]) => (
        <circle class={heraldry(side).color} cx={at[0]} cy={at[1]} r={(id === shownUp() ? 4 : 2.5) / meter} />
      ))}
    </>
  );
}
