// The GM selects several, and moves, hides or removes them as one step.

import {signal} from '@preact/signals';
import {bounds} from '../../../shared/geometry.js';
import {command, everyone, who} from '../../../shared/seat.js';
import {signalled} from '../../../shared/signalled.js';
import {Action} from '../../../shared/widgets/forms.js';
import {WatchChoice} from '../../gm/sight.js';
import {desk, update} from '../../state/desk.js';
import {TaskChoice} from '../tasking.js';

/** @import {Combatant, Fields, Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

/** A box being drawn, or the selection being moved. */
const dragged = signal(/** @type {{from: Point, to: Point, moving: boolean} | null} */ (null));

/** A rider stands for its mount too. @param {string} id */
const leader = (id) => who(id)?.rider ?? id;
const ids = () => (desk.tool?.kind === 'several' ? desk.tool.ids.map(leader) : []);
export const selection = () => everyone().filter(([id]) => ids().includes(id));

/** Takes up the tool, if need be. @param {string[]} chosen */
export const selectSeveral = (chosen) => update({tool: {kind: 'several', ids: chosen}, selected: null, card: false});

/** A click on no one clears the selection. @param {string | undefined} token */
export function toggle(token) {
  const id = token && leader(token);
  selectSeveral(!id ? [] : ids().includes(id) ? ids().filter((other) => other !== id) : [...ids(), id]);
}

/** @param {(one: Combatant) => Fields} patch */
const editAll = (patch) =>
  command('batch', {edit: Object.fromEntries(selection().map(([id, one]) => [id, patch(one)]))});

/** @param {Point} at @returns {Point} */
function carried([x, y]) {
  const drag = dragged.value;
  return drag?.moving ? [x + drag.to[0] - drag.from[0], y + drag.to[1] - drag.from[1]] : [x, y];
}

/** @param {string | undefined} token @param {Point} from @param {(pixel: Point) => Point} place */
export function dragSeveral(token, from, place) {
  if (token && !ids().includes(leader(token))) toggle(token);
  const mine = signalled({from, to: from, moving: Boolean(token)});
  dragged.value = mine;
  const drop = async () => {
    const [low, high] = bounds([from, mine.to]);
    const boxed = everyone().filter(([, {at}]) => at.every((value, axis) => value >= low[axis] && value <= high[axis]));
    if (mine.moving) await editAll(({at}) => ({at: carried(at)}));
    else selectSeveral([...ids(), ...boxed.map(([id]) => id)]);
  };
  return {move: (/** @type {Point} */ pixel) => (mine.to = place(pixel)), drop};
}

export const endDrag = () => (dragged.value = null);

/** @param {{camera: Camera}} props */
export function SeveralMarks({camera}) {
  const drag = dragged.value;
  const [[left, top], [right, bottom]] = bounds(
    drag && !drag.moving ? [drag.from, drag.to].map(camera.pixel) : [[0, 0]],
  );
  return (
    <g class="several">
      <rect x={left} y={top} width={right - left} height={bottom - top} />
      {selection().map(([, {at, radius, rides}]) => {
        const [cx, cy] = camera.pixel(carried(at));
        return <circle cx={cx} cy={cy} r={Math.max(rides ? 24 : 17, radius * camera.scale + 6)} />;
      })}
    </g>
  );
}

export function SeveralActions() {
  const chosen = selection();
  if (!chosen.length) return null;
  const hidden = !chosen.every(([, one]) => one.hidden);
  const remove = () => command('batch', {remove: chosen.flatMap(([id, {rides}]) => (rides ? [id, rides] : id))});
  return (
    <>
      <TaskChoice ids={chosen.map(([id]) => id)} />
      <WatchChoice ids={chosen.map(([id]) => id)} />
      <Action class="small" act={() => editAll(() => ({hidden}))}>
        {hidden ? 'Hide' : 'Reveal'}
      </Action>
      <Action class="small danger" act={remove}>
        Remove
      </Action>
    </>
  );
}
