// After a fight: what it came to, and the way on.

import {reason} from '../../shared/net/refusals.js';
import {isGm, refuse, state} from '../../shared/seat.js';
import {Action} from '../../shared/widgets/forms.js';
import {BestCharge, isBestCharge, Watch} from '../replay/buttons.js';
import {encounter} from '../state/desk.js';
import {askHost, isHost} from '../state/host.js';
import {latestRecap, saveLog} from '../state/story.js';

/** @param {{lines: {label: string, text: string, round?: number}[]}} props */
export function Recap({lines}) {
  return (
    <dl class="notes recap">
      {lines.map((line) => (
        <>
          <dt>{line.label}</dt>
          <dd>
            {line.text}{' '}
            {line.round !== undefined && (
              <Watch place={{round: line.round}} label={`Watch: ${line.text}`}>
                Watch
              </Watch>
            )}
          </dd>
        </>
      ))}
    </dl>
  );
}

export function Aftermath() {
  const {phase, next, players} = state();
  const recap = phase === 'over' && latestRecap();
  if (!recap && !next) return null;
  const follow = () =>
    next &&
    askHost('links', {encounter: next}).then(
      ({tokens}) => location.assign(`${next}#${tokens.gm}`),
      (error) => refuse(reason(error)),
    );
  return (
    <section class="stack" aria-label="Recap">
      {recap && recap.some(isBestCharge) && (
        <div class="row">
          <BestCharge>Watch the best charge</BestCharge>
        </div>
      )}
      {recap && <Recap lines={recap} />}
      {next && <p class="hint">The party has moved on to another fight.</p>}
      <div class="row wrap">
        {isHost() && next && (
          <Action class="primary" act={follow}>
            Follow them
          </Action>
        )}
        {isHost() && !next && players.length > 0 && (
          <button class="primary" onClick={() => location.assign(`../?next=${encounter}`)}>
            Next fight
          </button>
        )}
        <Action act={saveLog}>Save the log</Action>
      </div>
      {isGm() && !next && (
        <p class="quiet">
          Undo takes it up again.
          {!isHost() && (
            <>
              {' '}
              For the next fight, open the home page’s link that <code>tiltyard serve</code> printed.
            </>
          )}
        </p>
      )}
    </section>
  );
}
