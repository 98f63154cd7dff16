// The GM's say over the fight: its phases, undo, and rolls.

import {Entry, Labeled, named, Select} from '../../shared/widgets/forms.js';
import {classes, html, once, submit, useState} from '../../shared/html.js';
import {waiting} from '../../shared/planner/plan.js';
import {StandUp} from '../panels/roster.js';
import {book, byName, command, desk, everyone, isHere, openTab, state, update, who} from '../../shared/seat.js';
import {canRise} from '../../shared/combatants.js';

/** @import {Fields} from '../../shared/types.js' */

async function start() {
  if (await command('start')) update({tab: 'turn', tool: null, selected: null, camera: null});
}

export function Controls() {
  const {phase, undo, turn, decided} = state();
  const button = (/** @type {string} */ label, /** @type {string} */ name, primary = false) =>
    html`<button class=${classes({primary})} onClick=${once(() => command(name))}>${label}</button>`;
  return html`<div class="row controls" role="group" aria-label="Run the fight">
    <button
      disabled=${!undo}
      title=${undo ? `Takes back: ${undo}` : 'Nothing to undo'}
      onClick=${once(() => command('undo', {turn: turn.number}))}
    >
      Undo
    </button>
    ${phase === 'playing' &&
    html`<button disabled=${waiting()} onClick=${once(() => command('skip', {turn: turn.number}))}>Skip turn</button>`}
    ${phase === 'playing' && button('Pause', 'pause')} ${phase === 'paused' && button('Resume', 'resume', true)}
    ${(phase === 'playing' || phase === 'paused') && button('End', 'end', decided)}
    ${phase === 'setup' &&
    html`<button class="primary" disabled=${waiting()} onClick=${once(start)}>Start the fight</button>`}
  </div>`;
}

export function Preparations() {
  const {field, players} = state();
  const drawn = field.walls.length + field.fences.length + field.areas.length;
  const steps = [
    {tab: 'field', label: 'Draw the field', done: drawn, about: 'Its size, walls, fences and areas.'},
    {
      tab: 'add',
      label: 'Add combatants',
      done: everyone().length,
      about: 'Drag a token to move it; click it to edit or copy it.',
    },
    {
      tab: 'players',
      label: 'Send the links',
      done: players.length && players.every(isHere),
      about: players.length ? `Invited: ${players.join(', ')}.` : 'Each player gets their own.',
    },
    {tab: 'rules', label: 'Check the rules', done: 0, about: 'Real dice, turn order, house rules, your own weapons.'},
  ];
  return html`<div class="stack">
    <h2>Set the scene</h2>
    <ol class="stack steps">
      ${steps.map(
        ({tab, label, done, about}, index) =>
          html`<li>
            <button class="step" aria-current=${desk.tab === tab} onClick=${() => openTab(tab)}>
              <span class=${classes({badge: true, done})} aria-hidden="true">${done ? '✓' : index + 1}</span>
              <span><b>${label}</b><small>${about}</small></span>
            </button>
          </li>`,
      )}
    </ol>
    <p class="quiet">Then start the fight. Everything can still be changed in play.</p>
    <${CallRoll} />
  </div>`;
}

/** A mount with no turns cannot stand by itself, and is not in the turn order to be noticed. */
export function FallenMounts() {
  if (state().phase === 'over' || waiting()) return null;
  return everyone().map(
    ([id, one]) =>
      one.kind !== 'person' &&
      !one.acts &&
      canRise(one) &&
      html`<p class="row" key=${id}>
        <span class="grow hint">${one.name} is down until you say so.</span>
        <${StandUp} id=${id} one=${one} />
      </p>`,
  );
}

export function CallRoll() {
  const [given, setGiven] = useState(/** @type {Fields} */ ({}));
  const field = (/** @type {string} */ name, /** @type {unknown} */ usual = null) => ({
    value: name in given ? given[name] : usual,
    set: (/** @type {unknown} */ value) => setGiven((last) => ({...last, [name]: value})),
  });
  const combatant = field('combatant', who(desk.selected) ? desk.selected : state().turn.actor);
  const roll = field('roll', book().called_rolls[0]);
  const call = () => {
    const dice = String(given.dice ?? '').trim();
    const what = roll.value
      ? {roll: roll.value}
      : {label: given.label ?? 'Roll', dice: /^\d+$/.test(dice) ? Number(dice) : dice};
    command('roll', {...what, combatant: combatant.value ?? undefined, difficulty: given.difficulty ?? undefined});
  };
  return html`<details class="section">
    <summary>Call a roll</summary>
    <form class="grid" onSubmit=${submit(call)}>
      <${Labeled} label="Who rolls"
        ><${Select} ...${combatant} choices=${byName()} none="No one" required=${Boolean(roll.value)}
      /><//>
      <${Labeled} label="Which roll"
        ><${Select} ...${roll} choices=${named(book().called_rolls)} none="A free roll"
      /><//>
      ${!roll.value &&
      html`<${Labeled} label="What for"><${Entry} ...${field('label')} placeholder="Roll" /><//>
        <${Labeled} label="Dice"><${Entry} ...${field('dice')} required placeholder="5, or 2d6+1" /><//>`}
      <${Labeled} label="Difficulty"><${Entry} ...${field('difficulty')} type="number" placeholder="The usual" /><//>
      <button disabled=${waiting()}>Roll</button>
    </form>
  </details>`;
}
