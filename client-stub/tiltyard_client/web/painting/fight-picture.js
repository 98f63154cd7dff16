// A small picture of a fight: its field, painted as at the table, and a mark for each combatant.

import {useEffect, useId, useRef, useState} from 'preact/hooks';
import {colorOfMark} from '../shared/side-colors.js';
import {crop} from './crop.js';
import {layoutOf} from './layout.js';
import {painted} from './painter.js';

/** @import {Field, Going, Point} from '../shared/types.js' */
/** @import {Box} from './shapes.js' */

/** @typedef {{at: Point, heading: number, mark: number | null, mounted: boolean}} Figure */
/** @typedef {{field: Field, grounds: Record<string, Going>, figures: Figure[], root?: string}} Props */

const SHARPEST = 2;
const DISC = 3.4; // pixels, a combatant's radius
const DISC_IN_A_THRONG = 2.2;
const THRONG = 24; // combatants
const DARKNESS = {day: 0, dusk: 0.35, night: 0.62};

/** Null until it has been scrolled into sight. @param {{current: HTMLElement | null}} frame */
function useSizeOnceSeen(frame) {
  const [size, setSize] = useState(/** @type {Point | null} */ (null));
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const seen = entries.find(({isIntersecting, boundingClientRect}) => isIntersecting && boundingClientRect.height);
      if (!seen) return;
      setSize([seen.boundingClientRect.width, seen.boundingClientRect.height]);
      observer.disconnect();
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** @param {Props} props `root` is the way from the page to the server's root. */
export function FightPicture(props) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const size = useSizeOnceSeen(frame);
  return (
    <div class="fight-picture" aria-hidden="true" ref={frame}>
      {size && <Scene {...props} size={size} />}
    </div>
  );
}

/** @param {Props & {size: Point}} props */
function Scene(props) {
  const {field, grounds, figures, size, root = '.'} = props;
  const box = crop(
    field,
    figures.map(({at}) => at),
    size,
  );
  const width = box.right - box.left;
  const scale = size[0] / width;
  const ground = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    const sharpness = Math.min(SHARPEST, devicePixelRatio);
    const pictures = field.image ? [] : [painted(layoutOf(field, grounds), box, scale, sharpness)];
    ground.current?.replaceChildren(...pictures);
  }, [JSON.stringify([field, box])]);
  const disc = (figures.length > THRONG ? DISC_IN_A_THRONG : DISC) / scale;
  return (
    <>
      <div ref={ground} />
      <svg viewBox={`${box.left} ${box.top} ${width} ${box.bottom - box.top}`} preserveAspectRatio="xMidYMid slice">
        {field.image && (
          <image href={root + field.image} width={field.width} height={field.height} preserveAspectRatio="none" />
        )}
        {field.light !== 'day' && <Darkness field={field} box={box} />}
        {figures.map(({at, heading, mark, mounted}) => (
          <g class={colorOfMark(mark)} transform={`translate(${at}) rotate(${heading}) scale(${disc})`}>
            {mounted && <path class="steed" d="M-2 0q0-.9 1.8-.9T1.5-.35L2.8 0 1.5.35Q1.6.9-.2.9T-2 0z" />}
            <circle class="rider" r="1" />
          </g>
        ))}
      </svg>
    </>
  );
}

/** @param {{field: Field, box: Box}} props */
function Darkness({field: {light, lights}, box: {left, top, right, bottom}}) {
  const glow = useId();
  return (
    <>
      <radialGradient id={glow}>
        <stop stop-color="#ffc866" stop-opacity="0.8" />
        <stop offset="1" stop-color="#ff9a2e" stop-opacity="0" />
      </radialGradient>
      <rect x={left} y={top} width={right - left} height={bottom - top} fill="#0b1440" opacity={DARKNESS[light]} />
      {lights.map(({at: [x, y], radius}) => (
        <circle cx={x} cy={y} r={radius} fill={`url(#${glow})`} />
      ))}
    </>
  );
}
