// Foundry's hooks, in the module's own words.

import {centerAt} from './scene.js';
import {MODULE, registerSettings} from './world.js';

/** @import {Point} from '../../../web/shared/types.js' */
/** @typedef {{scene: string, token: string}} Where */

/**
 * Each `may` is asked on the client of the user who acts, before anything is saved.
 * @typedef {object} Handlers
 * @property {() => void} ready
 * @property {() => void} linkChanged
 * @property {() => void} sceneChanged
 * @property {() => void} toolPressed
 * @property {(where: Where) => {label: string, press: () => void} | null} hudButton
 * @property {(where: Where, centers: Point[], undoing: boolean) => boolean} mayMove
 * @property {(where: Where, hidden: boolean) => boolean} mayHide
 * @property {(encounter: string) => boolean} mayTurnTracker
 */

const ICON = 'fa-solid fa-horse';

/** @param {Foundry.Token} token @returns {Where} */
const where = (token) => ({scene: token.parent?.id ?? '', token: token.id});

/** @param {Handlers} on */
export function hook(on) {
  Hooks.on('init', () => registerSettings(on.linkChanged));
  Hooks.on('ready', on.ready);
  const changes = /** @type {const} */ (['updateToken', 'deleteToken', 'createWall', 'updateWall', 'deleteWall']);
  for (const name of [...changes, /** @type {const} */ ('canvasReady')]) Hooks.on(name, () => on.sceneChanged());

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

  Hooks.on('preMoveToken', (token, {origin, passed, pending, method, chain}, operation) => {
    // A chained move is the rest of one that was let through.
    if (operation[MODULE] || chain?.length) return true;
    const waypoints = [...passed.waypoints, ...pending.waypoints].filter((waypoint) => !waypoint.intermediate);
    // A change of size or elevation is a movement too.
    if (waypoints.every(({x, y}) => x === origin.x && y === origin.y)) return true;
    return on.mayMove(where(token), waypoints.map((corner) => centerAt(token, corner)), method === 'undo');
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
