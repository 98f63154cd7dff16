// What a person should know of their files. It stays until dismissed, or until the next file.

import {signal} from '@preact/signals';

/** How the file was read. */
const notes = signal(/** @type {string[]} */ ([]));
/** What became of any others that were dropped with it. */
const leftOut = signal(/** @type {string[]} */ ([]));

/** @param {string[]} latest */
export function showNotes(latest) {
  notes.value = latest;
}

/** @param {string | null} sentence */
export function showLeftOut(sentence) {
  leftOut.value = sentence ? [sentence] : [];
}

export const Notes = () => (
  <>
    <Noted lines={leftOut} label="Other files" dismiss="Dismiss" />
    <Noted lines={notes} label="Notes" dismiss="Dismiss the notes" />
  </>
);

/** @param {{lines: typeof notes, label: string, dismiss: string}} props */
function Noted({lines, label, dismiss}) {
  if (!lines.value.length) return null;
  return (
    <div class="notice noted" role="status" aria-label={label}>
      <div class="stack tight grow">
        {lines.value.map((line) => (
          <p>{line}</p>
        ))}
      </div>
      <button class="plain" aria-label={dismiss} onClick={() => (lines.value = [])}>
        ×
      </button>
    </div>
  );
}
