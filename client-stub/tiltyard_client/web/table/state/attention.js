// Tells a player that they are wanted: in the tab's title, by a chime, and by a buzz.

import {effect, untracked} from '@preact/signals';
import {isPiloted} from '../../shared/autopilot/controls.js';
import {isAsked, isGm, isOwn, link, liveState, liveWho, scene} from '../../shared/seat.js';
import {passShown} from '../../shared/tournament/passing.js';
import {mayRide} from '../../shared/tournament/standing.js';
import {spoken} from '../../shared/wording.js';
import {desk, narrow, openTab} from './desk.js';

const nameOf = (/** @type {string | null} */ id) => liveWho(id)?.name ?? 'someone';

const isOwnToPlay = (/** @type {string} */ id) => isOwn(liveWho(id)) && !liveWho(id)?.autopilot;

/** What this seat is wanted for in the fight itself, if anything. */
export function wantedFor() {
  const {phase, prompts, turn} = liveState();
  const open = Object.entries(prompts);
  const [id, prompt] = open.find(([, one]) => isAsked(one)) ?? open[0] ?? [];
  if (phase === 'paused') return null;
  // The cards for the next pass wait until the last has been watched.
  if (passShown() && !scene() && (!prompt || prompt.question === 'aim')) return null;
  if (prompt) {
    const text =
      prompt.kind === 'roll' ? `Your roll: ${spoken(prompt.roll ?? '')}` : `Your choice: ${nameOf(prompt.for)}`;
    return isAsked(prompt) ? {key: id, text} : null;
  }
  const rider = liveState().tournament && mayRide(liveState()).find(isOwnToPlay);
  if (rider) return phase === 'playing' ? {key: turn.number, text: `Your pass: ${nameOf(rider)}`} : null;
  return phase === 'playing' && turn.actor && isOwn(liveWho(turn.actor)) && !isPiloted(liveState())
    ? {key: turn.number, text: `Your turn: ${nameOf(turn.actor)}`}
    : null;
}

/** @type {AudioContext | undefined} Browsers allow sound only after a click or a key. */
let audio;
for (const name of ['click', 'keyup']) addEventListener(name, () => (audio ??= new AudioContext()), {once: true});

/** @param {AudioContext} context */
function chime(context) {
  for (const [index, frequency] of [587, 880].entries()) {
    const start = context.currentTime + index * 0.14;
    const tone = new OscillatorNode(context, {frequency});
    const loudness = new GainNode(context, {gain: 0.12});
    loudness.gain.setTargetAtTime(0, start, 0.15);
    tone.connect(loudness).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.8);
  }
}

/** @type {ReturnType<typeof wantedFor> | undefined} */
let last;

// Not left to drawing, which a browser suspends in a background tab.
effect(() => {
  if (link().status === 'closed' || !link().state) return void (document.title = 'Tiltyard');
  const before = last;
  const now = wantedFor();
  last = now;
  document.title = now ? `▶ ${now.text} · ${liveState().name}` : `${liveState().name} · Tiltyard`;
  if (!now || before === undefined || now.key === before?.key) return;
  if (!isGm() && narrow.matches) untracked(() => openTab('turn'));
  if (audio && !desk.muted && (document.hidden || (!before && !isGm()))) {
    chime(audio);
    navigator.vibrate?.(150);
  }
});
