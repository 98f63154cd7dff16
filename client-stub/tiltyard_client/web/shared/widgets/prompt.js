// Answering a prompt: a choice against the clock, or real dice.

import {useEffect, useState} from 'preact/hooks';
import {classes, submit} from '../html.js';
import {isGm, link, refuse, send, state, who} from '../seat.js';
import {AimCards} from '../tournament/cards.js';
import {percent, spoken, titled} from '../wording.js';
import {typed} from './forms.js';
import {modifierPending, NextRoll} from './modifier.js';
import {amountLeft, chosenWith, offerName, Offers} from './offers.js';
import {FoldedRoll, notation} from './rolls.js';

/** @import {Fields, Prompt} from '../types.js' */
/** @import {Chosen} from './offers.js' */
/** @typedef {{prompt: Prompt, answer: (fields: Chosen | {faces: number[]}) => void}} Asking */

/** What can happen while a prompt stays open. */
const ASIDES = ['say', 'phase', 'orders', 'autopilot', 'invite', 'revoke', 'label'];
/** What closes one, other than an answer. */
const CLOSINGS = ['timeout', 'undo', 'canceled', 'modify'];

/** @param {{id: string, prompt: Prompt}} props */
export function PromptForm({id, prompt}) {
  const [sent, setSent] = useState(false);
  /** @type {Asking['answer']} */
  const answer = async (fields) => {
    if (modifierPending()) return refuse('First add the modifier, or cancel it: it may change this roll.');
    setSent(true);
    setSent(await send('answer', {prompt: id, ...fields}, tooLate.bind(null, fields, link().seq ?? 0)));
  };
  const Choosing = prompt.aims ? Aims : Choices;
  const Answers = prompt.kind === 'roll' ? Dice : Choosing;
  const progress = link().status === 'lost' ? 'will be sent when the connection is back.' : 'is on its way.';
  return (
    <>
      <div class="row">
        <h2 class="grow" id={`ask-${id}`}>
          {prompt.kind === 'roll'
            ? `${who(prompt.for)?.name ?? 'The GM'} rolls ${spoken(prompt.roll ?? '')}: ${notation(prompt)}`
            : prompt.text}
        </h2>
        <Countdown deadline={prompt.deadline} />
      </div>
      <fieldset class="stack" disabled={sent || state().phase === 'paused'}>
        <Answers prompt={prompt} answer={answer} />
        {isGm() && <NextRoll />}
      </fieldset>
      {sent && (
        <p class="hint" role="status">
          Your answer {progress}
        </p>
      )}
    </>
  );
}

/** Says what became of the prompt instead. @param {Fields} answer @param {number} seq When it was last seen open. */
async function tooLate({choice = 'roll'}, seq) {
  const {events} = await link()
    .request('history', {limit: 200})
    .catch(() => ({events: []}));
  const next = events.find((event) => event.seq > seq && !ASIDES.includes(event.kind));
  const why = next && CLOSINGS.includes(next.kind) ? next.text : 'Someone else had answered.';
  return `${choice === 'roll' ? 'Your dice' : `“${titled(String(choice))}”`} came too late. ${why}`;
}

/** @param {Asking} props */
const Aims = ({prompt, answer}) => (
  <AimCards rider={prompt.for ?? ''} aims={prompt.aims ?? {}} offers={prompt.offers} choose={answer} />
);

/** @param {Asking} props */
function Choices({prompt, answer}) {
  const {offers = [], prospects = {}, question} = prompt;
  const [ticked, setTicked] = useState(/** @type {string[]} */ ([]));
  const left = amountLeft(question ?? '', prompt.for); // where the question is whether to spend some
  const button = (/** @type {string} */ choice) => {
    const notes = [choice === prompt.default && 'default', choice === prompt.advice && 'advised'].filter(Boolean);
    const taken = choice === 'none' ? [] : offers.filter((offer) => ticked.includes(offer));
    const give = () => answer(chosenWith(choice, taken));
    const prospect = prospects[[choice, ...taken].join('+')] ?? prospects[choice];
    return (
      <button class={classes({primary: choice === prompt.default})} onClick={give}>
        {titled(choice)} {prospect && <Prospect {...prospect} />} <small>{notes.join(', ')}</small>
      </button>
    );
  };
  return (
    <>
      <Offers id={prompt.for} offers={offers} taken={ticked} set={setTicked} />
      {question && left && (
        <p class="quiet">
          {offerName(question)}: {left}
        </p>
      )}
      <div class="row answers">{prompt.options?.map(button)}</div>
      <Missing reasons={prompt.missing ?? {}} />
    </>
  );
}

/** Those with the same reason share a sentence. @param {{reasons: Record<string, string>}} props */
function Missing({reasons}) {
  const lacking = (/** @type {string} */ why) => Object.keys(reasons).filter((choice) => reasons[choice] === why);
  const sentences = [...new Set(Object.values(reasons))].map(
    (why) => `No ${lacking(why).map(spoken).join(' or ')}: ${why}.`,
  );
  return sentences.length ? <p class="quiet">{sentences.join(' ')}</p> : null;
}

/** @param {import('../types.js').Prospect} props */
function Prospect({roll, hit, note}) {
  return (
    <>
      <small>{roll ? notation(roll) : 'no roll'}</small>{' '}
      <small>
        <b>{percent(hit)}</b> to be hit
      </small>{' '}
      {note && <small>{note}</small>}
    </>
  );
}

/** @param {string} word @param {number} sides */
function faceOf(word, sides) {
  if (word === '0' && sides === 10) return 10; // as many ten-sided dice show it
  return /^\d+$/.test(word) ? Number(word) : NaN;
}

/** @param {Asking} props */
function Dice({prompt, answer}) {
  const {count = 1, sides = 6} = prompt;
  const [text, setText] = useState('');
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const faces = words.map((word) => faceOf(word, sides));
  const enter = () => {
    const wrong = faces.findIndex((face) => !(face >= 1 && face <= sides));
    const advice = count === 1 ? 'Enter the die alone, without its bonus.' : 'Put a space between the dice.';
    if (wrong >= 0) refuse(`“${words[wrong]}” is not a face of a d${sides}. ${advice}`);
    else if (faces.length !== count)
      refuse(`This roll has ${count} ${count === 1 ? 'die' : 'dice'}; you entered ${faces.length}.`);
    else answer({faces});
  };
  return (
    <form class="stack" onSubmit={submit(enter)}>
      <label class="row">
        <input
          class="grow"
          aria-label="Faces"
          autocomplete="off"
          inputmode={sides <= 20 ? 'none' : 'text'}
          placeholder={count === 1 ? 'The face you rolled' : 'The faces you rolled, with spaces'}
          value={text}
          onInput={(/** @type {Event} */ event) => setText(typed(event))}
        />
        <span class="quiet">
          {faces.length} of {count}
        </span>
      </label>
      {sides <= 20 && (
        <div class="pad">
          {Array.from({length: sides}, (_, index) => {
            const add = () => setText([...(count === 1 ? [] : words), index + 1].join(' '));
            return (
              <button type="button" data-repeats tabindex={-1} onClick={add}>
                {index + 1}
              </button>
            );
          })}
        </div>
      )}
      <div class="row">
        <button class="primary grow">Enter the dice</button>
        <button type="button" onClick={() => answer({choice: 'roll'})}>
          Roll for me
        </button>
        <button
          type="button"
          data-repeats
          aria-label="Take back the last die"
          onClick={() => setText(words.slice(0, -1).join(' '))}
        >
          ⌫
        </button>
      </div>
      <FoldedRoll roll={prompt} />
    </form>
  );
}

/** @param {{deadline: number | null}} props */
export function Countdown({deadline}) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const ticking = setInterval(() => setTicks((ticks) => ticks + 1), 500);
    return () => clearInterval(ticking);
  }, []);
  if (state().phase === 'paused') return <span class="countdown">Paused</span>;
  if (!deadline) return null;
  const left = Math.max(0, Math.ceil(deadline - link().serverNow()));
  return (
    <span class={classes({countdown: true, late: left <= 10})} role="timer" aria-live="off">
      {left} s
    </span>
  );
}
