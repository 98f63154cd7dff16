// The painter's palette: the colors and marks of each look. Lengths are in meters.

/** @import {Look} from './looks.js' */
/** @import {Stand} from './plants.js' */
/** @import {Strewn, Swatch, Wash} from './swatches.js' */

/**
 * @typedef {object} Surface
 * @property {string} color
 * @property {Wash[]} washes
 * @property {Swatch} [swatch]
 * @property {number} [turned] Degrees from the area's longest side at which the swatch lies. Without it, it is upright.
 * @property {string} [verge] The color with which it fades into the grass.
 * @property {number} [raised] The length of its shadow, if it is built.
 * @property {boolean} [pitched] Whether it slopes up to a ridge.
 * @property {boolean} [rutted]
 * @property {Stand} [stand] What grows on it.
 */

export const STONES = ['#9b978a', '#b0aa9a', '#85837a'];

/** @type {Swatch} */
const TURF = {
  name: 'turf',
  span: 16,
  from: 4,
  strewn: [
    {mark: 'speck', count: 420, size: 0.3, colors: ['#d5df8a12', '#2f4d2210']},
    {mark: 'tuft', count: 330, size: 0.26, colors: ['#3f612b59', '#4a6e3047', '#c7d67f59']},
  ],
};
/** Laid over the turf, at another size and angle, so that neither is seen to repeat. @type {Swatch} */
export const WEEDS = {
  name: 'weeds',
  span: 45,
  from: 3,
  strewn: [
    {mark: 'sward', count: 46, size: 1.3, colors: ['#3c632c66', '#46703266', '#c9d37a66']},
    {mark: 'flowers', count: 13, size: 1.2, colors: ['#f6f1d5c0', '#f0d762c0', '#d9c6ecb0']},
    {mark: 'stone', count: 9, size: 0.17, colors: STONES},
  ],
};
/** @type {Swatch} */
const GRIT = {
  name: 'grit',
  span: 8,
  from: 4,
  strewn: [
    {mark: 'speck', count: 130, size: 0.22, colors: ['#fff3d014', '#5a432212']},
    {mark: 'speck', count: 150, size: 0.04, colors: ['#5f4a2b59', '#fff6dc66']},
    {mark: 'stone', count: 7, size: 0.08, colors: STONES},
  ],
};
/** @type {Strewn[]} */
const RIPPLING = [
  {mark: 'ripple', count: 70, size: 1.9, colors: ['#12405e24', '#e8fbff1f']},
  {mark: 'ripple', count: 60, size: 1.1, colors: ['#f0fdff80', '#f0fdff47']},
];
/** @type {Swatch} */
const RIPPLES = {name: 'ripples', span: 16, from: 2.5, strewn: RIPPLING};
/** @type {Swatch} */
const TUSSOCKS = {
  name: 'tussocks',
  span: 16,
  from: 2.5,
  strewn: [
    {mark: 'speck', count: 200, size: 0.4, colors: ['#4c4a2424', '#e6dc9a24']},
    {mark: 'tuft', count: 230, size: 0.45, colors: ['#55582ab0', '#d9cf86b0']},
    {mark: 'stone', count: 36, size: 0.22, colors: STONES},
  ],
};
/** @type {Swatch} */
const FLAGSTONES = {
  name: 'flagstones',
  span: 16,
  from: 3,
  laid: {length: 1.3, depth: 0.9, joint: 0.07, colors: ['#a7a08f', '#9d9787', '#b0a896', '#979283', '#a59c88']},
};
/** @type {Swatch} */
const BOARDS = {
  name: 'boards',
  span: 8,
  from: 3,
  laid: {length: 4, depth: 0.45, joint: 0.05, colors: ['#a98253', '#9c764a', '#b58e5d', '#93704a']},
};

/** @param {string} name @param {string[]} colors @returns {Swatch} */
const stripes = (name, colors) => ({
  name,
  span: 4,
  from: 2,
  laid: {length: 1, depth: 4, joint: 0, colors, even: true},
});

/** @param {string} name @param {string[]} ridges @param {string[]} straws @returns {Swatch} */
const rows = (name, ridges, straws) => ({
  name,
  span: 16,
  from: 2.5,
  laid: {length: 16, depth: 1, joint: 0.4, colors: ridges},
  strewn: [
    {mark: 'streak', count: 600, size: 0.55, colors: straws},
    {mark: 'speck', count: 900, size: 0.12, colors: [...straws, ...ridges]},
  ],
});

const EARTH_WASHES = [
  {color: '#8d744c66', span: 29},
  {color: '#e3d0a066', span: 13},
];

/** @param {Stand} stand @returns {Surface} */
const wooded = (stand) => ({
  color: '#557038',
  washes: [{color: '#6b623880', span: 19}],
  swatch: TURF,
  verge: '#3c5a2c30',
  stand,
});

/** @type {Surface} */
export const GRASS = {
  color: '#7d9a4c',
  washes: [
    {color: '#b3b25f8c', span: 173},
    {color: '#527c3f80', span: 97},
    {color: '#a3bb6047', span: 31},
  ],
  swatch: TURF,
};

/** @type {Record<Look, Surface>} */
export const SURFACES = {
  meadow: {color: '#92ad58', washes: [{color: '#bcc46c80', span: 37}], swatch: TURF, verge: '#92ad5850'},
  trodden: {
    color: '#ab9e6c',
    washes: [...EARTH_WASHES, {color: '#85994f99', span: 17}],
    swatch: GRIT,
    verge: '#ab9e6c50',
  },
  road: {color: '#bfa673', washes: EARTH_WASHES, swatch: GRIT, verge: '#b3a36755', rutted: true},
  lists: {color: '#d0b884', washes: EARTH_WASHES, swatch: GRIT, verge: '#b9ab6c55'},
  sand: {color: '#dcc78f', washes: [{color: '#bfa36880', span: 41}], swatch: GRIT, verge: '#dcc78f50'},
  snow: {color: '#e6edf0', washes: [{color: '#b4c7d880', span: 37}], verge: '#e6edf050'},
  smoke: {
    color: '#b9bab8a0',
    washes: [
      {color: '#f0f0eeb0', span: 17},
      {color: '#55565870', span: 23},
    ],
    verge: '#b9bab830',
  },

  stubble: {
    color: '#ad9f5c',
    washes: [
      {color: '#d8c67c70', span: 61},
      {color: '#86924a70', span: 43},
    ],
    swatch: rows('stubble', ['#e0cd8438', '#d6c27a2b'], ['#f0e2a480', '#7a6a3550']),
    turned: 0,
    verge: '#a9a25a55',
  },
  crops: {
    color: '#a88f3c',
    washes: [{color: '#8f96408c', span: 31}],
    swatch: rows('crops', ['#dcbf5ad0', '#d2b350d0'], ['#f5e08ec0', '#8a702c80']),
    turned: 0,
    verge: '#7d743c40',
  },
  furrows: {
    color: '#5f4b35',
    washes: [
      {color: '#8f785499', span: 31},
      {color: '#66783c80', span: 19},
    ],
    swatch: rows('furrows', ['#9a805c80', '#8f765480'], ['#b89f7680', '#3d2e1f80', '#7f9a4a90']),
    turned: 0,
    verge: '#77693c50',
  },

  rough: {color: '#9a9458', washes: [{color: '#7b684299', span: 19}], swatch: TUSSOCKS, verge: '#9a945845'},
  scrub: {
    color: '#8e8d50',
    washes: [{color: '#79624699', span: 19}],
    swatch: TUSSOCKS,
    verge: '#8e8d5045',
    stand: {leaves: 'gorse', spacing: 2.6, radius: 0.95, disorder: 1, gaps: 0.3},
  },
  rocks: {
    color: '#8c8873',
    washes: [{color: '#6a705099', span: 19}],
    swatch: {name: 'rocks', span: 16, from: 2, strewn: [{mark: 'stone', count: 260, size: 0.36, colors: STONES}]},
    verge: '#8c887345',
  },
  mud: {
    color: '#6f5d3e',
    washes: [
      {color: '#463a27a0', span: 17},
      {color: '#6c7a40a0', span: 23},
    ],
    swatch: {
      name: 'mud',
      span: 16,
      from: 2,
      strewn: [
        {mark: 'streak', count: 160, size: 0.9, colors: ['#33291b40', '#a8916240']},
        {mark: 'puddle', count: 17, size: 0.6, colors: ['#6f8580', '#667a72']},
        {mark: 'tuft', count: 90, size: 0.5, colors: ['#9caa58', '#4c6130']},
      ],
    },
    verge: '#5f5a3545',
  },

  woods: wooded({leaves: 'oak', spacing: 3.4, radius: 2.5, disorder: 0.9, gaps: 0.06, fringed: true}),
  birches: wooded({leaves: 'birch', spacing: 3.2, radius: 2.2, disorder: 0.9, gaps: 0.08, fringed: true}),
  pines: wooded({leaves: 'pine', spacing: 2.8, radius: 1.9, disorder: 0.9, gaps: 0.06, fringed: true}),
  orchard: {...wooded({leaves: 'apple', spacing: 3.6, radius: 1.7, disorder: 0.1, gaps: 0}), color: '#64853f'},

  shallows: {
    color: '#66a5ab',
    washes: [
      {color: '#b2c39b8c', span: 17},
      {color: '#4f9ab070', span: 29},
    ],
    swatch: {
      ...RIPPLES,
      name: 'riverbed',
      strewn: [{mark: 'speck', count: 420, size: 0.14, colors: ['#3d6a6638', '#e6e6c238']}, ...RIPPLING],
    },
    turned: 0,
  },
  deep: {color: '#346f97', washes: [{color: '#2353809c', span: 29}], swatch: RIPPLES, turned: 0},

  paving: {color: '#7d786b', washes: [{color: '#59603f40', span: 23}], swatch: FLAGSTONES, turned: 0, raised: 0.1},
  house: {color: '#6b5336', washes: [{color: '#3a2c1c40', span: 13}], swatch: BOARDS, turned: 0, raised: 0.1},
  planks: {color: '#6b5336', washes: [{color: '#3a2c1c30', span: 13}], swatch: BOARDS, turned: 90, raised: 0.3},
  crowd: {
    color: '#6b5336',
    washes: [],
    swatch: {
      ...BOARDS,
      name: 'crowd',
      span: 16,
      strewn: [
        {
          mark: 'person',
          count: 420,
          size: 0.27,
          colors: ['#7f4a3c', '#56687f', '#d8c9a3', '#5e6d45', '#4c3f38', '#bd9648'],
        },
      ],
    },
    turned: 0,
    raised: 0.4,
  },
  roof: {
    color: '#74412d',
    washes: [{color: '#55573047', span: 11}],
    swatch: {
      name: 'tiles',
      span: 8,
      from: 4,
      laid: {length: 0.5, depth: 0.5, joint: 0.06, colors: ['#a85f3f', '#9c5639', '#b36c48', '#955a40']},
    },
    pitched: true,
    raised: 1.8,
  },
  tent: {color: '#d9cca9', washes: [], swatch: stripes('canvas', ['#e0d4b2', '#c9b98f']), pitched: true, raised: 0.9},
  stand: {color: '#b8745e', washes: [], swatch: stripes('awning', ['#efe3c2', '#9c3a35']), pitched: true, raised: 1},
};
