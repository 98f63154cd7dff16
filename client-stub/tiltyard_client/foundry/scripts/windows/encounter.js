// The window that makes an encounter from the scene, or adds tokens to the one that is running.

import {readScene, viewedScene} from '../adapter/scene.js';
import {notify, openWindow} from '../adapter/screen.js';
import {keep, kept, share, shared, users} from '../adapter/world.js';
import {button, buttons, complaints, el, fill, form, labeled, select} from '../dom.js';
import {checksum, fieldOf, groundOf, unitOf, UNITS} from '../coordinates.js';
import {connectAsHost, isLoopback} from '../connect.js';
import {reasons, slug, titled, withSeat} from '../ids.js';
import {catalogOf, combatantsOf, guessRows, importActors, mountOf, PERSON} from '../token-rows.js';
import {seatOf} from '../seating.js';
import {openServerWindow} from './server.js';
import {openSheet} from './sheet.js';
import {specFields} from './specs.js';

/** @import {Connection} from '../../../web/shared/connection.js' */
/** @import {Describe, Fields, Listing, Spec} from '../../../web/shared/types.js' */
/** @import {Fight} from '../fight.js' */
/** @import {Row} from '../token-rows.js' */
/** @import {Scene} from '../types.js' */

/** @type {Muster | null} */
let current = null;

/** With no token selected, it offers them all. @param {string[]} selected @param {Fight} [fight] the one to add to */
export async function openMuster(selected, fight) {
  const again = () => openMuster(selected, fight);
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
    return openServerWindow(again, reasons(error).join(' '));
  }
  const [{rulesets, scenarios}, imports] = await Promise.all([host.request('list'), importActors(host, tokens)]);
  current?.close();
  const muster = (current = new Muster(host, server, scene, fight));
  /** @param {string} ruleset */
  const choose = async (ruleset) => {
    const rules = await (fight?.seat?.request('describe') ?? host.request('describe', {ruleset}));
    muster.show(rules, guessRows(tokens, imports, rules));
  };
  const read = [...imports.values()].flatMap((answer) => (typeof answer === 'string' ? [] : answer.ruleset));
  const likely = [...read, kept(['ruleset']), scenarios[0]?.ruleset];
  const first = likely.find((name) => rulesets.some(({ruleset}) => ruleset === name));
  await choose(first ?? rulesets[0].ruleset);
  muster.open(rulesets, choose, again);
}

class Muster {
  /** @type {Row[]} */
  rows = [];
  /** @type {Describe | null} */
  rules = null;
  /** @type {import('../adapter/screen.js').Frame[]} */
  frames = [];
  errors = complaints();
  body = el('tbody');

  /** @param {Connection} host @param {string} server @param {Scene} scene @param {Fight} [fight] */
  constructor(host, server, scene, fight) {
    this.host = host;
    this.server = server;
    this.scene = scene;
    this.fight = fight;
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
    const settings = specFields(specs, {distance, unit, prompt_seconds: 60});
    const names = rulesets.map(({ruleset, label}) => /** @type {[string, string]} */ ([ruleset, label]));
    settings.node.prepend(labeled('Ruleset', select('Ruleset', names, this.rules?.ruleset ?? '', choose)));
    const hints = [
      !unit && `The scene’s units, “${units}”, are not ones that Tiltyard knows. Check the size of a grid space.`,
      isLoopback(server) && `Only players on this computer can reach ${server}.`,
    ];
    const heads = ['', 'Name', 'Kind', 'Rides', 'Side', 'Player', 'Sheet'].map((text) => el('th', {}, text));
    const changeServer = () => (this.close(), openServerWindow(again));
    const content = form(
      () => this.#submit(settings.read()),
      !fight && settings.node,
      el('table', {}, el('thead', {}, el('tr', {}, ...heads)), this.body),
      ...(fight ? [] : hints.map((hint) => hint && el('p', {className: 'hint'}, hint))),
      this.errors.node,
      buttons(
        !fight && button('Change server', changeServer),
        el('button', {type: 'submit'}, fight ? 'Add to the fight' : 'Make the encounter'),
      ),
    );
    const title = fight ? 'Add to the fight' : `New encounter: ${scene.name}`;
    const onClose = () => this.close();
    this.frames.push(openWindow({name: 'muster', title, position: {width: 820, top: 60}, content, onClose}));
  }

  /** @param {Describe} rules @param {Row[]} rows */
  show(rules, rows) {
    this.rules = rules;
    this.rows = rows;
    fill(this.body, ...rows.map((row) => this.#line(row, rules)));
  }

  /** @param {Row} row @param {Describe} rules */
  #line(row, rules) {
    const {rows} = this;
    const redraw = () => this.show(rules, rows);
    /** @type {(name: string, key: 'kind' | 'rides' | 'user', options: string[][]) => HTMLElement} */
    const menu = (name, key, options) => {
      const pairs = /** @type {[string, string][]} */ (options);
      return select(name, pairs, row[key], (value) => ((row[key] = value), redraw()));
    };
    /** @type {(ariaLabel: string, key: 'name' | 'side') => HTMLElement} */
    const line = (ariaLabel, key) => {
      const box = el('input', {type: 'text', ariaLabel, value: row[key], oninput: () => (row[key] = box.value)});
      return box;
    };
    const onchange = () => ((row.chosen = !row.chosen), redraw());
    const riderOf = (/** @type {Row} */ mount) => rows.find((one) => mountOf(one, rows) === mount);
    const free = rows.filter((one) => one.chosen && one.kind !== PERSON && (riderOf(one) ?? row) === row);
    const players = users().filter((user) => !user.gm);
    const person = row.kind === PERSON;
    const own = !riderOf(row); // a ridden mount has its rider's side and player
    const source = row.sheets[row.kind] ? 'Filled in' : !person ? 'Catalog' : row.imported ? 'From actor' : 'Blank';
    const leftOut = source === 'From actor' && row.imported?.left_out.length;
    const edit = () => this.frames.push(openSheet(row, rows, rules, redraw));
    const cells = [
      el('input', {type: 'checkbox', ariaLabel: 'In the fight', checked: row.chosen, onchange}),
      line('Name', 'name'),
      menu('Kind', 'kind', [PERSON, ...Object.keys(rules.catalog.mounts)].map((kind) => [kind, titled(kind)])),
      person && menu('Rides', 'rides', [['', 'On foot'], ...free.map(({id, name}) => [id, name])]),
      own && line('Side', 'side'),
      own && menu('Player', 'user', [['', 'GM'], ...players.map(({id, name}) => [id, name])]),
      button(leftOut ? `${source} (${leftOut} left out)` : source, edit, {title: source === 'Blank' ? row.unread : ''}),
    ];
    return el('tr', {ariaLabel: row.token.name}, ...cells.map((cell) => el('td', {}, cell)));
  }

  /** @param {Fields} settings */
  async #submit(settings) {
    const {rules, rows, fight} = this;
    if (!rules) return;
    if (!rows.some((row) => row.chosen)) return this.errors.show('Tick at least one token.');
    this.errors.show();
    // The GM may have moved a token or a wall since the window opened, to mend what the server refused.
    const scene = readScene(this.scene.id) ?? this.scene;
    for (const row of rows) row.token = scene.tokens.find(({id}) => id === row.token.id) ?? row.token;
    try {
      await (fight ? this.#add(fight, rules) : this.#create(scene, rules, settings));
      this.close();
    } catch (error) {
      this.errors.show(...reasons(error, rows.map(({id, name}) => [id, name])));
    }
  }

  #owners() {
    return users().filter((user) => this.rows.some((row) => row.chosen && row.user === user.id));
  }

  /** @param {Scene} scene @param {Describe} rules @param {Fields} settings */
  async #create(scene, rules, {distance = scene.grid.distance, unit = 'meters', ...table}) {
    if (shared('link')) throw new Error('This world has a fight already. End it and release its scene first.');
    const {rows, server} = this;
    const tokens = rows.filter((row) => row.chosen).map((row) => row.token);
    const ground = groundOf(scene, tokens, Number(distance), String(unit));
    const field = fieldOf(scene, ground);
    const players = this.#owners().reduce(withSeat, {});
    const combatants = Object.fromEntries(combatantsOf(rows, {rules, ground, field, players}));
    const name = [...scene.name].slice(0, 100).join('');
    const scenario = {name, ruleset: rules.ruleset, ...table, ...catalogOf(rows), field, combatants};
    // An id that is never used again, so that an old link cannot come to mean another encounter.
    const encounter = `${slug(name) || 'scene'}-${Date.now().toString(36)}`;
    await this.host.request('create', {scenario, encounter});
    await keep(['ruleset'], rules.ruleset);
    await share('written', {seq: 0, walls: checksum(field), over: false});
    await share('link', {server, encounter, scene: scene.id, ground, players});
  }

  /** @param {Fight} fight @param {Describe} rules */
  async #add({seat, state, link}, rules) {
    if (!seat || !state) throw new Error('You are not connected to the fight.');
    /** @type {Record<string, string>} */
    const players = {};
    for (const user of this.#owners()) players[user.id] = await seatOf(seat, user);
    const set = catalogOf(this.rows);
    if (Object.keys(set).length) await seat.request('command', {command: 'edit', set});
    const standing = Object.values(state.combatants).filter((one) => !one.hidden);
    const table = {rules, ground: link.ground, field: state.field, players};
    for (const [combatant, sheet] of combatantsOf(this.rows, table, standing)) {
      // Some may have gone in before an earlier try was refused.
      if (!state.combatants[combatant]) await seat.request('command', {command: 'add', combatant, sheet});
    }
  }
}
