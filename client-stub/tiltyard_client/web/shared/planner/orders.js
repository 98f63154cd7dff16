// Confirming a plan, and seeing it to the server.

import {powerOf} from '../powers.js';
import {link, nameOf, send, state} from '../seat.js';
import {filledIn} from '../widgets/modifier.js';
import {intentOf, outlineOf} from './drafting.js';
import {forecast} from './foresight.js';
import {journey, rideOut} from './journey.js';
import {dispatch, lacking, mayAct, oneOff, options, plan, planning, situation} from './plan.js';

/** @import {Intent} from '../types.js' */

/** Null if the rules refuse it. @param {Intent} intent */
export const outlined = (intent) =>
  link()
    .request('preview', outlineOf(intent))
    .catch(() => null);

/** @param {Intent} intent @param {boolean} [complete] Or else the server is first asked for the path. */
export async function take(intent, complete = true) {
  if (planning().order) return;
  const power = 'power' in intent ? powerOf(intent.power) : undefined;
  const label = power?.label ?? options()?.maneuvers.find(({maneuver}) => maneuver === intent.maneuver)?.label;
  const summary = `${label}${intent.target ? `: ${nameOf(intent.target)}` : ''}`;
  const id = Symbol(summary);
  const turn = state().turn.number;
  dispatch({type: 'order', id, summary});
  const worded = async () => {
    // Asking also waits out a lost link, which keeps the order here, where it can still be canceled.
    const found = !complete || link().status !== 'open' ? await outlined(intent) : null;
    if (planning().order?.id !== id) return null;
    dispatch({type: 'sent'});
    return {...(found?.intent ?? intent), turn};
  };
  const taken = await send('intent', worded, () => `“${summary}” came too late: that turn had passed.`);
  dispatch({type: 'answered', id, taken});
}

/** Without a link there is no preview to wait for. */
export function mayConfirm() {
  const foreseen = forecast();
  return mayAct() && !lacking() && Boolean(foreseen?.fresh ? foreseen.result : link().status === 'lost');
}

export function confirmPlan() {
  const ride = journey();
  if (ride) return void rideOut(ride);
  const draft = plan();
  const known = situation();
  if (!draft || !known || !mayConfirm()) return;
  const foreseen = forecast();
  const found = foreseen?.fresh ? foreseen.result?.intent : undefined;
  const intent = found ?? intentOf(draft, known);
  const modifier = filledIn(oneOff);
  take(modifier ? {...intent, modifier} : intent, Boolean(found));
}
