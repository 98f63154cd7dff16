// The map, with the path being laid and the shape being drawn.

import {useEffect, useLayoutEffect, useMemo, useRef, useState} from 'preact/hooks';
import {Threats} from '../../shared/diagram/arcs.js';
import {goalMarks} from '../../shared/diagram/goals.js';
import {DeadGround} from '../../shared/diagram/hills.js';
import {Room} from '../../shared/diagram/labels.js';
import {Legend, Reach} from '../../shared/diagram/reach.js';
import {routeLayers} from '../../shared/diagram/route.js';
import {taskMarks} from '../../shared/diagram/tasks.js';
import {between, distance} from '../../shared/geometry.js';
import {classes} from '../../shared/html.js';
import {editedTable} from '../../shared/net/edits.js';
import {route} from '../../shared/planner/foresight.js';
import {actor, plan, planning} from '../../shared/planner/plan.js';
import {isGm, who} from '../../shared/seat.js';
import {bannerOf, groundOf, hostsOf, sidesOf} from '../../shared/troops/marks.js';
import {meters} from '../../shared/wording.js';
import {Backdrop} from '../pictures/backdrop.js';
import {desk} from '../state/desk.js';
import {MusterMarks} from '../troops/mustering.js';
import {turningFootprint, TurningHandle} from '../troops/turning.js';
import {Blast} from './blasts.js';
import {Camera, isThronged} from './camera.js';
import {steering} from './clicks.js';
import {corners} from './drawing.js';
import {useFocus} from './focus.js';
import {badges, watchArcs} from './fog/badges.js';
import {Fog, PaceRings} from './fog/fog.js';
import {ghosts} from './fog/ghosts.js';
import {flames, lightKnobs, showsLights} from './fog/lights.js';
import {lookingAs, overlooked, unseen} from './fog/looking.js';
import {doorsInSight, sightOf, yetToBeMet} from './fog/sight.js';
import {Gestures} from './gestures.js';
import {MarkingButtons} from './marking/buttons.js';
import {Pings} from './marking/pings.js';
import {SeveralMarks} from './marking/several.js';
import {Overview, overviewRoom} from './overview.js';
import {knobs, leaves} from './scenery/doors.js';
import {Painting} from './scenery/painting.js';
import {areaLabels, gridStep, Scenery} from './scenery/scenery.js';
import {fenceKnobs} from './scenery/windows.js';
import {anyUnderWay} from './tokens/animation.js';
import {footprints, piecesOf, shownAt, tokens} from './tokens/tokens.js';

/** @import {Markup, Point} from '../../shared/types.js' */

const MOST_HANDLES = 100;
const KEYS =
  'Arrow keys move the crosshair, Shift for 5 m. Enter picks a place or a token, and again confirms. Shift+Enter adds a waypoint.';

/** @param {{children: Markup}} props What floats over the map. */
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
  return (
    <section class="map" ref={frame}>
      {size && <Drawn size={size} />}
      {children}
    </section>
  );
}

/** @param {{size: Point}} props */
function Drawn({size}) {
  // Asked before anything is drawn, since a move that ends meanwhile still needs a last frame.
  const inMotion = anyUnderWay();
  const camera = new Camera(size);
  const latest = useRef(camera);
  latest.current = camera;
  const gestures = useMemo(() => new Gestures(() => latest.current), []);
  useLayoutEffect(() => camera.keep());
  const [, setFrame] = useState(0);
  useLayoutEffect(() => {
    const next = inMotion || camera.gliding ? requestAnimationFrame(setFrame) : 0;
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
  useFocus(camera);
  const {byKeys, carried, reshaped} = gestures;
  // Otherwise each move of the mouse would draw the map again.
  const cursor = byKeys || desk.tool ? gestures.cursor : null;
  const reshaping = isGm() && desk.tab === 'field' && !desk.tool && !reshaped;
  const shown = {...field, ...reshaped};
  const sight = sightOf(shown);
  const absent = new Set([...yetToBeMet(sight), ...overlooked()]);
  const laid = piecesOf(camera, carried, absent);
  const hosts = hostsOf(camera, shownAt([...laid.pieces, ...laid.beyond]));
  // Words give way in this order: banners, the plan's, then names, then the scenery's.
  const bodies = laid.pieces.flatMap((piece) => footprints(piece, camera));
  const room = new Room([...bodies, ...turningFootprint(camera), ...furniture(size)], size);
  const banners = hosts.flatMap((host) => bannerOf(host, hosts, room, desk.selected));
  const doorKnobs = !desk.tool && knobs(camera, room);
  const {under, over} = steering() || plan() || planning().hinted ? routeLayers(camera, room, meters) : {};
  const sides = hosts.map((host) => sidesOf(host, room, desk.card ? desk.selected : null));
  const figures = tokens({...laid, hosts, banners}, camera, room);
  const lastSeen = ghosts(camera, room, absent);
  const tasks = taskMarks(camera, room);
  const goals = goalMarks(camera, room, shown);
  const backdrop = field.image ? (
    <Backdrop field={field} camera={camera} />
  ) : (
    <Painting field={field} camera={camera} />
  );
  const ground = (
    <>
      <Scenery field={shown} camera={camera} shaded={Boolean(steering())}>
        {steering() && <Reach lens={camera} />}
        {steering() && <DeadGround lens={camera} />}
      </Scenery>
      <g>{flames(shown, camera)}</g>
      <g>{(!camera.distant || desk.tab === 'field') && areaLabels(shown, camera, room)}</g>
    </>
  );
  const look = {field: true, pictured: field.image, thronged: isThronged(), distant: camera.distant};
  return (
    <>
      {sight ? (
        <Fog sight={sight} camera={camera} thin={Boolean(lookingAs() && desk.tool)}>
          {backdrop}
          <svg class={classes({...look, dark: field.light !== 'day'})}>{ground}</svg>
        </Fog>
      ) : (
        backdrop
      )}
      <svg
        class={classes({...look, fogged: sight, pointing: desk.tool || steering()})}
        tabindex={0}
        role="application"
        aria-label="Map"
        aria-describedby="map-keys"
        {...gestures.handlers}
      >
        {!sight && ground}
        {sight && <g>{leaves(doorsInSight(sight), camera)}</g>}
        {sight?.eyes && steering() && <PaceRings camera={camera} />}
        <g>{tasks}</g>
        <g>{goals}</g>
        <g>{watchArcs(laid.pieces, camera)}</g>
        <g>
          <Threats lens={camera} except={absent} />
        </g>
        <g>{hosts.map((host) => groundOf(host, desk.selected))}</g>
        <g>{sides}</g>
        <g>{lastSeen}</g>
        <g>{under}</g>
        <Blast camera={camera} />
        {figures}
        <g>{badges(laid.pieces, unseen())}</g>
        <g>{showsLights() && lightKnobs(shown, camera)}</g>
        <g>{doorKnobs}</g>
        <g>{over}</g>
        <Waypoints camera={camera} />
        <TurningHandle camera={camera} />
        <MusterMarks camera={camera} />
        <SeveralMarks camera={camera} />
        <Pings camera={camera} />
        <Sketch camera={camera} cursor={cursor} />
        {reshaping && cornerHandles(camera)}
        {reshaping && !camera.distant && fenceKnobs(camera)}
        {byKeys && cursor && (
          <path
            class="crosshair"
            transform={`translate(${camera.pixel(cursor)})`}
            d="M-14 0h10M4 0h10M0-14v10M0 4v10"
          />
        )}
      </svg>
      <p class="map-keys" id="map-keys">
        {KEYS}
      </p>
      {steering() && <Legend />}
      <p class="scale">
        {field.image ? <i style={{width: `${gridStep(camera) * camera.scale}px`}} /> : 'Grid '}
        {meters(gridStep(camera))}
        <span aria-live="polite">{(byKeys || desk.tool) && cursor && ` · at ${cursor.join(', ')}`}</span>
      </p>
      <Overview camera={camera} />
      <MarkingButtons />
      <div class="zoom">
        <button data-repeats aria-label="Zoom in" onClick={() => camera.zoom(1.4)}>
          +
        </button>
        <button data-repeats aria-label="Zoom out" onClick={() => camera.zoom(1 / 1.4)}>
          −
        </button>
        <button aria-label="Show the whole field" onClick={() => camera.showField()}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4" />
          </svg>
        </button>
      </div>
    </>
  );
}

/** @param {Point} pixel @param {Record<string, number>} marks */
function handle(pixel, marks, radius = 5) {
  return (
    <g class="handle" transform={`translate(${pixel})`} {...marks}>
      <circle class="grip" r={radius + 7} />
      <circle r={radius} />
    </g>
  );
}

/** Those in sight, unless they are so many that they would hide the map. @param {Camera} camera */
function cornerHandles(camera) {
  const all = corners().map(({at}, index) => ({pixel: camera.pixel(at), index}));
  const seen = all.filter(({pixel}) => pixel.every((value, axis) => value > 0 && value < camera.size[axis]));
  return seen.length <= MOST_HANDLES && seen.map(({pixel, index}) => handle(pixel, {'data-corner': index}));
}

/** Where the legend, the scale and the buttons lie over the map. @param {Point} size */
const furniture = ([width, height]) => [
  ...(steering() ? [{x: 130, y: 14, width: 260, height: 28}] : []),
  {x: 40, y: height - 14, width: 80, height: 28},
  ...overviewRoom([width, height]),
  matchMedia('(pointer: coarse)').matches
    ? {x: width - 62, y: height - 24, width: 124, height: 48}
    : {x: width - 62, y: 60, width: 124, height: 120},
];

/** A way that the server found is held by its end, and one laid by hand at every corner. @param {{camera: Camera}} props */
function Waypoints({camera}) {
  const path = route();
  const one = who(actor());
  if (!one || !path.length || planning().hinted) return null;
  const pixels = [one.at, ...path].map(camera.pixel);
  if (!plan()?.byHand)
    return (
      <g class="handle" data-goal="end" transform={`translate(${pixels.at(-1)})`}>
        <circle class="grip" r="14" />
      </g>
    );
  return (
    <g>
      {path.map((_, index) => {
        const from = pixels[index];
        const to = pixels[index + 1];
        return [
          distance(from, to) > 70 && handle(between(from, to, 0.5), {'data-bend': index}, 3),
          handle(to, {'data-waypoint': index}),
        ];
      })}
    </g>
  );
}

/** @param {{camera: Camera, cursor: Point | null}} props */
function Sketch({camera, cursor}) {
  const {tool} = desk;
  if (!tool || !('points' in tool)) return null;
  return (
    <g class="sketch">
      <polyline
        class={tool.kind}
        points={camera.points(
          cursor && !(tool.kind === 'scale' && tool.points.length > 1) ? [...tool.points, cursor] : tool.points,
        )}
      />
      {tool.points.map(camera.pixel).map(([cx, cy]) => (
        <circle cx={cx} cy={cy} r="4" />
      ))}
    </g>
  );
}
