// What a combatant's conditions come to. Pure.

/** @import {Combatant} from './types.js' */

export const isOut = (/** @type {Combatant} */ one) =>
  one.conditions.some((condition) => ['incapacitated', 'dead', 'withdrawn'].includes(condition));

/** The server takes the turns of one who is running. @param {Combatant | undefined} one */
export const isRunning = (one) => Boolean(one?.conditions.includes('routed') && !isOut(one));
