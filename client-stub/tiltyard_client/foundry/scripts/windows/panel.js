// Tiltyard's own small window: how the fight stands, what it waits for, and the GM's controls.

import {notify, openWindow} from '../adapter/screen.js';
import {me} from '../adapter/world.js';
import {button, buttons, el, fill} from '../dom.js';
import {offerManeuvers} from '../drags.js';
import {release} from '../writer.js';
import {Prompts} from './prompts.js';
import {openServerWindow} from './server.js';

/** @import {State} from '../../../web/shared/types.js' */
/** @import {Frame} from '../adapter/screen.js' */
/** @import {Fight} from '../fight.js' */

const NO_GM = 'No GM is online in Foundry. Your moves still count, and the scene will catch up when one is back.';
const LOST = 'The connection to the server is lost. Reconnecting…';
const BLIP = 2000; // ms; trouble that passes sooner is shown here, but is not worth a notification

export class Panel {
  /** @type {Frame | null} */
  #frame = null;
  /** @type {unknown[]} What is on show. Drawing it again would take a button from under the pointer. */
  #shown = [];
  #content = el('div');
  #trouble = '';

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    this.prompts = new Prompts(fight);
    fight.watch(() => this.#draw());
    fight.addEventListener('close', () => this.#frame?.close());
    this.#draw();
  }

  open() {
    const position = {width: 320, left: 120, top: 90};
    const onClose = () => (this.#frame = null);
    this.#frame ??= openWindow({name: 'panel', title: 'Tiltyard', position, content: this.#content, onClose});
    this.#frame.raise();
  }

  #draw() {
    const {fight} = this;
    const {state, seat, problem} = fight;
    const unwritten = fight.unwritten && fight.running && !me().gm;
    const trouble = seat?.status === 'lost' ? LOST : unwritten ? NO_GM : '';
    if (trouble && trouble !== this.#trouble) {
      setTimeout(() => this.#trouble === trouble && !fight.closed && notify('warn', trouble), BLIP);
    }
    this.#trouble = trouble;
    const warning = problem?.message ?? trouble;
    if (this.#shown[0] === state && this.#shown[1] === warning) return;
    this.#shown = [state, warning];
    const table = seat && `${fight.link.server}/e/${fight.link.encounter}#${seat.token}`;
    fill(
      this.#content,
      el('h4', {role: 'status'}, state ? this.#standing(state) : 'Not connected'),
      warning && el('p', {className: 'complaints', role: 'alert'}, warning),
      state && this.#waiting(state),
      state && me().gm && this.#commands(state),
      buttons(
        // A link would put the token where other modules, and a shared screen, could see it.
        table && button('Open the browser table', () => open(table, '_blank', 'noopener')),
        me().gm && warning && button('Server', () => openServerWindow(() => fight.join())),
        me().gm && (warning || !fight.running) && button('Release the scene', () => this.#release()),
      ),
    );
  }

  /** @param {State} state */
  #standing({phase, round, turn, decided, victor}) {
    const outcome = decided ? ` ${victor ? `Victory to ${victor}` : 'No side is left'}.` : '';
    if (phase === 'setup') return 'Waiting for the GM to start.';
    if (phase === 'over') return `The fight is over.${outcome}`;
    if (phase === 'paused') return `Round ${round}: paused.`;
    return round ? `Round ${round}: ${this.fight.nameOf(turn.actor)}’s turn.${outcome}` : 'Rolling initiative.';
  }

  /** @param {State} state */
  #waiting({prompts, phase, turn: {actor}}) {
    const {fight} = this;
    if (phase === 'paused') return null;
    const asked = Object.entries(prompts).map(([id, prompt]) => {
      const name = fight.nameOf(prompt.for);
      if (!fight.controls(prompt.for)) return el('p', {}, `Waiting for ${name}.`);
      return button(`Answer for ${name}`, () => this.prompts.open(id));
    });
    if (asked.length) return buttons(...asked);
    return actor && fight.controls(actor) && buttons(button('Choose a maneuver', () => offerManeuvers(fight, actor)));
  }

  /** @param {State} state */
  #commands({phase, undo, turn, prompts}) {
    /** @type {(text: string, fields?: Record<string, unknown>) => HTMLButtonElement} */
    const command = (text, fields) => {
      const node = button(text, async () => {
        node.disabled = true;
        await this.fight.command(text.toLowerCase(), fields);
        node.disabled = false;
      });
      return node;
    };
    return buttons(
      phase === 'setup' && command('Start'),
      phase === 'playing' && command('Pause'),
      phase === 'paused' && command('Resume'),
      phase === 'playing' && !Object.keys(prompts).length && command('Skip'),
      undo && Object.assign(command('Undo', {turn: turn.number}), {title: `Takes back: ${undo}`}),
      phase !== 'over' && command('End'),
    );
  }

  #release() {
    const {fight} = this;
    if (!fight.running) return release(fight);
    const text = 'The fight is not over. It will stay on the server, but this scene will no longer follow it.';
    const sure = button('Release it', () => (frame.close(), release(fight)));
    const content = el('div', {}, el('p', {}, text), buttons(button('Cancel', () => frame.close()), sure));
    const frame = openWindow({name: 'release', title: 'Release the scene?', position: {width: 380}, content});
  }
}
