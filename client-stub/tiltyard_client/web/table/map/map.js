// The map, with the path being laid and the shape being drawn.

import {editedTable} from '../../shared/edits.js';
import {between, clamp, distance, lengthOf} from '../../shared/geometry.js';
import {classes, html, useEffect, useLayoutEffect, useMemo, useRef, useState} from '../../shared/html.js';
import {actor, forecast, options, paceAt, plan, planner, route} from '../../shared/planner/plan.js';
import {isGm, who} from '../../shared/seat.js';
import {meters, spoken} from '../../shared/wording.js';
import {desk} from '../state/desk.js';
import {anyUnderWay} from './animation.js';
import {Camera} from './camera.js';
import {corners} from './drawing.js';
import {Gestures} from './gestures.js';
import {gridStep, Scenery} from './scenery.js';
import {Tokens} from './tokens.js';

/** @import {Point} from '../../shared/types.js' */

const KEYS = 'Arrow keys move the crosshair, Shift for 5 m. Enter adds a point or picks a token; Enter again confirms.';

/** @param {{children: unknown}} props What floats over the map. */
export function FieldMap({children}) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [size, setSize] = useState(/** @type {Point | null} */ (null));
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([{contentRect}]) => contentRect.width && setSize([contentRect.width, contentRect.height]),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return html`<section class="map" ref=${frame}>${size && html`<${Drawn} size=${size} />`}${children}</section>`;
}

/** @param {{size: Point}} props */
function Drawn({size}) {
  const camera = new Camera(size);
  const latest = useRef(camera);
  latest.current = camera;
  const gestures = useMemo(() => new Gestures(() => latest.current), []);
  const [, setFrame] = useState(0);
  useLayoutEffect(() => {
    const next = anyUnderWay() ? requestAnimationFrame(setFrame) : 0;
    return () => cancelAnimationFrame(next);
  });
  const {field, turn} = editedTable();
  useEffect(() => {
    const one = who(desk.selected);
    if (one) camera.reveal(one.at);
  }, [desk.selected]);
  useEffect(() => {
    const one = who(turn.actor);
    if (one && turn.actor === actor()) camera.reveal(one.at);
  }, [turn.number]);
  const {cursor, byKeys, carried, reshaped} = gestures;
  const reshaping = isGm() && desk.tab === 'field' && !desk.tool && !reshaped;
  return html`
    <svg
      class=${classes({field: true, pointing: desk.tool || plan()})}
      tabindex="0"
      role="application"
      aria-label="Map"
      aria-describedby="map-keys"
      ...${gestures.handlers}
    >
      <${Scenery} field=${{...field, ...reshaped}} camera=${camera} />
      <${Reach} camera=${camera} />
      <${Route} camera=${camera} />
      <${Tokens} camera=${camera} carried=${carried} />
      <${Waypoints} camera=${camera} />
      <${Sketch} camera=${camera} cursor=${cursor} />
      ${reshaping && corners().map(({at}, index) => handle(camera.pixel(at), {'data-corner': index}))}
      ${byKeys &&
      cursor &&
      html`<path
        class="crosshair"
        transform=${`translate(${camera.pixel(cursor)})`}
        d="M-14 0h10M4 0h10M0-14v10M0 4v10"
      />`}
    </svg>
    <p class="map-keys" id="map-keys">${KEYS}</p>
    <p class="scale">
      Grid ${meters(gridStep(camera))}<span aria-live="polite"
        >${(byKeys || desk.tool) && cursor && ` · at ${cursor.join(', ')}`}</span
      >
    </p>
    <div class="zoom">
      <button data-repeats aria-label="Zoom in" onClick=${() => camera.zoom(1.4)}>+</button>
      <button data-repeats aria-label="Zoom out" onClick=${() => camera.zoom(1 / 1.4)}>−</button>
      <button aria-label="Show the whole field" onClick=${() => camera.showField()}>
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4" /></svg>
      </button>
    </div>
  `;
}

/** @param {Point} pixel @param {Record<string, number>} marks */
function handle(pixel, marks, radius = 5) {
  return html`<g class="handle" transform=${`translate(${pixel})`} ...${marks}
    ><circle class="grip" r=${radius + 7} /><circle r=${radius}
  /></g>`;
}

/** A ring for each pace: how much farther the path can go at it. @param {{camera: Camera}} props */
function Reach({camera}) {
  const [draft, one] = [plan(), who(actor())];
  if (!draft || !one || (draft.target && !planner.dragging)) return null;
  const fixed = [one.at, ...(planner.dragging ? draft.path.slice(0, -1) : draft.path)];
  const [cx, cy] = camera.pixel(fixed[fixed.length - 1]);
  return options()?.paces.map(({name, up_to}) => {
    const radius = (up_to - lengthOf(fixed)) * camera.scale;
    return (
      radius > 20 &&
      html`<g class="reach"
        ><circle cx=${cx} cy=${cy} r=${radius} /><text x=${cx + radius * 0.94 - 4} y=${cy - radius * 0.34}
          >${spoken(name)}</text
        ></g
      >`
    );
  });
}

/** @param {{camera: Camera}} props */
function Route({camera}) {
  const one = who(actor());
  if (!one) return null;
  const line = [one.at, ...(planner.hinted ? (planner.hinted.path ?? []) : route())];
  const target = who((planner.hinted ?? plan())?.target);
  return html`<g class=${classes({route: true, refused: !planner.hinted && forecast()?.refusal})}>
    ${target && html`<polyline class="aim" points=${camera.points([line[line.length - 1], target.at])} />`}
    ${line.length > 1 &&
    html`<polyline class="casing" points=${camera.points(line)} /><polyline points=${camera.points(line)} />`}
  </g>`;
}

/** The path's handles, and its length and pace. @param {{camera: Camera}} props */
function Waypoints({camera}) {
  const [path, one] = [route(), who(actor())];
  if (!one || !path.length || planner.hinted) return null;
  const line = [one.at, ...path];
  const pixels = line.map(camera.pixel);
  const [x, y] = pixels[path.length];
  const foreseen = forecast();
  const text = `${meters(lengthOf(line))} · ${spoken((foreseen?.fresh && foreseen.result?.pace) || paceAt(lengthOf(line)))}`;
  const width = text.length * 7.2 + 16;
  const place = [clamp(x, width / 2, camera.size[0] - width / 2), y < 60 ? y + 40 : y - 40];
  return html`<g>
    ${path.map((_, index) => {
      const [from, to] = [pixels[index], pixels[index + 1]];
      return [
        distance(from, to) > 70 && handle(between(from, to, 0.5), {'data-bend': index}, 3),
        handle(to, {'data-waypoint': index}),
      ];
    })}
    <g class=${classes({measure: true, refused: foreseen?.refusal})} transform=${`translate(${place})`}>
      <rect x=${-width / 2} y="-11" width=${width} height="22" rx="11" /><text>${text}</text>
    </g>
  </g>`;
}

/** @param {{camera: Camera, cursor: Point | null}} props */
function Sketch({camera, cursor}) {
  const {tool} = desk;
  if (!tool || !('points' in tool)) return null;
  return html`<g class="sketch">
    <polyline class=${tool.kind} points=${camera.points(cursor ? [...tool.points, cursor] : tool.points)} />
    ${tool.points.map(camera.pixel).map(([cx, cy]) => html`<circle cx=${cx} cy=${cy} r="4" />`)}
  </g>`;
}
