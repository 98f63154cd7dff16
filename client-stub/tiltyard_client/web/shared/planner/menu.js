// What is open to the actor: the ruleset's suggestions, and every maneuver.

import {useEffect} from 'preact/hooks';
import {flat, lengthOf} from '../geometry.js';
import {ledBy, windOf} from '../horses.js';
import {classes, useStrayFocus} from '../html.js';
import {powerOf, withUses} from '../powers.js';
import {book, isGm, nameOf, state, who} from '../seat.js';
import {troopNamed} from '../troops/troops.js';
import {LetGo} from '../widgets/reins.js';
import {torchBearers, TorchSwitch} from '../widgets/torch.js';
import {click} from '../wording.js';
import {powersKeptBack, whyNot} from './drafting.js';
import {take} from './orders.js';
import {actor, choose, dispatch, mayAct, moving, options, setFields, weigh} from './plan.js';

/** @import {Intent, Maneuver, Point} from '../types.js' */
/** @import {Terms} from './form.js' */

/** How to steer, and what a gallop rules out. @param {{terms: Terms}} props */
export function Guide({terms}) {
  const least = options()?.momentum.least;
  const mount = who(who(actor())?.rides);
  if (!mayAct() || !options()) return null;
  if (who(actor())?.behind && !mount?.rider)
    return <p class="hint">No one drives {mount?.name}. Mount takes the reins.</p>;
  if (who(actor())?.behind) return <p class="hint">You ride behind, and go where {nameOf(mount?.rider)} does.</p>;
  const leader = actor();
  return (
    <>
      {moving() && !state().decided && <p class="hint">{terms.steering}</p>}
      {Boolean(least) && (
        <p class="warning">
          {troopNamed(actor()) ? 'The troop' : mount?.name} is galloping and cannot stop short: even Wait carries you{' '}
          {terms.length(least ?? 0)} straight on.
        </p>
      )}
      <Wind terms={terms} />
      {leader && (ledBy(leader).length > 0 || torchBearers(leader).length > 0) && (
        <div class="row wrap">
          <LetGo leader={leader} />
          <TorchSwitch id={leader} />
        </div>
      )}
    </>
  );
}

/** Once it has been spent. @param {{terms: Terms}} props */
function Wind({terms}) {
  const mount = who(who(actor())?.rides);
  const wind = windOf(mount);
  const gain = options()?.spur?.meters;
  if (!wind || wind.left === wind.full || troopNamed(actor())) return null;
  return (
    <p class="quiet">
      {mount?.name} has {wind.left} of {wind.full} wind. {gain && `Spurs add ${terms.length(gain)}. `}A slow turn gives
      one back.
    </p>
  );
}

/** The GM takes one with a click; a player sees its odds first. @param {{from: Point, terms: Terms}} props */
export function Suggestions({from, terms}) {
  const {suggestions = [], summaries = [], reasons = []} = options() ?? {};
  const turn = state().turn.number;
  const atOnce = isGm() && mayAct();
  const hint = (/** @type {Intent | null} */ intent) => () => dispatch({type: 'hint', intent});
  const heading = useStrayFocus(suggestions.length && turn, {preventScroll: true}); // the news above stays in view
  useEffect(() => hint(null), [actor()]);
  if (!suggestions.length) return null;
  return (
    <section class={classes({suggestions: true, 'at-once': atOnce})} aria-label="Suggestions">
      <h3 class="wide" tabindex={-1} ref={mayAct() ? heading : null}>
        Suggestions
        {atOnce && (
          <>
            {' '}
            <small>one {click} takes it</small>
          </>
        )}
      </h3>
      {suggestions.map((intent, index) => (
        <div class="row" onMouseEnter={hint(intent)} onMouseLeave={hint(null)}>
          <button
            class={classes({choice: true, grow: true, best: index === 0})}
            onClick={() => (atOnce ? take(intent) : weigh(intent))}
          >
            <span>
              {summaries[index]} {reasons[index] && <small class="reason">{reasons[index]}</small>}
            </span>
            {!intent.target && intent.path && <small>{terms.length(lengthOf([from, ...intent.path.map(flat)]))}</small>}
          </button>
          {atOnce && (
            <button aria-label={`Odds of ${summaries[index]}`} onClick={() => weigh(intent)}>
              Odds
            </button>
          )}
        </div>
      ))}
    </section>
  );
}

/** One for a maneuver, or for each power that it can use. @param {Maneuver} one */
function buttons(one) {
  const keptBack = powersKeptBack(one, book());
  const usable = one.fields.power?.choices?.filter((power) => !keptBack.has(power));
  const powers = usable?.map((power) => {
    const use = () => {
      choose(one);
      setFields({power});
    };
    return (
      <button key={`use ${power}`} onClick={use}>
        {withUses(power, who(actor()))}
      </button>
    );
  });
  if (powers) return powers;
  return (
    <button key={one.maneuver} title={one.about} onClick={() => choose(one)}>
      {one.label}
    </button>
  );
}

/** Of a maneuver, or of some of its powers. @param {Maneuver} one */
function reasonsAgainst(one) {
  const why = whyNot(one);
  if (why) return [{label: one.label, why}];
  return [...powersKeptBack(one, book())].map(([power, why]) => ({label: powerOf(power)?.label ?? power, why}));
}

export function Maneuvers() {
  const all = options()?.maneuvers ?? [];
  const open = all.filter((one) => !whyNot(one)).sort((a, b) => Number(!a.weapons) - Number(!b.weapons));
  const shut = all.flatMap(reasonsAgainst);
  if (!all.length) return null;
  return (
    <section class="stack tight" aria-label="Maneuvers">
      <h3>Maneuvers</h3>
      <div class="maneuvers">{open.flatMap(buttons)}</div>
      {shut.length > 0 && (
        <details class="unavailable">
          <summary>Why not {shut.map(({label}) => label.toLowerCase()).join(', ')}?</summary>
          <dl>
            {shut.map(({label, why}) => (
              <>
                <dt>{label}</dt>
                <dd>{why}</dd>
              </>
            ))}
          </dl>
        </details>
      )}
    </section>
  );
}
