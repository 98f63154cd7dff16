// A player's table goes wherever the party has been brought.

import {connect} from '../../notices.js';
import {CLOSED} from '../../shared/net/connection.js';
import {isPlayer, link, liveState, onChange} from '../../shared/seat.js';
import {encounter} from './desk.js';

/** It knocks first, since one who was invited after the party left has no seat there. @param {string} id */
function goOnTo(id) {
  const knock = connect(`../ws/${id}`, link().token);
  knock.addEventListener('status', () => {
    if (knock.status !== 'open') return;
    knock.close();
    if (knock.instance !== link().instance) location.replace(`${knock.encounter}#${knock.token}`);
  });
}

/** In one jump, however many fights have come between. */
function goOnToTheLatest() {
  link()
    .request('party', {})
    .then(
      (party) => party.encounter !== encounter && goOnTo(party.encounter),
      () => {}, // the link has closed, and the page says why
    );
}

/** @type {string | null} */
let tried = null;

export function followTheParty() {
  onChange(() => {
    const {next} = liveState();
    if (link().encounter !== encounter) location.replace(`${link().encounter}#${link().token}`);
    else if (next && next !== tried && isPlayer()) goOnToTheLatest();
    tried = next;
  });
  link().addEventListener('status', () => link().closeCode === CLOSED.deleted && isPlayer() && goOnTo(encounter));
}
