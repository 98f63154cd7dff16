"""Reads a scenario's field: its size, walls, fences, doors, areas, picture and light."""

import math
import re
from collections.abc import Collection
from itertools import chain

from attrs import evolve, fields_dict

from ...basics.budget import OverWork, budget
from ...basics.text import as_slug, bracketed, shown, spoken
from ...basics.values import Json, Path, Point
from ...geometry.doorways import cut_doorways
from ...geometry.plane import SLACK, box_of, distance_between_legs, side_of, sides_of
from ...state.catalog import Book
from ...state.field import DAYLIGHTS, LEAST_LIGHT, MOST_CORNERS, MOST_LIGHT, Area, Door, Field, Light
from .validation import Reader

_HIGHEST = 1000  # meters
_WIDEST_SLOPE = 10_000
_MOST_ROUNDS = 10_000
_DOOR_FLAGS = ("open", "locked", "secret")
_COLOR = re.compile(r"#[0-9a-f]{6}")
_DOORWAY_WORK = 250  # for each stretch that the limit allows


def read_field(reader: Reader, raw: Json) -> Field:
    table = reader.table("field", raw, (*fields_dict(Field), "map", "standing"))
    # `standing` follows from the rest. A view has it, and a view's field may be sent back as it is.
    if "map" in table:
        reader.no_file("field.map", table["map"])
    most = reader.limits.walls
    usual = Field()

    def line(place: str, raw: Json, least: int) -> Path:
        items = reader.items(place, raw, most + 1)
        if len(items) < least:
            reader.fault(place, f"needs at least {least} places, such as [[0, 0], [10, 0], [10, 5]]")
        return tuple(point for item in items if (point := reader.point(*item)))

    def area(place: str, raw: Json) -> Area:
        fields = reader.table(place, raw, fields_dict(Area))
        ground = as_slug(reader.text(f"{place}.ground", fields["ground"])) if "ground" in fields else None
        height = reader.number(f"{place}.height", fields.get("height", 0), 0, _HIGHEST)
        slope = reader.number(f"{place}.slope", fields["slope"], 0, _WIDEST_SLOPE) if "slope" in fields else None
        if slope is not None and not height:
            reader.fault(f"{place}.slope", "is only for a hill; give the area a height")
        rounds = reader.integer(f"{place}.rounds", fields["rounds"], 1, _MOST_ROUNDS) if "rounds" in fields else None
        unlabeled = "Hill" if height else ground and spoken(ground).capitalize()
        label = reader.text(f"{place}.label", fields.get("label", unlabeled))
        return Area(label, line(f"{place}.points", fields.get("points"), 3), ground, height, slope, rounds)

    def door(place: str, raw: Json) -> Door:
        fields = reader.table(place, raw, fields_dict(Door))
        ends = line(f"{place}.points", fields.get("points"), 2)
        if len(ends) > 2 or (len(ends) == 2 and ends[0] == ends[1]):
            reader.fault(f"{place}.points", "must be the door's two ends, such as [[20, 5], [20, 7]]", "needs two ends")
        return Door(ends, *(reader.flag(f"{place}.{word}", fields.get(word, False)) for word in _DOOR_FLAGS))

    walls, fences = (
        tuple(line(*item, 2) for item in reader.items(f"field.{word}", table.get(word), most))
        for word in ("walls", "fences")
    )
    doors = tuple(door(*item) for item in reader.items("field.doors", table.get("doors"), most))
    lines = (*walls, *fences, *(door.points for door in doors))
    if not reader.fits("field", sum(len(line) - 1 for line in lines), most, "stretches of wall and fence"):
        walls = fences = doors = ()
    if not reader.mistakes and _tangled(walls, fences, doors, _DOORWAY_WORK * most):
        reader.fault("field.doors", "too many doors and walls lie on top of one another; erase the spare ones")
        doors = ()
    areas = tuple(area(*item) for item in reader.items("field.areas", table.get("areas"), most))
    reader.fits("field.areas", sum(len(area.points) for area in areas), most, "corners")
    field = Field(
        reader.number("field.width", table.get("width", usual.width), 1, 10_000),
        reader.number("field.height", table.get("height", usual.height), 1, 10_000),
        walls,
        fences,
        areas,
        doors,
        reader.picture("field.image", table["image"]) if "image" in table else None,
        reader.number("field.square", table.get("square", usual.square), 0.01, 1000),
        fog=reader.flag("field.fog", table.get("fog", usual.fog)),
        light=reader.choice("field.light", table.get("light", usual.light), DAYLIGHTS, "light") or usual.light,
    )
    lights = (
        _light(reader, field, *item) for item in reader.items("field.lights", table.get("lights"), reader.limits.lights)
    )
    return evolve(field, lights=tuple(filter(None, lights)))


def _light(reader: Reader, field: Field, place: str, raw: Json) -> Light | None:
    """[light]"""
    table = reader.table(place, raw, fields_dict(Light))
    at = reader.point(f"{place}.at", table.get("at"))
    if at and not field.holds(at):
        text = f"{bracketed(at)} is off the field, which is {field.measured}"
        reader.fault(f"{place}.at", text, f"a light at {text}")
    radius = reader.number(f"{place}.radius", table.get("radius"), LEAST_LIGHT, MOST_LIGHT)
    color = str(table["color"]).strip().lower() if "color" in table else None
    if color is not None and not _COLOR.fullmatch(color):
        reader.fault(f"{place}.color", f'must be a color such as "#ffad58", not {shown(table["color"])}')
    return Light(at, radius, color) if at else None


def _tangled(walls: tuple[Path, ...], fences: tuple[Path, ...], doors: tuple[Door, ...], work: int) -> bool:
    """[doorway] Each door cuts each wall that it lies on, so a heap of both costs the square of its size."""
    try:
        with budget(work):
            cut_doorways(walls, fences, [door.points for door in doors])
    except OverWork:
        return True
    return False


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
        for first in range(last == len(sides) - 1, last - 1):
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
        lost += [(area.label, nearest)] if before.holds(nearest) and not after.holds(nearest) else []
    for what, (x, y) in lost[:1]:
        place = "field.width" if x > after.width else "field.height"
        reader.fault(place, f"would leave {what} outside the field, at [{x:g}, {y:g}]; move or erase it first")
