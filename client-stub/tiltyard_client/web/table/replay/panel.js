// What stands in place of the turn during a replay.

import {headline} from '../../shared/combatants.js';
import {liveState, scene, state} from '../../shared/seat.js';
import {TournamentPanel} from '../../shared/tournament/panel.js';
import {typed} from '../../shared/widgets/forms.js';
import {Recap} from '../panels/aftermath.js';
import {narrow} from '../state/desk.js';
import {latestRecap} from '../state/story.js';
import {BestCharge, isBestCharge} from './buttons.js';
import {pause, play, replay, seek} from './playback.js';
import {ReplayGist} from './story.js';

const SPEEDS = [0.5, 1, 2, 4];

export function ReplayPanel() {
  const over = state().phase === 'over';
  const recap = scene()?.events.findLast(({recap}) => recap)?.recap ?? [];
  const hasABestCharge = liveState().phase === 'over' && latestRecap().some(isBestCharge);
  return (
    <section class="stack replay" aria-label="Replay">
      <div class="stack tight">
        <div class="row">
          <Slider />
          {hasABestCharge && <BestCharge>Best charge</BestCharge>}
        </div>
        <div class="row">
          <button class="grow" data-repeats onClick={replay.playing ? pause : play}>
            {playLabel()}
          </button>
          <Speeds />
        </div>
      </div>
      {(over || !narrow.matches) && <h2>{headline()}</h2>}
      {over && <Recap lines={recap} />}
      {!over && narrow.matches && !state().tournament && <ReplayGist />}
      <TournamentPanel />
    </section>
  );
}

function playLabel() {
  if (replay.playing) return 'Pause';
  return replay.finished ? 'Play again' : 'Play';
}

/** It has a stop for each round, and one for the end. */
function Slider() {
  const {rounds, end, sought, seq, finished} = replay;
  const last = liveState().phase === 'over' ? 'End' : 'Latest';
  const stops = [...rounds.map(({round, seq}) => ({label: `Round ${round}`, seq})), {label: last, seq: end}];
  const at = sought?.seq ?? (finished ? end : seq);
  const reached = stops.findLastIndex((stop) => stop.seq <= at);
  const index = Math.max(0, reached);
  return (
    <label class="row grow replay-slider">
      <span aria-hidden="true">{stops[index].label}</span>
      <input
        type="range"
        class="grow"
        aria-label="Round"
        aria-valuetext={stops[index].label}
        min={0}
        max={stops.length - 1}
        value={index}
        onInput={(/** @type {Event} */ event) => seek(stops[Number(typed(event))].seq)}
      />
    </label>
  );
}

function Speeds() {
  return (
    <div class="replay-speeds" role="group" aria-label="Speed">
      {SPEEDS.map((speed) => (
        <button key={speed} data-repeats aria-pressed={speed === replay.speed} onClick={() => (replay.speed = speed)}>
          {speed}×
        </button>
      ))}
    </div>
  );
}
