// Several names in a sentence. Pure.

/** Such as "Ana, Ben, and 3 more". @param {string[]} names @param {number} most Of the list's parts. */
export function listed(names, most) {
  const shown = most - 1;
  const parts = names.length > most ? [...names.slice(0, shown), `${names.length - shown} more`] : names;
  return new Intl.ListFormat('en').format(parts);
}
