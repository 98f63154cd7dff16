// The GM looks through a side's eyes. Only the map changes, so the fight can be run meanwhile.

import {shownUp, sides} from '../../../shared/combatants.js';
import {sideName} from '../../../shared/labels.js';
import {Query} from '../../../shared/net/query.js';
import {everyone, isGm, link, state, who} from '../../../shared/seat.js';
import {troopNamed} from '../../../shared/troops/troops.js';
import {Select} from '../../../shared/widgets/forms.js';
import {desk, update} from '../../state/desk.js';

/** The side whose eyes the map is drawn by, if it is the GM's map. */
export const lookingAs = () =>
  (desk.lookingAs && isGm() && state().field.fog && sides().find((side) => side === desk.lookingAs)) || null;

/** @type {Query<'look'>} */
const looked = new Query(
  (fields) => link().request('look', fields),
  () => {
    const side = lookingAs();
    return side ? {side} : null;
  },
);

/** The state whose fog is drawn. */
export const viewed = () => (lookingAs() && looked.answer?.result?.state) || state();

/** The players' side, or else any. */
const likeliestSide = () => everyone().find(([, one]) => one.player && one.side)?.[1].side ?? sides().at(0);

/** For the GM: those whom the side does not see, or else whom no player does. @returns {Set<string>} */
export function unseen() {
  const view = viewed();
  if (view === state()) return new Set(everyone().some(([, {player}]) => player) ? state().unseen : []);
  return new Set(Object.keys(state().combatants).filter((id) => !Object.hasOwn(view.combatants, id)));
}

/** Whom a side's eyes leave off the GM's map: all of the unseen but those whom the GM is working with. */
export function overlooked() {
  if (viewed() === state() || desk.tool) return [];
  const inHand = [shownUp(), desk.selected]
    .flatMap((id) => troopNamed(id)?.members ?? [id])
    .flatMap((id) => [id, who(id)?.rides, who(id)?.rider]);
  return [...unseen()].filter((id) => !inHand.includes(id));
}

export function LookButton() {
  if (!isGm() || !state().field.fog || !sides().length) return null;
  const label = 'Look through a side’s eyes';
  const toggle = () => (lookingAs() ? stopLooking() : update({lookingAs: likeliestSide()}));
  return (
    <button aria-label={label} title={label} aria-pressed={Boolean(lookingAs())} onClick={toggle}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d="M1 8q7-9 14 0-7 9-14 0zM6 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0" />
      </svg>
    </button>
  );
}

const stopLooking = () => update({lookingAs: null, tool: desk.tool?.kind === 'uncover' ? null : desk.tool});

/** For as long as the GM looks: over the map, or among the tabs on a narrow screen. */
export function Looking() {
  const side = lookingAs();
  if (!side) return null;
  /** @param {string} label @param {boolean} cover */
  const tool = (label, cover) => {
    const held = desk.tool?.kind === 'uncover' && desk.tool.cover === cover;
    const take = () => update({tool: held ? null : {kind: 'uncover', cover, points: []}, card: false});
    return (
      <button class="small" aria-pressed={held} onClick={take}>
        {label}
      </button>
    );
  };
  return (
    <section class="floating row looking" aria-label="A side’s eyes">
      <Select
        aria-label="Through the eyes of"
        value={side}
        choices={sides().map((id) => [id, `Seen by ${sideName(id)}`])}
        set={(/** @type {string} */ chosen) => update({lookingAs: chosen})}
      />
      {tool('Uncover', false)}
      {tool('Cover', true)}
      <button class="plain" aria-label="Stop looking" onClick={stopLooking}>
        ×
      </button>
    </section>
  );
}
