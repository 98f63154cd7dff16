// Enemies who have gone out of sight: where each was last seen, and the stretches of its move that were glimpsed.

import {bearing, clamp, distance} from '../../../shared/geometry.js';
import {classes} from '../../../shared/html.js';
import {onShow, who} from '../../../shared/seat.js';
import {breaksOff} from '../../../shared/undone.js';
import {clipped, initials} from '../../../shared/wording.js';
import {underWay} from '../tokens/animation.js';
import {viewed} from './looking.js';

/** @import {Room} from '../../../shared/diagram/labels.js' */
/** @import {LastSeen, Point} from '../../../shared/types.js' */
/** @import {Camera} from '../camera.js' */

const FATES = {incapacitated: 'out', dead: 'dead', escaped: 'escaped', yielded: 'yielded'};
const SAME_PLACE = 0.75; // meters

/** What was seen of each one's latest move. @type {Map<string, Point[][]>} */
const glimpses = new Map();

onShow((change) => {
  const {events} = change;
  if (breaksOff(change)) glimpses.clear();
  const moves = events.filter(({kind}) => kind === 'move');
  for (const {actor = ''} of moves) glimpses.delete(actor);
  for (const {actor = '', path, glimpse} of moves) {
    if (glimpse && path) glimpses.set(actor, [...(glimpses.get(actor) ?? []), path]);
  }
});

/** @param {Camera} camera @param {Room} room @param {Set<string>} absent Those whose sheets the GM has, and whose tokens are left off. */
export function ghosts(camera, room, absent) {
  const size = clamp(camera.scale * 1.1, 8, 13);
  const lost = Object.entries(viewed().last_seen ?? {}).filter(([id]) => !who(id) || absent.has(id));
  return lost.map(([id, seen]) => {
    // The GM is told of the whole move, which is not the ghost's.
    const going = absent.has(id) ? null : underWay(id);
    const [x, y] = camera.pixel(going?.at ?? seen.at);
    const letters = initials(seen.name);
    room.taken.push({x, y, width: 2 * size, height: 2 * size});
    return (
      <g key={id} class={classes({ghost: true, going, gone: seen.fate})} data-ghost={id}>
        {!going && trail(id, seen, camera)}
        <g transform={`translate(${x} ${y})`}>
          {going && <path class="nose" transform={`rotate(${going.heading}) scale(${size})`} d="M.8-.5 1.6 0 .8.5z" />}
          <circle r={size} />
          <text class="letters" font-size={size * (letters.length > 2 ? 0.72 : 0.9)}>
            {letters}
          </text>
        </g>
        {!going && !camera.distant && caption(seen, [x, y], size, room)}
      </g>
    );
  });
}

/** The way by which it went out of sight. @param {string} id @param {LastSeen} seen @param {Camera} camera */
function trail(id, seen, camera) {
  const stretches = glimpses.get(id) ?? [];
  const [before, end] = stretches.at(-1)?.slice(-2) ?? [];
  if (!end || distance(end, seen.at) > SAME_PLACE) return null;
  const onward = `translate(${camera.pixel(end)}) rotate(${bearing(before, end)})`;
  return (
    <>
      <path class="glimpse" d={stretches.map((stretch) => `M${camera.points(stretch)}`).join('')} />
      {distance(before, end) > 0 && <path class="onward" transform={onward} d="M17-5l6 5-6 5" />}
    </>
  );
}

/** @param {LastSeen} seen @param {Point} pixel @param {number} size @param {Room} room */
function caption({name, round, fate}, [x, y], size, room) {
  const title = clipped(name, 18);
  const when = round ? `seen in round ${round}` : 'seen earlier';
  const note = fate ? FATES[fate] : when;
  const width = Math.max(title.length * 6.2, note.length * 5.3);
  const height = 26;
  const down = size + height / 2 + 2;
  const across = size + width / 2 + 4;
  const places = [
    [0, down],
    [0, -down],
    [across, 0],
    [-across, 0],
  ];
  const box = room.claim(places.map(([dx, dy]) => ({x: x + dx, y: y + dy, width, height})));
  return (
    box && (
      <g class="words" transform={`translate(${box.x} ${box.y})`}>
        <text y="-2">{title}</text>
        <text y="10">{note}</text>
      </g>
    )
  );
}
