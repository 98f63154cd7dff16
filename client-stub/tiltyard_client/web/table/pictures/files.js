// Where a file goes that is dropped on the table: to whoever it lands on, or else to the map once the GM agrees.

import {useEffect} from 'preact/hooks';
import {commands, everyone, IN_A_REPLAY, isGm, nameOf, plays, refuse, scene, state} from '../../shared/seat.js';
import {DropZone} from '../../uploads.js';
import {marksAt} from '../map/pointing.js';
import {update} from '../state/desk.js';
import {useAsArt} from './art.js';
import {hasScenery, isUniversal, useAsMap} from './new-map.js';

const NOT_THE_GM = 'Only the GM can change the map.';

export function TableDrop() {
  useEffect(() => {
    // A fight just made of a picture wants its scale first.
    const {field} = state();
    if (isGm() && field.image && !hasScenery(field) && !everyone().length) update({tab: 'field'});
  }, []);
  return <DropZone use={useDropped}>{advice()}</DropZone>;
}

const ownPeople = () => everyone().flatMap(([id, one]) => (plays(id) && one.kind === 'person' ? [id] : []));

function advice() {
  if (scene()) return IN_A_REPLAY;
  if (isGm()) return 'Drop a picture on someone’s token, name or sheet, or a map anywhere else.';
  const own = ownPeople();
  if (own.length > 1) return 'Drop a picture on the token, name or sheet of the one it shows.';
  return own.length ? `Drop a picture of ${nameOf(own[0])}.` : NOT_THE_GM;
}

/** @param {File} file @param {DragEvent} drop */
async function useDropped(file, drop) {
  if (scene()) return refuse(IN_A_REPLAY);
  const under = combatantUnder(drop);
  const universal = await isUniversal(file);
  if (universal) return isGm() ? useAsMap(file) : refuse(NOT_THE_GM);
  if (under && commands(under)) return useAsArt(under, file);
  if (under) return refuse(`You do not play ${nameOf(under)}, so you cannot change that picture.`);
  if (isGm()) return useAsMap(file, {mayBePortrait: true});
  const own = ownPeople();
  return own.length === 1 ? useAsArt(own[0], file) : refuse(advice());
}

/** Whose token, name, place in the roster, card or sheet it is. @param {DragEvent} drop */
function combatantUnder(drop) {
  const target = /** @type {Element} */ (drop.target);
  // The panel around a short sheet counts as the sheet.
  const part =
    target.closest('[data-combatant]') ?? target.closest('.pane')?.querySelector(':scope > [data-combatant]');
  if (part) return part.getAttribute('data-combatant');
  const map = target.closest('.field');
  if (!map) return null;
  return marksAt(drop, '.token').token ?? nameUnder(drop, map);
}

/** A name on the map lets the pointer through, so it is never an event's target. @param {DragEvent} drop @param {Element} map */
function nameUnder({clientX, clientY}, map) {
  const name = [...map.querySelectorAll('.caption[data-combatant]')].find((caption) => {
    const {left, right, top, bottom} = caption.getBoundingClientRect();
    return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
  });
  return name?.getAttribute('data-combatant');
}
