// Elements are built from nodes and never from HTML, so that users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** @template {Element} T @param {T} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** @param {string} text @param {() => unknown} press @param {Partial<HTMLButtonElement>} [properties] */
export const button = (text, press, properties) => el('button', {type: 'button', onclick: press, ...properties}, text);

/** @param {Child[]} buttons */
export const buttons = (...buttons) => el('div', {className: 'buttons'}, ...buttons);

/** @param {string} text @param {HTMLElement} control @param {string} [title] */
export const labeled = (text, control, title = '') => el('label', {title}, el('span', {}, text), control);

/**
 * @param {string} name @param {[value: string, text: string][]} options @param {string} value
 * @param {(value: string) => unknown} [onChange]
 */
export function select(name, options, value, onChange) {
  const items = options.map(([key, text]) => el('option', {value: key, selected: key === value}, text));
  const node = el('select', {ariaLabel: name}, ...items);
  node.onchange = () => onChange?.(node.value);
  return node;
}

/** Where a window says what went wrong. */
export function complaints() {
  const node = el('ul', {className: 'complaints', role: 'alert'});
  /** @param {string[]} lines */
  const show = (...lines) => void fill(node, ...lines.map((line) => el('li', {}, line)));
  return {node, show};
}

/** A form that cannot be sent again while it is being sent. @param {() => unknown} submit @param {Child[]} children */
export function form(submit, ...children) {
  const node = el('form', {}, ...children);
  node.onsubmit = async (event) => {
    event.preventDefault();
    if (node.ariaBusy) return;
    node.ariaBusy = 'true';
    try {
      await submit();
    } finally {
      node.ariaBusy = null;
    }
  };
  return node;
}
