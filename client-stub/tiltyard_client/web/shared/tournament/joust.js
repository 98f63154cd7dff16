// The scoreboard, which opens into a view from the stands while a pass is run.

import {heraldry, SideMark} from '../combatants.js';
import {classes} from '../html.js';
import {nameOf, state, who} from '../seat.js';
import {titled} from '../wording.js';
import {passShown, RIDE, stopShowing, tournamentShown} from './passing.js';
import {boutNumbered, currentBout, passNamed, stageOf} from './standing.js';

/** @import {Bout, Tournament} from '../types.js' */
/** @import {Showing} from './passing.js' */

const PENNANTS = 20;
/** Where a lance's point is as it lands, from the middle of the ground under its own horse. */
const POINTS = {helm: 'translate(88 -89)', shield: 'translate(84 -70)', brace: 'translate(84 -70)'};

export function Joust() {
  const tournament = tournamentShown();
  const pass = passShown();
  if (!tournament || state().phase === 'setup') return null;
  const bout = pass ? boutNumbered(tournament, pass.bout.number) : currentBout(tournament);
  if (!bout) return tournament.champion ? <Champion id={tournament.champion} /> : null;
  const number = pass ? pass.bout.passes.length : bout.passes.length + 1;
  return (
    <section class={classes({joust: true, open: pass})} aria-label="The lists" onClick={stopShowing}>
      <div class="scoreboard">
        <Rider id={bout.riders[0]} />
        <p class="score">
          <b>{bout.score.join(' – ')}</b>{' '}
          <small>
            {stageOf(tournament, bout)} · {passNamed(tournament, number)}
          </small>
        </p>
        <Rider id={bout.riders[1]} />
      </div>
      {pass && <Course key={pass.id} pass={pass} />}
      {pass && (
        <p class="herald" role="status">
          {pass.landed ? cry(pass.bout, pass.after) : 'They ride!'}
        </p>
      )}
    </section>
  );
}

/** @param {{id: string}} props */
const Rider = ({id}) => (
  <p class="rider">
    <SideMark side={who(id)?.side ?? null} />
    <span>{nameOf(id)}</span>
  </p>
);

/** @param {{id: string}} props */
const Champion = ({id}) => (
  <section class="joust champion" aria-label="The lists">
    <svg viewBox="0 0 24 16" aria-hidden="true">
      <path d="M2 15 0 3l7 5 5-8 5 8 7-5-2 12z" />
    </svg>
    <p role="status">{nameOf(id)} is the champion</p>
  </section>
);

/** What the herald says of a bout's last pass. @param {Bout} bout @param {Tournament} tournament */
function cry({riders, passes, winner}, {champion}) {
  const {hits, falls} = passes[passes.length - 1];
  const struck = riders.filter((_, place) => hits[place]);
  const thrown = riders.filter((_, place) => falls[place]);
  const won = winner ? ` ${nameOf(winner)} wins the ${champion ? 'tournament' : 'bout'}.` : '';
  if (thrown.length) return (thrown.length > 1 ? 'Both are unhorsed!' : `${nameOf(thrown[0])} is unhorsed!`) + won;
  if (struck.length) return (struck.length > 1 ? 'Both lances strike home!' : `A hit for ${nameOf(struck[0])}!`) + won;
  return `Both lances go wide.${won}`;
}

/** @param {{pass: Showing}} props */
function Course({pass}) {
  return (
    <svg
      class={classes({course: true, landed: pass.landed})}
      style={{'--ride': `${RIDE / pass.speed}ms`}}
      viewBox="0 0 400 150"
      aria-hidden="true"
    >
      {Array.from({length: PENNANTS}, (_, index) => (
        <path class={`pennant side-${index % 7}`} d={`M${index * 20 + 2} 0h16l-8 13z`} />
      ))}
      <path class="turf" d="M-400 118H800V150H-400z" />
      <g transform="translate(246 124) scale(-1 1)">
        <Knight pass={pass} place={1} />
      </g>
      <path class="tilt" d="M-400 104H800M30 104v24M115 104v24M200 104v24M285 104v24M370 104v24" />
      <g transform="translate(154 132)">
        <Knight pass={pass} place={0} />
      </g>
      {pass.landed && <Verdict pass={pass} place={0} x={8} anchor="start" />}
      {pass.landed && <Verdict pass={pass} place={1} x={392} anchor="end" />}
    </svg>
  );
}

/** One rider's part in the pass. @param {Showing} pass @param {number} place */
function partOf({bout, before}, place) {
  const {aims, hits, falls} = bout.passes[bout.passes.length - 1];
  const points = bout.score[place] - (boutNumbered(before, bout.number)?.score[place] ?? 0);
  return {aim: aims[place], hit: hits[place], struck: hits[1 - place], fell: falls[place], points};
}

/** Facing right. @param {{pass: Showing, place: number}} props */
function Knight({pass, place}) {
  const {aim, hit, struck, fell} = partOf(pass, place);
  const [side, other] = [place, 1 - place].map((at) => who(pass.bout.riders[at])?.side ?? null);
  const look = {knight: true, [heraldry(side).color]: true, [aim]: true, hit, struck, fell};
  return (
    <g class={classes({...look, differenced: place === 1 && side === other})}>
      <g class="gait">
        <path
          class="legs"
          d="M24-22 40-12 46-3M16-20 24-9 20 0M-28-22-44-10-52-8M-20-20-26-8-36-1M-35-48Q-52-52-56-32"
        />
        <path
          class="cloth"
          d="M-35-44Q-36-56-22-56H12L24-74 27-82 31-76Q35-76 37-72L49-58Q50-52 44-52L35-56 30-44 33-20Q16-14 0-19-18-14-37-20Z"
        />
        <path class="trim" d="M-35-26Q-18-20 0-25 16-20 31-26M36-68h.1" />
        <g class="seat">
          <path class="plume" d="M-2-96Q-10-108-22-97" />
          <path class="steel" d="M-9-54-8-80H6L7-57 12-42 8-29H1L3-42ZM-8-82V-93Q-1-99 7-93V-82Z" />
          <path class="visor" d="M0-90H7" />
          <path class="cloth" d="M3-80H19V-68Q19-60 11-55 3-60 3-68Z" />
          <g class="lance">
            <path d="M-24-69H40" />
            <path class="point" d="M40-69H84" />
          </g>
        </g>
      </g>
      {hit && (
        <g transform={POINTS[aim]}>
          <path class="splinters" d="M0-16 4-5 15-9 7 0 16 8 4 6 0 17-4 6-15 9-7 0-16-8-4-5Z" />
        </g>
      )}
    </g>
  );
}

/** @param {{pass: Showing, place: number, x: number, anchor: 'start' | 'end'}} props */
function Verdict({pass, place, x, anchor}) {
  const {aim, hit, points} = partOf(pass, place);
  return (
    <g class={classes({called: true, hit})} text-anchor={anchor}>
      <text x={x} y="38">
        {titled(aim)}
      </text>
      <text class="points" x={x} y="64">
        {hit ? `+${points}` : 'Miss'}
      </text>
    </g>
  );
}
