// Finding the server, and saying exactly what is wrong when it cannot be had.

import {CLOSED, Connection} from '../../web/shared/net/connection.js';
import {Refused} from '../../web/shared/net/refusals.js';
import {kept} from './adapter/world.js';

const PATIENCE = 20_000; // ms, which leaves time to answer a browser's question about the local network
const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

/** A key is kept under its server's address, so that it is never sent to another. @param {string} server */
export const keySlot = (server) => ['key', server];

/**
 * An address as typed, or any link that the server printed. The home page's link holds the key.
 * @param {string} text
 * @returns {{server: string, key: string}}
 */
export function readAddress(text) {
  const typed = text.trim().replace(/^ws(s?):\/\//i, 'http$1://');
  const whole = typed.includes('://') ? typed : `http://${typed}`;
  const url = URL.canParse(whole) && !/\s/.test(whole) ? new URL(whole) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Refused('address', `“${text}” is not an address. It looks like http://192.168.1.20:8765.`);
  }
  const folder = url.pathname.replace(/\/(e\/[^/]+|foundry\/module\.json|ws)$/, '');
  return {server: url.origin + folder.replace(/\/+$/, ''), key: folder === url.pathname ? url.hash.slice(1) : ''};
}

/** @param {string} server */
export const isLoopback = (server) => LOOPBACK.test(new URL(server).hostname);

/** @param {string} server */
function mixedContent(server) {
  const text = `Your browser blocks ${server} as mixed content: Foundry is on HTTPS and Tiltyard is not.`;
  return new Refused('mixed', `${text} Put Tiltyard behind HTTPS too, and use its https:// address.`);
}

/** @param {string} server */
function unreachable(server) {
  const why = isLoopback(server)
    ? 'Is “tiltyard serve” running? This address works only on the computer that runs it.'
    : 'Is “tiltyard serve” running, with a “--host” that this computer can reach?';
  return new Refused('unreachable', `No Tiltyard server answers at ${server}. ${why}`);
}

/**
 * Resolves with a connection that has been welcomed. A `Refused` has the code `mixed`, `unreachable` or `unauthorized`.
 * @param {string} server @param {string} path @param {{token: string, writer?: boolean}} seat
 * @returns {Promise<Connection>}
 */
export async function connect(server, path, seat) {
  const blocked = location.protocol === 'https:' && server.startsWith('http:') && !isLoopback(server);
  try {
    // A socket alone would not bring up the browser's question about the local network.
    // Any answer will do: a tunnel may put a warning page of its own here, which another origin may not read.
    await fetch(`${server}/health`, {mode: 'no-cors', cache: 'no-store', signal: AbortSignal.timeout(PATIENCE)});
  } catch {
    throw blocked ? mixedContent(server) : unreachable(server);
  }
  /** @type {Connection} */
  let connection;
  try {
    connection = new Connection({url: server.replace(/^http/, 'ws') + path, ...seat});
  } catch {
    throw mixedContent(server);
  }
  await new Promise((resolve) => connection.addEventListener('status', resolve, {once: true}));
  if (connection.status === 'connecting') {
    // The hello was refused, and the close that follows says whether for good.
    await new Promise((resolve) => connection.addEventListener('status', resolve, {once: true}));
  }
  if (connection.status === 'open') return connection;
  const {closeCode, problem} = connection;
  connection.close();
  if (closeCode === CLOSED.unauthorized) throw new Refused('unauthorized', 'The server does not know this seat.');
  if (problem) throw new Refused('unreachable', problem);
  if (blocked) throw mixedContent(server);
  const advice = 'Check that it is Tiltyard’s address, and any proxy or tunnel in front of it.';
  throw new Refused('unreachable', `${server} answers, but lets no WebSocket through. ${advice}`);
}

/** The host's socket. @param {string} server @param {string | null} [key] */
export async function connectAsHost(server, key = kept(keySlot(server))) {
  if (!key) throw new Refused('key', `This browser does not have the key to ${server}. “tiltyard key” prints it.`);
  try {
    return await connect(server, '/ws', {token: key});
  } catch (error) {
    if (!(error instanceof Refused) || error.code !== 'unauthorized') throw error;
    throw new Refused('key', `${server} refused that key. “tiltyard key” prints the right one.`);
  }
}
