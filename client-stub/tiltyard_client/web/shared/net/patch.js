// The part of JSON Patch (RFC 6902) that the server sends, and merge patches (RFC 7386).
// What a patch leaves alone keeps its identity.

/** @import {Fields, Operation} from '../types.js' */

/**
 * @template T
 * @param {T} document
 * @param {Operation[]} patch
 * @returns {T}
 * @throws {Error} If the patch does not fit the document.
 */
export function patched(document, patch) {
  return /** @type {T} */ (patch.reduce(applied, /** @type {unknown} */ (document)));
}

/** @param {unknown} document @param {Operation} operation @returns {unknown} */
function applied(document, {op, path, value}) {
  if (op !== 'add' && op !== 'replace' && op !== 'remove') throw new Error(`Unknown patch operation ${op}.`);
  return changed(document, keys(path), op, value);
}

/** @param {string} pointer */
function keys(pointer) {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** @param {unknown} node @param {string} key @returns {unknown} */
function child(node, key) {
  if (typeof node !== 'object' || node === null || !Object.hasOwn(node, key)) throw new Error(`No ${key} to patch.`);
  return Reflect.get(node, key);
}

/** @param {unknown} node @param {string[]} path @param {string} op @param {unknown} [value] @returns {unknown} */
function changed(node, [key, ...rest], op, value) {
  if (key === undefined) return value;
  if (rest.length) return changed(node, [key], 'replace', changed(child(node, key), rest, op, value));
  if (op !== 'add') child(node, key);
  if (Array.isArray(node)) {
    const index = key === '-' ? node.length : Number(key);
    if (op === 'remove') return node.toSpliced(index, 1);
    return op === 'add' ? node.toSpliced(index, 0, value) : node.with(index, value);
  }
  // A computed key makes an own property, even of `__proto__`, where an assignment would not.
  const copy = {.../** @type {object} */ (node), [key]: value};
  if (op === 'remove') delete copy[key];
  return copy;
}

/** @type {(value: unknown) => value is Fields} */
export const isTable = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {Fields} target @param {Fields} patch In which null takes a key away. @returns {Fields} */
export function merged(target, patch) {
  const changes = Object.entries(patch).map(([key, value]) => {
    const old = Object.hasOwn(target, key) && target[key];
    return [key, isTable(value) ? merged(isTable(old) ? old : {}, value) : value];
  });
  const all = Object.entries({...target, ...Object.fromEntries(changes)});
  return Object.fromEntries(all.filter(([key]) => patch[key] !== null));
}
