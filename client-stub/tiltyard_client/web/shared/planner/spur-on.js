// In place of a plan that the rules refuse: the same with spurs, if they are all that it lacks.

import {forecast} from './foresight.js';
import {weigh} from './plan.js';

export function SpurOn() {
  const spurred = forecast()?.current && forecast()?.spurred;
  if (!spurred) return null;
  return (
    <div class="row">
      <button class="best grow" onClick={() => weigh(spurred)}>
        Spur on to get there
      </button>
    </div>
  );
}
