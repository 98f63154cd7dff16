"""A spatial index: a tree of boxes, which fits itself to a crowded corner as well as to a wide field."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from ..basics.budget import spend
from ..basics.values import Point
from .plane import SLACK, Box

T = TypeVar("T")
_Node: TypeAlias = tuple[float, float, float, float, "int | list[_Node]"]  # a box, and what is in it
_FEW = 8


class BoxTree(Generic[T]):
    def __init__(self, items: Sequence[tuple[T, Box]]) -> None:
        self._items = [item for item, _ in items]
        self._top = _grouped([(*box, index) for index, (_, box) in enumerate(items)])

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def near(self, start: Point, end: Point, margin: float) -> list[T]:
        """At least the items whose boxes are within `margin` of a leg."""
        if not self._top:
            return []
        x0, y0 = start
        x1, y1 = end
        dx, dy = x1 - x0, y1 - y0
        margin += SLACK
        left, right = (x0 - margin, x1 + margin) if x0 < x1 else (x1 - margin, x0 + margin)
        top, bottom = (y0 - margin, y1 + margin) if y0 < y1 else (y1 - margin, y0 + margin)
        across, down = abs(dx), abs(dy)
        leeway = 2 * margin * math.hypot(dx, dy)
        found = []
        pending = [self._top]
        for nodes in pending:
            for west, north, east, south, inside in nodes:
                if west > right or east < left or north > bottom or south < top:
                    continue
                # Both are across the leg's line, and times twice its length.
                to_its_middle = abs(dx * (north + south - 2 * y0) - dy * (west + east - 2 * x0))
                half_its_width = across * (south - north) + down * (east - west)
                if to_its_middle > half_its_width + leeway:
                    continue
                if isinstance(inside, int):
                    found.append(self._items[inside])
                else:
                    pending.append(inside)
        spend(2 * len(pending) + 4 * len(found))  # for the search, and for what is then done with each
        return found

    def nearest(self, point: Point) -> T | None:
        """The item whose box is nearest; of several, the first that was given."""
        order = count(-1, -1)  # a group is opened before an item at the same distance is taken
        waiting: list[tuple[float, int, int | list[_Node]]] = [(0, next(order), self._top)]
        while waiting:
            _, _, inside = heapq.heappop(waiting)
            if isinstance(inside, int):
                return self._items[inside]
            for node in inside:
                rank = node[4] if isinstance(node[4], int) else next(order)
                heapq.heappush(waiting, (_distance(point, node), rank, node[4]))
        return None


def _distance(point: Point, node: _Node) -> float:
    """Rounded, so that the arithmetic of the boxes cannot break a tie."""
    x, y = point
    west, north, east, south, _ = node
    across = max(0, west - x, x - east)
    down = max(0, north - y, y - south)
    return round(math.hypot(across, down), 9)


def _around(nodes: list[_Node]) -> _Node:
    wests, norths, easts, souths, _ = zip(*nodes, strict=True)
    return min(wests), min(norths), max(easts), max(souths), nodes


def _middle_x(node: _Node) -> float:
    return (node[0] + node[2]) / 2


def _middle_y(node: _Node) -> float:
    return (node[1] + node[3]) / 2


def _grouped(nodes: list[_Node]) -> list[_Node]:
    """Sorted into columns, and each column into tiles, level by level."""
    while len(nodes) > 2 * _FEW:
        column = _FEW * math.ceil(math.sqrt(len(nodes) / _FEW))
        nodes.sort(key=_middle_x)
        columns = [sorted(nodes[at : at + column], key=_middle_y) for at in range(0, len(nodes), column)]
        tiles = [each[at : at + _FEW] for each in columns for at in range(0, len(each), _FEW)]
        nodes = [_around(tile) for tile in tiles]
    return nodes
