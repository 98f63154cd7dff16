// Damage from a trap, a spell or a falling tree, which armor still soaks.

import {draftOf} from '../../shared/drafts.js';
import {book, command, waiting} from '../../shared/seat.js';
import {asText, binding, Check, Entry, Form, Select} from '../../shared/widgets/forms.js';
import {asDice} from '../panels/roll-form.js';

/** @import {Fields} from '../../shared/types.js' */

/** @param {{ids: string[]}} props */
export function DealDamage({ids}) {
  const kinds = Object.entries(book().damage).map(([kind, {label}]) => [kind, label]);
  const draft = draftOf('damage', ids.length > 1 ? '' : ids[0]);
  /** @type {Fields} */
  const given = {kind: kinds.at(-1)?.[0], ...draft.read()};
  const field = binding(given, draft.change);
  const deal = () => {
    const much = asDice(given.amount);
    const how = given.rolled || typeof much === 'string' ? {dice: much} : {amount: much};
    return command('damage', {combatants: ids, kind: asText(given.kind), ...how});
  };
  return (
    <Form class="grid" send={deal}>
      <Entry label="How much" {...field('amount')} required placeholder="4, or 2d6+1" />
      <Select label="Of what kind" {...field('kind')} choices={kinds} />
      <Check label="Roll so many dice" {...field('rolled')} />
      <button disabled={waiting()}>Deal it</button>
      <small class="wide">It counts before armor. Soak, falls and knockdowns follow by the rules.</small>
    </Form>
  );
}
