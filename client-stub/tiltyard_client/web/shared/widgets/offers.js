// What a ruleset lets an answer spend along with its choice. Each offer is named for a field of the sheet.

import {book, who} from '../seat.js';
import {titled} from '../wording.js';
import {Check} from './forms.js';

/** @typedef {{choice: string}} Chosen Each offer that is taken stands beside the choice, as true. */

/** @param {string} choice @param {string[]} taken @returns {Chosen} */
export const chosenWith = (choice, taken) => ({...Object.fromEntries(taken.map((offer) => [offer, true])), choice});

/** @param {string} offer */
export const offerName = (offer) => book().sheet[offer]?.label ?? titled(offer);

/** Such as "3 left", if its sheet counts them. @param {string} offer @param {string | null} id */
export function amountLeft(offer, id) {
  const amount = who(id)?.[offer];
  return typeof amount === 'number' ? `${amount} left` : null;
}

/** @param {{id: string | null, offers: string[], taken: string[], set: (taken: string[]) => unknown, when?: string}} props */
export function Offers({id, offers, taken, set, when}) {
  return offers.map((offer) => {
    const left = amountLeft(offer, id);
    const label = ['Spend', offerName(offer), when, left && `(${left})`].filter(Boolean).join(' ');
    const tick = (/** @type {boolean} */ on) => set(on ? [...taken, offer] : taken.filter((one) => one !== offer));
    return <Check key={offer} label={label} value={taken.includes(offer)} set={tick} />;
  });
}
