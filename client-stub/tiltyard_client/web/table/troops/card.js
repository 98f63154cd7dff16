// A troop's card and its sheet.

import {AutopilotCheck} from '../../shared/autopilot/controls.js';
import {SideMark, troubles} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {book, cast, command, everyone, isGm, nameOf, state} from '../../shared/seat.js';
import {Disband, Overruling, Strain, takeOut, TroopChoice} from '../../shared/troops/controls.js';
import {acting, hasRanks, troopGist, troopOf} from '../../shared/troops/troops.js';
import {Action, binding, Entry, Section, Select, SpecInput} from '../../shared/widgets/forms.js';
import {HideAndPlace} from '../gm/actions.js';
import {SaveSheet} from '../gm/library.js';
import {copy} from '../gm/placing.js';
import {Identity, sheetSetter} from '../gm/sheet-editor.js';
import {WatchChoice} from '../gm/sight.js';
import {TaskChoice} from '../map/tasking.js';
import {inspect, update} from '../state/desk.js';

/** @import {Troop} from '../../shared/types.js' */
/** @typedef {{id: string, troop: Troop}} Props */

/** What this seat can do to it with one control each. @param {Props} props */
export function TroopActions({id, troop}) {
  const isWatchful = state().field.fog || acting(id).some(({watch}) => watch !== 'alert');
  return (
    <>
      <TaskChoice ids={[id]} />
      {isGm() && (
        <>
          <Overruling id={id} troop={troop} />
          {isWatchful && <WatchChoice ids={troop.members} />}
          <HideAndPlace id={id} hidden={troop.hidden} />
          <SaveSheet id={id} one={cast()[id]} />
          <Disband id={id} />
          <Action class="small danger" act={() => command('remove', {combatant: id})}>
            Remove
          </Action>
        </>
      )}
    </>
  );
}

/** For one combatant's card or sheet: the way to its troop, and for the GM into one or out of it. @param {{id: string}} props */
export function Membership({id}) {
  const troop = troopOf(id);
  return (
    <>
      {troop && (
        <button class="small" onClick={() => inspect(troop)}>
          Its troop: {nameOf(troop)}
        </button>
      )}
      {isGm() && <TroopChoice ids={[id]} />}
    </>
  );
}

/** @param {Props} props */
export function TroopSheet({id, troop}) {
  return (
    <div class="stack" key={id}>
      <header>
        <h2>
          <SideMark side={troop.side} />
          {troop.name}
        </h2>
        <p class="quiet">{troopGist(troop)}</p>
        <Strain troop={troop} />
      </header>
      <div class="row wrap">
        <TroopActions id={id} troop={troop} />
      </div>
      <AutopilotCheck id={id} />
      <div>
        {isGm() && (
          <Section title="The troop" open>
            <TroopEditor id={id} troop={troop} />
          </Section>
        )}
        <Section title="Members" open>
          <Members id={id} troop={troop} />
        </Section>
      </div>
    </div>
  );
}

/** @param {Props} props */
function TroopEditor({id, troop}) {
  const set = sheetSetter(id);
  const bound = binding(troop, set);
  const {members, formation, heading} = troop;
  return (
    <Identity sheet={cast()[id]} set={set}>
      <Select label="Leader" {...bound('leader')} choices={members.map((one) => [one, nameOf(one)])} none="None" />
      <SpecInput spec={book().morale} {...bound('morale')} />
      {hasRanks(formation) && <Entry label="Ranks" type="number" min="1" {...bound('ranks')} />}
      <Entry
        label="Heading"
        about="Degrees clockwise from the map’s right"
        type="number"
        step="any"
        {...bound('heading')}
        value={Math.round(heading)}
      />
    </Identity>
  );
}

/** @param {Props} props */
function Members({id, troop: {members, leader, side}}) {
  const outsiders = everyone().filter(
    ([, one]) => one.side === side && one.troop !== id && (one.kind === 'person' || one.acts) && !isOut(one),
  );
  const model = cast()[members.findLast((member) => member !== leader) ?? members[0]];
  return (
    <div class="stack tight">
      {isGm() && (
        <div class="row">
          <Select
            aria-label="Put in"
            none="Put someone in…"
            choices={outsiders.map(([one, {name}]) => [one, name])}
            set={(/** @type {string | null} */ one) => one && command('troop', {troop: id, add: [one]})}
          />
          <button class="small" onClick={() => copy(model)}>
            Add more
          </button>
        </div>
      )}
      {members.map((member) => (
        <div key={member} class="row" data-member={member}>
          <button class="choice small grow" onClick={() => update({selected: member})}>
            {nameOf(member)}
            <small>{[...(member === leader ? ['leader'] : []), ...troubles(cast()[member])].join(', ')}</small>
          </button>
          {isGm() && (
            <Action class="small" aria-label={`Take out ${nameOf(member)}`} act={() => takeOut([member])}>
              Take out
            </Action>
          )}
        </div>
      ))}
    </div>
  );
}
