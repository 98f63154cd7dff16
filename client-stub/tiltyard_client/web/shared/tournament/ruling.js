// The GM's overruling of a bout.

import {useState} from 'preact/hooks';
import {command, nameOf, waiting} from '../seat.js';
import {Action, Entry, Select} from '../widgets/forms.js';
import {boutNumbered, currentBout, stageOf} from './standing.js';

/** @import {Tournament} from '../types.js' */

/** @param {{tournament: Tournament}} props */
export function Ruling({tournament}) {
  const [picked, setPicked] = useState(0);
  const bout = boutNumbered(tournament, picked) ?? currentBout(tournament) ?? tournament.bouts.at(-1);
  if (!bout) return null;
  const {number, riders, score, winner} = bout;
  const choices = tournament.bouts.map((one) => [
    String(one.number),
    `${stageOf(tournament, one)}: ${one.riders.map(nameOf).join(' against ')}`,
  ]);
  /** @param {{winner?: string | null, score?: [number, number]}} ruling */
  const rule = (ruling) => {
    setPicked(number); // or the next click would be about the bout that follows
    return command('overrule', {bout: number, ...ruling});
  };
  const rescore = (/** @type {number} */ place) => (/** @type {number} */ points) =>
    rule({winner, score: place === 0 ? [points, score[1]] : [score[0], points]});
  return (
    <fieldset class="stack tight" disabled={waiting()}>
      <Select label="Bout" value={number} set={(chosen) => setPicked(Number(chosen))} choices={choices} />
      <div class="grid">
        {riders.map((id, place) => (
          <Entry
            key={id}
            label={`${nameOf(id)}’s score`}
            type="number"
            min="0"
            value={score[place]}
            set={rescore(place)}
          />
        ))}
        {riders.map((id) => (
          <Action key={id} disabled={winner === id} act={() => rule({winner: id})}>
            {nameOf(id)} wins
          </Action>
        ))}
      </div>
      <Action act={() => rule({})}>Ride it again</Action>
      <small>
        {waiting()
          ? 'A pass is under way. Let it end, or undo it.'
          : 'A new winner strikes out the later bouts that the old one rode. Wounds stay; Undo takes those back too.'}
      </small>
    </fieldset>
  );
}
