// What the log spares its reader: a run of autopilot's quiet turns is one line. Pure.

/** @import {GameEvent} from '../../shared/types.js' */

const MOST_NAMES = 3;
const VERBS = [
  ['move', 'moves', 'move'],
  ['ready', 'stands ready', 'stand ready'],
  ['wait', 'waits', 'wait'],
];

/**
 * The events in order, with each run of two or more quiet turns as one list. A round that is all quiet is in its run.
 * @param {GameEvent[]} events @param {Set<GameEvent>} kept Those that no undo has taken back.
 * @returns {(GameEvent | GameEvent[])[]}
 */
export function folded(events, kept) {
  /** @type {GameEvent[][]} */
  const runs = [];
  events.forEach((event, index) => {
    const run = runs.at(-1);
    const goesOn = run?.[0].quiet && kept.has(run[0]) === kept.has(event);
    if (run && goesOn && (event.quiet || opensQuietRound(events, index))) run.push(event);
    else runs.push([event]);
  });
  return runs.flatMap((run) => (new Set(run.map(({seq}) => seq)).size > 1 ? [run] : run.map(alone)));
}

/** @type {(event: GameEvent) => GameEvent | GameEvent[]} */
const alone = (event) => event;

/** @param {GameEvent[]} events @param {number} index */
function opensQuietRound(events, index) {
  if (events[index].kind !== 'round') return false;
  let next = index + 1;
  while (events[next]?.quiet) next++;
  return events[next]?.kind === 'round';
}

/** The round that begins as the fight is decided is told only if play goes on. @param {GameEvent[]} events */
export function withoutUnplayedRound(events) {
  const victory = events.findLastIndex(({kind}) => kind === 'victory');
  const after = events.slice(victory + 1);
  const playedOn = after.some(({kind}) => !['round', 'phase', 'say'].includes(kind));
  if (victory < 0 || playedOn) return events;
  return [...events.slice(0, victory + 1), ...after.filter(({kind}) => kind !== 'round')];
}

/** Who did what in a run. @param {GameEvent[]} run @param {(id: string) => string} nameOf */
export function summaryOf(run, nameOf) {
  const told = new Set();
  const parts = VERBS.flatMap(([kind, one, several]) => {
    const doers = run.filter((event) => event.kind === kind).flatMap(({about = []}) => about.slice(0, 1));
    const ids = [...new Set(doers)].filter((id) => !told.has(id));
    for (const id of ids) told.add(id);
    return ids.length ? `${listed(ids.map(nameOf))} ${ids.length > 1 ? several : one}` : [];
  });
  const latest = new Map(run.filter(({kind}) => kind === 'troop').map(({actor, text}) => [actor, text]));
  return [...(parts.length ? [`${parts.join('; ')}.`] : []), ...latest.values()].join(' ');
}

/** @param {string[]} names */
function listed(names) {
  const shown = MOST_NAMES - 1;
  const parts = names.length > MOST_NAMES ? [...names.slice(0, shown), `${names.length - shown} others`] : names;
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts[0];
}
