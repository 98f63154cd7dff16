// A part of a long form that is out of the way until it is wanted, and then stays as it was left.

import {useRef} from 'preact/hooks';
import {desk, update} from '../state/desk.js';

/** @import {Markup} from '../../shared/types.js' */

/**
 * While it is shut, its `gist` says what is in it. All folds of one title open together, from sheet to sheet.
 * @param {{title: string, gist?: string, usuallyOpen?: boolean, children: Markup}} props
 */
export function Fold({title, gist, usuallyOpen = false, children}) {
  const open = desk.unfolded[title] ?? usuallyOpen;
  const whole = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    update({unfolded: {...desk.unfolded, [title]: !open}});
    if (!open) requestAnimationFrame(() => whole.current?.scrollIntoView({block: 'nearest'}));
  };
  return (
    <details class="section fold" open={open} ref={whole}>
      <summary onClick={toggle}>
        {title} {!open && <small>{gist}</small>}
      </summary>
      {children}
    </details>
  );
}
