// Keeps Foundry's documents in step with the fight, in the one GM's tab that the server has picked.
//
// Players can read every document. So all that is written comes from a second connection, a spectator's, and what the
// server hides cannot be written by mistake. The GM's view is asked only which tokens to hide.

import {isOut} from '../../web/shared/combatants.js';
import {reason} from '../../web/shared/connection.js';
import {dropTracker, post, postedEvents, showConditions, showTracker} from './adapter/records.js';
import {readScene} from './adapter/scene.js';
import {notify} from './adapter/screen.js';
import {share, shared} from './adapter/world.js';
import {cardsOf} from './chat.js';
import {connect} from './connect.js';
import {checksum, fieldOf, toMeters, toPixels} from './coordinates.js';
import {combatantId} from './ids.js';
import {offerSeats} from './seating.js';
import {inPlace, layout} from './token-layout.js';

/** @import {Connection} from '../../web/shared/connection.js' */
/** @import {GameEvent, Point, State} from '../../web/shared/types.js' */
/** @import {Fight} from './fight.js' */
/** @import {Layout} from './coordinates.js' */
/** @import {Scene, Written} from './types.js' */

const RETRY = 3000; // ms
const MOST_MOVES = 2; // a charge is two; a token with more to catch up on jumps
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
  fight.addEventListener('close', review);
}

/** Takes the fight's marks off the world. The encounter stays on the server. @param {Fight} fight */
export async function release(fight) {
  const {link, state} = fight;
  const members = [...fight.tokens()].flatMap(([id, token]) =>
    state?.combatants[id]?.player ? [{id, token: token.id, actor: token.actor?.id}] : []);
  const {server, encounter, players} = link;
  await share('party', state && members.length ? {server, encounter, players, ruleset: state.ruleset, members} : null);
  await share('link', null);
  await dropTracker(link.encounter);
  await showConditions(link.scene, () => []);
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
    this.stopSeating = offerSeats(gm, fight.link.encounter);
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
    const events = await eventsAfter(spectator, shared('written')?.seq ?? 0);
    const {state} = spectator;
    if (!state) return;
    const over = state.phase === 'over';
    if (!(over && shared('written')?.over)) {
      await this.#step('the tokens', () => this.#tokens(state, events));
      await this.#step('the status effects', () => this.#conditions(state));
      await this.#step('the combat tracker', () => this.#tracker(state));
    }
    await this.#step('the chat log', () => this.#chat(events));
    await this.#note({over});
    if (!over) await this.#step("the field's walls", () => this.#walls());
  }

  async #watching() {
    if (this.#spectator && this.#spectator.status !== 'closed') return this.#spectator;
    const {server, encounter} = this.fight.link;
    const {tokens} = await this.gm.request('links');
    this.#spectator = await connect(server, `/ws/${encounter}`, {token: tokens.spectator});
    for (const name of ['change', 'status']) this.#spectator.addEventListener(name, () => this.write());
    this.#spectator.addEventListener('change', () => this.#tries.clear());
    if (this.#stopped) this.#spectator.close();
    return this.#spectator;
  }

  /** @param {Partial<Written>} progress */
  async #note(progress) {
    const before = shared('written');
    const after = before && {...before, ...progress};
    if (!this.#stopped && JSON.stringify(after) !== JSON.stringify(before)) await share('written', after);
  }

  /** @param {State} state @param {GameEvent[]} events */
  async #tokens(state, events) {
    const {ground} = this.fight.link;
    const tokens = this.fight.tokens();
    for (const [id, token] of tokens) {
      const hides = !state.combatants[id] && this.gm.state?.combatants[id]?.hidden;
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
    await Promise.allSettled(moves);
    await Promise.all(moves);
  }

  /** @param {State} state */
  #conditions(state) {
    return showConditions(this.fight.link.scene, (token) => {
      const id = combatantId(token);
      return state.combatants[id]?.conditions ?? (this.gm.state?.combatants[id] ? null : []);
    });
  }

  /** @param {State} state */
  async #tracker({order, combatants, round, turn, phase}) {
    const {encounter, scene} = this.fight.link;
    if (!order || !round || phase === 'over') return dropTracker(encounter);
    const tokens = this.fight.tokens();
    const rows = order.map((id) => {
      return {id, name: combatants[id].name, token: tokens.get(id), defeated: isOut(combatants[id])};
    });
    await showTracker(encounter, scene, {rows, round, actor: turn.actor});
  }

  /**
   * The flags cover a writer that was cut off partway; `seq` covers a chat log that was cleared.
   * @param {GameEvent[]} events
   */
  async #chat(events) {
    const {encounter} = this.fight.link;
    const last = events.at(-1);
    if (!last) return;
    const posted = postedEvents(encounter);
    for (const card of cardsOf(events.filter((event) => !posted.has(event.id)))) {
      if (!this.#stopped) await post(encounter, card);
    }
    await this.#note({seq: last.seq});
  }

  /** Only a change in Foundry is sent. Comparing with the server's walls would redo whatever an undo took back. */
  async #walls() {
    const scene = readScene(this.fight.link.scene);
    if (!scene || Object.keys(this.gm.state?.prompts ?? {}).length) return;
    const field = fieldOf(scene, this.fight.link.ground);
    if (checksum(field) === shared('written')?.walls) return this.#doors(scene, field);
    const {walls, fences, doors} = field;
    await this.gm.request('command', {command: 'edit', set: {field: {walls, fences, doors}}});
    await this.#note({walls: checksum(field)});
  }

  /** A door that was swung at the browser table, or by an undo. @param {Scene} scene @param {Layout} field */
  async #doors(scene, field) {
    const byEnds = (/** @type {Layout['doors']} */ doors) => new Map(doors.map((door) => [`${door.points}`, door]));
    const [here, there] = [byEnds(field.doors), byEnds(this.gm.state?.field.doors ?? [])];
    for (const {from, to, door} of scene.barriers) {
      const ends = door ? `${[from, to].map((end) => toMeters(this.fight.link.ground, end))}` : '';
      const [mine, theirs] = [here.get(ends), there.get(ends)];
      if (!door || !mine || !theirs || door.open === theirs.open) continue;
      await door.set(theirs.open, theirs.locked);
      Object.assign(mine, {open: theirs.open, locked: theirs.locked && !theirs.open});
    }
    await this.#note({walls: checksum(field)});
  }
}

/** @param {Connection} spectator @param {number} seq */
async function eventsAfter(spectator, seq) {
  /** @type {GameEvent[]} */
  let events = [];
  for (let more = (spectator.seq ?? 0) > seq; more; ) {
    const page = await spectator.request('history', {limit: events.length ? 1000 : 50, before: events[0]?.id});
    events = [...page.events, ...events];
    more = page.more && events[0]?.seq > seq;
  }
  return events.filter((event) => event.seq > seq);
}

/** The places passed on the way to where a combatant now is. @param {string} id @param {GameEvent[]} events */
function pathOf(id, events) {
  const moves = events.filter(({kind, actor, mount}) => kind === 'move' && (actor === id || mount === id));
  if (!moves.length || moves.length > MOST_MOVES || events.some(({kind}) => kind === 'undo')) return null;
  return moves.flatMap(({path}) => path?.slice(1) ?? []).slice(0, -1);
}
