"""[scenery] Whether walls keep someone from every place that has a target in sight and in reach.

It errs one way only. The walker is thinner than any body and turns on the spot, so what it cannot do, no one can.
"""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from ..basics.budget import spend
from ..basics.values import Point
from .barriers import Barrier
from .plane import SLACK, between, distance_to_leg, side_of, stretch_within

_BERTH = 0.1  # meters along each axis by which the walker clears a corner; more than half a crack
GIRTH = math.hypot(_BERTH, _BERTH)  # the least radius of a body for which all this holds
_GRAZING = 1e-4  # radians by which a line of sight clears a corner
_GIVE = 0.05  # meters, for that angle and for places that are kept to the centimeter

Shares: TypeAlias = tuple[float, float]  # of a line, between which a part of it lies
WallsNear: TypeAlias = Callable[[Point, float], Sequence[Barrier]]


class _Foothold(NamedTuple):
    """The start, or a place beside a corner."""

    at: Point
    left: float  # meters


class Walker:
    def __init__(self, start: Point, most: float, walls_near: WallsNear) -> None:
        self._start = _Foothold(start, most + _GIVE)
        self._walls_near = walls_near
        self._walls = walls_near(start, self._start.left + GIRTH)

    def can_sight(self, target: Point, span: float) -> bool:
        """Whether it can get to within `span` of the target, with no wall between them."""
        span += _GIVE
        screens = self._walls_near(target, span)
        if self._steps_into(self._start, target, _sight_end(target, self._start.at, span, screens)):
            return True
        edges = [_sight_end(target, past, span, screens) for past in _past_corners(target, span, screens)]
        for foothold in self._footholds:
            for end in (_sight_end(target, foothold.at, span, screens), *edges):
                if self._steps_into(foothold, target, end):
                    return True
        return False

    def _steps_into(self, foothold: _Foothold, target: Point, end: Point) -> bool:
        """Whether one straight leg gets to some part of a line of sight."""
        spend(1)
        if end == target:
            return math.dist(foothold.at, target) <= foothold.left
        near = stretch_within(target, end, foothold.at, foothold.left)
        return near is not None and _shows(near, target, end, foothold.at, self._walls)

    @cached_property
    def _footholds(self) -> list[_Foothold]:
        """All that it can get to, each by its shortest way."""
        offsets = list(product((-_BERTH, _BERTH), repeat=2))
        unreached = {(x + dx, y + dy) for x, y in _corners(self._walls) for dx, dy in offsets}
        unreached.add(self._start.at)
        reached = []
        waiting = [(0.0, self._start.at)]
        while waiting:
            walked, at = heapq.heappop(waiting)
            if at not in unreached:
                continue
            unreached.remove(at)
            left = self._start.left - walked
            reached.append(_Foothold(at, left))
            spend(len(unreached) // 4)
            for onward in unreached:
                leg = math.dist(at, onward)
                if leg <= left and _clear_share(at, onward, self._walls) == 1:
                    heapq.heappush(waiting, (walked + leg, onward))
        return reached


def _corners(walls: Sequence[Barrier]) -> set[Point]:
    return {end for wall in walls for end in (wall.start, wall.end)}


def _past_corners(eye: Point, span: float, walls: Sequence[Barrier]) -> Iterator[Point]:
    """A place just to either side of each corner. What an eye sees ends along those lines."""
    for x, y in _corners(walls):
        if math.dist(eye, (x, y)) <= span:
            for angle in (-_GRAZING, _GRAZING):
                yield x - angle * (y - eye[1]), y + angle * (x - eye[0])


def _sight_end(eye: Point, toward: Point, span: float, walls: Sequence[Barrier]) -> Point:
    """How far one sees that way: the whole span, or to just short of a wall."""
    if eye == toward:
        return eye
    end = between(eye, toward, span / math.dist(eye, toward))
    share = _clear_share(eye, end, walls)
    return end if share == 1 else between(eye, end, max(0, share - _GIVE / span))


def _clear_share(start: Point, end: Point, walls: Sequence[Barrier]) -> float:
    """The share of a line that comes before the first wall across it."""
    spend(2 + len(walls) // 2)
    clear = 1.0
    for _, a, b in walls:
        before = side_of(a, b, start)
        after = side_of(a, b, end)
        if before * after < 0 and side_of(start, end, a) * side_of(start, end, b) <= 0:
            clear = min(clear, before / (before - after))
    return clear


def _shows(part: Shares, start: Point, end: Point, eye: Point, walls: Sequence[Barrier]) -> bool:
    """Whether any of a part of a line is hidden from the eye by no wall."""
    spend(2 + 2 * len(walls))
    hidden_to, last = part
    for enter, leave in sorted(filter(None, (_shadow(wall, start, end, eye) for wall in walls))):
        if enter > hidden_to + SLACK:
            return True
        hidden_to = max(hidden_to, leave)
        if leave >= last:
            return False
    return True


def _shadow(wall: Barrier, start: Point, end: Point, eye: Point) -> Shares | None:
    """The part of a line that lies behind a wall, and between the two lines from the eye to the wall's ends."""
    _, a, b = wall
    if distance_to_leg(eye, a, b) < SLACK or side_of(a, b, eye) == 0:
        return None
    if side_of(a, b, eye) < 0:
        a, b = b, a
    enter = 0.0
    leave = 1.0
    for edge in ((b, a), (eye, a), (b, eye)):
        first = side_of(*edge, start)
        last = side_of(*edge, end)
        if first < 0 and last < 0:
            return None
        if first < 0:
            enter = max(enter, first / (first - last))
        elif last < 0:
            leave = min(leave, first / (first - last))
    return (enter, leave) if enter <= leave else None
