// A rider's one choice in a pass. Whoever of the two chooses first also begins the pass.

import {useState} from 'preact/hooks';
import {Query} from '../net/query.js';
import {inTurn, isAsked, isGm, isOwn, link, liveState, nameOf, scene, state, waiting, who} from '../seat.js';
import {Action} from '../widgets/forms.js';
import {NextRoll} from '../widgets/modifier.js';
import {Countdown} from '../widgets/prompt.js';
import {AimCards} from './cards.js';
import {passShown} from './passing.js';
import {mayRide} from './standing.js';

/** @import {State} from '../types.js' */
/** @import {Chosen} from '../widgets/offers.js' */

/** @param {State} state @param {string} id */
const aimAskedOf = ({prompts}, id) =>
  Object.entries(prompts).find(([, prompt]) => prompt.for === id && prompt.question === 'aim');

/** Whom this seat has an aim to choose for: its own rider, before one whose player is away. */
export function aimer() {
  if (scene() || !state().tournament || state().phase !== 'playing') return null;
  const choosing = mayRide(state()).filter((id) => {
    const one = who(id);
    const isDue = waiting() ? aimAskedOf(state(), id) : !one?.autopilot && one?.orders === 'ask';
    return isDue && isAsked({for: id});
  });
  return choosing.find((id) => isOwn(who(id))) ?? choosing[0] ?? null;
}

const options = /** @type {Query<'options'>} */ (
  new Query(
    (fields) => link().request('options', fields),
    () => {
      const actor = aimer();
      return actor && !waiting() ? {actor} : null;
    },
  )
);

/** If the other rider has just begun it, so much the better. @param {string} actor @param {number} turn */
async function beginPass(actor, turn) {
  if (aimAskedOf(liveState(), actor)) return;
  try {
    await link().request('intent', {actor, maneuver: 'tilt', turn});
  } catch (error) {
    if (!aimAskedOf(liveState(), actor)) throw error;
  }
}

const TOO_LATE = 'That came too late: the pass has been run.';

/** @param {string} actor @param {Chosen} [aim] */
export function ride(actor, aim) {
  const turn = state().turn.number;
  const act = async () => {
    await beginPass(actor, turn);
    const [prompt] = aimAskedOf(liveState(), actor) ?? [];
    if (!prompt || !aim) return true;
    if (liveState().turn.number !== turn) throw new Error(TOO_LATE);
    await link().request('answer', {prompt, ...aim});
    return true;
  };
  return inTurn(act, () => TOO_LATE);
}

export function Aiming() {
  const id = aimer();
  return id && !passShown() ? <Choice key={`${id} ${state().turn.number}`} id={id} /> : null;
}

/** @param {{id: string}} props */
function Choice({id}) {
  const [sent, setSent] = useState(false);
  const [, prompt] = aimAskedOf(state(), id) ?? [];
  const asked = options.answer;
  const isOfThisPass = asked?.fields.actor === id && asked.about.turn.number === state().turn.number;
  const {aims, offers} = prompt ?? (isOfThisPass ? asked.result : null) ?? {};
  const rival = mayRide(state()).find((other) => other !== id);
  const choose = async (/** @type {Chosen} */ aim) => {
    setSent(true);
    setSent(await ride(id, aim));
  };
  return (
    <section class="aiming stack tight" aria-label="Your aim">
      <div class="row">
        <h2 class="grow">
          {nameOf(id)}, aim at {nameOf(rival)}
        </h2>
        {prompt && <Countdown deadline={prompt.deadline} />}
      </div>
      <fieldset class="stack tight" disabled={sent}>
        {aims ? (
          <AimCards rider={id} aims={aims} offers={offers} choose={choose} />
        ) : (
          <p class="quiet">{asked?.refusal ?? 'Weighing the odds…'}</p>
        )}
        {prompt && isGm() && <NextRoll />}
      </fieldset>
      {sent && link().status === 'lost' && <p class="hint">Your aim will be sent when the connection is back.</p>}
    </section>
  );
}

/** For a seat that has no cards before it. */
export function RunThePass() {
  const mine = mayRide(state()).find((id) => isGm() || (isOwn(who(id)) && !who(id)?.autopilot));
  const runsItself = who(state().turn.actor)?.autopilot && !state().held;
  if (!mine || waiting() || scene() || state().phase !== 'playing' || (isGm() && runsItself)) return null;
  return (
    <Action title="The riders who have yet to aim are asked, against the clock." act={() => ride(mine)}>
      Run the pass
    </Action>
  );
}
