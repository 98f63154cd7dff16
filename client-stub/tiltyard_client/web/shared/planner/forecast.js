// What a plan would come to: its path, its first rolls, and the odds.

import {classes, html, once} from '../html.js';
import {meters, percent, spoken} from '../wording.js';
import {chances, chosen, confirmPlan, forecast, lacking, mayAct, plan, revise} from './plan.js';
import {FoldedRoll} from '../widgets/rolls.js';
import {nameOf, state, update} from '../seat.js';

export function Forecast() {
  const {result, refusal, fresh} = (!lacking() && forecast()) || {};
  return html`<div
    class=${classes({forecast: true, stack: true, stale: result && !(fresh && chances()?.fresh)})}
    aria-live="polite"
  >
    ${lacking() && html`<p class="hint">${lacking()}</p>`} ${refusal && html`<p class="warning">${refusal}</p>`}
    ${result && html`<${Chances} />`}
    ${result &&
    html`<div>${result.rolls.map((roll, index) => html`<${FoldedRoll} key=${index} roll=${roll} />`)}</div>`}
    <p class="row quiet">
      <span class="grow">
        ${result &&
        (result.length
          ? `${meters(result.length)} · ${spoken(result.pace)}`
          : 'Without moving. Click the map to add a path.')}
      </span>
      ${Boolean(plan()?.path.length) &&
      html`<button class="small" onClick=${() => revise({path: []})}>Clear path</button>`}
    </p>
  </div>`;
}

export function Confirm() {
  const foreseen = forecast();
  const ready = mayAct() && !lacking() && foreseen?.fresh && foreseen.result;
  const later = state().phase === 'paused' ? 'Paused' : 'Not your turn yet';
  return html`<div class="row confirm">
    <button class="primary grow" disabled=${!ready} onClick=${once(confirmPlan)}>
      ${mayAct() ? `Confirm ${chosen()?.label.toLowerCase()}` : later}
    </button>
    <button onClick=${() => update({plan: null})}>Cancel</button>
  </div>`;
}

function Chances() {
  const target = plan()?.target;
  const {odds, reason} = chances() ?? {};
  if (!odds) return (reason || target) && html`<p class="quiet">${reason ?? 'Working out the odds…'}</p>`;
  const touched = Object.entries(odds.combatants)
    .filter(([, {damage, down, out}]) => damage || down || out)
    .sort(([a], [b]) => Number(b === target) - Number(a === target));
  return html`
    ${target &&
    (odds.hit > 0 || touched.length > 0) &&
    html`<p class="hit"><b>${percent(odds.hit)}</b> to hit <progress value=${odds.hit} aria-hidden="true" /></p>`}
    ${touched.length > 0 &&
    html`<table class="odds" aria-label="Odds">
      <thead>
        <tr>
          <td />
          <th title="The mean damage taken">Damage</th>
          <th title="Unhorsed, knocked down or put out">Down</th>
          <th title="Incapacitated or killed">Out</th>
        </tr>
      </thead>
      <tbody>
        ${touched.map(
          ([id, {damage, down, out}]) =>
            html`<tr>
              <th scope="row">${nameOf(id)}</th>
              <td>${damage.toFixed(1)}</td>
              <td>${percent(down)}</td>
              <td>${percent(out)}</td>
            </tr>`,
        )}
      </tbody>
    </table>`}
  `;
}
