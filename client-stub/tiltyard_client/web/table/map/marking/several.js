// The GM selects several, and moves, harms, hides or removes them as one step.

import {signal} from '@preact/signals';
import {bounds, distance} from '../../../shared/geometry.js';
import {command, everyone, who} from '../../../shared/seat.js';
import {signalled} from '../../../shared/signalled.js';
import {TroopChoice} from '../../../shared/troops/controls.js';
import {troopNamed} from '../../../shared/troops/troops.js';
import {Action, Check} from '../../../shared/widgets/forms.js';
import {counted, meters} from '../../../shared/wording.js';
import {DealDamage} from '../../gm/damage.js';
import {WatchChoice} from '../../gm/sight.js';
import {desk, inspect, update} from '../../state/desk.js';
import {TaskChoice} from '../tasking.js';

/** @import {Combatant, Fields, Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

/** A box or a circle being drawn, or the selection being moved. */
const dragged = signal(/** @type {{from: Point, to: Point, moving: boolean} | null} */ (null));

/** A rider stands for its mount too. @param {string} id */
const leader = (id) => who(id)?.rider ?? id;
const ids = () => (desk.tool?.kind === 'several' ? desk.tool.ids.map(leader) : []);
export const selection = () => everyone().filter(([id]) => ids().includes(id));

const held = () => (desk.tool?.kind === 'several' ? desk.tool : {kind: /** @type {const} */ ('several'), ids: []});

/** Takes up the tool, if need be. @param {string[]} chosen */
export const selectSeveral = (chosen) => update({tool: {...held(), ids: chosen}, selected: null, card: false});

/** A circle takes whoever touches it, as a burst does. @param {Combatant} one @param {Point} from @param {Point} to */
function isEnclosed({at, radius}, from, to) {
  if (held().round) return distance(from, at) <= distance(from, to) + radius;
  const [low, high] = bounds([from, to]);
  return at.every((value, axis) => value >= low[axis] && value <= high[axis]);
}

/** A banner stands for all of its troop. @param {string[]} members */
function toggleAll(members) {
  const others = ids().filter((id) => !members.includes(id));
  selectSeveral(members.every((id) => ids().includes(id)) ? others : [...others, ...members]);
}

/** A click on no one clears the selection. @param {string | undefined} token */
export function toggle(token) {
  const members = troopNamed(token)?.members;
  if (members) return toggleAll(members);
  const id = token && leader(token);
  if (!id) return selectSeveral([]);
  selectSeveral(ids().includes(id) ? ids().filter((other) => other !== id) : [...ids(), id]);
}

/** @param {(one: Combatant) => Fields} patch */
const editAll = (patch) =>
  command('batch', {edit: Object.fromEntries(selection().map(([id, one]) => [id, patch(one)]))});

/** @param {Point} at @returns {Point} */
function carried([x, y]) {
  const drag = dragged.value;
  return drag?.moving ? [x + drag.to[0] - drag.from[0], y + drag.to[1] - drag.from[1]] : [x, y];
}

/** @param {string | undefined} pressed @param {Point} from @param {(pixel: Point) => Point} place */
export function dragSeveral(pressed, from, place) {
  const token = held().round ? undefined : pressed; // a circle's middle is often on someone
  const grasped = token ? (troopNamed(token)?.members ?? [leader(token)]) : [];
  if (grasped.some((id) => !ids().includes(id))) toggle(token);
  const mine = signalled({from, to: from, moving: Boolean(token)});
  dragged.value = mine;
  const drop = async () => {
    const boxed = everyone().filter(([, one]) => isEnclosed(one, from, mine.to));
    if (mine.moving) await editAll(({at}) => ({at: carried(at)}));
    else selectSeveral([...ids(), ...boxed.map(([id]) => id)]);
  };
  return {move: (/** @type {Point} */ pixel) => (mine.to = place(pixel)), drop};
}

export const endDrag = () => (dragged.value = null);

/** @param {Point} from @param {Point} to @param {Camera} camera */
function enclosure(from, to, camera) {
  const [[left, top], [right, bottom]] = bounds([from, to].map(camera.pixel));
  if (!held().round) return <rect x={left} y={top} width={right - left} height={bottom - top} />;
  const radius = distance(from, to);
  return (
    <g transform={`translate(${camera.pixel(from)})`}>
      <circle r={radius * camera.scale} />
      <text y={-radius * camera.scale - 6}>{meters(radius)}</text>
    </g>
  );
}

/** @param {{camera: Camera}} props */
export function SeveralMarks({camera}) {
  const drag = dragged.value;
  return (
    <g class="several">
      {drag && !drag.moving && enclosure(drag.from, drag.to, camera)}
      {selection().map(([, {at, radius, rides, troop}]) => {
        const [cx, cy] = camera.pixel(carried(at));
        const least = rides ? 24 : 17;
        return <circle cx={cx} cy={cy} r={Math.max(troop ? 0 : least, radius * camera.scale + 6)} />;
      })}
    </g>
  );
}

export function SeveralActions() {
  const chosen = selection();
  if (desk.tool?.kind !== 'several') return null;
  if (!chosen.length) {
    return (
      <Check
        label="Circle"
        value={held().round}
        set={(/** @type {boolean} */ round) => update({tool: {...held(), round}})}
      />
    );
  }
  const hidden = !chosen.every(([, one]) => one.hidden);
  // A rider's mount goes too. A passenger's is someone else's.
  const mounts = chosen.flatMap(([, {rides, behind}]) => (rides && !behind ? rides : []));
  const remove = () => command('batch', {remove: [...chosen.map(([id]) => id), ...mounts]});
  const show = (/** @type {string} */ troop) => {
    update({tool: null});
    inspect(troop);
  };
  return (
    <>
      <TroopChoice ids={chosen.map(([id]) => id)} onMade={show} />
      <TaskChoice ids={chosen.map(([id]) => id)} />
      <WatchChoice ids={chosen.map(([id]) => id)} />
      <button type="button" class="small" onClick={() => update({tool: {...held(), harming: true}})}>
        Damage…
      </button>
      <Action class="small" act={() => editAll(() => ({hidden}))}>
        {hidden ? 'Hide' : 'Reveal'}
      </Action>
      <Action class="small danger" act={remove}>
        Remove
      </Action>
    </>
  );
}

/** It is for all who share a saddle with those selected, and their mounts. */
export function SeveralDamage() {
  const mounts = selection().map(([id, {rides}]) => rides ?? id);
  const harmed = everyone().flatMap(([id, {rides}]) => (mounts.includes(rides ?? id) ? id : []));
  const back = () => update({tool: {...held(), harming: false}});
  return (
    <section class="tool-card harming stack tight" aria-label="Damage to several">
      <div class="row">
        <p class="grow">
          {counted(harmed.length, 'combatant')}
          {selection().some(([, {rides}]) => rides) && ', mounts included'}. Dice are rolled once for all.
        </p>
        <button class="small primary" onClick={back}>
          Done
        </button>
      </div>
      <DealDamage ids={harmed} />
    </section>
  );
}
