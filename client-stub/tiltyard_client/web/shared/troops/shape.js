// The shape in which a troop is to end its turn: its formation, its depth and the way that it faces.

import {forecast} from '../planner/foresight.js';
import {actor, chosen, dispatch, moving, plan} from '../planner/plan.js';
import {Entry, Select} from '../widgets/forms.js';
import {FORMATIONS, hasRanks, troopNamed} from './troops.js';

/** @import {Fields} from '../types.js' */

const STEP = 45; // degrees

export const reshape = (/** @type {Fields} */ fields) => dispatch({type: 'reshape', fields});

/** @param {number} heading */
export const turnTo = (heading) => reshape({heading: ((Math.round(heading) % 360) + 360) % 360});

export function Shape() {
  const troop = troopNamed(actor());
  if (!troop || !(chosen() ?? moving())) return null;
  const fields = plan()?.fields ?? {};
  const formation = fields.formation ?? troop.formation;
  const heading = Number(fields.heading ?? forecast()?.result?.heading ?? troop.heading);
  /** @param {string} label @param {number} by @param {string} icon */
  const turn = (label, by, icon) => (
    <button type="button" data-repeats aria-label={label} title={label} onClick={() => turnTo(heading + by)}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  return (
    <div class="row shape" role="group" aria-label="Shape">
      <Select
        aria-label="Formation"
        value={formation}
        choices={FORMATIONS}
        set={(/** @type {string} */ name) => reshape({formation: name})}
      />
      {hasRanks(formation) && (
        <label class="row">
          Ranks
          <Entry
            type="number"
            aria-label="Ranks"
            min="1"
            value={fields.ranks ?? troop.ranks}
            set={(/** @type {number} */ ranks) => reshape({ranks})}
          />
        </label>
      )}
      {turn('Turn left', -STEP, 'M13 14V9a4 4 0 0 0-4-4H3M6 2 3 5l3 3')}
      {turn('Turn right', STEP, 'M3 14V9a4 4 0 0 1 4-4h6M10 2l3 3-3 3')}
    </div>
  );
}
