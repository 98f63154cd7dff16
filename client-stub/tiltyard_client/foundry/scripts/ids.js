// Foundry's names are any text, and Tiltyard's ids are [a-z0-9_-].

/** @import {Scene, Token, User} from './types.js' */

/** A token's combatant. Foundry's ids are 16 random letters and digits. @param {string} token */
export const combatantId = (token) => token.toLowerCase();

/** @param {Scene | null} scene @returns {Map<string, Token>} by combatant */
export const tokensOf = (scene) => new Map(scene?.tokens.map((token) => [combatantId(token.id), token]));

/** What is left of a name in Latin letters and digits, which may be nothing. @param {string} name */
export function slug(name) {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().match(/[a-z0-9]+/g);
  return (words ?? []).join('_').slice(0, 40);
}

/** @param {Record<string, string>} players @param {User} user @returns {Record<string, string>} with a seat for them */
export function withSeat(players, user) {
  if (players[user.id]) return players;
  const taken = new Set(['gm', 'spectator', ...Object.values(players)]);
  const stem = slug(user.name) || 'player';
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
  return {...players, [user.id]: name};
}

/** @param {string} id */
export const spoken = (id) => id.replaceAll('_', ' ');

/** @param {string} id */
export const titled = (id) => spoken(id).replace(/^./, (first) => first.toUpperCase());

/**
 * A refusal's lines, with names where the server gave ids.
 * @param {unknown} error
 * @param {[id: string, name: string][]} [names]
 */
export function reasons(error, names = []) {
  let text = error instanceof Error ? error.message : String(error);
  for (const [id, name] of names) {
    text = text.replace(new RegExp(`(?:combatants\\.)?\\b${id}\\b(?:\\.at(?=:))?`, 'g'), () => name);
  }
  return text.split('\n');
}
