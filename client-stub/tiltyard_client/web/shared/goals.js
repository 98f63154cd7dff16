// The sides' goals in plain words, with how near each is. It is all worked out from the seat's own view.

import {isPerson, SideMark} from './combatants.js';
import {isOut} from './conditions.js';
import {distanceToLine, inside} from './geometry.js';
import {classes} from './html.js';
import {sideName} from './labels.js';
import {nameOf, state, who} from './seat.js';
import {acting, troopNamed} from './troops/troops.js';
import {counted, meters, midSentence} from './wording.js';

/** @import {Combatant, Goal} from './types.js' */

const plain = (/** @type {string} */ label) => label.toLowerCase().split(/\s+/).join(' ');
const fighters = () => Object.values(state().combatants).filter((one) => isPerson(one) && !isOut(one));

/** Any of them will do. @param {Goal} goal */
export const areasOf = ({area}, {areas} = state().field) =>
  areas.filter(({label}) => area && plain(label) === plain(area));

/** What its side must do. @param {Goal} goal */
export function aim({kind, who, area, rounds, name}) {
  if (kind === 'reach') return `get ${who ? midSentence(nameOf(who)) : 'everyone'} to ${area}`;
  if (kind === 'defeat') return `defeat ${midSentence(name ?? nameOf(who))}`;
  return kind === 'hold' ? `hold out for ${counted(rounds ?? 0, 'round')}` : 'unhorse every enemy';
}

/** In a straight line. @param {Goal} goal @param {Combatant} one */
function wayLeft(goal, {at}) {
  const gaps = areasOf(goal).map(({points}) => (inside(at, points) ? 0 : distanceToLine(at, [...points, points[0]])));
  return Math.ceil(Math.min(...gaps) - 1e-6);
}

/** How near it is; empty once the fight has been decided some other way. @param {Goal} goal @param {number} index */
export function progress(goal, index) {
  const {goals_met, goals_failed, decided, round, phase} = state();
  if (goals_met.includes(index)) return 'done';
  if (goals_failed.includes(index)) return 'failed';
  if (decided || phase === 'over') return '';
  if (goal.name) return 'out of sight';
  if (goal.kind === 'defeat')
    return troopNamed(goal.who) ? `${acting(goal.who).length} left to rout` : 'must not escape';
  if (goal.kind === 'unhorse') {
    const riders = fighters().filter((one) => one.rides && one.side !== goal.side);
    return riders.length ? `${riders.length} still in the saddle` : 'none is mounted yet';
  }
  const own = fighters().filter((one) => one.side === goal.side);
  const named = who(goal.who);
  if (named ? isOut(named) : !own.length) return 'out of the fight';
  if (goal.kind === 'hold') {
    const left = (goal.rounds ?? 0) - Math.max(1, round) + 1;
    return left > 1 ? `${left} rounds to go` : 'last round';
  }
  const ways = (named ? acting(goal.who) : own).map((one) => wayLeft(goal, one));
  const farthest = Math.max(...ways);
  const there = ways.filter((way) => !way).length;
  if (!farthest) return 'must end a turn there';
  return there ? `${there} of ${ways.length} there` : `${meters(farthest)} to go`;
}

export function Goals() {
  const {goals, goals_met} = state();
  if (!goals.length) return null;
  return (
    <section class="goals" aria-label="Goals">
      {goals.map((goal, index) => (
        <p class={classes({met: goals_met.includes(index)})}>
          <SideMark side={goal.side} />
          <span>
            <b>{sideName(goal.side)}:</b> {aim(goal)} <em>{progress(goal, index)}</em>
          </span>
        </p>
      ))}
    </section>
  );
}
