// The one control for how high a flier ends its turn.

import {who} from '../seat.js';
import {typed} from '../widgets/forms.js';
import {forecast} from './foresight.js';
import {actor, moving, options, plan} from './plan.js';
import {flyAt} from './steering.js';

/** It goes as high as this turn's movement could climb. @param {{terms: import('./form.js').Terms}} props */
export function Height({terms}) {
  const {ceiling, paces = []} = options() ?? {};
  const {altitude = 0, behind} = who(actor()) ?? {};
  if (!ceiling || behind || !(plan() || moving())) return null;
  const most = Math.min(ceiling, Math.floor(altitude + Math.max(0, ...paces.map(({up_to}) => up_to))));
  const height = plan()?.height ?? forecast()?.result?.altitude ?? altitude;
  const text = terms.length(height);
  return (
    <label class="row height" title="Where this turn ends. The way there climbs over what it must.">
      Height
      <input
        type="range"
        aria-label="Height"
        aria-valuetext={text}
        min="0"
        max={most}
        value={height}
        onInput={(/** @type {Event} */ event) => flyAt(Number(typed(event)))}
      />
      <b>{text}</b>
    </label>
  );
}
