"""Reads a scenario's field: its size, walls, fences, doors, areas, picture and light."""

import re

from attrs import evolve, fields_dict

from ...basics.budget import OverWork, budget
from ...basics.text import as_slug, bracketed, shown, spoken
from ...basics.values import Json, Path
from ...geometry.doorways import cut_doorways
from ...state.field import DAYLIGHTS, LEAST_LIGHT, MOST_LIGHT, Area, Door, Field, Light
from .validation import Reader

_HIGHEST = 1000  # meters
_WIDEST = 10_000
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
        slope = reader.number(f"{place}.slope", fields["slope"], 0, _WIDEST) if "slope" in fields else None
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
        width=reader.number("field.width", table.get("width", usual.width), 1, _WIDEST),
        height=reader.number("field.height", table.get("height", usual.height), 1, _WIDEST),
        walls=walls,
        fences=fences,
        areas=areas,
        doors=doors,
        image=reader.picture("field.image", table["image"]) if "image" in table else None,
        square=reader.number("field.square", table.get("square", usual.square), 0.01, 1000),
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
