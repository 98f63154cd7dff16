"""[flight] How high a path is at each distance along it."""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ..basics.values import Path, Point
from .plane import SLACK, legs


def last_given(altitudes: Sequence[float | None]) -> float | None:
    """The altitude at which a path with these ends. None: the one at which it began."""
    return next((one for one in reversed(altitudes) if one is not None), None)


class Heights(NamedTuple):
    waypoints: Path  # as they were given, with any that only climb or sink
    altitudes: tuple[float, ...]
    knots: tuple[tuple[float, float], ...]  # a distance and an altitude for the start and for each of those

    @staticmethod
    def of(start: Point, altitude: float, waypoints: Path, given: Sequence[float | None]) -> "Heights":
        """A waypoint with no altitude keeps the last."""
        knots = [(0.0, altitude)]
        for (a, b), height in zip_longest(legs(start, waypoints), given[: len(waypoints)]):
            flown, last = knots[-1]
            knots.append((flown + math.dist(a, b), last if height is None else round(height, 2) + 0.0))
        return Heights(waypoints, tuple(height for _, height in knots[1:]), tuple(knots))

    @property
    def end(self) -> float:
        return self.knots[-1][1]

    @property
    def top(self) -> float:
        return max(height for _, height in self.knots)

    @property
    def climb(self) -> float:
        return sum(max(0, after - before) for (_, before), (_, after) in pairwise(self.knots))

    def at(self, distance: float) -> float:
        for (near, before), (far, after) in pairwise(self.knots):
            if distance < far - SLACK:
                return round(before + (after - before) * max(0, distance - near) / (far - near or 1), 2)
        return self.end

    def below(self, limit: float) -> list[tuple[float, float]]:
        """The stretches, by distance, that are no higher than a limit."""
        low: list[tuple[float, float]] = []
        for (near, before), (far, after) in pairwise(self.knots):
            if min(before, after) > limit:
                continue
            crossing = near + (far - near) * (limit - before) / (after - before or 1)
            end = far if after <= limit else crossing
            if before > limit:
                begin = crossing
            elif low:  # It goes on from the last one.
                begin, _ = low.pop()
            else:
                begin = near
            low.append((begin, end))
        return low
