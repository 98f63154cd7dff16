// What a plan may bring to its rolls: a power, a point of Willpower, and the GM's one-off modifier.

import {entryChoices} from '../labels.js';
import {isTable} from '../net/patch.js';
import {powerOf, withUses} from '../powers.js';
import {book, isGm, who} from '../seat.js';
import {Check, named, Select} from '../widgets/forms.js';
import {effectOf, ModifierRow, NewModifier} from '../widgets/modifier.js';
import {counted, spoken} from '../wording.js';
import {chances, forecast} from './foresight.js';
import {actor, chosen, oneOff, plan, setFields, situation} from './plan.js';
import {rollsAhead} from './weighing.js';

/** @import {Fields} from '../types.js' */

/** A power that does damage is a shot. @param {unknown} name */
const rollOfPower = (name) => (powerOf(name)?.damage === null ? 'power' : 'attack');

/** @param {ReturnType<typeof forecast>} foreseen */
function ownRolls(foreseen) {
  const draft = plan();
  const known = situation();
  return draft && known ? rollsAhead(draft, foreseen?.result, known) : [];
}

export function PowerChoice() {
  const names = chosen()?.fields.power?.choices;
  const {power, willpower} = plan()?.fields ?? {};
  if (!names) return null;
  const set = (/** @type {string} */ name) =>
    setFields({power: name, ...(willpower === rollOfPower(power) && {willpower: rollOfPower(name)})});
  return <Select label="Power" value={power} set={set} choices={entryChoices('powers', book(), names)} />;
}

/** @param {{terms: import('./form.js').Terms}} props */
export function PowerGist({terms}) {
  const name = plan()?.fields.power;
  const power = powerOf(name);
  if (!power) return null;
  const {damage, heal, modifier, condition, range, radius, cone, ground, rounds} = power;
  const parts = [
    radius && `a burst of radius ${terms.length(radius)}`,
    cone && `a cone of ${cone}°`,
    damage !== null && `damage ${damage}`,
    heal && `heals ${heal}`,
    modifier && effectOf(modifier),
    condition && `leaves its target ${spoken(condition)}`,
    ground && `leaves ${spoken(ground)}${rounds ? ` for ${counted(rounds, 'round')}` : ''}`,
  ];
  return (
    <p class="quiet">
      {withUses(String(name), who(actor()))}, within {terms.length(range)}: {parts.filter(Boolean).join('; ')}.
    </p>
  );
}

/** One tick puts the point on the roll that the ruleset lists first, and a list then moves it to another. */
export function Willpower() {
  const spec = chosen()?.fields.willpower;
  const one = who(actor());
  const roll = plan()?.fields.willpower;
  const possible = ownRolls(chances()?.result ? chances() : forecast());
  const offered = spec?.choices?.filter((name) => possible.includes(name) || name === roll) ?? [];
  const [apt] = offered;
  if (!spec || !(roll || (apt && one?.willpower))) return null;
  if (!roll && one?.will_spent) return <p class="quiet">This round’s point of Willpower is spent.</p>;
  const set = (/** @type {unknown} */ willpower) => setFields({willpower});
  return (
    <div class="row willpower">
      <Check
        label={`Spend Willpower (${one?.willpower} left)`}
        about={spec.help}
        value={roll}
        set={(/** @type {boolean} */ on) => set(on ? apt : null)}
      />
      {roll && <Select aria-label="Willpower on" value={roll} set={set} choices={named(offered)} />}
    </div>
  );
}

export function OneOff() {
  if (!isGm()) return null;
  const set = (/** @type {Fields | null} */ modifier) => setFields({modifier});
  const modifier = plan()?.fields.modifier;
  return isTable(modifier) ? (
    <ModifierRow modifier={modifier} remove={() => set(null)} />
  ) : (
    <NewModifier adding="One-off modifier…" draft={oneOff} start={{rolls: ownRolls(forecast()).slice(-1)}} add={set} />
  );
}
