// Where the actor can get to, shaded by pace.

import {classes} from '../html.js';
import {actor, areaPower, chosen, options, plan} from '../planner/plan.js';
import {who} from '../seat.js';
import {spoken} from '../wording.js';
import {deadGround} from './hills.js';

/** @import {Lens} from './labels.js' */

const SHADES = 3;

/** The fastest pace has the last shade. @param {number} index Among the paces that move, slowest first. @param {number} count */
export const shadeOf = (index, count) => `shade-${Math.max(0, SHADES - count + index)}`;

/** Slowest first, each with its shade and its name in the legend. */
function paces() {
  const {reach = [], paces = [], spur} = options() ?? {};
  const moving = paces.filter(({up_to}) => up_to > 0).map(({name}) => name);
  const isAloft = Boolean(who(actor())?.altitude);
  const spurred = (spur?.reach ?? []).map((region) => ({
    ...region,
    spur: true,
    shade: 'shade-spur',
    name: 'with spurs',
  }));
  const unspurred = reach.map((region) => {
    const {pace} = region;
    if (isAloft) {
      const shade = pace === moving.at(-1) ? 'shade-fly' : 'shade-glide';
      return {...region, fly: true, jump: false, shade, name: `${spoken(pace)} on the wing`};
    }
    if (region.fly) return {...region, shade: 'shade-fly', name: 'on the wing'};
    return {...region, shade: shadeOf(moving.indexOf(pace), moving.length), name: spoken(pace)};
  });
  return [...unspurred.map((region) => ({...region, spur: false})), ...spurred];
}

/** One opacity for all, and every outline under its fill, so that overlapping polygons read as one shape. @param {{lens: Lens}} props */
export function Reach({lens}) {
  const regions = paces()
    .toReversed()
    .sort(
      (a, b) =>
        Number(b.spur) - Number(a.spur) || Number(b.fly ?? 0) - Number(a.fly ?? 0) || Number(b.jump) - Number(a.jump),
    );
  const aimed = areaPower() || (plan()?.target && chosen()?.target === 'required');
  return (
    <g class={classes({reach: true, faint: aimed})}>
      {[0, 1, 2, 'spur'].map((shade) => (
        <pattern
          id={`tiltyard-shade-${shade}`}
          class={`shade-${shade}`}
          width="8"
          height="8"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width="8" height="8" />
          <path d="M4 0v8" />
        </pattern>
      ))}
      {regions.map(({pace, jump, fly, spur, polygons, shade}) => {
        const shapes = () => polygons.map((polygon) => <polygon points={polygon.map(lens.pixel).join(' ')} />);
        const paint = jump && !fly ? `url(#tiltyard-${shade})` : 'var(--shade)';
        return (
          <g class={shade} data-pace={spur ? 'spur' : pace} data-jump={jump} data-fly={fly}>
            <g class="edge">{shapes()}</g>
            <g style={{fill: paint, stroke: paint}}>{shapes()}</g>
          </g>
        );
      })}
    </g>
  );
}

export function Legend() {
  const shades = new Map(paces().map(({name, shade}) => [name, shade]));
  if (!shades.size) return null;
  return (
    <ul class="legend" aria-label="Paces">
      {[...shades].map(([name, shade]) => (
        <li class={shade}>{name}</li>
      ))}
      {paces().some(({jump, fly, spur}) => jump && !fly && !spur) && <li class="shade-2 hatched">over a fence</li>}
      {deadGround().length > 0 && <li class="behind-crest">behind a crest</li>}
    </ul>
  );
}
