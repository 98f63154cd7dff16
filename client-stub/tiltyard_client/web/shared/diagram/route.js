// The plan on a map: its path, what happens along it, and where it fails.

import {along, bearing, distance, lengthOf, smoothed} from '../geometry.js';
import {classes, html} from '../html.js';
import {marks} from '../planner/marks.js';
import {actor, alternative, drift, forecast, plan, planner, route} from '../planner/plan.js';
import {who} from '../seat.js';
import {spoken} from '../wording.js';
import {callout} from './labels.js';

/** @import {Point} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

/**
 * In two layers, to go under and over the tokens.
 * @param {Lens} lens @param {Room} room @param {(meters: number) => string} length
 */
export function routeLayers(lens, room, length) {
  const one = who(actor());
  if (!one) return {};
  const pixels = (/** @type {Point[]} */ path) => smoothed([one.at, ...path]).map(lens.pixel);
  const [draft, foreseen, {hinted}] = [plan(), forecast(), planner];
  const target = who((hinted ?? draft)?.target);
  if (hinted)
    return {
      under: [
        aim(pixels(hinted.path ?? []), target && lens.pixel(target.at)),
        track(pixels(hinted.path ?? []), 'hinted'),
      ],
    };

  const {result, refusal, at: fault} = (foreseen?.current && foreseen) || {};
  const [path, other, carried] = [route(), alternative()?.path, drift()?.path];
  const line = pixels(path);
  const [end, wished] = [line[line.length - 1], draft?.to && !result && lens.pixel(draft.to)];
  const met = marks().filter(({kind}) => path.length || kind !== 'blow');
  for (const drawn of [line, pixels(other ?? carried ?? [])]) keepClear(room, drawn);

  const measure = [length(lengthOf([one.at, ...path])), result && spoken(result.pace)].filter(Boolean).join(' · ');
  const callouts = [
    ...met.map(({at, brief, kind}) => callout(room, lens.pixel(at), brief, `mark ${kind}`)),
    path.length > 0 && !wished && callout(room, end, measure, classes({measure: true, refused: refusal})),
    other &&
      callout(
        room,
        lens.pixel(other[other.length - 1]),
        foreseen?.instead ? 'Nearest legal way' : 'Move closer',
        'other',
      ),
    carried?.length && callout(room, lens.pixel(carried[carried.length - 1]), 'Wait ends here', 'other'),
  ].flatMap((made) => made || []);
  const under = [
    aim(line, target && lens.pixel(target.at)),
    wished && html`<path class=${classes({wish: true, refused: refusal})} d=${`M${line[0]}L${wished}`} />`,
    track(pixels(other ?? carried ?? []), 'other'),
    track(line, classes({planned: true, refused: refusal, stale: wished})),
  ];
  // A bend that fails at the very start would hide the token, so the place asked for is crossed instead.
  const crossed =
    refusal &&
    (fault && distance(fault, one.at) > one.radius
      ? lens.pixel(fault)
      : wished || (fault && path.length > 0 && lens.pixel(path[0])));
  const over = [
    callouts.map(({leader}) => leader),
    met.map(
      ({at, kind}) => html`<circle class=${`spot ${kind}`} transform=${`translate(${lens.pixel(at)})`} r="4.5" />`,
    ),
    wished && html`<circle class="pin" transform=${`translate(${wished})`} r="5" />`,
    crossed &&
      html`<g class="failure" transform=${`translate(${crossed})`}><circle r="9" /><path d="M-4-4 4 4M4-4-4 4" /></g>`,
    callouts.map(({pill}) => pill),
  ];
  return {under, over};
}

/** @param {Point[]} line @param {Point} [target] */
const aim = (line, target) => target && html`<path class="aim" d=${`M${line.at(-1)}L${target}`} />`;

/** @param {Point[]} line @param {string} look */
function track(line, look) {
  if (line.length < 2) return null;
  const [points, [before, end]] = [line.join(' '), line.slice(-2)];
  return html`<g class=${`route ${look}`}>
    <polyline class="casing" points=${points} /><polyline points=${points} />
    <path class="head" transform=${`translate(${end}) rotate(${bearing(before, end)})`} d="M5 0-9-7-6 0-9 7z" />
  </g>`;
}

/** So that no words cover it. @param {Room} room @param {Point[]} line */
function keepClear(room, line) {
  const steps = Math.min(80, Math.ceil(lengthOf(line) / 12));
  for (let step = 1; step <= steps; step++) {
    const [x, y] = along(line, step / steps)?.at ?? line[line.length - 1];
    room.taken.push({x, y, width: 10, height: 10});
  }
}
