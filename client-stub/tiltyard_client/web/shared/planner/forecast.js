// What a plan would come to: its path, its first rolls, and the odds.

import {flat, lengthOf} from '../geometry.js';
import {classes} from '../html.js';
import {cast, link, who} from '../seat.js';
import {NerveRolls} from '../troops/nerve.js';
import {about, lotsOf} from '../troops/prospects.js';
import {FoldedRoll} from '../widgets/rolls.js';
import {percent, spoken} from '../wording.js';
import {chances, forecast} from './foresight.js';
import {climbOf, isCasting, marks} from './marks.js';
import {notices} from './notices.js';
import {actor, areaPower, lacking, plan, revise} from './plan.js';
import {steerByHand} from './steering.js';

/** @param {{terms: import('./form.js').Terms}} props */
export function Forecast({terms}) {
  const lacks = lacking();
  const {result, refusal, fresh} = (!lacks && forecast()) || {};
  return (
    <div
      class={classes({forecast: true, stack: true, stale: result && !(fresh && chances()?.fresh)})}
      aria-live="polite"
    >
      {lacks === 'path' && <p class="hint">{terms.laying} to say where.</p>}
      {!lacks && !fresh && link().status === 'lost' && <p class="quiet">No odds until the connection is back.</p>}
      {!lacks && !result && !refusal && link().status === 'open' && <p class="quiet">Finding a way…</p>}
      {result && <Chances />}
      {result && <Noticers />}
      {!who(actor())?.behind && <Way terms={terms} />}
      {result && (
        <div>
          {result.rolls.map((roll, index) => (
            <FoldedRoll key={index} roll={roll} />
          ))}
        </div>
      )}
    </div>
  );
}

/** How far and how fast, and the means to steer otherwise. @param {{terms: import('./form.js').Terms}} props */
function Way({terms}) {
  const {path, to, byHand} = plan() ?? {};
  const found = forecast()?.result;
  const hills = found && climbOf(found, terms.length);
  // Measured as on the map. The server's `length` is rounded already, and rounding it again can add 0.1 m.
  const from = who(actor())?.at;
  const length = found && from ? lengthOf([from, ...found.path.map(flat)]) : 0;
  const laying = areaPower() ? 'Drag your token' : terms.laying;
  const slowed = found && found.cost > found.length + 0.05 ? `, uses ${terms.length(found.cost)}` : '';
  return (
    <>
      <p class="row wrap quiet">
        <span class="grow">
          {found &&
            (found.length
              ? `${terms.length(length)} · ${spoken(found.pace)}${hills ? ` · ${hills}` : ''}${slowed}`
              : `${to ? 'On the spot' : 'Without moving'}. ${laying} to add a path.`)}
        </span>
        {terms.waypoints && (
          <button class="small" aria-pressed={Boolean(byHand)} onClick={() => steerByHand(!byHand)}>
            Waypoints
          </button>
        )}
        {Boolean(path?.length || to) && (
          <button class="small" onClick={() => revise({path: [], to: undefined})}>
            Clear path
          </button>
        )}
      </p>
      {byHand && <p class="hint">{terms.waypoints}</p>}
    </>
  );
}

/** What the path meets, in order. The plan's own blow is beside Confirm. */
function Hazards() {
  const met = marks().filter(({kind}) => kind !== 'blow' && kind !== 'burst');
  if (!met.length) return null;
  return (
    <ol class="hazards" aria-label="On the way">
      {met.map(({kind, label, outlook}) => (
        <li class={kind}>
          <span>{label}</span>
          <b>{outlook}</b>
        </li>
      ))}
    </ol>
  );
}

function Noticers() {
  const all = notices();
  if (!all.length) return null;
  return (
    <ol class="hazards" aria-label="Who may notice">
      {all.map(({by, label, outlook}) => (
        <li key={by}>
          <span>{label}</span>
          <b>{outlook}</b>
        </li>
      ))}
    </ol>
  );
}

function Chances() {
  const target = chances()?.result?.intent.target;
  const odds = chances()?.result?.odds;
  if (!odds) return <Hazards />;
  const touched = Object.entries(odds.combatants)
    .filter(([, {hit, damage, down, out}]) => (hit && !isCasting()) || damage || down || out)
    .sort(([a], [b]) => Number(b === target) - Number(a === target));
  const others = touched.some(([id, {hit}]) => hit && id !== target);
  const lots = lotsOf(touched, cast());
  return (
    <>
      <Hazards />
      <NerveRolls odds={odds} />
      {touched.length > 0 && (
        <table class="odds" aria-label="Odds">
          <caption>
            <b>Damage</b> is the mean. <b>Down</b> is unhorsed, knocked down or out. <b>Out</b> is incapacitated or
            killed.{lots.some(({several}) => several) && ' For a troop, each is the mean number.'}
          </caption>
          <thead>
            <tr>
              <td />
              {others && <th>Hit</th>}
              <th>Damage</th>
              <th>Down</th>
              <th>Out</th>
            </tr>
          </thead>
          <tbody>
            {lots.map(({name, several, hit = 0, damage, down, out}) => {
              const figure = several ? about : percent;
              return (
                <tr>
                  <th scope="row">{name}</th>
                  {others && <td>{figure(hit)}</td>}
                  <td>{damage.toFixed(1)}</td>
                  <td>{figure(down)}</td>
                  <td>{figure(out)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </>
  );
}
