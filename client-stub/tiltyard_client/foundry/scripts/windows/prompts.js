// A dialog for each prompt that is this user's to answer, for exactly as long as the prompt is open.

import {isAsked, link, nameOf} from '../../../web/shared/seat.js';
import {PromptForm} from '../../../web/shared/widgets/prompt.js';
import {openWindow} from '../adapter/screen.js';

/** @import {Frame} from '../adapter/screen.js' */
/** @import {Fight} from '../fight.js' */

export class Prompts {
  /** @type {Map<string, Frame>} */
  #dialogs = new Map();
  /** @type {Set<string>} Those that the user has shut, which open again only when asked for. */
  #dismissed = new Set();

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    const clock = setInterval(() => this.#review(), 250);
    fight.watch(() => this.#review());
    fight.addEventListener('close', () => clearInterval(clock));
  }

  /** @param {string} id */
  open(id) {
    const prompt = this.#pending(id);
    if (!prompt || this.#dialogs.has(id)) return this.#dialogs.get(id)?.raise();
    const view = () => <PromptForm id={id} prompt={this.#pending(id) ?? prompt} />;
    const onClose = () => {
      this.#dismissed.add(id);
      this.#dialogs.delete(id);
    };
    const title = nameOf(prompt.for);
    this.#dialogs.set(id, openWindow({name: 'prompt', title, position: {width: 420}, view, onClose}));
  }

  #review() {
    for (const [id, dialog] of this.#dialogs) {
      if (this.#pending(id)) continue;
      this.#dialogs.delete(id);
      dialog.close();
    }
    for (const [id, prompt] of Object.entries(this.fight.state?.prompts ?? {})) {
      if (!this.#dialogs.has(id) && !this.#dismissed.has(id) && isAsked(prompt)) this.open(id);
    }
  }

  /** Time runs out by the clock too, so that a dialog closes even with the link down. @param {string} id */
  #pending(id) {
    const {state, attended} = this.fight;
    const prompt = state?.prompts[id];
    if (!prompt || !attended || state.phase === 'paused') return null;
    return (prompt.deadline ?? Infinity) > link().serverNow() ? prompt : null;
  }
}
