// A ride of several turns on the screen: its offer, how it stands, and why it has ended.

import {SideMark} from '../combatants.js';
import {lengthOf} from '../geometry.js';
import {commands, nameOf, plays, state, who} from '../seat.js';
import {giveTask, ridesOn} from '../tasks/tasks.js';
import {actors, troopNamed} from '../troops/troops.js';
import {Action} from '../widgets/forms.js';
import {counted, spoken} from '../wording.js';
import {alternative, forecast} from './foresight.js';
import {handedBack, likeliestRide, rideOut} from './journey.js';
import {actor, cancelPlan, plan, weigh} from './plan.js';
import {SpurOn} from './spur-on.js';
import {goFor} from './steering.js';

/** @import {Combatant, Journey, Markup} from '../types.js' */
/** @import {Terms} from './form.js' */

/** In place of a plan that one turn cannot do. @param {{ride: Journey, one: Combatant, terms: Terms}} props */
export function JourneyOffer({ride, one, terms}) {
  const target = ride.task.who;
  const other = alternative();
  const onward = one.rides ? 'Ride there' : 'Go there';
  const unless = forecast()?.spurred ? ', but for spurs' : '';
  const why = `${target ? 'No blow can land on this turn' : 'It is more than one turn away'}${unless}.`;
  const asked = target && !plan()?.guessed; // for a maneuver by name, so its refusal is worth telling
  return (
    <>
      <header>
        <h2>
          <SideMark side={one.side} />
          {one.name}: {target ? `line up on ${nameOf(target)}` : 'a long way'}
        </h2>
        <p class="quiet">{asked ? forecast()?.refusal : why}</p>
      </header>
      <div class="confirm">
        <JourneyGist ride={ride} terms={terms} />
        <SpurOn />
        <div class="row">
          <button class="primary grow" onClick={() => rideOut(ride)}>
            {target ? 'Line up the charge' : onward}
          </button>
          {other && <button onClick={() => weigh(other)}>One turn</button>}
          <button onClick={cancelPlan}>Cancel</button>
        </div>
      </div>
    </>
  );
}

/** @param {{ride: Journey, terms: Terms}} props */
function JourneyGist({ride: {task, turns}, terms}) {
  const far = terms.length(turns.reduce((sum, {path}) => sum + lengthOf(path), 0));
  const paces = [...new Set(turns.map(({pace}) => spoken(pace)))].join(', ');
  const stop = turns.findIndex(({risk}) => risk);
  const ending = task.who ? `when you can charge ${nameOf(task.who)}` : 'on arrival';
  return (
    <div class="forecast gist" aria-live="polite">
      <p>
        <b>{counted(turns.length, 'turn')}</b> · {far} · {paces}
      </p>
      <p class={stop < 0 ? 'quiet' : 'terms'}>
        {stop < 0
          ? `You are called back ${ending}, or sooner if anything happens.`
          : `You are called back for turn ${stop + 1}. ${turns[stop].risk}.`}
      </p>
    </div>
  );
}

/** One tap takes up a ride that was cut short, or comes about after a pass. */
export function LikeliestRide() {
  const ride = likeliestRide();
  const told = handedBack(actor());
  if (!ride || told?.why === 'lined_up') return null;
  const target = ride.task.who;
  const turns = counted(ride.turns.length, 'turn');
  /** @type {(label: string, aside: string, act: () => unknown) => Markup} */
  const offer = (label, aside, act) => (
    <button key={label} class="choice best likeliest-ride" onClick={act}>
      <span>{label}</span>
      <small>{aside}</small>
    </button>
  );
  if (!ride.turns.length)
    return target ? offer(told ? 'Charge' : 'Charge again', nameOf(target), () => goFor(target)) : null;
  const label = told?.task ? 'Carry on as before' : 'Come about and charge again';
  return offer(label, target ? `${nameOf(target)}, after ${turns}` : turns, () => rideOut(ride));
}

/** Why the turn has come back. */
export function HandedBack() {
  const told = handedBack(actor());
  if (!told) return null;
  const target = told.why === 'lined_up' && who(told.target) ? told.target : undefined;
  return (
    <div class="row wrap autopilot" role="status">
      <span class="grow">{told.text}</span>
      {target && (
        <button class="primary" onClick={() => goFor(target)}>
          Plan the charge
        </button>
      )}
    </div>
  );
}

/** A troop's name may be plural, so it is the subject of no verb. @param {string} id @param {string} name @param {string | null} [target] */
function inWords(id, name, target) {
  const doing = target ? `lining up on ${nameOf(target)}` : 'on the way';
  return troopNamed(id) ? `${name}, ${doing}` : `${name} is ${doing}`;
}

/** This seat's own who ride on, and for the GM whoever is up. */
export function RidingOn() {
  const {phase, turn} = state();
  const riders = actors().filter(([id, one]) => ridesOn(one) && commands(id) && (plays(id) || id === turn.actor));
  if (phase === 'over') return null;
  return riders.map(([id, {name, task}]) => (
    <div key={id} class="row wrap autopilot riding-on" role="group" aria-label={`${name}’s ride`}>
      <span class="grow">
        {inWords(id, name, task?.who)}
        {task?.route?.length ? `: ${counted(task.route.length, 'turn')} to go.` : '.'}
      </span>
      <Action act={() => giveTask([id], null)}>Take the reins</Action>
    </div>
  ));
}
