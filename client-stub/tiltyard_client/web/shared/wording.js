// Names and numbers as people read them.

export const CLICK = matchMedia('(pointer: coarse)').matches ? 'Tap' : 'Click';
export const click = CLICK.toLowerCase();

export const spoken = (/** @type {string} */ slug) => slug.replaceAll('_', ' ');

export const titled = (/** @type {string} */ slug) => spoken(slug).replace(/^./u, (first) => first.toUpperCase());

/** A name where it does not begin its sentence: "The pikes" is "the pikes". */
export const midSentence = (/** @type {string} */ name) => name.replace(/^The /, 'the ');

export const signed = (/** @type {number} */ value) => (value < 0 ? `−${-value}` : `+${value}`);

export const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export const meters = (/** @type {number} */ length) => `${Number(length.toFixed(1))} m`;

/** Only the impossible reads 0%, and only the certain 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return '<1%';
  return chance < 1 - 1e-12 && chance >= 0.995 ? '>99%' : `${Math.round(chance * 100)}%`;
}

/** The nearest id to a name; empty if the name has no Latin letter or digit. @param {string} name */
export function asId(name) {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(/[a-z0-9_-]+/g) ?? []).join('_').slice(0, 56);
}

/** "Sir Aldric" is SA, "Hob" is Ho, and "Bandit 12" is B12. @param {string} name */
export function initials(name) {
  const [first = [...name], ...rest] = (name.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => [...word]);
  const last = rest.at(-1);
  if (!last) return first.slice(0, 2).join('');
  return first[0] + (/^\d+$/.test(last.join('')) ? last.slice(-2).join('') : last[0]);
}

/** @param {string} text @param {number} most */
export const clipped = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join('')}…` : text);

/** A value of any spec's kind. @param {unknown} value @returns {string} */
export function told(value) {
  if (Array.isArray(value)) return value.map(told).join(', ') || 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return spoken(String(value ?? 'none'));
}

/** The server takes two names for the same if these are. @param {string} name */
export const folded = (name) =>
  name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');

/** Some names with commas between, each once. @param {unknown} typed */
export function namesTyped(typed) {
  const names = String(typed ?? '')
    .split(',')
    .flatMap((name) => name.trim() || []);
  return names.filter((name, index) => names.findIndex((other) => folded(other) === folded(name)) === index);
}
