// A combatant's picture.

import {showNotes} from '../../notes.js';
import {editSheet} from '../../shared/net/edits.js';
import {book, commands, refuse} from '../../shared/seat.js';
import {Action} from '../../shared/widgets/forms.js';
import {FileButton, PICTURES} from '../../uploads.js';
import {sendPicture} from './sending.js';
import {shrunk} from './shrinking.js';

/** @import {Combatant} from '../../shared/types.js' */

/** @param {string} id @param {File} file */
export async function useAsArt(id, file) {
  if ('art' in book().sheet) return refuse('This ruleset’s sheets take no pictures.');
  const {small, notes} = await shrunk(file);
  const found = await sendPicture(small);
  if (found && (await editSheet(id, {art: found.path}))) showNotes(notes);
}

/** A ruleset's own field of that name is something else. @param {Combatant} one */
export const artOf = (one) => ('art' in book().sheet ? null : one.art);

/** @param {{id: string, one: Combatant}} props */
export function Portrait({id, one}) {
  const art = artOf(one);
  const mine = commands(id) && !('art' in book().sheet);
  if (!art && !mine) return null;
  return (
    <div class="row" role="group" aria-label="Picture">
      {art && <img class="portrait" src={`..${art}`} alt={`Picture of ${one.name}`} />}
      {mine && (
        <FileButton accept={PICTURES} use={(/** @type {File} */ file) => useAsArt(id, file)}>
          {art ? 'Change picture…' : 'Add a picture…'}
        </FileButton>
      )}
      {mine && art && (
        <Action class="small" act={() => editSheet(id, {art: null})}>
          Remove picture
        </Action>
      )}
    </div>
  );
}
