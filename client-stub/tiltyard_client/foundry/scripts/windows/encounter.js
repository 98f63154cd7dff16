// The window that makes an encounter from the scene, or adds tokens to the one that is running.

import {signal} from '@preact/signals';
import {merged} from '../../../web/shared/net/patch.js';
import {reason} from '../../../web/shared/net/refusals.js';
import {signalled} from '../../../web/shared/signalled.js';
import {Action, Select, SpecInputs} from '../../../web/shared/widgets/forms.js';
import {asId} from '../../../web/shared/wording.js';
import {readScene, viewedScene} from '../adapter/scene.js';
import {notify, openWindow} from '../adapter/screen.js';
import {keep, kept, links, note, share, shared, users} from '../adapter/world.js';
import {connectAsHost, isLoopback} from '../connect.js';
import {checksum, fieldOf, groundOf, unitOf, UNITS} from '../coordinates.js';
import {withSeat} from '../ids.js';
import {seatOf} from '../seating.js';
import {recognized, waitingParty} from '../setup/party.js';
import {markFloors} from '../setup/saddles.js';
import {catalogOf, combatantsOf, guessRows, importActors} from '../setup/token-rows.js';
import {WindowForm} from './form.js';
import {openServerWindow} from './server.js';
import {openSheet} from './sheet.js';
import {TokenList} from './token-list.js';

/** @import {Connection} from '../../../web/shared/net/connection.js' */
/** @import {Describe, Fields, Listing, Requests, Spec} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */
/** @import {Row} from '../setup/token-rows.js' */
/** @import {Scene} from '../types.js' */

/** @type {EncounterWindow | null} */
let current = null;

/** With no token selected, it offers them all. @param {string[]} selected @param {Fight} [fight] the one to add to */
export async function openEncounterWindow(selected, fight) {
  const again = () => openEncounterWindow(selected, fight);
  const scene = readScene(viewedScene() ?? '');
  const server = shared('host')?.server;
  if (!server) return openServerWindow(again);
  const offered = scene?.tokens.filter(({id}) => !selected.length || selected.includes(id)) ?? [];
  const tokens = offered.filter(({id}) => !fight?.combatantAt({scene: fight.link.scene, token: id}));
  if (!scene || !tokens.length) return notify('warn', 'View a scene that has the tokens who are to fight.');
  /** @type {Connection} */
  let host;
  try {
    host = await connectAsHost(server);
  } catch (error) {
    return openServerWindow(again, reason(error));
  }
  const [{rulesets, scenarios}, imports] = await Promise.all([host.request('list', {}), importActors(host, tokens)]);
  current?.close();
  const opened = new EncounterWindow(host, server, scene, fight);
  current = opened;
  /** @param {string} ruleset */
  const choose = async (ruleset) => {
    const rules = await (fight?.seat?.request('describe', {}) ?? host.request('describe', {ruleset}));
    Object.assign(opened, {rules, rows: guessRows(scene, tokens, imports, rules, fight?.link).map(signalled)});
  };
  const read = [...imports.values()].flatMap((answer) => (typeof answer === 'string' ? [] : answer.ruleset));
  const likely = [shared('party')?.ruleset, ...read, kept(['ruleset']), scenarios[0]?.ruleset];
  const first = likely.find((name) => rulesets.some(({ruleset}) => ruleset === name));
  await choose(first ?? rulesets[0].ruleset);
  opened.open(rulesets, choose, again);
}

class EncounterWindow {
  /** @type {Row[]} */
  rows = [];
  /** @type {Describe | null} */
  rules = null;
  /** @type {import('../adapter/screen.js').Frame[]} */
  frames = [];

  /** @param {Connection} host @param {string} server @param {Scene} scene @param {Fight} [fight] */
  constructor(host, server, scene, fight) {
    this.host = host;
    this.server = server;
    this.scene = scene;
    this.fight = fight;
    signalled(this);
  }

  close() {
    this.host.close();
    for (const frame of this.frames) frame.close();
  }

  /** @param {Listing['rulesets']} rulesets @param {(ruleset: string) => unknown} choose @param {() => unknown} again */
  open(rulesets, choose, again) {
    const {fight, server, scene} = this;
    const {distance, units} = scene.grid;
    const unit = unitOf(units);
    /** @type {Record<string, Spec>} */
    const specs = {
      distance: {kind: 'number', label: 'One grid space is', min: 0.01},
      unit: {kind: 'choice', label: 'Units', choices: Object.keys(UNITS), default: 'meters'},
      dice: {kind: 'choice', label: 'Dice', choices: ['server', 'table'], default: 'server', about: 'Who rolls them.'},
      prompt_seconds: {kind: 'number', label: 'Seconds to answer', min: 0, about: '0 waits for ever.'},
    };
    /** @type {Record<string, Spec>} */
    const onward = {
      bring: {kind: 'boolean', label: 'Bring the party from the last fight', default: true, about: 'With its wounds.'},
      rest: {kind: 'boolean', label: 'They have rested', default: false},
    };
    const settings = signal(/** @type {Fields} */ ({distance, unit: unit ?? 'meters', prompt_seconds: 60}));
    const set = (/** @type {Fields} */ patch) => (settings.value = merged(settings.value, patch));
    const hints = [
      !unit && `The scene’s units, “${units}”, are not ones that Tiltyard knows. Check the size of a grid space.`,
      isLoopback(server) && `Only players on this computer can reach ${server}.`,
    ];
    const names = rulesets.map(({ruleset, label}) => [ruleset, label]);
    const edit = (/** @type {Row} */ row) => this.rules && this.frames.push(openSheet(row, this.rows, this.rules));
    const changeServer = () => {
      this.close();
      openServerWindow(again);
    };
    const buttons = () => (
      <>
        {!fight && <Action act={changeServer}>Change server</Action>}
        <button>{fight ? 'Add to the fight' : 'Make the encounter'}</button>
      </>
    );
    const view = () => (
      <WindowForm send={() => this.#submit(settings.value)} buttons={buttons()}>
        {!fight && (
          <div class="settings">
            <Select label="Ruleset" value={this.rules?.ruleset} choices={names} set={choose} />
            <SpecInputs specs={specs} values={settings.value} set={set} />
          </div>
        )}
        {!fight && waitingParty(server, this.rules?.ruleset) && (
          <div class="row">
            <SpecInputs specs={onward} values={settings.value} set={set} />
          </div>
        )}
        {this.rules && <TokenList rows={this.rows} rules={this.rules} units={units} edit={edit} />}
        {!fight && hints.map((hint) => hint && <p class="quiet">{hint}</p>)}
      </WindowForm>
    );
    const title = fight ? 'Add to the fight' : `New encounter: ${scene.name}`;
    const onClose = () => this.close();
    this.frames.push(openWindow({name: 'encounter', title, position: {width: 820, top: 60}, view, onClose}));
  }

  /** @param {Fields} settings */
  async #submit(settings) {
    const {rules, rows, fight} = this;
    if (!rules || !rows.some((row) => row.chosen)) throw new Error('Tick at least one token.');
    // The GM may have moved a token or a wall since the window opened, to mend what the server refused.
    const scene = readScene(this.scene.id) ?? this.scene;
    for (const row of rows) row.token = scene.tokens.find(({id}) => id === row.token.id) ?? row.token;
    await (fight ? this.#add(fight, rules) : this.#create(scene, rules, settings));
    this.close();
  }

  #owners() {
    return users().filter((user) => this.rows.some((row) => row.chosen && row.user === user.id));
  }

  /** @param {Scene} scene @param {Describe} rules @param {Fields} settings */
  async #create(scene, rules, {distance = scene.grid.distance, unit = 'meters', bring = true, rest, ...table}) {
    if (links().some((link) => link.scene === scene.id)) throw new Error('This scene has a fight. Release it first.');
    const {server} = this;
    const party = bring ? waitingParty(server, rules.ruleset) : null;
    const brought = party ? recognized(party, this.rows) : {};
    const ids = new Map(this.rows.map(({id, token}) => [id, brought[token.id] ?? id]));
    const rows = this.rows.map((row) => ({...row, id: ids.get(row.id) ?? row.id, rides: ids.get(row.rides) ?? ''}));
    const tokens = rows.filter((row) => row.chosen).map((row) => row.token);
    const ground = groundOf(scene, tokens, Number(distance), String(unit));
    const field = fieldOf(scene, ground);
    const players = this.#owners().reduce(withSeat, party?.players ?? {});
    const combatants = Object.fromEntries(combatantsOf(rows, {rules, ground, field, players}));
    const name = [...scene.name].slice(0, 100).join('');
    const scenario = {name, ruleset: rules.ruleset, ...table, ...catalogOf(rows), field, combatants};
    // An id that is never used again, so that an old link cannot come to mean another encounter.
    const encounter = `${asId(name).slice(0, 40) || 'scene'}-${Date.now().toString(36)}`;
    await this.host.request('create', {scenario, encounter});
    if (party) await this.#bring({encounter: party.encounter, to: encounter, rest: Boolean(rest), keep: true});
    await keep(['ruleset'], rules.ruleset);
    await markFloors(rows, rules);
    const link = {server, encounter, scene: scene.id, ground, players, brought};
    await note(scene.id, {link, written: {seq: 0, walls: checksum(field), over: false}});
  }

  /** If it is refused, no half-made encounter is left. @param {Requests['bring']} fields */
  async #bring(fields) {
    try {
      for (const text of (await this.host.request('bring', fields)).notes) notify('info', text);
    } catch (error) {
      await this.host.request('delete', {encounter: fields.to});
      throw new Error(`The party cannot be brought. ${reason(error)}`);
    }
    await share('party', null);
  }

  /** @param {Fight} fight @param {Describe} rules */
  async #add({seat, state, link}, rules) {
    if (!seat || !state) throw new Error('You are not connected to the fight.');
    /** @type {Record<string, string>} */
    const players = {};
    for (const user of this.#owners()) players[user.id] = await seatOf(seat, link.scene, user);
    const set = catalogOf(this.rows);
    if (Object.keys(set).length) await seat.command('edit', {set});
    await markFloors(this.rows, rules);
    const standing = Object.values(state.combatants).filter((one) => !one.hidden);
    const table = {rules, ground: link.ground, field: state.field, players};
    for (const [combatant, sheet] of combatantsOf(this.rows, table, standing)) {
      // Some may have gone in before an earlier try was refused.
      if (state.combatants[combatant]) continue;
      // With real dice, the one before may still be rolling.
      while (Object.keys(seat.state?.prompts ?? {}).length) {
        await new Promise((resolve) => seat.addEventListener('change', resolve, {once: true}));
      }
      await seat.command('add', {combatant, sheet, initiative: state.round > 0});
    }
  }
}
