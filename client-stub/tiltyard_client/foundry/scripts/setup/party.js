// The party between two fights. Another scene has other tokens, so each is known again by its actor.

import {share, shared} from '../adapter/world.js';
import {mountOf} from './saddles.js';

/** @import {Fight} from '../fight.js' */
/** @import {Row} from './token-rows.js' */
/** @import {Party} from '../types.js' */

/** Offers this fight's party to the next, unless it has gone on to one already. @param {Fight} fight */
export async function rememberParty(fight) {
  const {
    link: {server, encounter, players},
    state,
  } = fight;
  if (state?.next) return;
  const members = [...fight.tokens()].flatMap(([id, token]) =>
    state?.combatants[id]?.player ? [{id, token: token.id, actor: token.actor?.id}] : [],
  );
  await share('party', state && members.length ? {server, encounter, players, ruleset: state.ruleset, members} : null);
}

/** The one that can come along to a fight of these rules. @param {string} server @param {string | undefined} ruleset */
export function waitingParty(server, ruleset) {
  const party = shared('party');
  return party?.server === server && party.ruleset === ruleset ? party : null;
}

/** The id that each of the party had, by its token in this scene. @param {Party} party @param {Row[]} rows */
export function recognized({members}, rows) {
  const chosen = rows.filter((row) => row.chosen);
  const theirs = chosen.flatMap((row) => (row.user ? [row, mountOf(row, rows) ?? row] : []));
  /** @type {Record<string, string>} */
  const ids = {};
  for (const {id, token} of members) if (chosen.some((row) => row.token.id === token)) ids[token] = id;
  for (const {id, actor} of members.filter(({token}) => !ids[token])) {
    const row = theirs.find(({token}) => actor && token.actor?.id === actor && !ids[token.id]);
    if (row) ids[row.token.id] = id;
  }
  return ids;
}
