"""[hill, climb, crest] A field's hills, under one encounter's house rules."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..basics.values import Point
from ..geometry.hills import Hill, Slope
from ..geometry.plane import SLACK
from ..geometry.relief import Relief
from .house_rules import HeightRules


class Terrain(NamedTuple):
    relief: Relief
    rules: HeightRules

    @property
    def has_cliffs(self) -> bool:
        """[climb] Whether any ground is too steep for a path."""
        return self.relief.steepest * self.rules.steepest_slope > 1

    def is_sheer(self, hill: Hill) -> bool:
        """[climb] Whether its flanks stop a path."""
        return hill.grade * self.rules.steepest_slope > 1 + SLACK

    def first_sheer(self, slopes: Sequence[Slope]) -> Slope | None:
        """[climb] Where steep ground stops a leg. Whoever has been put on some may leave it, but not upward."""
        if self.relief.steepest * self.rules.steepest_slope <= 1:
            return None
        reached = 0.0
        leaving = bool(slopes) and slopes[0].first < slopes[0].hill.height - SLACK
        for slope in slopes:
            if not (slope.grade and self.is_sheer(slope.hill)):
                leaving = False
                continue
            goes_on_down = slope.near <= reached + SLACK and slope.first > SLACK and slope.last <= slope.first + SLACK
            if not (leaving and goes_on_down):
                return slope
            reached = slope.far
        return None

    def bars(self, start: Point, end: Point) -> bool:
        """[climb] Whether steep ground lies between two places."""
        return self.has_cliffs and self.first_sheer(self.relief.along(start, end)) is not None

    def is_plunge(self, slope: Slope) -> bool:
        """[climb] Whether it goes down ground that is too steep for a safe gallop."""
        return slope.last < slope.first - SLACK and slope.grade * self.rules.gallop_slope > 1 + SLACK

    def height_between(self, one: Point, other: Point, altitudes: Point) -> float:
        """[footprint] The height that counts toward a distance. That of a slope that can be climbed does not."""
        if altitudes[0] == altitudes[1] and not self.has_cliffs:
            return 0
        rise = self.relief.height(one) - self.relief.height(other)
        sloping = min(abs(rise), math.dist(one, other) / self.rules.steepest_slope)
        return max(0, abs(rise + altitudes[0] - altitudes[1]) - sloping)
