// What stands of the walls and fences, once the server has cut the doorways in them.

import {state} from '../../../shared/seat.js';

/** @import {Field} from '../../../shared/types.js' */
/** @typedef {Pick<Field, 'walls' | 'fences'>} Lines */

/**
 * While the GM's change is on its way, they are as drawn.
 * @param {Field} field
 * @returns {Lines}
 */
export function standing(field) {
  const known = state().field;
  const confirmed = field.walls === known.walls && field.fences === known.fences;
  return (confirmed && field.standing) || field;
}
