// The panel for taking a turn: suggestions, maneuvers, and the plan's choices.

import {Check, Labeled, named, Select, SpecInputs} from '../../shared/widgets/forms.js';
import {classes, html, once, useEffect, useRef, useState} from '../../shared/html.js';
import {meters} from '../../shared/wording.js';
import {Confirm, Forecast} from '../../shared/planner/forecast.js';
import {distance, lengthOf} from '../../shared/geometry.js';
import {CallRoll, FallenMounts, Preparations} from '../gm/setup.js';
import {actor, choose, chosen, engaged, forecast, mayAct, options, plan, revise, take, weigh} from '../../shared/planner/plan.js';
import {
  book,
  byName,
  command,
  desk,
  everyone,
  isGm,
  isHere,
  isPlayer,
  live,
  nameOf,
  plays,
  redraw,
  state,
  update,
  who,
} from '../../shared/seat.js';
import {isOut, SideMark, troubles} from '../../shared/combatants.js';

/** @import {Combatant, Fields, Intent, Maneuver, Point, Spec} from '../../shared/types.js' */

/** When the button that had the keyboard is gone, it carries on from this element. @param {unknown} step */
function useStrayFocus(step) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void (document.activeElement === document.body && element.current?.focus()), [step]);
  return element;
}

export function Turn() {
  const [overruled, setOverruled] = useState(0);
  const {phase, turn} = state();
  const one = who(actor());
  if (isGm() && phase === 'setup') return html`<${Preparations} />`;
  // So that a GM clicking through the bandits does not take a player's turn by accident.
  const theirs = isGm() && isHere(one?.player) && overruled !== turn.number && !plan();
  const maneuver = chosen();
  return html`<div class="stack turn-panel">
    ${!maneuver && html`<${Situation} />`} ${!maneuver && isGm() && html`<${FallenMounts} />`}
    ${one &&
    !engaged() &&
    (theirs
      ? html`<button onClick=${once(() => setOverruled(turn.number))}>Act for ${one.name}</button>`
      : maneuver
        ? html`<${Planner} maneuver=${maneuver} one=${one} />`
        : html`<${Suggestions} from=${one.at} /><${Maneuvers} />`)}
    ${!maneuver && html`<${Orders} />`} ${!maneuver && isGm() && html`<${CallRoll} />`}
  </div>`;
}

function Situation() {
  const {phase, round, turn, decided, victor} = state();
  const [one, id] = [who(turn.actor), actor()];
  const unseated = isPlayer() && !everyone().some(([other]) => plays(other));
  const heading = {
    setup: 'The GM is setting up',
    paused: 'Paused',
    over: 'The fight is over',
    playing: one ? `${one.name}’s turn` : round ? 'The GM’s turn' : 'Rolling initiative',
  }[phase];
  return html`<header class="situation">
    <h2>${one && phase === 'playing' && html`<${SideMark} side=${one.side} />`}${heading}</h2>
    ${decided &&
    phase !== 'setup' &&
    html`<p class="hint">${victor ? `Victory for ${victor}.` : 'No one is left fighting.'}</p>`}
    ${isGm() &&
    one?.player &&
    html`<p class="quiet">Played by ${one.player}, who is ${isHere(one.player) ? 'here' : 'away'}.</p>`}
    ${id && id !== turn.actor && html`<p class="quiet">Meanwhile, you can plan for ${nameOf(id)} and see the odds.</p>`}
    ${isGm() &&
    phase === 'over' &&
    html`<p class="quiet">
      Undo takes it up again. For another, open the home page’s link that <code>tiltyard serve</code> printed.
    </p>`}
    ${unseated && html`<p class="quiet">You have no combatant yet. The GM can give you one.</p>`}
  </header>`;
}

/** The GM takes one with a click; a player sees its odds first. @param {{from: Point}} props */
function Suggestions({from}) {
  const {suggestions = [], summaries = []} = options() ?? {};
  const turn = state().turn.number;
  const atOnce = isGm() && mayAct();
  const hint = (/** @type {Intent | null} */ intent) => () => {
    live.hinted = intent;
    redraw();
  };
  const heading = useStrayFocus(suggestions.length && turn);
  useEffect(() => hint(null), [actor()]);
  if (!suggestions.length) return null;
  return html`<section class=${classes({suggestions: true, 'at-once': atOnce})} aria-label="Suggestions">
    <h3 class="wide" tabindex="-1" ref=${mayAct() ? heading : null}>
      Suggestions${atOnce && html` <small>one click takes it</small>`}
    </h3>
    ${suggestions.map(
      (intent, index) =>
        html`<div class="row" onMouseEnter=${hint(intent)} onMouseLeave=${hint(null)}>
          <button
            class=${classes({choice: true, grow: true, best: index === 0})}
            onClick=${once(() => (atOnce ? take(intent, turn) : weigh(intent)))}
          >
            ${summaries[index]}
            ${!intent.target && intent.path && html`<small>${meters(lengthOf([from, ...intent.path]))}</small>`}
          </button>
          ${atOnce &&
          html`<button aria-label=${`Odds of ${summaries[index]}`} onClick=${() => weigh(intent)}>Odds</button>`}
        </div>`,
    )}
  </section>`;
}

function Maneuvers() {
  const all = options()?.maneuvers ?? [];
  const open = all.filter(({unavailable}) => !unavailable).sort((a, b) => Number(!a.weapons) - Number(!b.weapons));
  const shut = all.filter(({unavailable}) => unavailable);
  if (!all.length) return null;
  return html`<section class="stack tight" aria-label="Maneuvers">
    <h3>Maneuvers</h3>
    <div class="maneuvers">
      ${open.map(
        (one) =>
          html`<button key=${one.maneuver} title=${one.about} onClick=${() => choose(one)}>${one.label}</button>`,
      )}
    </div>
    ${shut.length > 0 &&
    html`<details class="unavailable">
      <summary>Why not ${shut.map(({label}) => label.toLowerCase()).join(', ')}?</summary>
      <dl>
        ${shut.map(
          ({label, unavailable}) =>
            html`<dt>${label}</dt>
              <dd>${unavailable}</dd>`,
        )}
      </dl>
    </details>`}
  </section>`;
}

/**
 * A field named `ROLL_dice` is offered only when the plan has that roll, or to take back what was entered.
 * @param {Record<string, Spec>} fields
 */
function pertinent(fields) {
  const foreseen = forecast()?.result?.rolls.map(({roll}) => roll) ?? [];
  const idle = Object.keys(book().rolls).flatMap((roll) => (foreseen.includes(roll) ? [] : `${roll}_dice`));
  return Object.fromEntries(
    Object.entries(fields).filter(([name]) => !idle.includes(name) || name in (plan()?.fields ?? {})),
  );
}

/** @param {{maneuver: Maneuver, one: Combatant}} props */
function Planner({maneuver, one}) {
  const {label, about, targets, weapons, fields, unavailable} = maneuver;
  const draft = plan();
  const heading = useStrayFocus(draft?.target);
  const setFields = (/** @type {Fields} */ patch) => revise({fields: {...plan()?.fields, ...patch}});
  const choices = (targets ?? []).map((id) => [id, nameOf(id)]);
  return html`
    <header>
      <h2 ref=${heading} tabindex="-1"><${SideMark} side=${one.side} />${one.name}: ${label.toLowerCase()}</h2>
      <p class="quiet about">${unavailable ?? about}</p>
    </header>
    <div class="grid">
      ${draft?.target &&
      html`<${Labeled} label="Target">
        <${Select} value=${draft.target} choices=${choices} set=${(/** @type {string} */ target) => revise({target})} />
      <//>`}
      ${weapons &&
      weapons.length > 1 &&
      html`<${Labeled} label="Weapon">
        <${Select}
          value=${draft?.weapon ?? weapons[0]}
          choices=${named(weapons)}
          set=${(/** @type {string} */ weapon) => revise({weapon})}
        />
      <//>`}
    </div>
    <${Forecast} />
    ${targets && !draft?.target && html`<${Targets} targets=${targets} from=${one} />`}
    <div class="grid">
      <${SpecInputs} specs=${pertinent(fields)} values=${draft?.fields} set=${setFields} combatants=${byName()} />
    </div>
    <${Confirm} />
  `;
}

/** @param {{targets: string[], from: Combatant}} props */
function Targets({targets, from}) {
  const button = (/** @type {string} */ id) => {
    const one = who(id);
    return (
      one &&
      html`<button key=${id} class="choice" onClick=${() => revise({target: id})}>
        <span
          ><${SideMark} side=${one.side} />${one.name}
          <small class="aside">${one.rider ? `under ${nameOf(one.rider)}` : troubles(one).join(', ')}</small></span
        >
        <small>${meters(Math.max(0, distance(from.at, one.at) - from.radius - one.radius))}</small>
      </button>`
    );
  };
  const foes = targets.filter((id) => who(id)?.side !== from.side);
  const friends = targets.filter((id) => !foes.includes(id));
  return html`<section class="stack tight" aria-label="Targets">
    ${(foes.length ? foes : friends).map(button)}
    ${foes.length > 0 &&
    friends.length > 0 &&
    html`<details>
      <summary>Your own side</summary>
      <div class="stack tight">${friends.map(button)}</div>
    </details>`}
  </section>`;
}

function Orders() {
  const own = everyone().filter(([id, one]) => plays(id) && (one.kind === 'person' || one.acts) && !isOut(one));
  if (!own.length || state().phase === 'over') return null;
  const give = async (/** @type {boolean} */ auto) => {
    for (const [combatant] of own) if (!(await command('orders', {combatant, orders: auto ? 'auto' : 'ask'}))) break;
  };
  return html`<section>
    <h3>Standing orders</h3>
    <${Check}
      label=${isGm()
        ? 'My combatants take each choice’s default without asking'
        : 'Take each choice’s default without asking me'}
      value=${own.every(([, one]) => one.orders === 'auto')}
      set=${give}
    />
    ${state().dice === 'table' &&
    html`<${Check}
      label="Let the server roll my dice"
      value=${desk.rolledFor}
      set=${(/** @type {boolean} */ rolledFor) => update({rolledFor})}
    />`}
  </section>`;
}
