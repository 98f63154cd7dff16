// Foundry's scenes, tokens and walls. Places here are centers, in the canvas's pixels.

import {readVitals} from './actors.js';
import {MODULE, ours} from './world.js';

/** @import {Point} from '../../../web/shared/types.js' */
/** @import {Door, Scene, Token} from '../types.js' */

const LONGEST_MOVE = 10_000; // ms; a region's script, or a tab in the background, can hold a move up for good

/** The last of these is dnd5e's. */
export const UNHINDERED = {ignoreWalls: true, ignoreCost: true, ignoreTokens: true};

/** @type {Set<Foundry.Token>} Those that this tab is moving. Version 14 may drop a mark in a move's options. */
const moving = new Set();

/** @param {Foundry.Token} token @param {string} method */
export const isOwnMove = (token, method) => method === 'api' && moving.has(token);

export const viewScene = async (/** @type {string} */ id) => void (await game.scenes.get(id)?.view());
/** @returns {string | null} */
export const viewedScene = () => canvas.scene?.id ?? null;
export const selectedTokens = () => canvas.tokens?.controlled.map((token) => token.document.id) ?? [];
export const targetedTokens = () => [...game.user.targets].map((token) => token.document.id);

/** @param {string} id @returns {Scene | null} */
export function readScene(id) {
  const scene = game.scenes.get(id);
  if (!scene) return null;
  const {grid, dimensions: size} = scene;
  return {
    id,
    name: scene.navName || scene.name, // the name that players are meant to see
    grid: {pixels: grid.size, distance: grid.distance, units: grid.units},
    map: {x: size.sceneX, y: size.sceneY, width: size.sceneWidth, height: size.sceneHeight},
    padded: {x: 0, y: 0, width: size.width, height: size.height},
    tokens: scene.tokens.contents.map((token) => readToken(token, scene)),
    get barriers() {
      return scene.walls.contents.flatMap(readWall);
    },
  };
}

/**
 * A secret door passes for a wall, and one to shoot through for a fence; open, they are nothing.
 * @param {Foundry.Wall} wall @returns {Scene['barriers']}
 */
function readWall(wall) {
  const {NONE, PROXIMITY} = CONST.EDGE_SENSE_TYPES ?? CONST.WALL_SENSE_TYPES;
  const {CLOSED, OPEN, LOCKED} = CONST.WALL_DOOR_STATES;
  const {
    c: [x0, y0, x1, y1],
    sight,
    ds,
  } = wall;
  const seeThrough = sight === NONE || sight === PROXIMITY;
  /** @type {Door['set']} */
  const set = (open, locked) => {
    const shut = locked ? LOCKED : CLOSED;
    return wall.update({ds: open ? OPEN : shut}, ours());
  };
  const plain = wall.door === CONST.WALL_DOOR_TYPES.DOOR && !seeThrough;
  const door = plain ? {open: ds === OPEN, locked: ds === LOCKED, set} : null;
  return wall.move && (door || !wall.door || ds !== OPEN) ? [{from: [x0, y0], to: [x1, y1], seeThrough, door}] : [];
}

/** @param {Foundry.Token} token @param {Foundry.Scene} scene @returns {Token} */
function readToken(token, scene) {
  // The document's own place runs behind its source while it is animated.
  const {x, y, width, height, elevation, rotation, sort, hidden} = token._source;
  const {actor, disposition} = token;
  const owners = game.users.contents.filter((user) => !user.isGM && actor?.testUserPermission(user, 'OWNER'));
  const owner = owners.find((user) => user.character?.id === token.actorId) ?? owners[0];
  return {
    id: token.id,
    name: token.name,
    center: centerAt(token, {x, y}),
    size: [width * scene.grid.size, height * scene.grid.size],
    heading: rotation ? (rotation + 90) % 360 : undefined, // a token's art faces south, but few are ever turned
    elevation,
    lift: token.flags[MODULE]?.lift ?? 0,
    unitsPerPixel: scene.grid.distance / scene.grid.size,
    sort,
    hidden,
    stance: stanceOf(disposition),
    owner: owner?.id ?? null,
    actor: actor && {
      id: token.actorId ?? actor.id,
      uuid: actor.uuid,
      name: actor.name,
      data: () => actor.toObject(),
      vitals: () => readVitals(actor),
    },
    snap: (center) => {
      return scene.grid.isGridless ? center : centerAt(token, token.getSnappedPosition(cornerAt(token, center)));
    },
    move: (trail, level) => move(token, trail, level),
    // In one update, so that the floor under a flier is never lost.
    raise: async (level, lift) => void (await token.update({elevation: level, flags: {[MODULE]: {lift}}}, ours())),
    change: async (changes) => void (await token.update(changes, ours())),
  };
}

/** @param {number} disposition @returns {Token['stance']} */
function stanceOf(disposition) {
  const {FRIENDLY, HOSTILE} = CONST.TOKEN_DISPOSITIONS;
  if (disposition === FRIENDLY) return 'friendly';
  return disposition === HOSTILE ? 'hostile' : 'neutral';
}

/** @param {Foundry.Token} token @param {Foundry.XY} corner @returns {Point} */
export function centerAt(token, {x, y}) {
  const center = token.getCenterPoint({x, y});
  return [center.x, center.y];
}

/** @param {Foundry.Token} token @param {Point} center */
function cornerAt(token, [x, y]) {
  const [across, down] = centerAt(token, {x: 0, y: 0});
  return {x: Math.round(x - across), y: Math.round(y - down)};
}

/** @param {Foundry.Token} token @param {{through: Point[] | null, to: Point}} trail @param {number} elevation */
async function move(token, {through, to}, elevation) {
  // With no path to follow, a token jumps: a straight slide would show its player the far side of every wall.
  const manner = through ? {} : {action: 'displace'};
  const waypoints = [...(through ?? []), to].map((center) => ({...cornerAt(token, center), elevation, ...manner}));
  moving.add(token);
  const moved = token.move(waypoints, {method: 'api', showRuler: false, constrainOptions: {...UNHINDERED}});
  const overdue = new Promise((resolve) => setTimeout(resolve, LONGEST_MOVE));
  await Promise.race([moved, overdue]).finally(() => moving.delete(token));
}
