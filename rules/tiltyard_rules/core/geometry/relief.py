"""[hill, crest] The ground that all the hills of a field make together. Where they overlap, the highest counts."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from ..basics.budget import spend
from ..basics.values import Point
from .hills import Cut, Hill, Slope
from .plane import SLACK

_HAIR = 1e-7  # meters: less than this of a slope is only rounding
_HEIGHTS_KEPT = 2048


class Relief:
    def __init__(self, hills: Sequence[Hill]) -> None:
        self.hills = hills
        self.steepest = max(hill.grade for hill in hills)
        self.height = lru_cache(maxsize=_HEIGHTS_KEPT)(self._height)

    def _height(self, place: Point) -> float:
        x, y = place
        highest = 0.0
        for hill in self.hills:
            left, top, right, bottom = hill.box
            if left < x < right and top < y < bottom and hill.height > highest:
                highest = max(highest, hill.height_at(place))
        return highest

    def near(self, start: Point, end: Point, margin: float = 0) -> list[Hill]:
        """At least those within so many meters of a line."""
        spend(1 + len(self.hills) // 8)
        left, right = min(start[0], end[0]) - margin, max(start[0], end[0]) + margin
        top, bottom = min(start[1], end[1]) - margin, max(start[1], end[1]) + margin
        return [
            hill
            for hill in self.hills
            if hill.box[0] < right and hill.box[2] > left and hill.box[1] < bottom and hill.box[3] > top
        ]

    def along(self, start: Point, end: Point) -> list[Slope]:
        """The ground under a line, in order. Between its slopes lies the plain. The way back is its mirror image."""
        if start <= end:
            return _highest(_slopes(self.near(start, end), start, end))
        size = math.dist(start, end)
        back = reversed(self.along(end, start))
        return [Slope(size - far, size - near, last, first, hill) for near, far, first, last, hill in back]

    def crest(self, one: Point, other: Point, over: Point) -> Hill | None:
        """A hill that rises above the line between two places, each so much `over` the ground there."""
        if other < one:
            return self.crest(other, one, (over[1], over[0]))
        first = self.height(one) + over[0]
        last = self.height(other) + over[1]
        tall = [hill for hill in self.near(one, other) if hill.height > min(first, last)]
        rate = (last - first) / (math.dist(one, other) or 1)
        for slope in _slopes(tall, one, other):
            if max(slope.first - rate * slope.near, slope.last - rate * slope.far) > first + SLACK:
                return slope.hill
        return None


def _slopes(hills: Sequence[Hill], start: Point, end: Point) -> list[Slope]:
    if not hills or start == end:
        return []
    size = math.dist(start, end)
    cut = Cut(*start, (end[0] - start[0]) / size, (end[1] - start[1]) / size, size)
    return [slope for hill in hills for slope in hill.slopes(cut) if slope.far - slope.near > _HAIR]


def _highest(slopes: list[Slope]) -> list[Slope]:
    """In order, and without what lies beneath another."""
    slopes.sort(key=attrgetter("near"))
    ground: list[Slope] = []
    pile: list[Slope] = []  # each of which overlaps an earlier one
    reached = 0.0
    for slope in slopes:
        if slope.near + _HAIR >= reached:
            ground += _top_of(pile) if len(pile) > 1 else pile
            pile = []
        pile.append(slope)
        if slope.far > reached:
            reached = slope.far
    return ground + (_top_of(pile) if len(pile) > 1 else pile)


def _top_of(slopes: list[Slope]) -> list[Slope]:
    """Given them in order."""
    ground: list[Slope] = []
    stacked: list[Slope] = []
    taken = 0
    for near, far in pairwise(sorted({end for slope in slopes for end in slope[:2]})):
        while taken < len(slopes) and slopes[taken].near <= near:
            stacked.append(slopes[taken])
            taken += 1
        stacked = [slope for slope in stacked if slope.far >= far]
        if stacked and far - near > _HAIR:
            ground += _uppermost(stacked, near, far)
    return ground


def _uppermost(stacked: Sequence[Slope], near: float, far: float) -> Iterator[Slope]:
    """Of some slopes that all run from one distance to another."""
    spend(2 + 2 * len(stacked))
    firsts = [slope.height(near) for slope in stacked]
    lasts = [slope.height(far) for slope in stacked]
    highest = firsts.index(max(firsts))
    if lasts[highest] == max(lasts):  # and so it is all the way
        yield Slope(near, far, firsts[highest], lasts[highest], stacked[highest].hill)
        return
    parts = [
        Slope(near, far, first, last, slope.hill) for first, last, slope in zip(firsts, lasts, stacked, strict=True)
    ]
    top = max(parts, key=attrgetter("first", "last"))
    reached = near
    while rising := [part for part in parts if part.last > top.last + _HAIR]:
        spend(len(parts))
        crossings = [_crossing(top, part) for part in rising]
        crossing = min(crossings)
        if crossing - reached > _HAIR:
            yield Slope(reached, crossing, top.height(reached), top.height(crossing), top.hill)
            reached = crossing
        top = rising[crossings.index(crossing)]
    if far - reached > _HAIR:
        yield Slope(reached, far, top.height(reached), top.last, top.hill)


def _crossing(top: Slope, rising: Slope) -> float:
    behind = max(0, top.first - rising.first)
    return top.near + (top.far - top.near) * behind / (behind + rising.last - top.last)


def rise_of(slopes: Sequence[Slope]) -> float:
    """The meters that they climb, whatever they go down between."""
    return sum([slope.last - slope.first for slope in slopes if slope.last > slope.first])


def with_the_plain(slopes: Sequence[Slope], size: float) -> list[Point]:
    """A distance and a height for each place at which the ground under a line bends, and for its two ends."""
    knots = [(0.0, slopes[0].first if slopes else 0.0)]
    for near, far, first, last, _ in slopes:
        if near > knots[-1][0] + _HAIR:
            knots.append((near, first))
        knots.append((far, last))
    if size > knots[-1][0] + _HAIR:
        knots.append((size, knots[-1][1]))
    return knots
