// The offer to write a fight's damage and Willpower to its actors, showing what will change.

import {signal} from '@preact/signals';
import {Action, Check} from '../../../web/shared/widgets/forms.js';
import {titled} from '../../../web/shared/wording.js';
import {notify, openWindow} from '../adapter/screen.js';
import {TALLIED, tollsOf} from '../writing/wounds.js';
import {WindowForm} from './form.js';

/** @import {Frame} from '../adapter/screen.js' */
/** @import {Fight} from '../fight.js' */
/** @import {Toll} from '../writing/wounds.js' */

/** It opens as the fight ends, and outlasts the scene's release. */
export class Wounds {
  /** @type {Frame | null} */
  #frame = null;
  #ticks = signal(/** @type {Map<string, boolean>} */ (new Map()));

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    let last = fight.state?.phase;
    fight.watch(() => {
      const phase = fight.state?.phase ?? last;
      if (phase !== 'over') this.#close();
      else if (last && last !== 'over' && this.due) this.open();
      last = phase;
    });
  }

  get due() {
    return this.fight.state?.phase === 'over' && tollsOf(this.fight).length > 0;
  }

  open() {
    const title = `Wounds: ${this.fight.state?.name}`;
    const onClose = () => (this.#frame = null);
    this.#frame ??= openWindow({name: 'wounds', title, position: {width: 560}, view: () => this.#view(), onClose});
    this.#frame.raise();
  }

  #close() {
    this.#frame?.close();
    this.#frame = null;
  }

  /** @param {Toll} toll */
  #ticked = ({id, doubt}) => this.#ticks.value.get(id) ?? !doubt;

  #view() {
    const tolls = tollsOf(this.fight);
    const chosen = tolls.filter(this.#ticked);
    const buttons = (
      <>
        <Action act={() => this.#close()}>Not now</Action>
        <button disabled={!chosen.length}>Write to the sheets</button>
      </>
    );
    return (
      <WindowForm send={() => this.#write(chosen)} buttons={buttons}>
        <p>{tolls.length ? 'Write what the fight has cost to these actors’ sheets?' : 'The sheets are up to date.'}</p>
        <table>
          <thead>
            <tr>
              {['Name', ...TALLIED].map((key) => (
                <th>{titled(key)}</th>
              ))}
            </tr>
          </thead>
          <tbody>{tolls.map((toll) => this.#line(toll))}</tbody>
        </table>
      </WindowForm>
    );
  }

  /** @param {Toll} toll */
  #line(toll) {
    const {id, name, before, after, excess, doubt} = toll;
    const tick = (/** @type {boolean} */ on) => (this.#ticks.value = new Map(this.#ticks.value).set(id, on));
    const notes = [
      doubt,
      before.aggravated && `Its ${before.aggravated} aggravated stays.`,
      excess && `Its ${before.levels} health levels have no room for ${excess} more.`,
    ];
    const change = (/** @type {typeof TALLIED[number]} */ key) =>
      before[key] === after[key] ? (
        before[key]
      ) : (
        <b>
          {before[key]} → {after[key]}
        </b>
      );
    return (
      <tr key={id} aria-label={name}>
        <th scope="row">
          <Check label={name} value={this.#ticked(toll)} set={tick} />
          <small class="quiet">{notes.filter(Boolean).join(' ')}</small>
        </th>
        {TALLIED.map((key) => (
          <td>{change(key)}</td>
        ))}
      </tr>
    );
  }

  /** @param {Toll[]} tolls */
  async #write(tolls) {
    for (const {before, after} of tolls) await before.write(after);
    // The system, or another module, can turn an update down without a word.
    const refused = tollsOf(this.fight).filter(({id, doubt}) => !doubt && tolls.some((toll) => toll.id === id));
    if (refused.length) throw new Error(refused.map(({name}) => `${name}’s sheet did not take the change.`).join('\n'));
    notify('info', `Written to the sheets of ${tolls.map(({name}) => name).join(', ')}.`);
    this.#close();
  }
}
