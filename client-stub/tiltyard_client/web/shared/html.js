// Templates whose values always stay text.

import {useEffect, useRef} from '../vendor/hooks.js';
import htm from '../vendor/htm.js';
import {h} from '../vendor/preact.js';

export {render} from '../vendor/preact.js';
export {useEffect, useLayoutEffect, useMemo, useRef, useState} from '../vendor/hooks.js';

export const html = htm.bind(h);

/** The names whose values are true, for a `class`. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(' ');

/** A click handler that ignores the rest of a double click, which might land on the next turn's button. */
export const once = (/** @type {() => unknown} */ act) => (/** @type {MouseEvent} */ event) => {
  if (event.detail < 2) act();
};

/** A form's submit handler. */
export const submit = (/** @type {() => unknown} */ act) => (/** @type {Event} */ event) => {
  event.preventDefault();
  act();
};

/** When the button that had the keyboard is gone, it carries on from this element. @param {unknown} step */
export function useStrayFocus(step) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void (document.activeElement === document.body && element.current?.focus()), [step]);
  return element;
}
