// What an area looks like. Its ground decides, so that nothing looks easier than it is, and its label says the rest. Pure.

/** @import {Area, Going} from '../shared/types.js' */

/** @typedef {'shallows' | 'deep' | 'woods' | 'mud' | 'rough' | 'smoke'} Hindrance */
/** @typedef {keyof typeof WORDS | 'deep' | 'rough' | 'trodden' | 'roof'} Look */

/** How the words for each look end. */
const WORDS = {
  woods: 'wood|woodland|forest|tree|grove|copse|coppice|thicket|brake|spinney|\\boak|alder|\\belm|beech',
  birches: 'birch( ?wood)?|willow|aspen',
  pines: '\\bpine( ?wood| forest)?|\\bfir|spruce',
  orchard: 'orchard',
  scrub: 'gorse|heath|scrub|bramble|briar|bush|thorn|undergrowth|bracken|hedge',
  shallows: 'river|stream|brook|beck|creek|lake|pond|pool|\\bsea|moat|water|shallow',
  mud: 'mud|\\bbog|\\bmire|marsh|swamp|\\bfen',
  furrows: '(plow|plough)(land|ed field)?|furrow|garden',
  crops: '(crop|wheat|barley|\\bcorn|\\brye|\\boat)( ?field)?',
  stubble: '(stubble|\\bhay)( ?field)?',
  meadow: 'meadow|pasture|lawn|green|grass|field|glade|clearing',
  rocks: 'rock|scree|rubble|boulder|stone|crag',
  sand: 'sand|beach|dune|desert',
  snow: 'snow|\\bice|drift',
  smoke: 'smoke|mist|\\bfog',
  road: 'road|lane|track|path|trail|way|ford',
  lists: '\\blist|tiltyard|arena',
  paving: 'yard|court|square|street|gate|fort|castle|ruin|floor|paving',
  planks: 'bridge|deck|dock|pier|jetty|stage|wagon|cart',
  house: 'house|barn|mill|\\binn|tavern|\\bhut|cottage|stable|tower|\\bkeep|chapel|church|temple|hall|shed|smithy',
  tent: '\\btent|pavilion',
  stand: 'stand|gallery',
  crowd: 'crowd|commons|fair|market|bench',
};
const PATTERNS = Object.entries(WORDS).map(([look, words]) => ({
  look: /** @type {Look} */ (look),
  pattern: new RegExp(`(${words})(e?s)?\\b`, 'gi'),
}));
const PLACING = / (to|from|by|at|in|on|over|under|near|behind) /i;

/** The other looks that a label may give to a ground. @type {Partial<Record<Hindrance, Look[]>>} */
const VARIANTS = {
  woods: ['birches', 'pines', 'orchard', 'scrub', 'crops', 'rocks'],
  rough: ['scrub', 'furrows', 'crops', 'rocks', 'sand', 'snow'],
  mud: ['furrows', 'sand', 'snow'],
};

/** By its figures, so that a scenario's own ground looks right too. @param {Going | undefined} going @returns {Hindrance | null} */
export function hindranceOf(going) {
  if (!going) return null;
  const {water, cost, shelter, safe_pace, sight} = going;
  if (water) return safe_pace === 'slow' ? 'deep' : 'shallows';
  if (shelter) return 'woods';
  if (safe_pace === 'slow') return 'mud';
  if (cost > 1 || safe_pace === 'trot') return 'rough';
  return typeof sight === 'number' ? 'smoke' : null;
}

/** The last word counts, as in "Mill road", but not in "Road to the mill". @param {string} label @returns {Look | undefined} */
function named(label) {
  const [thing] = label.split(PLACING);
  const found = PATTERNS.flatMap(({look, pattern}) =>
    [...thing.matchAll(pattern)].map(({index, 0: words}) => ({look, start: index, end: index + words.length})),
  );
  return found.sort((a, b) => b.end - a.end || a.start - b.start)[0]?.look;
}

/** Null for a bare hill, which has only its relief. @param {Area} area @param {Hindrance | null} hindrance @returns {Look | null} */
export function lookOf({label, height}, hindrance) {
  const look = named(label);
  if (hindrance) return look && VARIANTS[hindrance]?.includes(look) ? look : hindrance;
  return look ?? (height ? null : 'trodden');
}
