// The scene's walls and doors, and the field's.

import {readScene} from '../adapter/scene.js';
import {checksum, fieldOf, toMeters} from '../coordinates.js';

/** @import {Connection} from '../../../web/shared/net/connection.js' */
/** @import {Layout} from '../coordinates.js' */
/** @import {Link} from '../types.js' */

/**
 * Only a change in Foundry is sent. Comparing with the server's walls would redo whatever an undo took back.
 * @param {Connection} gm @param {Link} link @param {number | undefined} sent the checksum of the walls last sent
 * @returns {Promise<number | undefined>} the same, afterward
 */
export async function matchWalls(gm, {scene: id, ground}, sent) {
  const scene = readScene(id);
  if (!scene || Object.keys(gm.state?.prompts ?? {}).length) return sent;
  const field = fieldOf(scene, ground);
  if (checksum(field) !== sent) {
    const {walls, fences, doors} = field;
    await gm.command('edit', {set: {field: {walls, fences, doors}}});
    return checksum(field);
  }
  // A door may have been swung at the browser table, or by an undo.
  const byEnds = (/** @type {Layout['doors']} */ doors) => new Map(doors.map((door) => [`${door.points}`, door]));
  const here = byEnds(field.doors);
  const there = byEnds(gm.state?.field.doors ?? []);
  for (const {from, to, door} of scene.barriers) {
    const ends = door ? `${[from, to].map((end) => toMeters(ground, end))}` : '';
    const mine = here.get(ends);
    const theirs = there.get(ends);
    if (!door || !mine || !theirs || door.open === theirs.open) continue;
    await door.set(theirs.open, theirs.locked);
    Object.assign(mine, {open: theirs.open, locked: theirs.locked && !theirs.open});
  }
  return checksum(field);
}
