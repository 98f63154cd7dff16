// A whole fight seldom fits the map legibly, so the view closes in on what the turn is about.

import {isOut} from '../../shared/combatants.js';
import {distance} from '../../shared/geometry.js';
import {useEffect} from '../../shared/html.js';
import {actor, forecast, options, plan, route} from '../../shared/planner/plan.js';
import {everyone, state, waiting, who} from '../../shared/seat.js';
import {desk} from '../state/desk.js';
import {steering} from './gestures.js';

/** @import {Camera} from './camera.js' */

const SMALL = 450; // pixels
const CROWDED = 9; // pixels to the meter, below which tokens in melee cover each other

/** It moves only when its subject changes, and so never under a finger that is trying places. @param {Camera} camera */
export function useFocus(camera) {
  const [one, target, reach] = [who(actor()), who(plan()?.target), options()?.reach];
  const [mine, small] = [Boolean(reach) && steering(), Math.min(...camera.size) < SMALL];
  const found = Boolean(target && forecast()?.result);
  useEffect(() => {
    if (waiting()) return;
    if (!one || !reach || !mine) camera.closeIn([], 0);
    else if (target && found) {
      if (small || desk.camera?.close || camera.scale < CROWDED)
        camera.closeIn([one.at, target.at, ...route()], small ? 110 : 260);
    } else if (small) {
      const foes = everyone().flatMap(([, other]) =>
        other.side && other.side !== one.side && !isOut(other) ? [other.at] : [],
      );
      const nearest = target ? [target.at] : foes.sort((a, b) => distance(a, one.at) - distance(b, one.at)).slice(0, 1);
      camera.closeIn([one.at, ...nearest, ...reach.flatMap(({polygons}) => polygons.flat())], 40);
    } else camera.closeIn([], 0);
  }, [mine, small, found, plan()?.target, state().turn.number]);
}
