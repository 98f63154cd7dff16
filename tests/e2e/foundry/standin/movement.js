// A token on the canvas, which cuts a path short at a wall before any hook hears of it.

const side = ([a, b], {x, y}) => Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
const cross = (one, other) =>
  side(one, other[0]) !== side(one, other[1]) && side(other, one[0]) !== side(other, one[1]);

export class PlacedToken {
  constructor(document) {
    this.document = document;
  }

  /** The first waypoint is where the token is. */
  constrainMovementPath(waypoints, {ignoreWalls}) {
    const shut = this.document.parent.walls.contents.filter(({move, door, ds}) => move && !(door && ds === 1));
    const lines = shut.map(({c: [x0, y0, x1, y1]}) => [{x: x0, y: y0}, {x: x1, y: y1}]);
    const walled = (...step) => lines.some((line) => cross(line, step.map((at) => this.document.getCenterPoint(at))));
    return ignoreWalls ? [waypoints, false] : this.stoppedBy(waypoints, walled);
  }

  /** A path as far as its last step, of a space or so, that is not blocked; and whether that is short of its end. */
  stoppedBy(waypoints, blocked) {
    for (const [index, to] of waypoints.slice(1).entries()) {
      const from = waypoints[index];
      const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / canvas.scene.grid.size);
      const along = (step, axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
      const at = (step) => ({...to, x: along(step, 'x'), y: along(step, 'y')});
      for (let step = 0; step < steps; step++) {
        if (!blocked(at(step), at(step + 1))) continue;
        return [[...waypoints.slice(0, index + 1), ...(step ? [at(step)] : [])], true];
      }
    }
    return [waypoints, false];
  }
}
