"""[formation] The shapes in which a troop stands."""

import math
from functools import lru_cache
from typing import NamedTuple

from ..basics.values import Point
from .plane import SLACK, snapped

FORMATIONS = ("line", "column", "wedge", "ring", "loose")

_ABREAST_IN_COLUMN = 2
_USUAL_RANK = 10  # a troop that names no ranks has one for every so many members, or part of that


class Slot(NamedTuple):
    """One member's place, in meters from the middle of the front rank, or from the center of a ring."""

    behind: float
    across: float
    turn: float = 0  # degrees by which whoever stands there faces away from the troop's heading

    def on_field(self, middle: Point, heading: float) -> Point:
        angle = math.radians(heading)
        x = middle[0] - self.behind * math.cos(angle) - self.across * math.sin(angle)
        y = middle[1] - self.behind * math.sin(angle) + self.across * math.cos(angle)
        return snapped((x, y))


def usual_ranks(count: int) -> int:
    return max(1, math.ceil(count / _USUAL_RANK))


@lru_cache(maxsize=256)
def layout(formation: str, count: int, ranks: int, spacing: float) -> tuple[Slot, ...]:
    """A slot for each of so many, the front rank first. Only a line, loose order and a ring go by `ranks`."""
    if formation == "ring":
        return _rings(count, ranks, spacing)
    abreast = _ABREAST_IN_COLUMN if formation == "column" else math.ceil(count / ranks)
    slots: list[Slot] = []
    rank = 0
    while len(slots) < count:
        width = min(count - len(slots), rank + 1 if formation == "wedge" else abreast)
        slots += [Slot(rank * spacing, (place - (width - 1) / 2) * spacing) for place in range(width)]
        rank += 1
    return tuple(slots)


def _rings(count: int, ranks: int, spacing: float) -> tuple[Slot, ...]:
    """The smallest that holds them all, with everyone facing outward."""
    if count < 2:
        return (Slot(0, 0),) * count
    outermost = max(2, math.ceil(count / ranks))
    while len(slots := _within_ring(outermost, count, ranks, spacing)) < count:
        outermost += 1
    return tuple(slots)


def _within_ring(outermost: int, count: int, ranks: int, spacing: float) -> list[Slot]:
    radius = spacing / (2 * math.sin(math.pi / outermost))
    slots: list[Slot] = []
    for _ in range(ranks):
        if radius < spacing / 2 - SLACK:
            break
        room = int(math.pi / math.asin(min(1, spacing / (2 * radius))) + SLACK)
        around = min(room, count - len(slots))
        for place in range(around):
            angle = 2 * math.pi * place / around
            slots.append(Slot(-radius * math.cos(angle), radius * math.sin(angle), math.degrees(angle)))
        radius -= spacing
    return slots
