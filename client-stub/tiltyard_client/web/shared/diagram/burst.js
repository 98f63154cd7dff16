// An area power on a map: the shape that the rules will use, and the odds of each one in it.

import {ahead, bearing} from '../geometry.js';
import {classes} from '../html.js';
import {aimOf} from '../planner/aiming.js';
import {chances, forecast, route} from '../planner/foresight.js';
import {actor, areaPower, plan} from '../planner/plan.js';
import {misplaced} from '../planner/reaching.js';
import {state, who} from '../seat.js';
import {percent} from '../wording.js';
import {callout} from './labels.js';

/** @import {Combatant, Outlook, Point} from '../types.js' */
/** @import {Lens, Room} from './labels.js' */

const RIM_CORNERS = 48;

/**
 * The shape with nothing in its way. It follows the pointer, while the true one is on its way from the server.
 * @returns {Point[] | null}
 */
export function footprintOf() {
  const power = areaPower();
  const user = who(actor());
  const aim = aimOf(plan(), state());
  if (!power || !user || !aim) return null;
  const {radius, cone, range} = power;
  const shares = Array.from({length: RIM_CORNERS + 1}, (_, index) => index / RIM_CORNERS - 0.5);
  if (!cone) return shares.map((share) => ahead(aim, 360 * share, radius));
  const from = route().at(-1) ?? user.at;
  return [from, ...shares.map((share) => ahead(from, bearing(from, aim) + cone * share, range + user.radius))];
}

/** Such as "62% · −1.8". @param {Outlook} outlook @param {Combatant} one */
function briefly({hit = 0, damage}, one) {
  const harm = damage ? ` · −${damage.toFixed(1)}` : '';
  return `${one.rider ? 'Mount ' : ''}${percent(hit)}${harm}`;
}

/** In two layers, to go under and over the tokens. @param {Lens} lens @param {Room} room */
export function burstLayers(lens, room) {
  const unhindered = footprintOf();
  const aim = aimOf(plan(), state());
  if (!unhindered || !aim) return {};
  const {result, refusal, current} = forecast() ?? {};
  const odds = chances()?.fresh ? chances()?.result?.odds : undefined;
  const wrong = misplaced();
  const reached = (result?.burst?.reached ?? []).flatMap((id) => {
    const one = who(id);
    return one ? [{id, one, at: lens.pixel(one.at), look: classes({caught: true, refused: wrong.includes(id)})}] : [];
  });
  const callouts = reached.flatMap(({id, one, at, look}) => {
    const outlook = odds?.combatants[id];
    return outlook ? callout(room, at, briefly(outlook, one), look) : [];
  });
  const points = (/** @type {Point[]} */ places) => places.map(lens.pixel).join(' ');
  const under = (
    <g class={classes({burst: true, refused: refusal, stale: !current})}>
      <polygon class="unhindered" points={points(unhindered)} />
      {result?.burst && <polygon class="shape" points={points(result.burst.outline)} />}
    </g>
  );
  const over = (
    <g class="burst">
      {reached.map(({id, one, at, look}) => (
        <circle class={look} data-caught={id} cx={at[0]} cy={at[1]} r={Math.max(18, one.radius * lens.scale + 4)} />
      ))}
      <path class="center" transform={`translate(${lens.pixel(aim)})`} d="M-8 0H8M0-8V8" />
      {callouts.map(({leader}) => leader)}
      {callouts.map(({pill}) => pill)}
    </g>
  );
  return {under, over};
}
