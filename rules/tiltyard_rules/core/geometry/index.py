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
_Node: TypeAlias = tuple[float, float, float, float, "int | list[_Node]"]  # center, half its size, and what is in it
_FEW = 8


class BoxTree(Generic[T]):
    def __init__(self, items: Sequence[tuple[T, Box]]) -> None:
        self._items = [item for item, _ in items]
        self._top = _grouped([_node(box, index) for index, (_, box) in enumerate(items)])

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
        margin += SLACK
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        size = math.hypot(x1 - x0, y1 - y0) or 1
        left, right = (x0 - margin, x1 + margin) if x0 < x1 else (x1 - margin, x0 + margin)
        top, bottom = (y0 - margin, y1 + margin) if y0 < y1 else (y1 - margin, y0 + margin)
        nx, ny = (y0 - y1) / size, (x1 - x0) / size  # at right angles to the leg
        ax, ay = abs(nx), abs(ny)
        found = []
        pending = [self._top]
        for nodes in pending:
            for cx, cy, wide, high, inside in nodes:
                if (
                    left - wide <= cx <= right + wide
                    and top - high <= cy <= bottom + high
                    and abs(nx * (cx - x) + ny * (cy - y)) <= wide * ax + high * ay + margin
                ):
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
    x, y, wide, high, _ = node
    across = max(0, abs(point[0] - x) - wide)
    down = max(0, abs(point[1] - y) - high)
    return round(math.hypot(across, down), 9)


def _node(box: Box, inside: "int | list[_Node]") -> _Node:
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2, inside


def _bounds(nodes: list[_Node]) -> Box:
    return (
        min([node[0] - node[2] for node in nodes]),
        min([node[1] - node[3] for node in nodes]),
        max([node[0] + node[2] for node in nodes]),
        max([node[1] + node[3] for node in nodes]),
    )


def _grouped(nodes: list[_Node]) -> list[_Node]:
    """Sorted into columns, and each column into tiles, level by level."""
    while len(nodes) > 2 * _FEW:
        column = _FEW * math.ceil(math.sqrt(len(nodes) / _FEW))
        nodes.sort(key=lambda node: node[0])
        columns = [sorted(nodes[at : at + column], key=lambda node: node[1]) for at in range(0, len(nodes), column)]
        tiles = [each[at : at + _FEW] for each in columns for at in range(0, len(each), _FEW)]
        nodes = [_node(_bounds(tile), tile) for tile in tiles]
    return nodes
