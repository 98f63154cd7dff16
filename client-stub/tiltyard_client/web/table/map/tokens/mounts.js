// Each kind of mount from above, facing +x, around a rider of radius 1. Lower parts come first.

import {book} from '../../../shared/seat.js';

/** @typedef {[look: 'mount' | 'mane' | 'trim' | 'wood' | 'iron', path: string]} Part */

/** With its mirror image across the spine. Every number pair in it must be absolute. @param {string} half */
const paired = (half) => half + half.replace(/(-?[\d.]+),(-?[\d.]+)/g, (_, x, y) => `${x},${-y}`);

/** @type {Record<string, Part>} */
const PARTS = {
  tail: ['mane', 'M-1.7 0Q-2.2-.4-2.65-.05-2.2.3-1.7 0z'],
  body: [
    'mount',
    'M-1.85 0C-1.85-.7-1.4-.92-.8-.88H.4Q1.05-.85 1.25-.4L1.9-.24V.24L1.25.4Q1.05.85.4.88H-.8C-1.4.92-1.85.7-1.85 0z',
  ],
  head: ['mount', 'M1.8 0 1.62-.48 2.05-.33 2.75-.2Q2.95 0 2.75.2L2.05.33 1.62.48z'],
  mane: ['mane', 'M.6 0Q1.4-.26 2.15 0 1.4.26.6 0z'],
  caparison: [
    'trim',
    'M-1.95-.75-1.5-1.15-1-.98-.4-1.2.2-1 .8-1.12 1.2-.5V.5L.8 1.12.2 1-.4 1.2-1 .98-1.5 1.15-1.95.75z',
  ],
  chanfron: ['trim', 'M2.1-.2 2.75-.1V.1L2.1.2z'],
  ears: ['mount', paired('M2.1,.15Q1.9,.95 1.15,1.05Q1.35,.4 1.85,.1z')],
  packs: ['trim', paired('M-1.55,.55L-.7,.55L-.7,1.25L-1.55,1.25z')],
  horn: ['trim', 'M2.4-.15 3.75 0 2.4.15z'],
  wings: ['trim', paired('M.8,.5Q1.3,1.7 .3,2.75L.1,2.2L-.4,2.5L-.45,1.9L-1,2.05L-.85,1.45L-1.35,1.45L-.7,.6z')],
  lionTail: ['mane', 'M-1.8-.08Q-2.3-.1-2.5-.5L-3-.75-2.7-.15Q-2.3.15-1.8.08z'],
  eagleHead: ['trim', 'M.9-.6 1.3-.45 1.25-.65Q2.45-.6 2.5 0 2.45.6 1.25.65L1.3.45.9.6 1.1 0z'],
  beak: ['mane', 'M2.25-.26Q2.85-.2 3.1 0 2.85.2 2.25.26z'],
  flukes: ['trim', 'M-2.2 0Q-2.5-.8-3.2-.9L-2.8 0-3.2.9Q-2.5.8-2.2 0z'],
  fins: ['trim', paired('M.9,.6Q.7,1.5 -.1,1.65L.05,.8z')],
  fish: ['mount', 'M-2.5 0Q-1.4-.3-.8-.85H.4Q1.05-.85 1.25-.4L1.9-.24V.24L1.25.4Q1.05.85.4.85H-.8Q-1.4.3-2.5 0z'],
  brush: ['mount', 'M-1.4 0Q-2-.55-2.9-.1-2.1.5-1.4 0z'],
  lean: ['mount', 'M-1.55 0Q-1.5-.6-.8-.55L.2-.72Q.9-.95 1.3-.5V.5Q.9.95.2.72L-.8.55Q-1.5.6-1.55 0z'],
  muzzle: ['mount', 'M1.05 0 .85-.8 1.55-.5 1.9-.25 2.55-.1V.1L1.9.25 1.55.5.85.8z'],
  hackles: ['mane', 'M-1.3 0Q0-.3 1.2 0 0 .3-1.3 0z'],
  pole: ['iron', 'M.5-.07H2.9V.07H.5z'],
  team: [
    'mount',
    paired(
      'M1.05,.58Q1.05,.14 1.6,.14L2.4,.14L2.85,.4L3.65,.46Q3.8,.58 3.65,.7L2.85,.76L2.4,1.02L1.6,1.02Q1.05,1.02 1.05,.58z',
    ),
  ],
  manes: ['mane', paired('M2.3,.58Q2.8,.42 3.3,.58Q2.8,.74 2.3,.58z')],
  wheels: ['iron', paired('M-2.85,1.3L-1.65,1.3L-1.65,1.62L-2.85,1.62zM-.5,1.3L.5,1.3L.5,1.62L-.5,1.62z')],
  bed: ['wood', 'M-3.15-1.3H.8V1.3H-3.15zM-.7-1.3V1.3'],
  twoWheels: ['iron', paired('M-1.9,1.1L.1,1.1L.1,1.42L-1.9,1.42z')],
  car: ['trim', 'M-2.1-1.1H-.2Q.95-1.1.95 0T-.2 1.1H-2.1z'],
  club: ['wood', 'M1.2 1.2 2.9.35Q3.35.55 3.1 1L1.3 1.5z'],
  shoulders: ['mount', paired('M-1.15,0Q-1.15,1.9 .1,1.9L1.2,1.75Q1.8,1.35 1.2,1L.7,1L.7,0z')],
  brow: ['mount', 'M.5-.6Q1.6-.6 1.6 0T.5.6z'],
};

const KINDS = new Map(
  Object.entries({
    warhorse: ['tail', 'caparison', 'body', 'head', 'chanfron', 'mane'],
    mule: ['tail', 'ears', 'body', 'packs', 'head'],
    unicorn: ['tail', 'body', 'head', 'mane', 'horn'],
    pegasus: ['tail', 'wings', 'body', 'head', 'mane'],
    griffin: ['lionTail', 'wings', 'body', 'beak', 'eagleHead'],
    hippocampus: ['flukes', 'fins', 'fish', 'head', 'mane'],
    chariot: ['pole', 'team', 'manes', 'twoWheels', 'car'],
    wagon: ['pole', 'team', 'manes', 'wheels', 'bed'],
    wolf: ['brush', 'lean', 'hackles', 'muzzle'],
    horse: ['tail', 'body', 'head', 'mane'],
  }),
);

/** A scenario's own kind looks like the stock one in its name, or else like one that gets about as it does. @param {string} kind */
function likeness(kind) {
  const {flies, swims, carriage, seats} = book().catalog.mounts[kind] ?? {};
  if (carriage) return Number(seats) > 2 ? 'wagon' : 'chariot';
  const named = [...KINDS.keys()].find((one) => kind.includes(one));
  if (named) return named;
  if (flies) return 'griffin';
  if (swims) return 'hippocampus';
  return seats === 0 ? 'wolf' : 'horse';
}

/** @param {string} look @param {string[]} parts */
const shape = (look, parts) => (
  <g class={`beast ${look}`}>
    {parts.map((name) => (
      <path class={PARTS[name][0]} d={PARTS[name][1]} />
    ))}
  </g>
);

/** @param {string} kind */
export const mountShape = (kind) => shape(likeness(kind), KINDS.get(likeness(kind)) ?? []);

/** A person as tall as a rider. */
export const giantShape = () => shape('giant', ['club', 'shoulders', 'brow']);
