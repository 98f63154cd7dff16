// What a plan would come to: its path, its first rolls, and the odds.

import {classes, html} from '../html.js';
import {link, nameOf} from '../seat.js';
import {FoldedRoll} from '../widgets/rolls.js';
import {percent, spoken} from '../wording.js';
import {chances, forecast, lacking, plan, revise} from './plan.js';

/** @param {{terms: import('./form.js').Terms}} props */
export function Forecast({terms}) {
  const hint = {target: 'Pick a target, here or on the map.', path: `${terms.laying} to lay a path.`};
  const lacks = lacking();
  const {result, refusal, fresh} = (!lacks && forecast()) || {};
  return html`<div
    class=${classes({forecast: true, stack: true, stale: result && !(fresh && chances()?.fresh)})}
    aria-live="polite"
  >
    ${lacks && html`<p class="hint">${hint[lacks]}</p>`} ${refusal && html`<p class="warning">${refusal}</p>`}
    ${!lacks && !fresh && link.status === 'lost' && html`<p class="quiet">No odds until the connection is back.</p>`}
    ${result && html`<${Chances} />`}
    ${result &&
    html`<div>${result.rolls.map((roll, index) => html`<${FoldedRoll} key=${index} roll=${roll} />`)}</div>`}
    <p class="row quiet">
      <span class="grow">
        ${result &&
        (result.length
          ? `${terms.length(result.length)} · ${spoken(result.pace)}`
          : `Without moving. ${terms.laying} to add a path.`)}
      </span>
      ${Boolean(plan()?.path.length) &&
      html`<button class="small" onClick=${() => revise({path: []})}>Clear path</button>`}
    </p>
  </div>`;
}

function Chances() {
  const target = plan()?.target;
  const {odds, reason = chances()?.refusal} = chances()?.result ?? {};
  if (!odds) return (reason || target) && html`<p class="quiet">${reason ?? 'Working out the odds…'}</p>`;
  const touched = Object.entries(odds.combatants)
    .filter(([, {hit, damage, down, out}]) => hit || damage || down || out)
    .sort(([a], [b]) => Number(b === target) - Number(a === target));
  const others = touched.some(([id, {hit}]) => hit && id !== target);
  return html`
    ${target &&
    (odds.hit > 0 || touched.length > 0) &&
    html`<p class="hit"><b>${percent(odds.hit)}</b> to hit <progress value=${odds.hit} aria-hidden="true" /></p>`}
    ${touched.length > 0 &&
    html`<table class="odds" aria-label="Odds">
      <thead>
        <tr>
          <td />
          ${others && html`<th title="The chance that a blow lands">Hit</th>`}
          <th title="The mean damage taken">Damage</th>
          <th title="Unhorsed, knocked down or put out">Down</th>
          <th title="Incapacitated or killed">Out</th>
        </tr>
      </thead>
      <tbody>
        ${touched.map(
          ([id, {hit = 0, damage, down, out}]) =>
            html`<tr>
              <th scope="row">${nameOf(id)}</th>
              ${others && html`<td>${percent(hit)}</td>`}
              <td>${damage.toFixed(1)}</td>
              <td>${percent(down)}</td>
              <td>${percent(out)}</td>
            </tr>`,
        )}
      </tbody>
    </table>`}
  `;
}
