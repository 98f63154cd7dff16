// The pass that is being watched. The server tells of it all at once; here the two first ride, and then the lances land.

import {signal} from '@preact/signals';
import {wantsStillness} from '../html.js';
import {isWelcomed, onShow, state} from '../seat.js';
import {breaksOff} from '../undone.js';
import {boutNumbered} from './standing.js';

/** @import {Bout, Tournament} from '../types.js' */
/** @typedef {{id: string, bout: Bout, before: Tournament, after: Tournament, speed: number, landed: boolean}} Showing */

export const RIDE = 1100; // milliseconds
const AFTERMATH = 2400;

const showing = signal(/** @type {Showing | null} */ (null));
/** @type {ReturnType<typeof setTimeout>[]} */
let timers = [];
/** @type {Tournament | null} */
let last = null;

export const passShown = () => showing.value;

/** While a pass is watched, nothing that is drawn runs ahead of it. */
export function tournamentShown() {
  const pass = showing.value;
  if (!pass) return state().tournament;
  return pass.landed ? pass.after : pass.before;
}

export function stopShowing() {
  for (const timer of timers) clearTimeout(timer);
  showing.value = null;
}

/** @param {Omit<Showing, 'landed'>} pass */
function show(pass) {
  stopShowing();
  const ride = wantsStillness() ? 0 : RIDE;
  showing.value = {...pass, landed: !ride};
  timers = [
    setTimeout(() => (showing.value = {...pass, landed: true}), ride / pass.speed),
    setTimeout(stopShowing, (ride + AFTERMATH) / pass.speed),
  ];
}

// In a replay, which has a speed, even a bout between autopilots is watched.
onShow((change) => {
  const {events, speed} = change;
  const before = last;
  const after = isWelcomed() ? state().tournament : null;
  last = after;
  if (breaksOff(change)) return stopShowing();
  const told = events.findLast(({kind, watched}) => kind === 'pass' && (watched || speed));
  const bout = boutNumbered(after, told?.bout);
  if (told && bout && before && after) show({id: told.id, bout, before, after, speed: speed ?? 1});
});
