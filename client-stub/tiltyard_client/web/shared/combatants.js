// How a combatant stands, and the mark of its side: the same on the map and in every list.

import {isOut} from './conditions.js';
import {isCarriage, windOf} from './horses.js';
import {entryName, sideName} from './labels.js';
import {book, nameOf, state, who} from './seat.js';
import {colorOfMark} from './side-colors.js';
import {taskInWords} from './tasks/tasks.js';
import {actors, troopNamed} from './troops/troops.js';
import {counted, meters, spoken} from './wording.js';

/** @import {Combatant, State} from './types.js' */

/** Outlines of radius 1, so that sides differ in shape as well as color. */
const SHAPES = [
  'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z',
  'M-.7-.88h1.4l.18.18v1.4l-.18.18h-1.4l-.18-.18v-1.4z',
  'M0-1.2 1.2 0 0 1.2-1.2 0z',
  'M-1.08 0-.54-.94h1.08L1.08 0 .54.94h-1.08z',
  'M-.9-.9h1.8V.1Q.9.8 0 1.15-.9.8-.9.1z',
  'M0-1.12 1.07-.35.66.9h-1.32L-1.07-.35z',
];

/** @type {WeakMap<State['combatants'], string[]>} */
const known = new WeakMap();

export function sides() {
  const {combatants} = state();
  const found = known.get(combatants) ?? [...new Set(Object.values(combatants).flatMap(({side}) => side ?? []))];
  known.set(combatants, found);
  return found;
}

/** @param {string | null} side */
export function heraldry(side) {
  const {marks} = state();
  if (!side || !Object.hasOwn(marks, side)) return {shape: SHAPES[0], color: colorOfMark(null)};
  return {shape: SHAPES[marks[side] % SHAPES.length], color: colorOfMark(marks[side])};
}

/** @param {{side: string | null}} props */
export function SideMark({side}) {
  const {shape, color} = heraldry(side);
  return (
    <svg class={`side-mark ${color}`} viewBox="-1.3 -1.3 2.6 2.6" aria-hidden="true">
      <path d={shape} />
    </svg>
  );
}

export const isPerson = (/** @type {Partial<Combatant>} */ sheet) => (sheet.kind ?? 'person') === 'person';

export const canRise = (/** @type {Combatant} */ one) =>
  one.conditions.includes('prone') && !isOut(one) && one.watch !== 'asleep';

/** From 1 when unhurt to 0 at the worst wound level. @param {Combatant} one */
export function vigor(one) {
  const levels = book().wound_levels;
  return 1 - Math.max(0, levels.indexOf(one.wound_level)) / Math.max(1, levels.length - 1);
}

/** Wounds, conditions and modifiers in words; none for someone with nothing to report. @param {Combatant} one */
export function troubles(one) {
  const gone = one.yielded ? 'yielded' : 'escaped';
  const conditions = one.conditions
    .filter((condition) => condition !== 'prone' || !(isOut(one) || one.watch === 'asleep'))
    .map((condition) => (condition === 'withdrawn' ? gone : condition));
  const watch = one.watch && one.watch !== 'alert' && !isOut(one) ? [one.watch] : [];
  const words = [
    ...(vigor(one) < 1 ? [one.wound_level] : []),
    ...watch,
    ...conditions,
    ...(one.hidden ? ['hidden'] : []),
  ];
  return [...new Set(words)].map(spoken).concat((one.modifiers ?? []).map(({label}) => label));
}

/** The order of turns; before initiative, everyone who will be in it. */
export function turnOrder() {
  return state().order ?? actors().flatMap(([id, one]) => (isPerson(one) || one.acts ? id : []));
}

/** Whom it sits on, carries or follows. @param {Combatant} one */
function seatOf(one) {
  if (one.led_by) return `led by ${nameOf(one.led_by)}`;
  if (one.rider) return `${isCarriage(one) ? 'driven' : 'ridden'} by ${nameOf(one.rider)}`;
  const mount = who(one.rides);
  if (!mount) return null;
  if (isCarriage(mount)) return `${one.behind ? 'aboard' : 'driving'} ${mount.name}`;
  return `${one.behind ? `behind ${nameOf(mount.rider)} ` : ''}on ${mount.name}`;
}

/** What a combatant is, in a line. @param {Combatant} one */
export function gist(one) {
  const {pace} = who(one.rides) ?? one;
  const wind = windOf(who(one.rides) ?? one);
  const kind = one.kind !== 'person' && entryName('mounts', one.kind);
  return [
    one.side && sideName(one.side),
    kind,
    seatOf(one),
    one.altitude && `${meters(one.altitude)} up`,
    one.elevation && `on ground ${meters(one.elevation)} high`,
    pace !== 'standing' && pace,
    wind && wind.left < wind.full && `wind ${wind.left} of ${wind.full}`,
    one.in_hand && entryName('weapons', one.in_hand),
    typeof one.shots === 'number' && `${counted(one.shots, 'shot')} left`,
    one.task && !isOut(one) && taskInWords(one.task),
    ...troubles(one),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Who has won, once the fight is decided. */
export function verdict() {
  const {decided, victor, phase, goals_met, goals_failed, tournament} = state();
  if (!decided || phase === 'setup') return '';
  if (tournament) return `${nameOf(tournament.champion)} is the champion.`;
  if (victor) return `Victory for ${sideName(victor)}.`;
  if (goals_met.length) return 'It is a draw.';
  return goals_failed.length ? 'No side has won.' : 'No one is left fighting.';
}

/** Whose turn it is, as this seat is shown it. That of someone unseen passes for a part of a neighbor's. */
export const shownUp = () => state().turn.actor ?? state().seems_up;

/** Empty when no one is shown to be up. */
export function whoseTurn() {
  const up = who(shownUp());
  const isPlural = troopNamed(shownUp())?.name.endsWith('s');
  return up ? `${up.name}’${isPlural ? '' : 's'} turn` : '';
}

export function headline() {
  const {phase, round, decided} = state();
  if (decided && phase === 'playing') return 'The fight is decided';
  const turn = whoseTurn() || 'The fight goes on';
  const playing = round ? turn : 'Rolling initiative';
  return {setup: 'The GM is setting up', paused: 'Paused', over: 'The fight is over', playing}[phase];
}
