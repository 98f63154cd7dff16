// Sending a file over the socket, and taking one that is dropped on the page.

import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {showLeftOut} from './notes.js';
import {listed} from './shared/lists.js';
import {paced, transfer} from './transfers.js';

/** @import {Markup} from './shared/types.js' */
/** @import {Connection} from './shared/net/connection.js' */
/** @import {Transfer} from './transfers.js' */

export const PICTURES = '.png,.jpg,.jpeg,.jfif,.webp,image/png,image/jpeg,image/webp';
export const MAPS = `.dd2vtt,.df2vtt,.uvtt,.json,${PICTURES}`;

const MOST_NAMED = 4;
const SMALLEST = 24 * 1024; // bytes in a chunk
const BRISK = 700; // milliseconds; chunks grow while they take less, so that a slow link is never taken for dead

/**
 * Sends a file, and then the request that uses it. After a lost link it starts over. Gives null if it was canceled.
 * @template T
 * @param {Connection} link @param {File} file @param {() => Promise<T>} use
 */
export const upload = (link, file, use) =>
  transfer(file.name, async (progress) => {
    await sendChunks(link, file, progress);
    if (progress.canceled.aborted) return null;
    progress.show('Reading');
    return use();
  });

/** @param {Connection} link @param {File} file @param {Transfer} progress */
async function sendChunks(link, file, progress) {
  const frame = link.limits?.frame ?? 0;
  const largest = Math.max(1, Math.min(512 * 1024, Math.floor((frame - 2048) * 0.75)));
  let offset = 0;
  let length = Math.min(SMALLEST, largest);
  do {
    progress.show('Sending', offset / (file.size || 1));
    const began = performance.now();
    const pause = paced(link);
    const data = await base64(file.slice(offset, offset + length), file.name);
    offset = (await link.request('upload', {filename: file.name, size: file.size, offset, data})).received;
    length = Math.min(largest, performance.now() - began < BRISK ? length * 2 : Math.max(SMALLEST, length >> 1));
    await pause;
  } while (offset < file.size && !progress.canceled.aborted);
}

/** @param {Blob} chunk @param {string} name @returns {Promise<string>} */
const base64 = (chunk, name) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(new Error(`${name} cannot be read. Is it a folder, or has it moved?`));
    reader.readAsDataURL(chunk);
  });

/** @param {File[]} files */
function leftOutOf([first, ...others]) {
  if (!others.length) return null;
  const names = listed(
    others.map(({name}) => name),
    MOST_NAMED,
  );
  const were = others.length === 1 ? 'was' : 'were';
  return `One file at a time: ${first.name} came first, so ${names} ${were} left out.`;
}

/**
 * While it is on the page, a file may be dropped anywhere, or on whatever it `takes`.
 * @param {object} props
 * @param {(file: File, drop: DragEvent, leftOut: string | null) => unknown} props.use
 * @param {(target: Element) => boolean} [props.takes]
 * @param {Markup} props.children What a drop will do.
 */
export function DropZone({use, takes = () => true, children}) {
  const [over, setOver] = useState(false);
  const latest = useRef({use, takes});
  useLayoutEffect(() => void (latest.current = {use, takes}));
  useLayoutEffect(() => {
    const listening = new AbortController();
    const follow = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault(); // or the browser would leave the page to show the file
      const taken = latest.current.takes(event.target instanceof Element ? event.target : document.body);
      setOver(taken && event.type === 'dragover');
      const files = [...event.dataTransfer.files];
      if (!taken || event.type !== 'drop' || !files.length) return;
      const leftOut = leftOutOf(files);
      showLeftOut(leftOut);
      latest.current.use(files[0], event, leftOut);
    };
    for (const name of /** @type {const} */ (['dragover', 'dragleave', 'drop']))
      addEventListener(name, follow, {signal: listening.signal});
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div class="drop-zone">
        <p>{children}</p>
      </div>
    )
  );
}

/** @param {{accept: string, use: (file: File) => unknown, children: Markup}} props */
export function FileButton({accept, use, children}) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const chosen = () => {
    const file = input.current?.files?.[0];
    if (input.current) input.current.value = '';
    if (file) use(file);
  };
  // A phone grays out every file of a type that it does not know.
  const types = accept !== PICTURES && matchMedia('(pointer: coarse)').matches ? undefined : accept;
  return (
    <>
      <button type="button" class="small" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input type="file" hidden accept={types} ref={input} onChange={chosen} />
    </>
  );
}
