// The class that gives a side its color. Pure.

const COLORS = 7; // one more than the shapes of tokens, so that the pairs go a long way

/** @param {number | null} mark The side's number, if there is a side. */
export const colorOfMark = (mark) => (mark === null ? 'no-side' : `side-${mark % COLORS}`);
