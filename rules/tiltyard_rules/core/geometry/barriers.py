"""A straight stretch of wall, fence or shut door, and the narrow gaps between them."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..basics.values import Point
from .index import BoxTree
from .plane import SLACK, distance_between_legs, distance_to_leg, nearest_on_leg, side_of

CRACK = 0.15  # meters: a narrower gap is a slip of the hand that drew the map


class Barrier(NamedTuple):
    kind: Literal["wall", "door", "fence"]
    start: Point
    end: Point

    def cuts(self, one: Point, other: Point, over: Point) -> bool:
        """Whether it is across a line whose two ends are each so much `over` its top."""
        if distance_between_legs(one, other, self.start, self.end) >= SLACK:
            return False
        near, far = side_of(self.start, self.end, one), side_of(self.start, self.end, other)
        if near == far:  # The line runs along it.
            return min(over) <= 0
        return over[0] + (over[1] - over[0]) * near / (near - far) <= 0

    def stops(self, start: Point, end: Point, radius: float) -> bool:
        """[path] Whether a circle on this leg runs into it. One may always back away."""
        gap = distance_between_legs(start, end, self.start, self.end)
        return gap < radius - SLACK and gap < distance_to_leg(start, self.start, self.end) - SLACK


def cracks_along(one: Point, other: Point, beside: Sequence[Barrier], index: BoxTree[Barrier]) -> Iterator[Barrier]:
    """[crack] The narrow gaps between walls `beside` a line that it may pass through, each as what would fill it.

    Two stretches are nearest at an end of one of them, so every such gap has a wall's end close to the line.
    """
    ends = {end: wall for wall in beside for end in (wall.start, wall.end)}
    sides = [side_of(one, other, end) for end in ends]
    if len(beside) < 2 or min(sides) > 0 or max(sides) < 0:
        return
    for end, wall in ends.items():
        if distance_to_leg(end, one, other) < CRACK:
            yield from _cracks_at(end, wall, index)


def cracks_among(walls: Sequence[Barrier], index: BoxTree[Barrier]) -> Iterator[Barrier]:
    """[crack] What would fill each narrow gap at an end of one of these walls."""
    ends = {end: wall for wall in walls for end in (wall.start, wall.end)}
    for end, wall in ends.items():
        yield from _cracks_at(end, wall, index)


def _cracks_at(end: Point, wall: Barrier, index: BoxTree[Barrier]) -> Iterator[Barrier]:
    for facing in index.near(end, end, CRACK):
        across = nearest_on_leg(end, facing.start, facing.end)
        if facing.kind != "fence" and SLACK < math.dist(end, across) < CRACK - SLACK:
            yield Barrier("door" if "door" in (wall.kind, facing.kind) else "wall", end, across)
