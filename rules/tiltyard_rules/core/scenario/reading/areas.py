"""Checks on a field that has been read: its areas, and what a smaller size would leave outside."""

import math
from collections.abc import Collection
from itertools import chain

from ...basics.text import bracketed
from ...basics.values import Point
from ...geometry.plane import SLACK, box_of, distance_between_legs, side_of, sides_of
from ...state.catalog import Book
from ...state.field import MOST_CORNERS, Area, Field
from .validation import Reader


def check_areas(reader: Reader, book: Book, field: Field, checked: Collection[Area] = ()) -> None:
    """[going] Each names a known ground and has an inside."""
    for index, area in enumerate(field.areas):
        place = f"field.areas[{index}]"
        if area.ground:
            reader.choice(f"{place}.ground", area.ground, book.grounds, "ground")
        if area in checked or len(area.points) < 3:
            continue
        corners = [a for a, b in sides_of(area.points) if a != b]
        if not reader.fits(f"{place}.points", len(corners), MOST_CORNERS, "corners"):
            continue
        far = max(corners, key=lambda corner: math.dist(corner, corners[0]), default=None)
        if far is None or all(abs(side_of(corners[0], far, corner)) < 0.01 for corner in corners):
            reader.fault(f"{place}.points", "enclose nothing: they lie on one line")
        elif crossed := _crossing(corners):
            one, other = (f"from {bracketed(a)} to {bracketed(b)}" for a, b in crossed)
            reader.fault(f"{place}.points", f"cross themselves: the side {one} meets the side {other}")


def _crossing(corners: list[Point]) -> tuple[tuple[Point, Point], tuple[Point, Point]] | None:
    sides = list(sides_of(corners))
    boxes = [box_of(side) for side in sides]
    for last, (left, top, right, bottom) in enumerate(boxes):
        earliest = 1 if last == len(sides) - 1 else 0  # Neighbors meet, and the last side is beside the first.
        for first in range(earliest, last - 1):
            x0, y0, x1, y1 = boxes[first]
            near = x0 <= right and x1 >= left and y0 <= bottom and y1 >= top
            if near and distance_between_legs(*sides[first], *sides[last]) < SLACK:
                return sides[first], sides[last]
    return None


def check_shrinking(reader: Reader, before: Field, after: Field) -> None:
    """A smaller field must still hold the walls and fences that the larger did, and some of each area."""
    lines = {"wall": after.walls, "fence": after.fences, "door": tuple(door.points for door in after.doors)}
    lost = [
        (f"a {kind}", point)
        for kind, drawn in lines.items()
        for point in chain(*drawn)
        if before.holds(point) and not after.holds(point)
    ]
    for area in after.areas:
        nearest = min(x for x, _ in area.points), min(y for _, y in area.points)
        if before.holds(nearest) and not after.holds(nearest):
            lost.append((area.label, nearest))
    if lost:
        what, at = lost[0]
        place = "field.width" if at[0] > after.width else "field.height"
        reader.fault(place, f"would leave {what} outside the field, at {bracketed(at)}; move or erase it first")
