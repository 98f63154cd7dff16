// Foundry's hooks, in the module's own words.

import {centerAt, isOwnMove, UNHINDERED} from './scene.js';
import {MODULE, registerSettings} from './world.js';

/** @import {Point} from '../../../web/shared/types.js' */
/** @typedef {{scene: string, token: string}} Where */

/**
 * Each `may` is asked on the client of the user who acts, before anything is saved.
 * @typedef {object} Handlers
 * @property {() => void} ready
 * @property {() => void} linkChanged
 * @property {() => void} viewChanged
 * @property {() => void} sceneChanged
 * @property {() => void} actorChanged
 * @property {() => void} toolPressed
 * @property {(where: Where) => {label: string, press: () => void} | null} hudButton
 * @property {(where: Where) => boolean} holds Whether a token goes where the rules say, and nowhere else.
 * @property {(where: Where, centers: Point[], undoing: boolean) => boolean} mayMove
 * @property {(where: Where, hidden: boolean) => boolean} mayHide
 * @property {(encounter: string) => boolean} mayTurnTracker
 */

const ICON = 'fa-solid fa-horse';

/** @param {Foundry.Token} token @returns {Where} */
const where = (token) => ({scene: token.parent?.id ?? '', token: token.id});

/**
 * Foundry cuts a path short at a wall, and dnd5e at a creature, before `preMoveToken` hears of it. For a token in the
 * fight the rules are to judge the whole path. By `setup`, the game system's own class of token is in place.
 * @param {Handlers['holds']} holds
 */
function unhinder(holds) {
  CONFIG.Token.objectClass = class extends CONFIG.Token.objectClass {
    /** @param {Foundry.Waypoint[]} waypoints @param {Foundry.Data} [options] */
    constrainMovementPath(waypoints, options) {
      return super.constrainMovementPath(waypoints, {...options, ...(holds(where(this.document)) && UNHINDERED)});
    }
  };
  // Whatever the options say, dnd5e adds a waypoint to a drag before each creature in its way.
  Hooks.on('dnd5e.determineOccupiedGridSpaceBlocking', (_space, {document}, _options, blockers) => {
    if (holds(where(document))) blockers.clear();
  });
}

/** @param {Handlers} on */
export function hook(on) {
  Hooks.on('init', registerSettings);
  Hooks.on('setup', () => unhinder(on.holds));
  Hooks.on('ready', on.ready);
  const changes = /** @type {const} */ (['updateToken', 'deleteToken', 'createWall', 'updateWall', 'deleteWall']);
  for (const name of changes) Hooks.on(name, () => on.sceneChanged());
  for (const name of /** @type {const} */ (['updateActor', 'updateItem'])) Hooks.on(name, () => on.actorChanged());
  for (const name of /** @type {const} */ (['updateScene', 'deleteScene'])) Hooks.on(name, () => on.linkChanged());
  Hooks.on('canvasReady', () => on.viewChanged());

  Hooks.on('getSceneControlButtons', ({tokens}) => {
    if (!tokens) return;
    const order = Object.keys(tokens.tools).length;
    tokens.tools[MODULE] = {name: MODULE, title: 'Tiltyard', icon: ICON, order, button: true, onChange: on.toolPressed};
  });

  Hooks.on('renderTokenHUD', (hud, element) => {
    const offer = on.hudButton(where(hud.object.document));
    if (!offer) return;
    const button = Object.assign(document.createElement('button'), {type: 'button', className: 'control-icon'});
    button.ariaLabel = button.dataset.tooltip = offer.label;
    button.append(Object.assign(document.createElement('i'), {className: ICON, inert: true}));
    button.addEventListener('click', offer.press);
    element.querySelector('.col.left')?.append(button);
  });

  Hooks.on('preMoveToken', (token, {origin, passed, pending, method, chain}) => {
    // A chained move is the rest of one that was let through.
    if (isOwnMove(token, method) || chain?.length) return true;
    const waypoints = [...passed.waypoints, ...pending.waypoints].filter((waypoint) => !waypoint.intermediate);
    // A change of size or elevation is a movement too.
    if (waypoints.every(({x, y}) => x === origin.x && y === origin.y)) return true;
    return on.mayMove(
      where(token),
      waypoints.map((corner) => centerAt(token, corner)),
      method === 'undo',
    );
  });

  Hooks.on('preUpdateToken', (token, {hidden}, operation) => {
    if (operation[MODULE] || typeof hidden !== 'boolean' || hidden === token._source.hidden) return true;
    return on.mayHide(where(token), hidden);
  });

  Hooks.on('preUpdateCombat', (combat, {round = combat.round, turn = combat.turn}, operation) => {
    const encounter = combat.flags[MODULE]?.encounter;
    if (operation[MODULE] || !encounter || (round === combat.round && turn === combat.turn)) return true;
    return on.mayTurnTracker(encounter);
  });
}
