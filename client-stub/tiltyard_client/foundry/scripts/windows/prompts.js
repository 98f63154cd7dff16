// A dialog for each prompt that is this user's to answer, for exactly as long as the prompt is open.

import {notify, openWindow} from '../adapter/screen.js';
import {me} from '../adapter/world.js';
import {rollText, workings} from '../chat.js';
import {button, buttons, complaints, el, form, labeled} from '../dom.js';
import {spoken, titled} from '../ids.js';

/** @import {Fields, Prompt} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */

export class Prompts {
  /** @type {Map<string, {close: () => void, raise: () => void}>} */
  #dialogs = new Map();
  /** @type {Set<string>} Those that the user has shut, which open again only when asked for. */
  #dismissed = new Set();

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    fight.watch(() => this.#review());
    fight.addEventListener('close', () => this.#review());
  }

  /** @param {string} id */
  open(id) {
    const {fight} = this;
    const prompt = this.#pending(id);
    if (!prompt || this.#dialogs.has(id)) return this.#dialogs.get(id)?.raise();
    const errors = complaints();
    const clock = el('p', {className: 'hint'});
    const tick = () => {
      const now = this.#pending(id);
      if (!now) return close();
      const left = Math.ceil(this.#secondsLeft(now));
      clock.textContent = now.deadline ? `Takes “${spoken(now.default ?? '')}” in ${left} s.` : '';
    };
    const timer = setInterval(tick, 250);
    const close = () => {
      clearInterval(timer);
      this.#dialogs.delete(id);
      frame.close();
    };
    /** @param {Fields} fields */
    const answer = async (fields) => {
      try {
        await fight.seat?.request('answer', {prompt: id, ...fields});
      } catch (error) {
        if (this.#dialogs.has(id)) errors.show(fight.explain(error));
        else notify('warn', fight.explain(error));
      }
    };
    const content = prompt.kind === 'roll' ? rollForm(prompt, answer, errors.show) : choiceForm(prompt, answer);
    content.append(clock, errors.node);
    const onClose = () => (this.#dismissed.add(id), close());
    const title = fight.nameOf(prompt.for);
    const frame = openWindow({name: 'prompt', title, position: {width: 400}, content, onClose});
    this.#dialogs.set(id, {close, raise: frame.raise});
    tick();
  }

  #review() {
    for (const [id, dialog] of this.#dialogs) if (!this.#pending(id)) dialog.close();
    for (const [id, prompt] of Object.entries(this.fight.state?.prompts ?? {})) {
      if (!this.#dialogs.has(id) && !this.#dismissed.has(id) && this.#isMine(prompt)) this.open(id);
    }
  }

  /** The GM is asked for their own, and for any player who is away. @param {Prompt} prompt */
  #isMine(prompt) {
    const {state, seat} = this.fight;
    const player = state?.combatants[prompt.for ?? '']?.player;
    if (!me().gm) return this.fight.controls(prompt.for);
    return !player || Boolean(seat?.presence && !Object.hasOwn(seat.presence.players, player));
  }

  /** Time runs out by the clock too, so that a dialog closes even with the link down. @param {string} id */
  #pending(id) {
    const {state, closed} = this.fight;
    const prompt = state?.prompts[id];
    return prompt && !closed && state.phase !== 'paused' && this.#secondsLeft(prompt) > 0 ? prompt : null;
  }

  /** @param {Prompt} prompt */
  #secondsLeft({deadline}) {
    return (deadline ?? Infinity) - (this.fight.seat?.serverNow() ?? 0);
  }
}

/** @param {Prompt} prompt @param {(fields: Fields) => Promise<void>} answer */
function choiceForm({text, options = [], advice}, answer) {
  let choice = '';
  const choices = options.map((option) => {
    const label = titled(option) + (option === advice ? ' (advised)' : '');
    return button(label, () => (choice = option), {type: 'submit'});
  });
  return form(() => answer({choice}), el('p', {}, text), buttons(...choices));
}

/** @param {Prompt} prompt @param {(fields: Fields) => Promise<void>} answer @param {(line: string) => void} complain */
function rollForm(prompt, answer, complain) {
  const {count, sides = 0} = prompt;
  const typed = el('input', {type: 'text', autocomplete: 'off', placeholder: 'With spaces between'});
  const submit = () => {
    const words = typed.value.split(/[\s,;]+/).filter(Boolean);
    // Most ten-sided dice show their ten as 0.
    const faces = words.map((word) => (word === '0' && sides === 10 ? 10 : Number(word)));
    const fit = faces.length === count && faces.every((face) => Number.isInteger(face) && face >= 1 && face <= sides);
    if (fit) return answer({faces});
    complain(`Enter ${count === 1 ? 'one number' : `${count} numbers`} from 1 to ${sides}.`);
  };
  return form(
    submit,
    el('h4', {}, rollText(prompt)),
    workings(prompt.figures ?? {}),
    labeled('Faces', typed),
    buttons(button('Roll for me', () => answer({choice: 'roll'})), el('button', {type: 'submit'}, 'Enter')),
  );
}
