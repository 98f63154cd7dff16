// Which combatant a token is, and which seat a user has.

import {folded} from '../../web/shared/wording.js';

/** @import {Link, User} from './types.js' */

/** A token's combatant. Foundry's ids are 16 random letters and digits. @param {string} token @param {Link} [link] */
export const combatantId = (token, link) => link?.brought?.[token] ?? token.toLowerCase();

/** @param {Record<string, string>} players @param {User} user @returns {Record<string, string>} with a seat for them */
export function withSeat(players, user) {
  if (players[user.id]) return players;
  const taken = new Set(['gm', 'spectator', ...Object.values(players)].map(folded));
  let name = user.name;
  for (let count = 2; taken.has(folded(name)); count++) name = `${user.name} ${count}`;
  return {...players, [user.id]: name};
}
