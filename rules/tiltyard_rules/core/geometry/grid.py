"""Walls by the squares of a grid. A long line is followed from one end, and costs only as far as its first wall."""

import math
import sys
from collections.abc import Iterator
from typing import TypeAlias

from ..basics.budget import budget, spend
from ..basics.values import Point
from .barriers import CRACK, Barrier, cracks_along
from .index import BoxTree

_Square: TypeAlias = tuple[int, int]
_Entry: TypeAlias = tuple[float, float, float, float, Barrier]

_LEAST_SIDE = 3.0  # meters
_MOST_ACROSS = 200  # squares
_FEW = 16  # barriers, for which one square will do
_GROUND = (0.0, 0.0)


class WallGrid:
    """A square's walls are looked up when a line first enters it, so those far from every line cost nothing."""

    def __init__(self, barriers: BoxTree[Barrier], extent: float) -> None:
        self._barriers = barriers
        self._side = max(_LEAST_SIDE, extent / _MOST_ACROSS) if len(barriers) > _FEW else 2 * extent
        self._squares: dict[_Square, list[_Entry]] = {}

    def first(self, start: Point, end: Point) -> Barrier | None:
        """[scenery, crack] A wall or shut door across a line on the ground, as near to its start as is quick."""
        x, y = start
        far_x, far_y = end
        size = math.hypot(far_x - x, far_y - y) or 1
        across = (y - far_y) / size
        down = (far_x - x) / size
        offset = across * x + down * y
        beside: dict[Barrier, None] = {}
        for square in self._squares_along(start, end):
            walls = self._squares.get(square)
            if walls is None:
                walls = self._look_up(square)
            spend(1 + len(walls) // 4)
            for ax, ay, bx, by, wall in walls:
                one = across * ax + down * ay - offset
                other = across * bx + down * by - offset
                if (one > CRACK and other > CRACK) or (one < -CRACK and other < -CRACK):
                    continue
                if one * other > 0:
                    beside[wall] = None
                    continue
                near = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
                far = (bx - ax) * (far_y - ay) - (by - ay) * (far_x - ax)
                if near * far < 0 and one != other:
                    return wall
                beside[wall] = None
        return self._grazed(start, end, list(beside)) if beside else None

    def _grazed(self, start: Point, end: Point, beside: list[Barrier]) -> Barrier | None:
        """Of walls that the line does not plainly cross: one that it touches, or a crack between two."""
        spend(4 * len(beside))
        for wall in beside:
            if wall.cuts(start, end, _GROUND):
                return wall
        cracks = cracks_along(start, end, beside, self._barriers)
        return next((crack for crack in cracks if crack.cuts(start, end, _GROUND)), None)

    def _squares_along(self, start: Point, end: Point) -> Iterator[_Square]:
        side = self._side
        column = int(start[0] // side)
        row = int(start[1] // side)
        last_column = int(end[0] // side)
        last_row = int(end[1] // side)
        yield column, row
        run = end[0] - start[0]
        rise = end[1] - start[1]
        rightward = 1 if run > 0 else -1
        downward = 1 if rise > 0 else -1
        # How far the next line of the grid is, each way, scaled so that the two can be compared.
        to_column = abs((column + max(0, rightward)) * side - start[0]) * abs(rise)
        to_row = abs((row + max(0, downward)) * side - start[1]) * abs(run)
        while column != last_column or row != last_row:
            if row == last_row or (column != last_column and to_column < to_row):
                column += rightward
                to_column += side * abs(rise)
            else:
                row += downward
                to_row += side * abs(run)
            yield column, row

    def _look_up(self, square: _Square) -> list[_Entry]:
        middle = (square[0] + 0.5) * self._side, (square[1] + 0.5) * self._side
        with budget(sys.maxsize):  # No request pays for this, or its outcome would depend on which came first.
            near = self._barriers.near(middle, middle, self._side / 2 + CRACK)
        walls = [(*wall.start, *wall.end, wall) for wall in near if wall.kind != "fence"]
        self._squares[square] = walls
        return walls
