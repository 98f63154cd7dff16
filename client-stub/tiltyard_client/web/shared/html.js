// Small helpers for markup.

import {useEffect, useRef} from 'preact/hooks';

/** The names whose values are true, for a `class`. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(' ');

/**
 * The rest of a double click would do a thing twice, or land on whatever the first click brought up. So buttons take
 * only the first, unless they are marked `data-repeats`.
 * @param {Element} root
 */
export function ignoreDoubleClicks(root) {
  const guard = (/** @type {Event} */ event) => {
    const button = /** @type {Element} */ (event.target).closest('button:not([data-repeats])');
    if (!button || /** @type {MouseEvent} */ (event).detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener('click', guard, {capture: true});
}

export const wantsStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** A form's submit handler. */
export const submit = (/** @type {() => unknown} */ act) => (/** @type {Event} */ event) => {
  event.preventDefault();
  act();
};

/**
 * When the button that had the keyboard is gone, it carries on from this element.
 * @param {unknown} step @param {FocusOptions} [how]
 */
export function useStrayFocus(step, how) {
  const element = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useEffect(() => void (document.activeElement === document.body && element.current?.focus(how)), [step]);
  return element;
}
