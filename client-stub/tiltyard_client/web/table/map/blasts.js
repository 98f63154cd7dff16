// The shape of an area power that has just been used, for a few seconds. It follows the fight or a replay alike.

import {signal} from '@preact/signals';
import {onShow} from '../../shared/seat.js';
import {takesBack} from '../../shared/undone.js';

/** @import {GameEvent} from '../../shared/types.js' */
/** @import {Camera} from './camera.js' */

const SHOWN = 4000; // milliseconds

const latest = signal(/** @type {GameEvent | null} */ (null));

onShow(({events, welcome, speed = 1}) => {
  const last = events.findLast((event) => event.kind === 'burst' || takesBack(event));
  if (welcome || (last && !last.outline)) latest.value = null;
  if (welcome || !last?.outline) return;
  latest.value = last;
  setTimeout(() => latest.value === last && (latest.value = null), SHOWN / speed);
});

export const blastOutline = () => latest.value?.outline ?? [];

/** @param {{camera: Camera}} props */
export function Blast({camera}) {
  const {id, outline} = latest.value ?? {};
  return outline ? <polygon key={id} class="blast" points={camera.points(outline)} /> : null;
}
