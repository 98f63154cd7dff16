// Putting a troop on the map: the GM drags out its front, and says how many.

import {useLayoutEffect, useRef} from 'preact/hooks';
import {isOut} from '../../shared/conditions.js';
import {ahead, bearing, between, clamp, distance} from '../../shared/geometry.js';
import {radiusOf} from '../../shared/horses.js';
import {sideName} from '../../shared/labels.js';
import {editSheet} from '../../shared/net/edits.js';
import {isTable} from '../../shared/net/patch.js';
import {book, bus, everyone, state} from '../../shared/seat.js';
import {signalled} from '../../shared/signalled.js';
import {freeTroopId, freeTroopName, troopNameFor} from '../../shared/troops/controls.js';
import {abreastIn, ranksBehind} from '../../shared/troops/outline.js';
import {troopNamed} from '../../shared/troops/troops.js';
import {Form, typed} from '../../shared/widgets/forms.js';
import {counted, folded} from '../../shared/wording.js';
import {add, seatFor, turnToNextPlayer} from '../gm/placing.js';
import {desk, update} from '../state/desk.js';

/** @import {Fields, Point} from '../../shared/types.js' */
/** @import {Camera} from '../map/camera.js' */
/** @import {Drag} from '../map/drags.js' */
/** @import {PlaceTool, Tool} from '../state/desk.js' */

const MOST = 100; // members
const SHORTEST = 1; // meters of front, under which a drag is a slip of the hand

const muster = signalled({
  /** @type {[Point, Point] | null} */
  front: null,
  /** Whether the drag is over, and the card asks how many. */
  drawn: false,
  count: '',
  name: '',
  /** Whether it faces away from where it would. */
  about: false,
});

const forget = () => Object.assign(muster, {front: null, drawn: false});
bus.addEventListener('tooldown', forget);

/** The troop's own table, in a sheet from the library that is a whole troop. @param {Fields} sheet */
export const savedTroop = ({troop}) => (isTable(troop) ? troop : undefined);

/** Whether a drag with this tool in hand draws a front. @param {Tool | null} tool */
export function drawsAFront(tool) {
  if (tool?.kind === 'move') return Boolean(troopNamed(tool.id));
  if (tool?.kind !== 'place') return false;
  const {kind = 'person', acts, player, troop} = tool.sheet;
  if (troop) return Boolean(savedTroop(tool.sheet));
  return Boolean(kind === 'person' || acts) && (!player || Boolean(tool.starter));
}

/** @param {PlaceTool} tool */
function spacingOf({sheet, mount}) {
  const gap = book().house_rules[savedTroop(sheet)?.formation === 'loose' ? 'loose_gap' : 'troop_gap'].value;
  return 2 * radiusOf(mount ?? sheet) + Number(gap);
}

/** The nearest enemy, or else the middle of the field. @param {Fields} sheet @param {Point} from @returns {Point} */
function danger(sheet, from) {
  const foes = everyone().filter(
    ([, one]) => one.side && !isOut(one) && folded(sideName(one.side)) !== folded(sideName(String(sheet.side))),
  );
  const [nearest] = foes.map(([, {at}]) => at).sort((a, b) => distance(a, from) - distance(b, from));
  return nearest ?? [state().field.width / 2, state().field.height / 2];
}

/** @param {PlaceTool} tool @param {[Point, Point]} ends */
function frontOf({sheet}, [from, to]) {
  const middle = between(from, to, 0.5);
  const square = bearing(from, to) + 90;
  const threat = danger(sheet, middle);
  const facesIt = distance(ahead(middle, square, 1), threat) <= distance(ahead(middle, square, -1), threat);
  const heading = facesIt === muster.about ? square + 180 : square;
  return {middle, width: distance(from, to), heading: Math.round(heading + 360) % 360};
}

/** As many as were asked for, or as the troop was saved with, or else as fill one rank. @param {PlaceTool} tool @param {[Point, Point]} ends */
function likelyCount(tool, ends) {
  if (desk.count > 1) return desk.count;
  return Number(savedTroop(tool.sheet)?.count ?? Math.min(MOST, abreastIn(distance(...ends), spacingOf(tool))));
}

/** @param {PlaceTool} tool */
function likelyName({sheet}) {
  const saved = savedTroop(sheet)?.name;
  if (saved) return freeTroopName(String(saved));
  return troopNameFor(sheet.player ? `${sheet.player}’s` : String(sheet.name));
}

/** @param {Point} from @param {(pixel: Point) => Point} place @returns {Drag} */
export function dragFront(from, place) {
  const {tool} = desk;
  /** @param {Point} pixel */
  const move = (pixel) => {
    /** @type {[Point, Point]} */
    const front = [from, place(pixel)];
    Object.assign(muster, {front, drawn: false, about: false});
    if (tool?.kind === 'place')
      Object.assign(muster, {count: String(likelyCount(tool, front)), name: likelyName(tool)});
  };
  const drop = async () => {
    const {front} = muster;
    if (!front || distance(...front) < SHORTEST) return void forget();
    if (tool?.kind !== 'move') return void (muster.drawn = true);
    const formation = troopNamed(tool.id)?.formation === 'loose' ? 'loose' : 'line';
    if (await editSheet(tool.id, {front, formation})) update({tool: null});
    forget();
  };
  return {move, drop};
}

/** @param {PlaceTool} tool @param {Fields} table What the troop's own table is to say. @param {number} [count] */
async function addTroop(tool, table, count) {
  const {sheet, mount, catalog} = tool;
  const {side, hidden, player} = sheet;
  const troop = {...savedTroop(sheet), side, hidden, player, ...table};
  const name = String(sheet.name).replace(/ \d+$/, '');
  const steed = mount ? {...mount, name: undefined, heading: undefined} : undefined;
  const members = {...sheet, name, count, heading: undefined, mount: steed, troop};
  const added = await add(() => ({combatant: freeTroopId(String(table.name), sheet), sheet: members, catalog}));
  if (added && player) {
    turnToNextPlayer(tool);
    seatFor(player);
  }
  return added;
}

/** A click puts a troop from the library down in the shape that it was saved in. @param {PlaceTool} tool @param {Point} at */
export function placeSavedTroop(tool, at) {
  const heading = Math.round(bearing(at, danger(tool.sheet, at)));
  return addTroop(tool, {name: likelyName(tool), at, heading}, desk.count > 1 ? desk.count : undefined);
}

/** While the card asks how many, a click on the map puts no one down. Says whether it did ask. */
export function dropTheFront() {
  const {drawn} = muster;
  forget();
  return drawn;
}

export const isMustering = () => muster.drawn;

/** In place of the tool's card, once a front has been drawn. @param {{tool: PlaceTool}} props */
export function MusterCard({tool}) {
  const {front} = muster;
  const count = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    count.current?.focus();
    count.current?.select();
  }, [front]);
  if (!front) return null;
  const send = async () => {
    const formation = savedTroop(tool.sheet)?.formation === 'loose' ? 'loose' : 'line';
    const {heading} = frontOf(tool, front);
    const table = {name: muster.name.trim() || likelyName(tool), front, heading, formation, ranks: undefined};
    if (await addTroop(tool, table, Number(muster.count))) forget();
  };
  return (
    <Form class="tool-card row" aria-label="New troop" send={send}>
      <label class="labeled count">
        <span>How many</span>
        <input
          ref={count}
          type="number"
          min="1"
          max={MOST}
          required
          value={muster.count}
          onInput={(/** @type {Event} */ event) => (muster.count = typed(event))}
        />
      </label>
      <input
        class="grow"
        aria-label="Troop’s name"
        value={muster.name}
        onInput={(/** @type {Event} */ event) => (muster.name = typed(event))}
      />
      <button type="button" class="small" data-repeats onClick={() => (muster.about = !muster.about)}>
        Face about
      </button>
      <button class="small primary">Place the troop</button>
      <button type="button" class="small" onClick={forget}>
        Cancel
      </button>
    </Form>
  );
}

/** The front as it is drawn, and where each would stand. @param {{camera: Camera}} props */
export function MusterMarks({camera}) {
  const {tool} = desk;
  const {front} = muster;
  if (!front) return null;
  const line = <polyline points={camera.points(front)} />;
  if (tool?.kind !== 'place') return <g class="sketch">{line}</g>;
  const spacing = spacingOf(tool);
  const {middle, heading, width} = frontOf(tool, front);
  const count = clamp(Math.round(Number(muster.count)) || 1, 1, MOST);
  const ranks = ranksBehind({middle, heading, width}, count, spacing);
  const radius = Math.max(2, (spacing / 3) * camera.scale);
  const tip = ahead(camera.pixel(middle), heading, radius + 6);
  const [x, y] = ahead(tip, heading, 50);
  return (
    <g class="sketch muster">
      {line}
      {ranks
        .flat()
        .map(camera.pixel)
        .map(([cx, cy]) => (
          <circle cx={cx} cy={cy} r={radius} />
        ))}
      <path transform={`translate(${tip}) rotate(${heading})`} d="M0-8 12 0 0 8z" />
      <text class="caption" x={x} y={y + 4}>
        {count} in {counted(ranks.length, 'rank')}
      </text>
    </g>
  );
}
