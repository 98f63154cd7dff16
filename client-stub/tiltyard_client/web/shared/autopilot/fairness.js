// "How fair is it?": the GM's simulation, and its chart.

import {signal} from '@preact/signals';
import {useEffect, useMemo, useRef} from 'preact/hooks';
import {heraldry, isPerson, SideMark} from '../combatants.js';
import {sideName} from '../labels.js';
import {reason} from '../net/refusals.js';
import {link, refuse, state, who} from '../seat.js';
import {signalled} from '../signalled.js';
import {Champions} from '../tournament/chances.js';
import {actors, troopNamed} from '../troops/troops.js';
import {Action} from '../widgets/forms.js';

/** @import {Connection} from '../net/connection.js' */
/** @import {Report, State} from '../types.js' */

const RUNS = 400; // enough for `WITHIN`, however even the fight
const WITHIN = 0.05;

/** What bears on the outcome. @param {State} state */
const position = ({combatants, troops, order, field, book, goals, turn}) =>
  JSON.stringify([combatants, troops, order, field, book, goals, turn]);

/** @typedef {{over: Connection, of: State, runs: number, running: boolean, report: Report | null}} Simulation */

/** Each connection's latest, which outlives the panel. */
const simulations = signal(/** @type {Simulation[]} */ ([]));

const others = () => simulations.value.filter(({over}) => over !== link() && over.status !== 'closed');

async function simulate() {
  const asked = link();
  const runs = Math.min(RUNS, asked.limits?.runs ?? RUNS);
  /** @type {Simulation} */
  const mine = signalled({over: asked, of: state(), runs, running: true, report: null});
  simulations.value = [...others(), mine];
  /** After a lost connection it starts again, which must not wipe the chart. @param {Report} report */
  const keep = (report) => (mine.report = report.runs < (mine.report?.runs ?? 0) ? mine.report : report);
  const heard = (/** @type {Event} */ event) =>
    keep(/** @type {CustomEvent<{result: Report}>} */ (event).detail.result);
  asked.addEventListener('simulating', heard);
  refuse(null);
  try {
    keep(await asked.request('simulate', {runs, within: WITHIN}));
  } catch (error) {
    refuse(reason(error));
  }
  asked.removeEventListener('simulating', heard);
  mine.running = false;
}

const stop = () =>
  link()
    .request('simulate', {stop: true})
    .catch((error) => refuse(reason(error)));

/** A share of some runs, which proves nothing impossible or certain. */
const percent = (/** @type {number} */ share) => `${Math.round(share * 100)}%`;

export function Fairness() {
  const latest = simulations.value.find(({over}) => over === link());
  const {of, runs, running, report} = latest ?? {};
  const done = report?.runs ?? 0;
  const from = of?.round ? `from round ${of.round}` : 'from the start';
  const changed = useMemo(() => of && position(of) !== position(state()), [of, state()]);
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const charted = done > 0;
  const wasCharted = useRef(done > 0);
  useEffect(() => {
    if (charted && !wasCharted.current) section.current?.scrollIntoView({block: 'nearest'});
    wasCharted.current = charted;
  }, [charted]);
  const close = () => (simulations.value = others());
  return (
    <section class="stack tight fairness" aria-label="How fair is it?" ref={section}>
      <div class="row">
        {latest && <h3 class="grow">How fair is it?</h3>}
        {running ? (
          <Action key="stop" class="small" act={stop}>
            Stop
          </Action>
        ) : (
          <button class={latest ? 'small' : ''} onClick={simulate}>
            {latest ? 'Ask again' : 'How fair is it?'}
          </button>
        )}
        {latest && !running && (
          <button class="plain" aria-label="Close the chart" onClick={close}>
            ×
          </button>
        )}
      </div>
      {changed && <p class="hint">Things have changed since you asked.</p>}
      {running && <progress aria-label="Fights so far" max={runs} value={done} />}
      {report && done > 0 && (of?.tournament ? <Champions shares={report.champions} /> : <Chart report={report} />)}
      {latest && (
        <p class="quiet">
          {done === runs || report?.stopped === 'sure' ? done : `${done} of ${runs}`} fights {from}, with everyone on
          autopilot. Only you see this.
          {report?.stopped === 'sure' && ' That was enough to be within 5 points.'}
          {report?.stopped === 'time' && ' The server’s time for it ran out.'}
        </p>
      )}
    </section>
  );
}

/** @param {{share: number, color: string, margin?: [number, number]}} props */
const Bar = ({share, color, margin}) => (
  <svg class={`share ${color}`} aria-hidden="true">
    <rect width={percent(share)} height="100%" />
    {margin && <line x1={percent(margin[0])} x2={percent(margin[1])} y1="50%" y2="50%" />}
  </svg>
);

/** @param {{report: Report}} props */
function Chart({report: {wins, margins, draws, rounds, usual_rounds, combatants, notes, first_falls, warnings}}) {
  const [least, most] = usual_rounds;
  const side = (/** @type {[string, number]} */ [side, share]) => (
    <li key={side}>
      <span class="row">
        <SideMark side={side} />
        <span class="grow">{sideName(side)}</span>
        <b>{percent(share)}</b>
        <small title="95% sure to hold the true chance">{margins[side].map(percent).join('–')}</small>
      </span>
      <Bar share={share} margin={margins[side]} color={heraldry(side).color} />
    </li>
  );
  const character = (/** @type {[string, Report['combatants'][string]]} */ [id, {unhorsed, out}]) => {
    const one = who(id);
    if (!one || !(isPerson(one) || one.acts)) return null;
    const cell = (/** @type {number} */ share) => (
      <>
        {percent(share)}
        <Bar share={share} color={heraldry(one.side).color} />
      </>
    );
    return (
      <tr key={id}>
        <th scope="row">{one.name}</th>
        <td>{(unhorsed > 0 || one.rides) && cell(unhorsed)}</td>
        <td>{cell(out)}</td>
      </tr>
    );
  };
  return (
    <>
      {warnings.map((warning) => (
        <p class="hint">{warning}</p>
      ))}
      <ul class="stack tight" aria-label="Chance of winning">
        {Object.entries(wins).map(side)}
        {draws > 0 && (
          <li class="row">
            <span class="grow">A draw</span>
            <b>{percent(draws)}</b>
          </li>
        )}
      </ul>
      <p>
        It usually ends in round {rounds}
        {least < most && `; four in five end in rounds ${least} to ${most}`}.
      </p>
      {notes.map((note) => (
        <p class="hint">{note}</p>
      ))}
      {Object.entries(first_falls).map(([side, falls]) => (
        <div key={side} class="losses">
          <h4>In the fights that {sideName(side)} lost</h4>
          {falls.map(({who, text}) => (
            <p key={who}>{text}</p>
          ))}
        </div>
      ))}
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">Unhorsed</th>
            <th scope="col">Put out</th>
          </tr>
        </thead>
        <tbody>{byTroop(combatants).map(character)}</tbody>
      </table>
    </>
  );
}

/**
 * A troop has one row, with the share of its members.
 * @param {Report['combatants']} fates @returns {[string, Report['combatants'][string]][]}
 */
function byTroop(fates) {
  return actors().flatMap(([id]) => {
    const own = (troopNamed(id)?.members ?? [id]).filter((one) => Object.hasOwn(fates, one));
    const mean = (/** @type {'out' | 'unhorsed'} */ fate) =>
      own.reduce((sum, one) => sum + fates[one][fate], 0) / own.length;
    return own.length ? [[id, {out: mean('out'), unhorsed: mean('unhorsed')}]] : [];
  });
}
