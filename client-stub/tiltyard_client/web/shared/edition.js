/** The edition of the rules that a new fight is made in. */
export const EDITION = 2;
