// The order of turns, and who is at the table.

import {useEffect, useRef} from 'preact/hooks';
import {shownUp, SideMark, troubles, turnOrder} from '../../shared/combatants.js';
import {isOut} from '../../shared/conditions.js';
import {classes} from '../../shared/html.js';
import {playerName, sideName} from '../../shared/labels.js';
import {chosen, revise} from '../../shared/planner/plan.js';
import {isHere, isPlayer, link, plays, state, who} from '../../shared/seat.js';
import {strength, troopNamed} from '../../shared/troops/troops.js';
import {unseen} from '../map/fog/looking.js';
import {inspect} from '../state/desk.js';

/** @import {Combatant} from '../../shared/types.js' */

/** @param {Combatant} one */
const piloted = (one) => one.autopilot && !isOut(one) && 'autopilot';

export function Roster() {
  const list = useRef(/** @type {HTMLOListElement | null} */ (null));
  const up = shownUp();
  const outOfSight = unseen();
  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest', inline: 'center'});
  }, [up]);
  const pick = (/** @type {string} */ id) => (chosen()?.targets?.includes(id) ? revise({target: id}) : inspect(id));
  return (
    <ol class="roster" aria-label="Turn order" ref={list}>
      {turnOrder().map((id) => {
        const one = who(id);
        const troop = troopNamed(id);
        const notes =
          one &&
          [
            troop && (troop.fighting < troop.members.length ? strength(troop) : `${troop.fighting} strong`),
            isPlayer() && plays(id) && (troop ? 'yours' : 'you'),
            ...troubles(one),
            outOfSight.has(id) && !one.hidden && 'unseen',
            piloted(one),
          ]
            .filter(Boolean)
            .join(', ');
        return (
          one && (
            <li key={id} data-combatant={id}>
              <button class={classes({out: isOut(one)})} aria-current={up === id} onClick={() => pick(id)}>
                <SideMark side={one.side} />
                <span>
                  <b>{one.name}</b>
                  <small>{notes || (one.side && sideName(one.side))}</small>
                </span>
              </button>
            </li>
          )
        );
      })}
    </ol>
  );
}

export function Presence() {
  const {gm = 0, spectators = 0} = link().presence ?? {};
  const seat = (/** @type {string} */ name, /** @type {unknown} */ here) => (
    <li class={classes({here})} aria-label={`${name} is ${here ? 'here' : 'away'}`} title={here ? 'Here' : 'Away'}>
      {name}
    </li>
  );
  return (
    <ul class="presence" aria-label="At the table">
      {(gm > 0 || !state().alone) && seat('GM', gm)}
      {state().players.map((player) => seat(playerName(player), isHere(player)))}
      {spectators > 0 && <li class="here">{spectators} watching</li>}
    </ul>
  );
}
