// What is told at a glance beside a token: that it sleeps, carries a torch, or is unseen; and what the idle watch.

import {isOut} from '../../../shared/conditions.js';
import {watchArc} from '../../../shared/diagram/watch.js';
import {state} from '../../../shared/seat.js';
import {underWay} from '../tokens/animation.js';
import {FLAME} from './lights.js';
import {torchOf} from './sight.js';

/** @import {Camera} from '../camera.js' */
/** @import {Piece} from '../tokens/tokens.js' */

const SNORE = 'M0-1h4l-4 5h4M6-10h6l-6 7h6';
const SHUT_EYE = 'M-5 0q5-6 10 0-5 6-10 0zM-4 4.5 4-4.5';

/** They go under the tokens. @param {Piece[]} pieces @param {Camera} camera */
export const watchArcs = (pieces, camera) =>
  pieces.map(({id, one, x, y, heading}) =>
    watchArc(id, one, {at: (underWay(one.behind ?? id) ?? one).at, pixel: [x, y], heading, scale: camera.scale}),
  );

/** @param {Piece[]} pieces @param {Set<string>} unseen */
export function badges(pieces, unseen) {
  const isDark = state().field.light !== 'day';
  return pieces.map(({id, one, x, y, size}) => {
    const sleeps = one.watch === 'asleep' && !isOut(one);
    const hasTorch = isDark && torchOf(one) > 0;
    const isUnseen = unseen.has(id) && !one.rider && !one.hidden;
    if (!sleeps && !hasTorch && !isUnseen) return null;
    const off = size * 0.85;
    return (
      <g key={id} data-badges={id} transform={`translate(${x} ${y})`}>
        {hasTorch && <path class="flame" transform={`translate(${-off} ${-off})`} d={FLAME} />}
        {sleeps && (
          <g class="snore" transform={`translate(${off} ${-off - 2})`}>
            <path class="casing" d={SNORE} />
            <path d={SNORE} />
          </g>
        )}
        {isUnseen && (
          <g class="unseen-badge" transform={`translate(${off} ${off})`}>
            <circle r="7" />
            <path d={SHUT_EYE} />
          </g>
        )}
      </g>
    );
  });
}
