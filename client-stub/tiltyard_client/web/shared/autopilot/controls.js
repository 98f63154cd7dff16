// Putting combatants on autopilot, taking over from it, and letting it go on.

import {isPerson, sides} from '../combatants.js';
import {isOut, isRunning} from '../conditions.js';
import {sideName} from '../labels.js';
import {editedTable, editTable} from '../net/edits.js';
import {command, commands, everyone, foundIn, isGm, state, waiting, who} from '../seat.js';
import {ridesOn} from '../tasks/tasks.js';
import {actors} from '../troops/troops.js';
import {Action, binding, Check, Entry} from '../widgets/forms.js';

/** @import {Combatant, Markup} from '../types.js' */

const HELD = {
  undo: 'Autopilot is holding after the undo.',
  asked: 'Autopilot is holding.',
  fault: 'Autopilot could not take this turn.',
};

const takesTurns = (/** @type {Combatant} */ one) => isPerson(one) || one.acts;
const tick = (/** @type {{combatant: string} | {side: string}} */ whom) => (/** @type {boolean} */ on) =>
  command('autopilot', {...whom, on});

/** Whether this turn is one that the server is to take, as far as this seat knows. */
export function isPiloted(fight = state()) {
  const {turn, held, decided} = fight;
  const one = foundIn(fight, turn.actor);
  return !held && (ridesOn(one) || isRunning(one) || (Boolean(one?.autopilot) && !decided));
}

/** For one combatant's sheet. @param {{id: string, label?: string}} props */
export function AutopilotCheck({id, label = 'On autopilot'}) {
  const one = who(id);
  if (!one || !commands(id) || !takesTurns(one)) return null;
  const about = 'The server takes its turns, makes its choices and rolls its dice.';
  return <Check label={label} about={about} value={one.autopilot} set={tick({combatant: id})} />;
}

/** What autopilot is doing, with the button that changes it. */
export function AutopilotStatus() {
  const {phase, turn, held, decided} = state();
  const one = who(turn.actor);
  const waits = everyone().some(([, other]) => ridesOn(other) || isRunning(other) || (other.autopilot && !decided));
  if (phase !== 'playing' || !waits) return null;
  /** @type {(text: string, label: string, act: () => unknown, style?: string) => Markup} */
  const status = (text, label, act, style) => (
    <div class="row wrap autopilot" role="group" aria-label="Autopilot’s state">
      <span class="grow">{text}</span>
      <Action key={label} class={style} act={act}>
        {label}
      </Action>
    </div>
  );
  const due = one?.autopilot || ridesOn(one) || isRunning(one);
  if (held) return status(HELD[held], 'Let it go on', () => command('resume', {}), due ? 'primary' : '');
  if (isRunning(one)) return <p class="quiet">The routed take no orders.</p>;
  if (!one?.autopilot || !turn.actor || !isPiloted() || !commands(turn.actor) || waiting()) return null;
  const takeOver = isGm() ? () => command('hold', {}) : tick({combatant: turn.actor}).bind(null, false);
  return status(`Autopilot is playing ${one.name}.`, 'Take over', takeOver);
}

/** Where players have companions, ticking their side would take their own turns too. @param {{fighting: [string, Combatant][]}} props */
function Unplayed({fighting}) {
  const played = new Set(fighting.flatMap(([, {player, side}]) => (player ? [side] : [])));
  const unplayed = fighting.filter(([, {player}]) => !player);
  const companions = unplayed.filter(([, {side}]) => played.has(side));
  if (!companions.length) return null;
  const others = new Set(unplayed.flatMap(([, {side}]) => (side && !played.has(side) ? [side] : [])));
  const all = [...companions.map(([combatant]) => ({combatant})), ...[...others].map((side) => ({side}))];
  return (
    <Check
      label="Autopilot plays all who have no player"
      value={unplayed.every(([, one]) => one.autopilot)}
      set={(/** @type {boolean} */ on) => Promise.all(all.map((whom) => tick(whom)(on)))}
    />
  );
}

/** For the GM: each side, and the pace. For a player: their own. */
export function AutopilotChecks() {
  const fighting = actors().filter(([id, one]) => commands(id) && takesTurns(one) && !isOut(one));
  if (!fighting.length || state().phase === 'over') return null;
  const own = (/** @type {[string, Combatant]} */ [id, one]) => (
    <AutopilotCheck key={id} id={id} label={`Autopilot plays ${one.name}`} />
  );
  const side = (/** @type {string} */ side) => {
    const all = fighting.filter(([, one]) => one.side === side);
    const on = all.filter(([, one]) => one.autopilot).length;
    const some = on && on < all.length ? ` (now ${on} of ${all.length})` : '';
    const label = `Autopilot plays ${sideName(side)}${some}`;
    return all.length > 0 && <Check key={side} label={label} value={on === all.length} set={tick({side})} />;
  };
  return (
    <section>
      <h3>Autopilot</h3>
      {isGm() && <Unplayed fighting={fighting} />}
      {isGm() ? sides().map(side) : fighting.map(own)}
      {isGm() && fighting.some(([, one]) => one.autopilot) && (
        <Entry
          label="Seconds between its turns"
          about="A turn in which no die is rolled takes no time."
          type="number"
          min="0"
          max="60"
          step="any"
          {...binding(editedTable(), editTable)('autopilot_seconds')}
        />
      )}
    </section>
  );
}
