// Playing the fight back: fetching its frames, and showing them one after another.

import {batch} from '@preact/signals';
import {clamp} from '../../shared/geometry.js';
import {withoutInheritance} from '../../shared/net/connection.js';
import {patched} from '../../shared/net/patch.js';
import {reason} from '../../shared/net/refusals.js';
import {isGmSeat, link, liveState, onChange, refuse, scene, show} from '../../shared/seat.js';
import {signalled} from '../../shared/signalled.js';
import {openTab} from '../state/desk.js';
import {asMany} from '../state/story.js';

/** @import {Frame, GameEvent, Replayed, Requests} from '../../shared/types.js' */

/** @typedef {Requests['replay']} Place Where to begin. With no fields, it is the start. */

const KEPT = 200; // events that lead up to the scene
const FEWEST_AHEAD = 12; // frames in hand, below which more are fetched

/** Milliseconds for which a frame shows at normal speed. */
const DWELL = {opening: 600, line: 700, move: 1400, most: 4500};

export const replay = signalled({
  playing: false,
  speed: 1,
  /** Of the scene. */
  seq: 0,
  end: 0,
  rounds: /** @type {Replayed['rounds']} */ ([]),
  /** The place that is being fetched, to jump to. */
  sought: /** @type {Place | null} */ (null),
  finished: false,
  /** Whether to go back to the fight at the end. */
  catchingUp: false,
});

/** What follows the scene. Each jump makes a new one. @type {{frames: Frame[], next: number | null, fetching: boolean}} */
let reel = {frames: [], next: null, fetching: false};
let seeking = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Plays from a place. @param {Place} place */
export function watch(place) {
  replay.playing = true;
  replay.catchingUp = place.moment === 'last_turn';
  jumpTo(place);
}

/** Goes to a record, and stays playing or paused. @param {number} seq */
export function seek(seq) {
  replay.catchingUp = false;
  jumpTo({seq});
}

export function pause() {
  clearTimeout(timer);
  replay.playing = false;
  replay.catchingUp = false;
}

export function play() {
  if (replay.finished) return watch({});
  replay.playing = true;
  if (!replay.sought) advance();
}

export function leave() {
  batch(() => {
    pause();
    dropTheReel();
    replay.sought = null;
    if (scene()) show(null);
  });
}

function dropTheReel() {
  clearTimeout(timer);
  reel = {frames: [], next: null, fetching: false};
}

/** One request is out at a time, so a slider that is dragged asks only for where it has got to. @param {Place} place */
async function jumpTo(place) {
  dropTheReel();
  replay.sought = place;
  if (seeking) return;
  seeking = true;
  try {
    while (replay.sought) {
      /** @type {Place} */
      const asked = replay.sought;
      const page = await link().request('replay', asked);
      if (asked === replay.sought) open(page);
    }
  } catch (error) {
    fail(error);
  } finally {
    seeking = false;
  }
}

/** @param {unknown} error */
function fail(error) {
  leave();
  refuse(reason(error));
}

/** @param {Replayed} page */
function open({seq, state, events, frames, next, rounds, end}) {
  reel = {frames, next, fetching: false};
  batch(() => {
    if (!scene()) openTab('turn');
    Object.assign(replay, {seq, rounds, end, sought: null, finished: seq === end});
    show({state: withoutInheritance(state), events});
  });
  if (replay.playing) advanceAfter(DWELL.opening);
}

/** @param {number} milliseconds At normal speed. */
function advanceAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(advance, milliseconds / replay.speed);
}

/** @param {GameEvent[]} events */
function dwellOn(events) {
  const lines = events.filter(({kind}) => kind !== 'roll');
  // A troop's members move as one, and their blows are told as one.
  const massed = ['move', 'attack'].filter((kind) => lines.some((line) => line.part_of && line.kind === kind));
  const apart = lines.filter(({part_of}) => !part_of);
  const time = apart.reduce(
    (sum, {kind}) => sum + (kind === 'move' ? DWELL.move : DWELL.line),
    massed.length * DWELL.move,
  );
  return events.length ? clamp(time, DWELL.line, DWELL.most) : 0;
}

function advance() {
  const shown = scene();
  if (!shown) return;
  if (reel.frames.length < FEWEST_AHEAD) fetchMore();
  const frame = reel.frames.shift();
  if (frame) {
    const state = withoutInheritance(patched(shown.state, frame.patch));
    batch(() => {
      replay.seq = frame.seq;
      show({state, events: [...shown.events, ...frame.events].slice(-asMany(KEPT))}, frame.events, replay.speed);
    });
    advanceAfter(dwellOn(frame.events));
  } else if (reel.next !== null) {
    advanceAfter(DWELL.opening); // the next page is on its way
  } else if (replay.catchingUp) {
    leave();
  } else {
    Object.assign(replay, {playing: false, finished: true});
  }
}

async function fetchMore() {
  const mine = reel;
  if (mine.next === null || mine.fetching) return;
  mine.fetching = true;
  try {
    const page = await link().request('replay', {seq: mine.next});
    if (mine !== reel) return;
    if (page.seq !== mine.next) return jumpTo({seq: replay.seq}); // it was undone while the link was down
    mine.frames.push(...page.frames);
    mine.next = page.next;
    Object.assign(replay, {rounds: page.rounds, end: page.end});
  } catch (error) {
    if (mine === reel) fail(error);
  } finally {
    mine.fetching = false;
  }
}

let welcomed = false;

onChange(({events}) => {
  const {phase, round, waiting} = liveState();
  const arriving = !welcomed;
  welcomed = true;
  if (arriving && link().you?.role === 'spectator' && phase === 'over' && round) return watch({});
  if (!scene() && !replay.sought) return;
  if (phase === 'setup' || (waiting && !isGmSeat())) return leave();
  // The frames in hand, or on their way, may be of what has just been taken back. A copy of a place is asked for anew.
  if (events.some(({undone}) => undone)) jumpTo(replay.sought ? {...replay.sought} : {seq: replay.seq});
});
