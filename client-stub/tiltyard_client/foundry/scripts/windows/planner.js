// The window for choosing a maneuver. It asks the server for previews, and sends no intent until Confirm.

import {notify, openWindow} from '../adapter/screen.js';
import {me} from '../adapter/world.js';
import {rollText, workings} from '../chat.js';
import {button, buttons, complaints, el, fill, form, labeled, select} from '../dom.js';
import {lengthText} from '../coordinates.js';
import {spoken, titled} from '../ids.js';
import {pathSketch} from '../overlay.js';
import {specFields} from './specs.js';

/** @import {Fields, Intent, Maneuver, Options, Point, Preview, State} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */
/** @typedef {{path: Point[], target?: string, maneuver?: string, weapon?: string, own?: Fields}} Wish */

/** @type {Picker | null} */
let current = null;

/** @param {Fight} fight @param {string} actor @param {Wish} wish */
export function openPicker(fight, actor, wish) {
  if (current?.actor === actor && current.fight === fight) return current.propose(wish);
  current?.close();
  current = new Picker(fight, actor, wish);
}

/** It never rounds to a certainty. @param {number} chance */
function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return '<1%';
  return whole === 100 && chance < 1 - 1e-9 ? '>99%' : `${whole}%`;
}

class Picker {
  /** @type {Options | null} */
  #options = null;
  /** @type {State | null} The state that the options are for. */
  #state = null;
  /** @type {Intent | null} What Confirm would send. */
  #intent = null;
  #asked = 0; // counts rounds of previews, so that a late answer to an old one is dropped
  #choices = el('div', {}, 'Asking the server…');
  #forecast = el('div', {className: 'forecast'});
  #errors = complaints();
  #confirm = el('button', {type: 'submit', disabled: true}, 'Confirm');
  #place = button('Just place it there', () => this.#put());

  /** @param {Fight} fight @param {string} actor @param {Wish} wish */
  constructor(fight, actor, wish) {
    this.fight = fight;
    this.actor = actor;
    this.wish = wish;
    this.sketch = pathSketch(fight, actor);
    const close = () => this.close();
    const footer = buttons(button('Cancel', close), me().gm && this.#place, this.#confirm);
    const content = form(() => this.#send(), this.#choices, this.#forecast, this.#errors.node, footer);
    const position = {width: 460, top: 60, left: Math.max(0, innerWidth - 820)};
    this.frame = openWindow({name: 'picker', title: fight.nameOf(actor), position, content, onClose: close});
    this.unwatch = fight.watch(() => this.#follow());
    fight.addEventListener('close', close);
    void this.#follow();
  }

  close() {
    if (current === this) current = null;
    this.#asked++;
    this.#options = null;
    this.unwatch();
    this.sketch([]);
    this.frame.close();
  }

  /** @param {Wish} wish */
  propose(wish) {
    this.wish = wish;
    this.frame.raise();
    void this.#draw();
  }

  async #follow() {
    const {state, seat} = this.fight;
    const before = this.#state;
    if (!seat || !state?.combatants[this.actor] || state.phase === 'over') return this.close();
    // Its turn has been taken, perhaps in another tab.
    if (before?.turn.actor === this.actor && before.turn.number !== state.turn.number) return this.close();
    const parts = /** @type {const} */ (['combatants', 'turn', 'phase', 'field', 'book']);
    if (parts.every((part) => before?.[part] === state[part])) return;
    this.#state = state;
    try {
      const options = await seat.request('options', {actor: this.actor});
      if (this.#state !== state || current !== this) return;
      this.#options = options;
      await this.#draw();
    } catch (error) {
      this.#errors.show(this.fight.explain(error));
    }
  }

  /** @param {Partial<Wish>} change */
  #change(change) {
    this.wish = {...this.wish, ...change};
    return this.#draw();
  }

  /** @param {Maneuver} one @returns {Intent} */
  #intentFor({maneuver, targets, weapons}) {
    const {wish, actor} = this;
    const own = maneuver === wish.maneuver ? wish.own : {};
    /** @type {(known: string[] | null, wanted: unknown[]) => string | undefined} */
    const pick = (known, wanted) => [...wanted, known?.[0]].map(String).find((name) => known?.includes(name));
    const weapon = pick(weapons, [wish.weapon, this.#state?.combatants[actor].in_hand]);
    return {...own, actor, maneuver, target: pick(targets, [wish.target]), weapon, path: wish.path};
  }

  /** What a drag most likely means. @param {Options} options */
  #guess({maneuvers, suggestions}) {
    const {path, target} = this.wish;
    const open = maneuvers.filter((one) => !one.unavailable);
    const aimed = open.filter((one) => one.targets?.includes(target ?? ''));
    const advised = (/** @type {Maneuver[]} */ among) =>
      suggestions.flatMap(({maneuver}) => among.filter((one) => one.maneuver === maneuver))[0] ?? among[0];
    // One that takes no weapon, such as climbing into a saddle, lists only the few targets that it suits.
    if (aimed.length) return aimed.find((one) => !one.weapons) ?? advised(aimed);
    return (path.length ? open.find((one) => one.path === 'required') : null) ?? advised(open);
  }

  async #draw() {
    const options = this.#options;
    if (!options) return;
    const asked = ++this.#asked;
    const open = options.maneuvers.filter((one) => !one.unavailable);
    const chosen = open.find((one) => one.maneuver === this.wish.maneuver) ?? this.#guess(options);
    const notes = new Map(open.map((one) => [one, el('span', {className: 'hint'})]));
    const rows = [...notes].map(([one, note]) => {
      const onchange = () => this.#change({maneuver: one.maneuver, own: {}});
      const checked = one === chosen;
      const radio = el('input', {type: 'radio', name: 'maneuver', ariaLabel: one.label, checked, onchange});
      return el('label', {title: one.about}, radio, el('span', {}, one.label), note);
    });
    const shut = options.maneuvers.filter((one) => one.unavailable);
    const why = el('ul', {}, ...shut.map((one) => el('li', {}, `${one.label}: ${one.unavailable}`)));
    const focused = this.#choices.querySelector(':focus');
    fill(
      this.#choices,
      this.#advice(options),
      el('div', {className: 'maneuvers', role: 'radiogroup'}, ...rows),
      shut.length > 0 && el('details', {className: 'hint', open: !chosen}, el('summary', {}, 'Not now'), why),
      chosen && this.#particulars(chosen),
    );
    if (focused?.ariaLabel) {
      const controls = /** @type {NodeListOf<HTMLElement>} */ (this.#choices.querySelectorAll('input, select'));
      [...controls].find((control) => control.ariaLabel === focused.ariaLabel)?.focus();
    }
    this.#show(null, null);
    for (const [one, note] of [...notes].sort(([a], [b]) => Number(b === chosen) - Number(a === chosen))) {
      if (one !== chosen && !one.targets) continue;
      const intent = this.#intentFor(one);
      const preview = await this.fight.seat?.request('preview', {...intent, approach: true}).catch((error) => {
        return this.fight.explain(error);
      });
      if (asked !== this.#asked || !preview) return;
      if (one === chosen) this.#show(intent, preview);
      if (one.targets) note.textContent = note.title = this.#gist(intent, preview);
    }
  }

  /** @param {Options} options */
  #advice({suggestions, summaries}) {
    const take = (/** @type {Intent} */ {actor: _, maneuver, target, weapon, path = [], ...own}) =>
      this.#change({maneuver, target, weapon, path, own});
    const ideas = suggestions.map((intent, index) => button(summaries[index], () => take(intent)));
    return el('div', {className: 'advice'}, ...ideas);
  }

  /** @param {Maneuver} chosen */
  #particulars(chosen) {
    const {maneuver, targets, weapons} = chosen;
    const intent = this.#intentFor(chosen);
    /** @type {(ids: string[]) => [string, string][]} */
    const named = (ids) => ids.map((id) => [id, this.fight.nameOf(id)]);
    const own = specFields(chosen.fields, intent, named(Object.keys(this.#state?.combatants ?? {})));
    for (const field of own.node.children) {
      field.addEventListener('change', () => this.#change({maneuver, own: own.read()}));
    }
    /** @type {(label: string, key: 'target' | 'weapon', options: [string, string][]) => HTMLElement} */
    const menu = (label, key, options) =>
      labeled(label, select(label, options, intent[key] ?? '', (value) => this.#change({maneuver, [key]: value})));
    if (weapons) own.node.prepend(menu('Weapon', 'weapon', weapons.map((name) => [name, titled(name)])));
    if (targets) own.node.prepend(menu('Target', 'target', named(targets)));
    return own.node;
  }

  /** @param {Intent} intent @param {Preview | string} preview */
  #gist({target = '', weapon}, preview) {
    if (typeof preview === 'string') return preview;
    const [{odds}, name] = [preview, this.fight.nameOf(target)];
    if (!weapon || !odds) return name;
    return `${name}: ${percent(odds.hit)} to hit, ${(odds.combatants[target]?.damage ?? 0).toFixed(1)} damage`;
  }

  /** @param {Intent | null} intent @param {Preview | string | null} preview a refusal's words, or null while asking */
  #show(intent, preview) {
    const state = this.#state;
    const legal = typeof preview === 'string' ? null : preview;
    const onTurn = state?.phase === 'playing' && state.turn.actor === this.actor;
    this.#intent = intent && legal && {...intent, path: legal.path, turn: state?.turn.number};
    this.#confirm.disabled = !this.#intent || !onTurn;
    this.#place.hidden = !this.wish.path.length;
    this.sketch(legal?.path ?? this.wish.path);
    const wait = state?.phase === 'playing' ? `It is not ${this.fight.nameOf(this.actor)}’s turn.` : null;
    const notYet = wait ?? `The fight ${state?.phase === 'paused' ? 'is paused' : 'has not started'}.`;
    this.#errors.show(...(typeof preview === 'string' ? [preview] : []), ...(onTurn ? [] : [notYet]));
    fill(this.#forecast, ...(intent && legal ? this.#details(intent, legal) : []));
  }

  /** @param {Intent} intent @param {Preview} preview */
  #details({weapon}, {length, pace, rolls, odds, reason}) {
    const way = length ? `${titled(pace)}, ${lengthText(this.fight.link.ground, length)}` : 'Stays put';
    const hurt = Object.entries(odds?.combatants ?? {}).filter(([, {damage, down, out}]) => damage || down || out);
    /** @type {(tag: 'th' | 'td', ...cells: string[]) => HTMLElement} */
    const row = (tag, ...cells) => el('tr', {}, ...cells.map((cell) => el(tag, {}, cell)));
    const rows = hurt.map(([id, {damage, down, out}]) => {
      return row('td', this.fight.nameOf(id), damage.toFixed(1), percent(down), percent(out));
    });
    return [
      el('h4', {}, way + (weapon && odds ? `; ${percent(odds.hit)} to hit with ${spoken(weapon)}` : '')),
      hurt.length > 0 && el('table', {}, row('th', '', 'Mean damage', 'Down', 'Out'), ...rows),
      reason && el('p', {className: 'hint'}, reason),
      ...rolls.map((roll) => el('div', {}, rollText(roll), workings(roll.figures))),
    ];
  }

  async #send() {
    if (!this.#intent) return;
    try {
      await this.fight.seat?.request('intent', this.#intent);
      this.close();
    } catch (error) {
      if (current === this) this.#errors.show(this.fight.explain(error));
      else notify('warn', this.fight.explain(error));
    }
  }

  #put() {
    void this.fight.command('edit', {combatant: this.actor, set: {at: this.wish.path.at(-1)}});
    this.close();
  }
}
