// The host's key, which the home page leaves in this browser so that the GM's tables can find their way back.

const SLOT = 'tiltyard host key';

/** Empty where there is none, or the browser denies storage. */
export function hostKey() {
  try {
    return localStorage.getItem(SLOT) ?? '';
  } catch {
    return '';
  }
}

/** @param {string} key Empty to forget it. */
export function keepHostKey(key) {
  try {
    if (key) localStorage.setItem(SLOT, key);
    else localStorage.removeItem(SLOT);
  } catch {
    // Then only the printed link leads home.
  }
}
