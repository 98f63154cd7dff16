"""What lies round one place, by heading, so that each of many rays from there tests only what it may meet."""

import math
from bisect import bisect_left
from typing import NamedTuple

from ..basics.budget import spend
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import ahead, bearing, box_of, distance_to_leg, turn_to
from ..state.field import Area
from .obstacles import Obstacle, edges
from .scout import Scout
from .way import Way

_TOUCHING = 0.01  # meters


class Break(NamedTuple):
    """A heading at which the rays change: the edge of something solid, or a corner of a ground."""

    heading: float
    meters: float
    side: int  # as for an `Edge`; 0 for a ground
    obstacle: Obstacle


class _Span(NamedTuple):
    """The headings that an obstacle fills."""

    near: float  # no ray meets it sooner
    far: float  # and none of those rays gets farther
    first: float
    width: float
    obstacle: Obstacle


class Surroundings:
    """Within some meters of the end of a way, between two headings."""

    def __init__(self, scout: Scout, way: Way, meters: float, low: float, high: float) -> None:
        at = way.at
        self._at = at
        self._radius = scout.radius
        self._meters = meters
        self._low = low
        self._width = high - low
        self._spans: list[_Span] = []
        self._breaks: list[Break] = []

        for enemy in scout.enemies:
            self._add_solid(enemy, math.dist(at, enemy.center) - enemy.radius)
        if not scout.aloft:
            # The sector lies within so much of its middle line.
            end = ahead(at, (low + high) / 2, meters)
            margin = meters * math.sin(math.radians(min(90, self._width / 2)))
            for barrier in scout.field.barriers.near(at, end, margin + scout.radius):
                self._add_solid(barrier, distance_to_leg(at, barrier.start, barrier.end) - scout.radius)
            areas = scout.field.grounds.near(at, end, margin)
            dearest = max((scout.going.of(area).cost for area in areas), default=1)
            if scout.going.dry > 1 or way.cost + dearest * meters > scout.most:  # or else no ray is any the shorter
                for area in areas:
                    self._add_ground(area)
        if scout.terrain:
            for hill in scout.terrain.relief.near(at, at, meters):
                self._add_hill(hill, is_solid=scout.terrain.is_sheer(hill) and not scout.scales_cliffs)
        self._spans.sort(key=lambda span: span.near)
        self._breaks.sort(key=lambda one: one.heading)
        self._headings = [one.heading for one in self._breaks]

    def __len__(self) -> int:
        return len(self._spans)

    def along(self, heading: float) -> list[Obstacle]:
        """Without what is wholly behind a wall."""
        spend(1 + len(self._spans) // 8)
        found = []
        farthest = math.inf
        for near, far, first, width, obstacle in self._spans:
            if near > farthest:
                break
            if (heading - first) % 360 <= width:
                found.append(obstacle)
                farthest = min(farthest, far)
        return found

    def nearest_break(self, low: float, high: float, within: float) -> Break | None:
        nearest = None
        for one in self._breaks[bisect_left(self._headings, low) : bisect_left(self._headings, high)]:
            if one.meters < within:
                nearest = one
                within = one.meters
        return nearest

    def _add_solid(self, obstacle: Obstacle, gap: float) -> None:
        if gap > self._meters:
            return
        first, last = edges(self._at, obstacle, self._radius, 0)
        width = 360 if gap < _TOUCHING else (last.heading - first.heading) % 360
        far = math.inf
        if isinstance(obstacle, Barrier) and obstacle.kind != "fence" and gap >= _TOUCHING:
            far = max(first.meters, last.meters) + self._radius
        if self._add_span(_Span(gap, far, first.heading, width, obstacle)):
            self._add_break(first.heading, first.meters, first.side, obstacle)
            self._add_break(last.heading, last.meters, last.side, obstacle)

    def _add_ground(self, area: Area) -> None:
        spend(2 * len(area.points))
        x, y = self._at
        left, top, right, bottom = box_of(area.points, _TOUCHING)
        headings = [bearing(self._at, corner) for corner in area.points]
        turns = [turn_to(headings[0], heading) for heading in headings]
        all_round = left <= x <= right and top <= y <= bottom
        width = 360 if all_round else max(turns) - min(turns)
        if self._add_span(_Span(0, math.inf, headings[0] + min(turns), width, area)):
            for heading, corner in zip(headings, area.points, strict=True):
                self._add_break(heading, math.dist(self._at, corner), 0, area)

    def _add_hill(self, hill: Hill, is_solid: bool) -> None:
        """The scout finds hills for itself. Rays must only not straddle one, nor a corner of its top."""
        spend(2 * len(hill.corners))
        for corner in hill.corners:
            self._add_break(bearing(self._at, corner), math.dist(self._at, corner), 0, hill)
        for edge in edges(self._at, hill, 0, _TOUCHING) if is_solid else ():
            self._add_break(edge.heading, edge.meters, edge.side, hill)

    def _add_span(self, span: _Span) -> bool:
        """Whether any of it is in the sector."""
        inside = (span.first - self._low) % 360 <= self._width or (self._low - span.first) % 360 <= span.width
        if inside:
            self._spans.append(span)
        return inside

    def _add_break(self, heading: float, meters: float, side: int, obstacle: Obstacle) -> None:
        turn = (heading - self._low) % 360
        if meters < self._meters and turn <= self._width:
            self._breaks.append(Break(self._low + turn, meters, side, obstacle))
