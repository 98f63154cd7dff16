// The sides and players that a form's boxes suggest.

import {sides} from '../../shared/combatants.js';
import {playerName, sideName} from '../../shared/labels.js';
import {state} from '../../shared/seat.js';

export function KnownNames() {
  return (
    <>
      <datalist id="sides">
        {sides().map((id) => (
          <option value={sideName(id)} />
        ))}
      </datalist>
      <datalist id="players">
        {state().players.map((id) => (
          <option value={playerName(id)} />
        ))}
      </datalist>
    </>
  );
}
