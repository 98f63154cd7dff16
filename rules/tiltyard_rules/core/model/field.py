"""The ground: its size and scenery, indexed so that a move tests only the walls near it."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from attrs import frozen

from .geometry import SLACK, distance_between_legs, distance_to_leg
from .values import Path, Point

_CELLS_ACROSS = 64
_FEW = 24  # barriers, which it is quicker to go through than to look up


class Barrier(NamedTuple):
    kind: Literal["wall", "fence"]
    start: Point
    end: Point


@frozen
class Area:
    label: str
    points: Path
    ground: str | None = None  # without one, it is only drawn


@frozen
class Field:
    width: float = 100
    height: float = 60
    walls: tuple[Path, ...] = ()
    fences: tuple[Path, ...] = ()
    areas: tuple[Area, ...] = ()

    def holds(self, point: Point, radius: float = 0) -> bool:
        margin = radius - SLACK
        return margin <= point[0] <= self.width - margin and margin <= point[1] <= self.height - margin

    def barrier(self, start: Point, end: Point, radius: float) -> Barrier | None:
        """[path] The nearest wall or fence that stops a circle on this leg. One may always back away."""
        met = [
            barrier
            for barrier in self._near(start, end, radius)
            if (gap := distance_between_legs(start, end, barrier.start, barrier.end)) < radius - SLACK
            and gap < distance_to_leg(start, barrier.start, barrier.end) - SLACK
        ]
        return min(met, key=lambda barrier: (distance_to_leg(start, barrier.start, barrier.end), barrier), default=None)

    def barrier_under(self, point: Point, radius: float) -> Barrier | None:
        near = self._near(point, point, radius)
        return min((b for b in near if distance_to_leg(point, b.start, b.end) < radius - SLACK), default=None)

    def walled(self, one: Point, other: Point) -> bool:
        """[scenery] Whether a wall stops a blow or a shot between two places."""
        return any(
            barrier.kind == "wall" and distance_between_legs(one, other, barrier.start, barrier.end) < SLACK
            for barrier in self._near(one, other, SLACK)
        )

    def _near(self, start: Point, end: Point, margin: float) -> Iterable[Barrier]:
        """At least the barriers within `margin` of a leg."""
        if len(self._boxes) > _FEW:
            index = self._index
            return {barrier for cell in self._cells(start, end, margin) for barrier in index.get(cell, ())}
        left, top, right, bottom = _box(start, end, margin)
        return [
            one for one, (x0, y0, x1, y1) in self._boxes if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top
        ]

    @cached_property
    def _boxes(self) -> list[tuple[Barrier, tuple[float, float, float, float]]]:
        barriers = [Barrier("wall", *leg) for line in self.walls for leg in pairwise(line)]
        barriers += [Barrier("fence", *leg) for line in self.fences for leg in pairwise(line)]
        return [(barrier, _box(barrier.start, barrier.end, 0)) for barrier in barriers]

    @cached_property
    def _index(self) -> dict[tuple[int, int], list[Barrier]]:
        index: dict[tuple[int, int], list[Barrier]] = {}
        for barrier, _ in self._boxes:
            for cell in self._cells(barrier.start, barrier.end, SLACK):
                index.setdefault(cell, []).append(barrier)
        return index

    def _cells(self, start: Point, end: Point, margin: float) -> Iterator[tuple[int, int]]:
        """The grid's cells within `margin` of a leg, column by column."""
        size = max(4.0, self.width / _CELLS_ACROSS, self.height / _CELLS_ACROSS)
        (x0, y0), (x1, y1) = sorted((start, end))
        slope = (y1 - y0) / (x1 - x0) if x1 > x0 else None

        def span(low: float, high: float) -> range:
            return range(
                max(-1, math.floor((low - margin) / size)), min(_CELLS_ACROSS, int((high + margin) // size)) + 1
            )

        for column in span(x0, x1):
            a, b = y0, y1
            if slope is not None:
                a = y0 + slope * (max(x0, column * size - margin) - x0)
                b = y0 + slope * (min(x1, (column + 1) * size + margin) - x0)
            for row in span(a, b) if a < b else span(b, a):
                yield column, row


def _box(start: Point, end: Point, margin: float) -> tuple[float, float, float, float]:
    (x0, y0), (x1, y1) = start, end
    left, right = (x0, x1) if x0 < x1 else (x1, x0)
    top, bottom = (y0, y1) if y0 < y1 else (y1, y0)
    return left - margin, top - margin, right + margin, bottom + margin
