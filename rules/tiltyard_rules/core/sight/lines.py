"""[line-of-sight] Whether the line between two places is clear. All of sight asks `Lines.obstacle`."""

import math
from collections import defaultdict
from typing import NamedTuple

from ..basics.values import Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import SLACK, distance_to_leg, sides_of
from ..state.catalog import Book
from ..state.field import Area, Field


class Lines:
    def __init__(self, field: Field, book: Book) -> None:
        self._field = field
        self._eye = book.heights.eye_height
        self.top = book.riding.clearance  # of walls and woods
        self._depths = book.sight_through if field.areas else {}
        self._horizons: dict[tuple[Point, float], float] = {}

    def horizon(self, at: Point, radius: float) -> float:
        """For a circle that is deep in a thicket, the longest clear line along the ground to or from any part of it.

        It is a quick way to a no, and has no end for one who is near a thicket's edge or outside it.
        """
        if not self._depths:
            return math.inf
        if (at, radius) not in self._horizons:
            thickets = [(self._depths.get(area.ground or "", math.inf), area) for area in self._field.grounds_under(at)]
            deep = [sight for sight, area in thickets if self._depth_in(area, at) - radius > sight + SLACK]
            self._horizons[at, radius] = min(deep, default=math.inf)
        return self._horizons[at, radius]

    def _depth_in(self, area: Area, at: Point) -> float:
        """No line leaves an area by a side that is along the field's edge."""
        sides = [side for side in sides_of(area.points) if not self._is_outmost(*side)]
        return min([distance_to_leg(at, *side) for side in sides], default=math.inf)

    def _is_outmost(self, one: Point, other: Point) -> bool:
        xs, ys = zip(one, other, strict=True)
        return bool(max(xs) <= 0 or max(ys) <= 0 or min(xs) >= self._field.width or min(ys) >= self._field.height)

    def obstacle(
        self, one: Point, other: Point, altitudes: Point = (0, 0), eyes: Point | None = None
    ) -> Barrier | Hill | str | None:
        """A wall or shut door, a crest, or the name of a ground of which there is too much.

        It is the same either way round. With no heights of `eyes`, both are those of someone on foot.
        """
        if altitudes[0] > self.top or altitudes[1] > self.top:
            wall = self._field.between(one, other, over=(altitudes[0] - self.top, altitudes[1] - self.top))
        else:
            wall = self._field.wall_grid.first(one, other)
        if wall:
            return wall
        if relief := self._field.relief:
            here, there = eyes or (self._eye, self._eye)
            if crest := relief.crest(one, other, over=(altitudes[0] + here, altitudes[1] + there)):
                return crest
        return self._thicket(one, other, altitudes) if self._depths else None

    def _thicket(self, one: Point, other: Point, altitudes: Point) -> str | None:
        """Where areas of one ground overlap, a meter counts once."""
        low, high = self._low_part(altitudes)
        parts: defaultdict[str, list[Point]] = defaultdict(list)
        for enter, leave, area in self._field.grounds_along(one, other):
            if area.ground and area.ground in self._depths:
                parts[area.ground].append((enter, min(leave, high)))
        size = math.dist(one, other)
        for ground, stretches in parts.items():
            inside = 0.0
            reached = low
            for enter, leave in sorted(stretches):
                inside += max(0, leave - max(enter, reached))
                reached = max(reached, leave)
            if inside * size > self._depths[ground] + SLACK:
                return ground
        return None

    def _low_part(self, altitudes: Point) -> Point:
        """[flight] The shares of a line between which it is not above the trees."""
        first, last = altitudes
        if first == last:
            return (0, 1) if first <= self.top else (0, 0)
        crossing = min(1, max(0, (self.top - first) / (last - first)))
        return (0, crossing) if first < last else (crossing, 1)


def edges(eye: Point, center: Point, radius: float) -> tuple[Point, Point]:
    """Of a circle, to the left and the right as it is looked at."""
    scale = radius / (math.dist(eye, center) or 1)
    across = (eye[1] - center[1]) * scale
    down = (center[0] - eye[0]) * scale
    return (center[0] + across, center[1] + down), (center[0] - across, center[1] - down)


def crosses(wall: Barrier, one: Point, other: Point) -> bool:
    """Whether a wall is plainly across a line on the ground. It is a quick way to a no, and never to a yes."""
    _, (ax, ay), (bx, by) = wall
    x, y = one
    far_x, far_y = other
    near = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    far = (bx - ax) * (far_y - ay) - (by - ay) * (far_x - ax)
    if near * far >= 0:
        return False
    left = (far_x - x) * (ay - y) - (far_y - y) * (ax - x)
    right = (far_x - x) * (by - y) - (far_y - y) * (bx - x)
    return left * right < 0


class Screen(NamedTuple):
    """The walls across the three lines to a circle. They may all be one."""

    middle: Barrier
    left: Barrier
    right: Barrier

    def hides(self, eye: Point, center: Point, radius: float) -> bool:
        if not crosses(self.middle, eye, center):
            return False
        left, right = edges(eye, center, radius)
        return crosses(self.left, eye, left) and crosses(self.right, eye, right)
