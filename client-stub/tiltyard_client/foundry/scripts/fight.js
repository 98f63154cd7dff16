// This browser's seat at one scene's fight. A GM sits at every fight, to keep its scene up to date; a player, at the
// one that they attend.

import {Refused} from '../../web/shared/net/refusals.js';
import {live, sit} from '../../web/shared/seat.js';
import {troopIn} from '../../web/shared/troops/banners.js';
import {readScene} from './adapter/scene.js';
import {notify, worldChanged} from './adapter/screen.js';
import {keep, kept, me, noted} from './adapter/world.js';
import {connect, connectAsHost} from './connect.js';
import {combatantId} from './ids.js';
import {askForSeat} from './seating.js';

/** @import {Connection} from '../../web/shared/net/connection.js' */
/** @import {Link, Token} from './types.js' */

const RETRY = 3000; // ms

/** Dispatches `change` for anything that a window might show, and `close` once. */
export class Fight extends EventTarget {
  /** @type {Connection | null} */
  seat = null;
  /** @type {Refused | null} Why there is no seat. */
  problem = null;
  closed = false;
  /** Whether this is the one fight that the windows, the planner and the marks on the scene are about. */
  attended = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #joining = false;

  /** @param {Link} link */
  constructor(link) {
    super();
    this.link = link;
    void this.join();
  }

  get state() {
    return this.seat?.state ?? null;
  }

  /** Whether the fight still has a hold on its tokens. */
  get running() {
    return this.state ? this.state.phase !== 'over' : !noted(this.link.scene, 'written')?.over;
  }

  /** Whether the server has said that no GM's tab is keeping the scene up to date. */
  get unwritten() {
    return this.seat?.presence?.writer === null;
  }

  /** @returns {Map<string, Token>} by combatant */
  tokens() {
    return new Map(readScene(this.link.scene)?.tokens.map((token) => [combatantId(token.id, this.link), token]));
  }

  /** The id of a token's combatant, if this seat can see one. @param {{scene: string, token: string}} where */
  combatantAt({scene, token}) {
    const id = combatantId(token, this.link);
    return scene === this.link.scene && this.state?.combatants[id] ? id : null;
  }

  /** A rider acts for its mount, and a troop for its members. @param {string} id */
  actorFor(id) {
    const {combatants = {}} = this.state ?? {};
    return troopIn(combatants, id) ?? combatants[id]?.rider ?? id;
  }

  /** Calls a listener at each change until the returned function is called. @param {() => void} listener */
  watch(listener) {
    this.addEventListener('change', listener);
    return () => this.removeEventListener('change', listener);
  }

  changed() {
    this.dispatchEvent(new Event('change'));
    worldChanged();
  }

  /** @param {boolean} attended */
  attend(attended) {
    this.attended = attended;
    if (attended) live.book = null;
    if (attended && this.seat) sit(this.seat);
    if (this.#wanted) void this.join();
    else this.seat?.close();
    this.changed();
  }

  get #wanted() {
    return !this.closed && (this.attended || me().gm);
  }

  close() {
    this.closed = true;
    this.attended = false;
    clearTimeout(this.#timer);
    this.seat?.close();
    this.changed();
    this.dispatchEvent(new Event('close'));
  }

  /** Takes a seat, and keeps trying unless it is the key that is wrong. */
  async join() {
    if (this.seat || !this.#wanted || this.#joining) return;
    clearTimeout(this.#timer);
    this.#joining = true;
    try {
      this.#sit(await (me().gm ? this.#asGm() : this.#asPlayer()));
    } catch (error) {
      const problem = error instanceof Refused ? error : new Refused('internal', String(error));
      if (problem.message !== this.problem?.message && this.running && this.attended) notify('warn', problem.message);
      this.problem = problem;
      if (problem.code !== 'key') this.#timer = setTimeout(() => this.join(), problem.code === 'waiting' ? 0 : RETRY);
    }
    this.#joining = false;
    this.changed();
  }

  /** @param {Connection} seat */
  #sit(seat) {
    if (!this.#wanted) return seat.close();
    this.seat = seat;
    this.problem = null;
    if (this.attended) sit(seat);
    seat.addEventListener('status', () => {
      // A released fight keeps its last state, for the wounds that are yet to be written.
      if (seat.status !== 'closed' || this.closed) return;
      this.seat = null;
      void this.join();
    });
    for (const name of ['status', 'presence', 'change']) seat.addEventListener(name, () => this.changed());
  }

  /** The GM's token is fetched with the key each time, and kept nowhere. */
  async #asGm() {
    const {server, encounter} = this.link;
    const host = await connectAsHost(server);
    const {tokens} = await host.request('links', {encounter}).finally(() => host.close());
    return connect(server, `/ws/${encounter}`, {token: tokens.gm, writer: true});
  }

  async #asPlayer() {
    const {server, encounter} = this.link;
    const slot = ['seat', server, encounter];
    const token = kept(slot);
    if (token) {
      try {
        return await connect(server, `/ws/${encounter}`, {token});
      } catch (error) {
        if (!(error instanceof Refused) || error.code !== 'unauthorized') throw error;
        await keep(slot, null);
      }
    }
    const {code, why} = await askForSeat(encounter);
    if (why) throw new Refused('forbidden', `You have no seat. ${why}`);
    if (!code) throw new Refused('waiting', 'You will be seated as soon as a GM is online and connected.');
    const seat = await connect(server, `/ws/${encounter}`, {token: code});
    await keep(slot, seat.token);
    return seat;
  }
}
