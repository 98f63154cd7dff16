// Finding room for words on a map.

import {ahead, clamp} from '../geometry.js';

/** @import {Point} from '../types.js' */
/** @typedef {{x: number, y: number, width: number, height: number}} Box By its center. */
/** @typedef {{pixel: (place: Point) => Point, scale: number}} Lens `scale` is in pixels to the meter. */

/** @param {Box} a @param {Box} b */
function sharedArea(a, b) {
  const across = Math.min(a.width, b.width, (a.width + b.width) / 2 - Math.abs(a.x - b.x));
  const down = Math.min(a.height, b.height, (a.height + b.height) / 2 - Math.abs(a.y - b.y));
  return Math.max(0, across) * Math.max(0, down);
}

/** What is taken of a drawing. Whoever asks first gets the best place. */
export class Room {
  /** @param {Box[]} taken @param {Point} [size] Of the drawing, if it has edges. */
  constructor(taken, size) {
    this.taken = taken;
    this.size = size;
  }

  /** @param {Box} box */
  #within = ({x, y, width, height}) =>
    !this.size || (2 * Math.min(x, this.size[0] - x) > width && 2 * Math.min(y, this.size[1] - y) > height);

  /** Takes the first box that covers nothing. @param {Box[]} boxes */
  claim(boxes) {
    const apart = (/** @type {Box} */ a, /** @type {Box} */ b) =>
      2 * Math.abs(a.x - b.x) >= a.width + b.width || 2 * Math.abs(a.y - b.y) >= a.height + b.height;
    const box = boxes.find((one) => this.#within(one) && this.taken.every((other) => apart(one, other)));
    if (box) this.taken.push(box);
    return box;
  }

  /** For what may not be left out: takes the box that covers least, once each is pushed in from the edges. @param {Box[]} boxes */
  squeeze(boxes) {
    const [across, down] = this.size ?? [];
    const pushed = boxes.map((box) => ({
      ...box,
      x: across ? clamp(box.x, box.width / 2, across - box.width / 2) : box.x,
      y: down ? clamp(box.y, box.height / 2, down - box.height / 2) : box.y,
    }));
    const covered = pushed.map((box) => this.taken.reduce((sum, other) => sum + sharedArea(box, other), 0));
    const box = pushed[covered.indexOf(Math.min(...covered))];
    this.taken.push(box);
    return box;
  }
}

/**
 * A few words as near to a spot as there is room, with a line to it; or nothing.
 * @param {Room} room @param {Point} spot @param {string} text @param {string} look
 */
export function callout(room, spot, text, look) {
  const width = text.length * 6.3 + 18;
  const height = 22;
  const boxes = [12, 26, 44, 66, 92].flatMap((gap) =>
    [270, 90, 315, 225, 45, 135, 0, 180].map((way) => {
      const [dx, dy] = ahead([0, 0], way, 1);
      return {x: spot[0] + dx * (gap + width / 2), y: spot[1] + dy * (gap + height / 2), width, height};
    }),
  );
  const shows = spot.every((value, axis) => !room.size || (value > 0 && value < room.size[axis]));
  const box = shows && room.claim(boxes);
  return {
    leader: box && <path class={`leader ${look}`} d={`M${spot}L${box.x} ${box.y}`} />,
    pill: box && (
      <g class={`callout ${look}`} transform={`translate(${box.x} ${box.y})`}>
        <rect x={1 - width / 2} y="-10" width={width - 2} height="20" rx="10" />
        <text>{text}</text>
      </g>
    ),
  };
}
