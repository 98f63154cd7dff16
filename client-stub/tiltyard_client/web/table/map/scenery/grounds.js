// How each ground is marked over a picture, and what it does in words.

import {book} from '../../../shared/seat.js';
import {Select} from '../../../shared/widgets/forms.js';

/** @import {Going, Point} from '../../../shared/types.js' */

/** The strokes of a tile of 36 pixels. */
const TEXTURES = {
  shallows: 'M3 9q3-3 6 0t6 0M21 27q3-3 6 0t6 0',
  deep: 'M1 7q3-3 6 0t6 0 6 0M17 19q3-3 6 0t6 0 6 0M3 31q3-3 6 0t6 0 6 0',
  woods:
    'M9 17v-4a4 4 0 0 1-4-6 4.2 4.2 0 0 1 8 0 4 4 0 0 1-4 6M27 35v-4a4 4 0 0 1-4-6 4.2 4.2 0 0 1 8 0 4 4 0 0 1-4 6',
  mud: 'M3 12h12M9 12V6M6 12 4 8M12 12l2-4M21 28h11M24 31h6M24 14h5M6 27h4',
  rough: 'M4 9l3-4 3 4M22 14l2-3 3 3M12 26l3-4 3 4M27 31l2-2 2 2M16 15h1M5 31h1M30 4h1',
  smoke: 'M4 12a4 4 0 0 1 7-3 4 4 0 0 1 6 3M20 30a4 4 0 0 1 7-3 4 4 0 0 1 6 3',
};

export const grounds = () => book().catalog.grounds ?? {};

/** @param {{origin: Point}} props The field's corner, so that they pan with it. */
export const Textures = ({origin: [x, y]}) =>
  Object.entries(TEXTURES).map(([name, d]) => (
    <pattern id={name} x={x} y={y} width="36" height="36" patternUnits="userSpaceOnUse">
      <path class="texture-casing" d={d} />
      <path class={`texture ${name}`} d={d} />
    </pattern>
  ));

/** @param {Going} going */
export function effects({cost, safe_pace, shelter}) {
  const pace = safe_pace === 'slow' ? 'a slow ride' : `a ${safe_pace}`;
  const parts = [
    cost > 1 && `each meter uses ${cost}`,
    safe_pace !== 'gallop' && `safe up to ${pace}`,
    shelter && 'shelters from shots',
  ];
  return parts.filter(Boolean).join(', ') || 'no hindrance';
}

/**
 * Nothing, in a ruleset that has no grounds.
 * @param {Omit<import('../../../shared/widgets/forms.js').SelectProps, 'choices'> & {set: (ground: string | null) => unknown}} props
 */
export function GroundSelect(props) {
  const choices = Object.entries(grounds()).map(([name, {label}]) => [name, label]);
  return choices.length > 0 && <Select {...props} choices={choices} none="Only drawn" />;
}
