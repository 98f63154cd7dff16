// The ways into a replay, and the way out.

import {classes} from '../../shared/html.js';
import {isPlayer, isGmSeat, liveState, plays, scene} from '../../shared/seat.js';
import {story, unread} from '../state/story.js';
import {leave, replay, watch} from './playback.js';

/** @import {Place} from './playback.js' */

/** @param {{place: Place, label?: string, children: string}} props */
export function Watch({place, label, children}) {
  const loading =
    replay.sought !== null && replay.sought.moment === place.moment && replay.sought.round === place.round;
  return (
    <button
      class={classes({small: true, 'replay-link': true, loading})}
      aria-busy={loading}
      aria-label={label}
      onClick={() => watch(place)}
    >
      {children}
    </button>
  );
}

function hasHadATurn() {
  const {phase, round} = liveState();
  if (phase === 'setup' || phase === 'over') return false;
  return round > 1 || story.events.some(({actor}) => actor && plays(actor));
}

const SinceMyLastTurn = () => hasHadATurn() && <Watch place={{moment: 'last_turn'}}>Since my last turn</Watch>;

/** Of a recap's lines. It goes by the label, which is all that a stored recap has. @param {{label: string}} line */
export const isBestCharge = ({label}) => label === 'Best charge';

/** @param {{children: string}} props */
export const BestCharge = ({children}) => <Watch place={{moment: 'best_charge'}}>{children}</Watch>;

/** In the bar, where it is in view whichever tab is open. */
export function ReplayShortcut() {
  if (!scene()) return isPlayer() && <SinceMyLastTurn />;
  return (
    <button class="small replay-link" onClick={leave}>
      {liveState().phase === 'over' ? 'Close the replay' : 'Back to the fight'}
      {unread() > 0 && (
        <span class="badge" title="New lines of chat">
          {unread()}
        </span>
      )}
    </button>
  );
}

/** Under the turn. */
export function ReplayOffer() {
  if (!liveState().round) return null;
  return (
    <div class="row wrap replay-offer">
      <Watch place={{}}>Replay the fight</Watch>
      {isGmSeat() && <SinceMyLastTurn />}
    </div>
  );
}
