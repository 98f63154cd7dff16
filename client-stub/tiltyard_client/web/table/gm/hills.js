// The GM's inputs for an area's height and slope, and for how long it lasts.

import {slopeOf, steepness} from '../../shared/hills.js';
import {book} from '../../shared/seat.js';
import {Entry} from '../../shared/widgets/forms.js';

/** @import {Area} from '../../shared/types.js' */

export const USUAL_HEIGHT = 4; // meters

const FLANKS = {
  gentle: 'a gallop down it is safe',
  steep: 'a gallop down it needs footing',
  sheer: 'too steep for all but fliers',
};

/** Such as "1 in 5: a gallop down it is safe". @param {Pick<Area, 'height' | 'slope'>} hill */
function flanksOf(hill) {
  const run = Number((slopeOf(hill) / (hill.height || 1)).toFixed(2));
  return `${run ? `1 in ${run}` : 'A cliff'}: ${FLANKS[steepness(hill, book())]}`;
}

/** @param {{area: Area, name: string, change: (patch: Partial<Area>) => unknown}} props */
export function AreaFigures({area, name, change}) {
  const meters = {type: /** @type {const} */ ('number'), min: 0, step: 'any'};
  const raise = (/** @type {number | null} */ height) => change(height ? {height} : {height: 0, slope: null});
  return (
    <>
      <Entry
        label="Height, m"
        aria-label={`Height of ${name}`}
        {...meters}
        placeholder="Flat"
        value={area.height || null}
        set={raise}
      />
      {Boolean(area.height) && (
        <>
          <Entry
            label="Slope, m"
            aria-label={`Slope of ${name}`}
            about="How far out the ground falls to the plain. 0 is a cliff."
            {...meters}
            placeholder={String(slopeOf({height: area.height}))}
            value={area.slope}
            set={(/** @type {number | null} */ slope) => change({slope})}
          />
          <small class="wide">{flanksOf(area)}</small>
        </>
      )}
      {Boolean(area.rounds) && (
        <Entry
          label="Rounds left"
          aria-label={`Rounds left of ${name}`}
          type="number"
          min={1}
          placeholder="It stays"
          value={area.rounds}
          set={(/** @type {number | null} */ rounds) => change({rounds})}
        />
      )}
    </>
  );
}
