// A file becomes the table's map.

import {showNotes} from '../../notes.js';
import {command, state} from '../../shared/seat.js';
import {update} from '../state/desk.js';
import {sendPicture} from './sending.js';

/** @import {Field} from '../../shared/types.js' */

const SAME_SIZE = 0.02; // as a share

export const hasScenery = (/** @type {Field} */ {walls, fences, doors, areas, lights}) =>
  [walls, fences, doors, areas, lights].some((all) => all.length);

/** It is JSON, in UTF-8 or UTF-16. A file that cannot be read is left for the upload to report. @param {File} file */
export async function isUniversal(file) {
  const opening = await file
    .slice(0, 64)
    .text()
    .catch(() => '');
  return /^[\s\0\ufffd]*\{/.test(opening);
}

/** What to ask before a file becomes the map, if anything. @param {File} file @param {boolean} mayBePortrait */
async function question(file, mayBePortrait) {
  const {field} = state();
  const erases = hasScenery(field) && (await isUniversal(file));
  if (!field.image && !erases && !mayBePortrait) return null;
  const sentences = [field.image || erases ? `Replace the map with ${file.name}?` : `Use ${file.name} as the map?`];
  if (erases) sentences.push('The walls, doors, fences, lights and areas go too.');
  sentences.push('Every player will see it.');
  if (mayBePortrait) sentences.push('If it is someone’s picture, cancel, and drop it on their token, name or sheet.');
  return sentences.join(' ');
}

/** Universal VTT replaces the scenery. A plain picture goes under it, and is made large enough. @param {File} file */
export async function useAsMap(file, {mayBePortrait = false} = {}) {
  const asked = await question(file, mayBePortrait);
  if (asked && !confirm(asked)) return;
  const found = await sendPicture(file, {map: true, square: state().field.square});
  if (!found?.field) return;
  const old = state().field;
  const own = found.field;
  const keeps = !found.field.walls && (hasScenery(old) || !found.measured);
  const cover = keeps ? Math.max(old.width / own.width, hasScenery(old) ? old.height / own.height : 0) : 1;
  const [width, height] = [own.width, own.height].map((side) => Math.max(1, Math.round(side * cover * 100) / 100));
  const scale = keeps && hasScenery(old) ? 1 : Math.min(1, width / old.width, height / old.height);
  const field = {...found.field, width, height, image: found.path, ...(found.field.walls && {areas: []})};
  // As on the home page, a new fight on a map with walls has fog.
  const isNew = state().phase === 'setup' && !old.image && !hasScenery(old);
  if (isNew && found.field.walls?.length) Object.assign(field, {fog: true});
  if (!(await command('map', {scale, field}))) return;
  update({camera: null, tool: null, ...(keeps && {tab: 'field'})});
  const notes = found.notes ?? [];
  if (found.measured && Math.abs(cover - 1) > SAME_SIZE) {
    const across = Math.round((found.field.width / old.square) * 100) / 100;
    notes.push(
      `${file.name} was sized to lie under what is drawn. To go by its name, set Squares across to ${across}.`,
    );
  }
  showNotes(notes);
}
