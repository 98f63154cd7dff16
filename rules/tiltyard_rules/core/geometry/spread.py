"""[burst] The ground that something covers as it spreads from a place, until a wall or a crest stops it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Path, Point
from .barriers import Barrier
from .dead_ground import hidden_along
from .plane import (
    SLACK,
    bearing,
    distance_to_leg,
    encloses,
    sides_of,
    snapped,
    stretch_within,
    turn_to,
)
from .relief import Relief, with_the_plain

ROUND = 360  # degrees
_WIDEST_STEP = 5  # degrees between the corners of a rim
_GRID = 0.01  # meters
SHORT_OF_WALL = 0.03  # meters, so that it does not touch someone who leans on the far side
_WORK = 600
_WORK_A_WALL = 80


class Spread(NamedTuple):
    origin: Point
    altitude: float
    radius: float
    heading: float = 0
    arc: float = ROUND

    def rim(self, relief: Relief | None, eye: float) -> Path:
        """With no walls. Its sides touch the true circle from outside, so that it covers all of that."""
        steps = math.ceil(self.arc / _WIDEST_STEP)
        step = self.arc / steps
        first = self.heading - self.arc / 2
        outward = 1 / math.cos(math.radians(step / 2))
        headings = [first + step * (index + 0.5) for index in range(steps)]
        corners = [self._farthest(relief, heading, eye, outward) for heading in headings]
        if self.arc >= ROUND:
            return tuple(corners)
        left, right = (self._farthest(relief, heading, eye, 1) for heading in (first, first + self.arc))
        return self.origin, left, *corners, right

    def _farthest(self, relief: Relief | None, heading: float, eye: float, outward: float) -> Point:
        slopes = relief.along(self.origin, _toward(self.origin, heading, self.radius)) if relief else []
        ground = with_the_plain(slopes, self.radius)
        hidden, _ = next(hidden_along(ground, self.altitude + eye, eye), (math.inf, math.inf))
        return _toward(self.origin, heading, min(hidden, self._within_radius(ground) * outward))

    def _within_radius(self, ground: Sequence[Point]) -> float:
        """How far out the ground stays within the radius, its height counted."""
        center = (0, ground[0][1] + self.altitude)
        for near, far in pairwise(ground):
            if math.dist(far, center) > self.radius:
                _, leave = stretch_within(near, far, center, self.radius) or (0, 0)
                return near[0] + (far[0] - near[0]) * leave
        return self.radius


def _toward(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def cut_off(rim: Path, origin: Point, walls: Sequence[Barrier], size: Point) -> Path:
    """What is left on a field of this size, outside the shadows of walls. It has no holes, and may be empty."""
    import shapely  # here, since it takes a while to load

    spend(_WORK + _WORK_A_WALL * len(walls))
    beyond = 2 * max(math.dist(origin, corner) for corner in rim) + 1
    shadows = [shapely.MultiPoint(list(_shadow(origin, wall, beyond))).convex_hull for wall in walls]
    hidden = shapely.union_all(shadows).buffer(SHORT_OF_WALL, join_style="bevel")
    whole = shapely.Polygon(rim).buffer(0).intersection(shapely.box(0, 0, *size))
    parts = shapely.get_parts(shapely.set_precision(whole.difference(hidden), _GRID))
    polygons = [part for part in parts if isinstance(part, shapely.Polygon) and part.area]
    if not polygons:
        return ()
    nearest = min(polygons, key=shapely.Point(origin).distance)
    return tuple(snapped((x, y)) for x, y in nearest.exterior.coords[:-1])


def _shadow(origin: Point, wall: Barrier, beyond: float) -> Iterator[Point]:
    """The wall's ends, and three places far behind it."""
    first = bearing(origin, wall.start)
    turn = turn_to(first, bearing(origin, wall.end))
    far = beyond + 2 * max(math.dist(origin, wall.start), math.dist(origin, wall.end))
    yield from (wall.start, wall.end)
    for share in (0, 0.5, 1):
        yield _toward(origin, first + turn * share, far)


def simplified(outline: Path, most: int) -> Path:
    """With no more than so many corners."""
    import shapely

    whole = shapely.Polygon(outline)
    tolerance = _GRID
    while len(outline) > most:
        outline = tuple((x, y) for x, y in shapely.get_coordinates(whole.simplify(tolerance)).tolist()[:-1])
        tolerance *= 2
    return outline


def touches(outline: Path, center: Point, radius: float) -> bool:
    """Whether a circle meets a polygon, to the centimeter."""
    if not outline:
        return False
    spend(len(outline))
    if encloses(outline, center):
        return True
    return any(distance_to_leg(center, a, b) <= radius + SLACK for a, b in sides_of(outline))
