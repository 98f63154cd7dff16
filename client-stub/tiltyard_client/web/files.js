// Files that a page takes and gives.

import {html} from './shared/html.js';

/** @typedef {{filename: string, text: string}} TextFile */

/** @param {TextFile} file */
export function download({filename, text}) {
  const href = URL.createObjectURL(new Blob([text], {type: 'application/octet-stream'}));
  Object.assign(document.createElement('a'), {href, download: filename}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{label: string, more?: string, use: (file: File) => Promise<unknown>}} props `more` are other types to accept. */
export function FileInput({label, more = '', use}) {
  const upload = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = input.files?.[0];
    if (file) await use(file);
    input.value = ''; // so that the same file, mended, can be chosen again
  };
  return html`<label>${label}<input type="file" accept=${`.toml,.json,${more}`} onChange=${upload} /></label>`;
}

/** `File.text` would turn bytes in another encoding into question marks, unnoticed. @param {File} file @param {number} most */
export async function textOf(file, most) {
  if (file.size > most) throw new Error(`${file.name} is too large: ${file.size} bytes; the limit is ${most}.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', {fatal: true}).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}
