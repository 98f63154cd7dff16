// The module's own shapes. This file holds only types.

/** @import {Fields, Point} from '../../web/shared/types.js' */

/** @typedef {{id: string, name: string, gm: boolean, online: boolean}} User */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

/**
 * A token as it was when its scene was read, in pixels.
 * @typedef {object} Token
 * @property {string} id
 * @property {string} name
 * @property {Point} center
 * @property {Point} size
 * @property {number} [heading] Only if the token has been turned.
 * @property {number} elevation In the grid's units.
 * @property {number} lift How much of that is flight.
 * @property {number} unitsPerPixel
 * @property {number} sort
 * @property {boolean} hidden
 * @property {'friendly' | 'neutral' | 'hostile'} stance
 * @property {string | null} owner A user's id.
 * @property {Actor | null} actor
 * @property {(center: Point) => Point} snap The nearest center that puts it on the grid.
 * @property {(trail: {through: Point[] | null, to: Point}, elevation: number) => Promise<void>} move
 * @property {(elevation: number, lift: number) => Promise<void>} raise
 * @property {(changes: {hidden?: boolean, sort?: number}) => Promise<void>} change
 */

/**
 * @typedef {object} Actor
 * @property {string} id That of the actor in the sidebar.
 * @property {string} uuid Which only linked tokens share.
 * @property {string} name
 * @property {() => Fields} data
 * @property {() => Vitals | null} vitals
 */

/** @typedef {{bashing: number, lethal: number, willpower: number | undefined}} Tally */
/** @typedef {Tally & {aggravated: number, levels: number, write: (tally: Tally) => Promise<void>}} Vitals */

/**
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} name
 * @property {{pixels: number, distance: number, units: string}} grid
 * @property {Rectangle} map
 * @property {Rectangle} padded
 * @property {Token[]} tokens
 * @property {{from: Point, to: Point, seeThrough: boolean, door: Door | null}[]} barriers What stops movement, or could.
 */

/** @typedef {{open: boolean, locked: boolean, set: (open: boolean, locked: boolean) => Promise<unknown>}} Door */

/** @typedef {Rectangle & {scale: number, unit: string}} Ground The field on the canvas; `scale` is meters a pixel. */

/**
 * What ties a scene to an encounter. It is kept on no token, so a copy of a token is never part of the fight.
 * @typedef {object} Link
 * @property {string} server
 * @property {string} encounter
 * @property {string} scene
 * @property {Ground} ground
 * @property {Record<string, string>} players Each seat's name, by user id.
 * @property {Record<string, string>} [brought] By token, the ids of those who came from the fight before.
 */

/**
 * The last fight's players, kept until they are brought to the next.
 * @typedef {Pick<Link, 'server' | 'encounter' | 'players'> & {ruleset: string, members: Member[]}} Party
 */
/** @typedef {{id: string, token: string, actor: string | undefined}} Member */

/**
 * How far the writer has got.
 * @typedef {object} Written
 * @property {number} seq Of the last event put in chat.
 * @property {number} walls A checksum of the walls that the server was last given.
 * @property {boolean} over Whether the end has been written, and the tokens let go.
 */

/** @typedef {{link: Link, written: Written}} Notes What a scene holds. */
/** @typedef {Notes & {party: Party, host: {server: string}}} Shared The world's settings. */

/**
 * @typedef {object} Card
 * @property {string[]} events
 * @property {string} speaker
 * @property {HTMLElement} content
 * @property {{sides: number, faces: number[]} | null} dice
 */

/**
 * @typedef {object} Tracker
 * @property {{id: string, name: string, token: Token | undefined, defeated: boolean}[]} rows
 * @property {number} round
 * @property {string | null} actor
 */

export {};
