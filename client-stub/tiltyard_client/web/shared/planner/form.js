// The planner on the screen: the menu of maneuvers, or the choices of the one that is picked.

import {SideMark, troubles} from '../combatants.js';
import {distance} from '../geometry.js';
import {harms} from '../harming.js';
import {useStrayFocus} from '../html.js';
import {candidates, entryChoices} from '../labels.js';
import {powerOf} from '../powers.js';
import {book, cast, link, nameOf, state, who} from '../seat.js';
import {SHAPE_FIELDS, targetsToList} from '../troops/commanding.js';
import {Shape} from '../troops/shape.js';
import {strength, troopNamed} from '../troops/troops.js';
import {binding, Select, SpecInputs} from '../widgets/forms.js';
import {usualWeapon} from './drafting.js';
import {OneOff, PowerChoice, PowerGist, Willpower} from './extras.js';
import {Forecast} from './forecast.js';
import {alternative, forecast} from './foresight.js';
import {Gist} from './gist.js';
import {Height} from './height.js';
import {isSeeking, journey} from './journey.js';
import {Guide, Maneuvers, Suggestions} from './menu.js';
import {confirmPlan, mayConfirm} from './orders.js';
import {
  actor,
  areaPower,
  cancelPlan,
  choose,
  chosen,
  engaged,
  laidByHand,
  mayAct,
  options,
  plan,
  planning,
  revise,
  setFields,
  weigh,
} from './plan.js';
import {HandedBack, JourneyOffer, LikeliestRide} from './riding-on.js';
import {SpurOn} from './spur-on.js';

/** @import {Combatant, Intent, Maneuver, Spec} from '../types.js' */

/**
 * What each client puts in its own way: a length, how to begin, how to name a place, and how to add a waypoint.
 * @typedef {{length: (meters: number) => string, steering: string, laying: string, waypoints?: string}} Terms
 */

const OWN_CONTROLS = ['power', 'willpower', ...SHAPE_FIELDS];

/** @param {{terms: Terms}} props */
export function Planner({terms}) {
  const one = who(actor());
  const maneuver = chosen();
  const {order} = planning();
  const ride = journey();
  if (!one || engaged()) return null;
  if (ride && !order) return <JourneyOffer ride={ride} one={one} terms={terms} />;
  return (
    <>
      <fieldset class="planner" disabled={Boolean(order)}>
        {!maneuver && <HandedBack />}
        {maneuver ? <Choices maneuver={maneuver} one={one} /> : <Guide terms={terms} />}
        <Shape key="shape" />
        <Height key="height" terms={terms} />
        {maneuver ? (
          <Outcome maneuver={maneuver} one={one} terms={terms} />
        ) : (
          <>
            <LikeliestRide />
            <Suggestions from={one.at} terms={terms} />
            <Maneuvers />
          </>
        )}
      </fieldset>
      {order ? <Ordered summary={order.summary} sent={order.sent} /> : maneuver && <Confirm />}
    </>
  );
}

/**
 * A field named `ROLL_dice` is offered only when the plan has that roll, `jump` when it may meet a fence, and `spur`
 * when it may gallop; or to take back what was entered.
 * @param {Record<string, Spec>} fields
 */
function pertinent(fields) {
  const foreseen = forecast()?.result?.rolls.map(({roll}) => roll) ?? [];
  const idle = Object.keys(book().rolls).flatMap((roll) => (foreseen.includes(roll) ? [] : `${roll}_dice`));
  if (!forecast()?.result?.intent.jump && !(laidByHand().length && state().field.fences.length)) idle.push('jump');
  if (!options()?.spur || (forecast()?.result && forecast()?.result?.pace !== 'gallop')) idle.push('spur');
  return Object.fromEntries(
    Object.entries(fields).filter(
      ([name]) => !OWN_CONTROLS.includes(name) && (!idle.includes(name) || name in (plan()?.fields ?? {})),
    ),
  );
}

/** @param {{maneuver: Maneuver, one: Combatant}} props */
function Choices({maneuver, one}) {
  const {label, about, target, targets, weapons, unavailable} = maneuver;
  const draft = plan();
  const heading = useStrayFocus(draft?.target);
  const bound = binding({...draft, weapon: draft?.weapon ?? usualWeapon(weapons)}, revise);
  const face = (/** @type {string | null} */ id) => revise({target: id ?? undefined});
  const choices = targetsToList(targets ?? [], draft?.target, cast()).map((id) => [id, nameOf(id)]);
  const open = options()?.maneuvers.filter((other) => !other.unavailable || other === maneuver) ?? [];
  const change = (/** @type {string} */ name) => choose(open.find((other) => other.maneuver === name) ?? maneuver);
  return (
    <>
      <header>
        <h2 ref={heading} tabindex={-1}>
          <SideMark side={one.side} />
          {one.name}: {label.toLowerCase()}
        </h2>
        <p class="quiet about">{unavailable ?? about}</p>
      </header>
      <div class="grid choices">
        <Select
          label="Maneuver"
          value={maneuver.maneuver}
          choices={open.map((other) => [
            other.maneuver,
            other.out_of_reach && other !== maneuver ? `${other.label} (not this turn)` : other.label,
          ])}
          set={change}
        />
        <PowerChoice />
        {target === 'optional' ? (
          <Select label="Target" value={draft?.target} set={face} choices={choices} none="No one" />
        ) : (
          draft?.target && <Select label="Target" {...bound('target')} choices={choices} />
        )}
        {weapons?.some((name) => name !== one.in_hand) && (
          <Select label="Weapon" {...bound('weapon')} choices={entryChoices('weapons', book(), weapons)} />
        )}
      </div>
    </>
  );
}

/** @param {{maneuver: Maneuver, one: Combatant, terms: Terms}} props */
function Outcome({maneuver: {target, targets, fields}, one, terms}) {
  const draft = plan();
  return (
    <>
      <PowerGist terms={terms} />
      {areaPower() && (
        <p class="hint">{draft?.target || draft?.at ? 'Drag its shape to aim it.' : 'Point at the map to aim it.'}</p>
      )}
      {target === 'required' && !draft?.target && !draft?.at && (
        <Targets
          targets={isHelping() ? (targets ?? []) : targetsToList(targets ?? [], undefined, cast())}
          from={one}
          terms={terms}
        />
      )}
      <Willpower />
      <Forecast terms={terms} />
      <div class="grid">
        <SpecInputs
          specs={pertinent(fields)}
          values={{...forecast()?.result?.intent, ...draft?.fields}}
          set={setFields}
          combatants={candidates(one)}
        />
      </div>
      <OneOff />
    </>
  );
}

/** Whether the plan's power is one for friends. */
function isHelping() {
  const power = powerOf(plan()?.fields.power);
  return Boolean(power && !harms(power));
}

/** What the list of targets says beside a name. @param {string} id @param {Combatant} one */
function asideOn(id, one) {
  const troop = troopNamed(id);
  if (one.rider) return `under ${nameOf(one.rider)}`;
  return [...(troop ? [strength(troop)] : []), ...troubles(one)].join(', ');
}

/** @param {{targets: string[], from: Combatant, terms: Terms}} props */
function Targets({targets, from, terms}) {
  const apart = (/** @type {Combatant} */ {at, altitude = 0}) =>
    Math.hypot(distance(from.at, at), altitude - (from.altitude ?? 0));
  const button = (/** @type {string} */ id) => {
    const one = who(id);
    return (
      one && (
        <button key={id} class="choice" onClick={() => revise({target: id})}>
          <span>
            <SideMark side={one.side} />
            {one.name}
            <small class="aside">{asideOn(id, one)}</small>
          </span>
          <small>{one === from ? 'yourself' : terms.length(Math.max(0, apart(one) - from.radius - one.radius))}</small>
        </button>
      )
    );
  };
  const helping = isHelping();
  const likely = targets.filter((id) => (who(id)?.side === from.side) === helping);
  const others = targets.filter((id) => !likely.includes(id));
  return (
    <section class="stack tight" aria-label="Targets">
      <p class="hint">{areaPower() ? 'Or aim it at someone.' : 'Pick a target, here or on the map.'}</p>
      {(likely.length ? likely : others).map(button)}
      {likely.length > 0 && others.length > 0 && (
        <details>
          <summary>{helping ? 'Other sides' : 'Your own side'}</summary>
          <div class="stack tight">{others.map(button)}</div>
        </details>
      )}
    </section>
  );
}

/** @param {Intent} other What is legal in place of the plan. */
const offerOf = (other) => (other.maneuver === plan()?.maneuver ? 'Use the nearest legal way' : 'Move closer instead');

function Confirm() {
  const later = state().phase === 'paused' ? 'Paused' : 'Not your turn yet';
  // Or a button would change its meaning under a finger.
  const other = isSeeking() ? undefined : alternative();
  const deed = powerOf(plan()?.fields.power) ?? chosen();
  return (
    <div class="confirm">
      <Gist />
      {!isSeeking() && <SpurOn />}
      <div class="row">
        {other ? (
          <button key="other" class="best grow" onClick={() => weigh(other)}>
            {offerOf(other)}
          </button>
        ) : (
          <button key="confirm" class="primary grow" disabled={!mayConfirm()} onClick={confirmPlan}>
            {mayAct() ? `Confirm ${deed?.label.toLowerCase()}` : later}
          </button>
        )}
        <button onClick={cancelPlan}>Cancel</button>
      </div>
    </div>
  );
}

/** @param {{summary: string, sent: boolean}} props */
function Ordered({summary, sent}) {
  const progress = sent ? 'is on its way, and can no longer be changed.' : 'will be sent when the connection is back.';
  return (
    <div class="row confirm" role="status">
      <p class="grow hint">
        “{summary}” {sent || link().status !== 'open' ? progress : 'is being sent.'}
      </p>
      {!sent && <button onClick={cancelPlan}>Cancel</button>}
    </div>
  );
}
