// Dice and hits, beside their tokens for a few seconds. They follow what is shown, be it the fight or a replay.

import {signal} from '@preact/signals';
import {Room} from '../../../shared/diagram/labels.js';
import {ahead, bearing} from '../../../shared/geometry.js';
import {classes} from '../../../shared/html.js';
import {onShow} from '../../../shared/seat.js';
import {troopOf} from '../../../shared/troops/troops.js';
import {breaksOff} from '../../../shared/undone.js';
import {signed, spoken} from '../../../shared/wording.js';
import {flashesOf, massed, verdictOf} from './blows.js';

/** @import {Box} from '../../../shared/diagram/labels.js' */
/** @import {Flash} from './blows.js' */
/** @import {Piece} from './tokens.js' */

const SHOWN = 4000; // milliseconds
const DIE = 17; // pixels from one die to the next
const DICE_IN_A_ROW = 6;
const MOST_DICE = 18;

/** By combatant. */
const flashes = signal(/** @type {Map<string, Flash>} */ (new Map()));

onShow((change) => {
  const {events, speed = 1} = change;
  if (breaksOff(change)) {
    flashes.value = new Map();
    return;
  }
  const fresh = massed(flashesOf(events), troopOf);
  if (!fresh.size) return;
  // The dice of an earlier blow would be taken for this one's.
  const earlier = events.some(({kind}) => kind === 'attack' || kind === 'burst') ? [] : flashes.value;
  flashes.value = new Map([...earlier, ...fresh]);
  setTimeout(() => {
    flashes.value = new Map([...flashes.value].filter(([id, flash]) => fresh.get(id) !== flash));
  }, SHOWN / speed);
});

/**
 * None covers a token. Where there is no room, one covers words; failing that it goes without its dice, or not at all.
 * @param {Piece[]} pieces @param {Room} room @param {Box[]} tokens
 */
export function flashMarks(pieces, room, tokens) {
  const clearOfTokens = new Room(tokens, room.size);
  /** @param {Box[]} boxes */
  const claim = (boxes) => {
    const box = room.claim(boxes) ?? clearOfTokens.claim(boxes);
    if (box) for (const {taken} of [room, clearOfTokens]) taken.push(box);
    return box;
  };
  return pieces.flatMap((piece) => {
    const flash = flashes.value.get(piece.id);
    if (!flash) return [];
    return mark(flash, piece, claim) ?? mark({...flash, roll: undefined}, piece, claim) ?? [];
  });
}

/** @param {Flash} flash @param {Piece} piece @param {(boxes: Box[]) => Box | undefined} claim */
function mark(flash, piece, claim) {
  const faces = flash.roll?.faces?.slice(0, MOST_DICE) ?? [];
  const bonus = flash.roll?.bonus ? ` ${signed(flash.roll.bonus)}` : '';
  const label = spoken(flash.roll?.roll ?? '') + bonus;
  const verdict = verdictOf(flash);
  const columns = Math.min(faces.length, DICE_IN_A_ROW);
  const diceHeight = faces.length ? 13 + Math.ceil(faces.length / DICE_IN_A_ROW) * DIE : 0;
  const width = Math.max(columns * DIE, label.length * 6, verdict.length * 9) + 8;
  const height = diceHeight + (verdict ? 19 : 0) + 4;
  const box = (flash.roll || verdict) && claim(placesBeside(piece, width, height));
  if (!box) return null;
  const {x, y} = box;
  return (
    <g
      key={flash.id}
      class={classes({flash: true, harmed: flash.harm, [flash.nerve ?? 'firm']: flash.nerve})}
      data-flash={piece.id}
    >
      <path d={`M${ahead([piece.x, piece.y], bearing([piece.x, piece.y], [x, y]), piece.size)}L${x} ${y}`} />
      <g transform={`translate(${x} ${y - height / 2})`}>
        <rect x={-width / 2} width={width} height={height} rx="5" />
        <text class="rolled" y="11">
          {label}
        </text>
        {faces.map((face, index) => {
          const across = ((index % DICE_IN_A_ROW) - (columns - 1) / 2) * DIE;
          const down = 15 + Math.floor(index / DICE_IN_A_ROW) * DIE;
          return (
            <g class="face" transform={`translate(${across} ${down})`}>
              <rect x="-7.5" width="15" height="15" rx="3" />
              <text y="11.5">{face}</text>
            </g>
          );
        })}
        <text class="verdict" y={diceHeight + 17}>
          {verdict}
        </text>
      </g>
    </g>
  );
}

/** The nearest first. @param {Piece} piece @param {number} width @param {number} height */
function placesBeside({x, y, size}, width, height) {
  return [8, 26, 48, 76, 110].flatMap((gap) =>
    [270, 90, 315, 225, 45, 135, 0, 180].map((way) => {
      const [dx, dy] = ahead([0, 0], way, 1);
      return {x: x + dx * (size + gap + width / 2), y: y + dy * (size + gap + height / 2), width, height};
    }),
  );
}
