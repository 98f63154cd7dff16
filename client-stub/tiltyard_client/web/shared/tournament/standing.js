// How a tournament stands. Pure.

/** @import {Bout, State, Tournament} from '../types.js' */

export const currentBout = (/** @type {Tournament | null} */ tournament) =>
  tournament?.bouts.find(({winner}) => !winner);

export const boutNumbered = (/** @type {Tournament | null} */ tournament, /** @type {number | undefined} */ number) =>
  tournament?.bouts.find((bout) => bout.number === number);

export const stageOf = (/** @type {Tournament} */ {bracket}, /** @type {Bout} */ bout) =>
  bracket.find(({number}) => number === bout.number)?.stage ?? '';

/** Such as "Pass 2 of 3". @param {Tournament} tournament @param {number} number From 1. */
export const passNamed = ({passes}, number) => (number > passes ? 'Tie-break' : `Pass ${number} of ${passes}`);

/** Those who have lost no bout. @param {Tournament} tournament */
export function stillIn({entrants, bouts}) {
  const beaten = bouts.flatMap(({riders, winner}) => (winner ? riders.filter((id) => id !== winner) : []));
  return entrants.filter((id) => !beaten.includes(id));
}

/** Whose turn it is, and then the other rider of the bout, who need not wait for that. @param {State} state */
export function mayRide({tournament, turn}) {
  const riders = turn.actor ? [turn.actor, ...(currentBout(tournament)?.riders ?? [])] : [];
  return [...new Set(riders)];
}
