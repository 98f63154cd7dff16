// Keeps Foundry's documents in step with the fight, in the one GM's tab that the server has picked.
//
// Players can read every document. So all that is written comes from a second connection, a spectator's, and what the
// server hides cannot be written by mistake. The GM's view is asked only which tokens to hide, and, in fog, where those
// are whom some players see and others do not.

import {isOut} from '../../../web/shared/conditions.js';
import {reason} from '../../../web/shared/net/refusals.js';
import {castOf} from '../../../web/shared/troops/banners.js';
import {dropTracker, post, postedEvents, showConditions, showTracker, strikeOut} from '../adapter/records.js';
import {notify} from '../adapter/screen.js';
import {links, note, noted} from '../adapter/world.js';
import {connect} from '../connect.js';
import {toPixels} from '../coordinates.js';
import {combatantId} from '../ids.js';
import {offerSeats} from '../seating.js';
import {cardsOf} from './chat.js';
import {eventsAfter, pathOf, undoneBy} from './history.js';
import {heldElsewhere} from './release.js';
import {inPlace, layout} from './token-layout.js';
import {matchWalls} from './walls.js';

/** @import {Connection} from '../../../web/shared/net/connection.js' */
/** @import {GameEvent, Point, State} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */
/** @import {Written} from '../types.js' */

const RETRY = 3000; // ms
const MOST_TRIES = 3;

/** @param {Fight} fight */
export function writeWhenPicked(fight) {
  /** @type {Writer | null} */
  let writer = null;
  const review = () => {
    const {seat} = fight;
    const picked = seat?.status === 'open' && seat.presence?.writer === seat.id && !fight.closed;
    if (!picked) writer?.stop();
    writer = picked ? (writer ?? new Writer(fight, seat)) : null;
    void writer?.write();
  };
  fight.watch(review);
}

class Writer {
  /** @type {Connection | null} */
  #spectator = null;
  /** @type {Map<string, string>} The last failure of each step, so that each is told once. */
  #failures = new Map();
  /** @type {Map<string, number>} How often each token has been moved since the fight last changed. */
  #tries = new Map();
  #stopped = false;
  #busy = false;
  #behind = false;

  /** @param {Fight} fight @param {Connection} gm */
  constructor(fight, gm) {
    this.fight = fight;
    this.gm = gm;
    this.stopSeating = offerSeats(gm, fight.link);
  }

  get #written() {
    return noted(this.fight.link.scene, 'written');
  }

  stop() {
    this.#stopped = true;
    this.stopSeating();
    this.#spectator?.close();
  }

  /** Each pass compares the documents with the state, so it does not matter how many changes it has missed. */
  async write() {
    this.#behind = true;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#behind && !this.#stopped) {
      this.#behind = false;
      if (!(await this.#step('the scene', () => this.#pass()))) setTimeout(() => this.write(), RETRY);
    }
    this.#busy = false;
  }

  /** One part's failure does not hold up the others. @param {string} what @param {() => Promise<unknown>} write */
  async #step(what, write) {
    try {
      if (!this.#stopped) await write();
      this.#failures.delete(what);
      return true;
    } catch (error) {
      const why = reason(error);
      if (!this.#stopped && this.#failures.get(what) !== why) notify('error', `Could not update ${what}. ${why}`);
      this.#failures.set(what, why);
      return false;
    }
  }

  async #pass() {
    const spectator = await this.#watching();
    const events = await eventsAfter(spectator, this.#written?.seq ?? 0);
    const {state} = spectator;
    if (!state) return;
    const over = state.phase === 'over';
    if (!(over && this.#written?.over)) {
      await this.#step('the tokens', () => this.#tokens(this.#seenByAnyPlayer(state), events));
      await this.#step('the status effects', () => this.#conditions(state));
      await this.#step('the combat tracker', () => this.#tracker(state));
    }
    await this.#step('the chat log', () => this.#chat(spectator, events));
    await this.#note({over});
    if (!over) await this.#step("the field's walls", () => this.#walls());
  }

  async #watching() {
    if (this.#spectator && this.#spectator.status !== 'closed') return this.#spectator;
    const {server, encounter} = this.fight.link;
    const {tokens} = await this.gm.request('links', {});
    this.#spectator = await connect(server, `/ws/${encounter}`, {token: tokens.spectator});
    for (const name of ['change', 'status']) this.#spectator.addEventListener(name, () => this.write());
    this.#spectator.addEventListener('change', () => this.#tries.clear());
    if (this.#stopped) this.#spectator.close();
    return this.#spectator;
  }

  /** @param {Partial<Written>} progress */
  async #note(progress) {
    const before = this.#written;
    const after = before && {...before, ...progress};
    if (this.#stopped || JSON.stringify(after) === JSON.stringify(before)) return;
    await note(this.fight.link.scene, {written: after});
  }

  /** In fog, a spectator sees only what every side with a player does. @param {State} state @returns {State} */
  #seenByAnyPlayer(state) {
    const {combatants = {}, unseen} = this.gm.state ?? {};
    if (!unseen || !state.field.fog) return state;
    const seen = Object.entries(combatants).filter(([id, one]) => !one.hidden && !unseen.includes(id));
    return {...state, combatants: {...Object.fromEntries(seen), ...state.combatants}};
  }

  /** @param {State} state @param {GameEvent[]} events */
  async #tokens(state, events) {
    const {ground} = this.fight.link;
    const tokens = this.fight.tokens();
    for (const [id, token] of tokens) {
      const isOutOfSight = this.gm.state?.combatants[id]?.hidden || this.gm.state?.unseen?.includes(id);
      const hides = !state.combatants[id] && isOutOfSight;
      if (hides && !token.hidden) await token.change({hidden: true});
    }
    const spots = layout(state, tokens, ground);
    // All at once, so that a rider and its mount set off together.
    const moves = [...spots].map(async ([id, spot]) => {
      const {token, center, elevation, lift, sort} = spot;
      if (!inPlace(spot)) {
        // Something else, such as a teleporting region, may move it back each time.
        this.#tries.set(id, (this.#tries.get(id) ?? 0) + 1);
        if (Number(this.#tries.get(id)) > MOST_TRIES) throw new Error(`Something keeps ${token.name} from its place.`);
        const seat = spots.get(state.combatants[id].rides ?? '')?.center ?? center;
        const path = token.hidden ? null : pathOf(state.combatants[id].behind ?? id, events);
        const through = path?.map((place) => {
          const [x, y] = toPixels(ground, place);
          return /** @type {Point} */ ([x + center[0] - seat[0], y + center[1] - seat[1]]);
        });
        // A flier climbs before it sets off, and sinks once it is there.
        if (lift > token.lift) await token.raise(elevation, lift);
        await token.move({through: through ?? null, to: center}, lift < token.lift ? token.elevation : elevation);
        if (lift < token.lift) await token.raise(elevation, lift);
      }
      if (token.hidden || token.sort !== sort) await token.change({hidden: false, sort});
    });
    await Promise.allSettled(moves); // so that one failure is told only once every other token has arrived
    await Promise.all(moves);
  }

  /** @param {State} state */
  #conditions(state) {
    const {fight} = this;
    const conditionsOf = (/** @type {string} */ token) => {
      const id = combatantId(token, fight.link);
      return state.combatants[id]?.conditions ?? (this.gm.state?.combatants[id] ? null : []);
    };
    return showConditions(fight.link.scene, conditionsOf, heldElsewhere(fight));
  }

  /** @param {State} state */
  async #tracker(state) {
    const {order, troops, round, turn, phase} = state;
    const cast = castOf(state);
    const {encounter, scene} = this.fight.link;
    if (!order || !round || phase === 'over') return dropTracker(encounter);
    const tokens = this.fight.tokens();
    const rows = order.map((id) => {
      const troop = Object.hasOwn(troops, id) ? troops[id] : undefined;
      const bearer = troop ? (troop.leader ?? troop.members[0]) : id;
      return {id, name: cast[id].name, token: tokens.get(bearer), defeated: isOut(cast[id])};
    });
    await showTracker(encounter, scene, {rows, round, actor: turn.actor});
  }

  /**
   * The flags cover a writer that was cut off partway; `seq` covers a chat log that was cleared.
   * @param {Connection} spectator @param {GameEvent[]} events
   */
  async #chat(spectator, events) {
    const {encounter} = this.fight.link;
    const last = events.at(-1);
    if (!last) return;
    const posted = postedEvents(encounter);
    const place = links().length > 1 ? spectator.state?.name : undefined;
    for (const card of cardsOf(
      events.filter((event) => !posted.has(event.id)),
      spectator.state ? castOf(spectator.state) : {},
      place,
    )) {
      if (!this.#stopped) await post(encounter, card);
    }
    await strikeOut(encounter, await undoneBy(spectator, events));
    await this.#note({seq: last.seq});
  }

  async #walls() {
    await this.#note({walls: await matchWalls(this.gm, this.fight.link, this.#written?.walls)});
  }
}
