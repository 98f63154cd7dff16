"""Universal VTT, as Dungeondraft, Dungeon Alchemist and Arkenforge write it: JSON, measured in squares."""

import binascii
import json
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

import shapely

from tiltyard_protocol.values import Json, Object, Point
from tiltyard_rules.values import OverLimit

from ..failures import Failure
from ..limits import Limits
from .lights import Lights, read_lights
from .portals import Portal, one_to_a_spot

_TOLERANCE = 0.04  # meters; rounding to the centimeter then keeps a line within 5 cm of where it was
_RUN = 500  # places simplified together, since a zigzag costs the square of their number
_MOST_VALUES = 2_000_000
_PORTALS_TO_A_SPOT = 3  # a frame and two leaves
_LONGEST_SIDE = 10_000
_FARTHEST = 1e7

Line = list[Point]


class Drawn(NamedTuple):
    width: float
    height: float
    square: float
    walls: list[Line]
    fences: list[Line]
    doors: list[Object]


def read_universal(data: bytes, name: str, square: float, limits: Limits) -> tuple[Drawn, Lights, bytes | None]:
    """The field in a scenario's words, in meters from the picture's corner; and the picture, unchecked."""
    most_walls = limits.walls
    if sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise OverLimit(f"{name} has too many walls and lights to read; the limit is {_MOST_VALUES:,} values.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        cause = f" ({error})" if isinstance(error, json.JSONDecodeError) else ""
        raise Failure(f"{name} is damaged or cut short: it is not whole JSON{cause}.") from None
    if not isinstance(document, dict) or not isinstance(document.get("resolution"), dict):
        raise Failure(f"{name} is not a Universal VTT map: it has no `resolution`.")
    # Nothing in the file says what wrote it. In a .dd2vtt, `closed` means that a portal stops light.
    windows = ".dd2vtt" in PurePath(name.lower()).suffixes
    try:
        plan = _Plan(document["resolution"], square)
        portals = plan.portals(document)
        if len(portals) > _PORTALS_TO_A_SPOT * most_walls:
            raise OverLimit(f"{name} has {len(portals)} doors and windows; the limit `walls` is {most_walls}.")
        field = plan.field(document, one_to_a_spot(portals, square), windows)
        image = _image(document.get("image"))
    except ValueError as error:
        raise Failure(f"{name} cannot be used: {error}.") from None
    if (count := sum(len(line) - 1 for line in field.walls) + len(field.fences) + len(field.doors)) > most_walls:
        raise OverLimit(
            f"{name} has {count} stretches of wall even when simplified; the limit is {most_walls}."
            " Export it with fewer objects that block light, or raise the limit `walls`."
        )
    size = plan.width, plan.height
    return field, read_lights(document.get("lights"), name, plan.origin, square, size, limits.lights), image


class _Plan:
    """The part of the map that the picture shows."""

    def __init__(self, resolution: Object, square: float) -> None:
        self.square = square
        self.origin = _pair("resolution.map_origin", resolution.get("map_origin") or {"x": 0, "y": 0})
        across, down = _pair("resolution.map_size", resolution.get("map_size"))
        self.width, self.height = round(across * square, 2), round(down * square, 2)
        if not all(1 <= side <= _LONGEST_SIDE for side in (self.width, self.height)):
            size = f"{across:g} by {down:g} squares of {square:g} m"
            raise ValueError(f"it is {size}, and a field's sides are from 1 to {_LONGEST_SIDE} m")

    def portals(self, document: Object) -> list[Portal]:
        portals = []
        for place, portal in _items("portals", document.get("portals")):
            if not isinstance(portal, Mapping) or not isinstance(closed := portal.get("closed", True), bool):
                raise ValueError(f"{place} must have `bounds`, and `closed` as true or false")
            pieces = self._inside([self._line(f"{place}.bounds", portal.get("bounds"))])
            portals += [Portal(piece[0], piece[-1], closed) for piece in pieces if piece[0] != piece[-1]]
        return portals

    def field(self, document: Object, portals: list[Portal], windows: bool) -> Drawn:
        """With `windows`, a portal that is not closed is a fence. Otherwise it is an open door."""
        lines = [
            self._line(*item)
            for word in ("line_of_sight", "objects_line_of_sight")
            for item in _items(word, document.get(word))
        ]
        fences: list[Line] = []
        doors: list[Object] = []
        for portal in portals:
            ends = self._rounded([portal.start, portal.end])
            if len(ends) < 2:
                continue
            if windows and not portal.closed:
                fences.append(ends)
            else:
                doors.append({"points": ends, "open": not portal.closed})
        outlines = (self._rounded(_simplified(line)) for line in _joined(self._inside(lines)))
        walls = [line for line in outlines if len(line) > 1]
        return Drawn(self.width, self.height, self.square, walls=walls, fences=fences, doors=doors)

    def _line(self, place: str, raw: Json) -> Line:
        (left, top) = self.origin
        square = self.square
        return [((x - left) * square, (y - top) * square) for x, y in (_pair(*item) for item in _items(place, raw))]

    def _inside(self, lines: list[Line]) -> Iterator[Line]:
        """A cropped export keeps the whole map's walls. The margin keeps those along the picture's edge."""
        box = -0.001, -0.001, self.width + 0.001, self.height + 0.001
        for line in (line for line in lines if len(line) > 1):
            within = [box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in line]
            yield from [line] if all(within) else _lines_of(shapely.clip_by_rect(shapely.LineString(line), *box))

    def _rounded(self, line: Line) -> Line:
        return [place for place, _ in groupby((round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in line)]


def _joined(lines: Iterator[Line]) -> list[Line]:
    """Some tools write each segment as a line of its own."""
    every = list(lines)
    segments = shapely.MultiLineString([line for line in every if len(line) == 2])
    return [*(line for line in every if len(line) > 2), *_lines_of(shapely.line_merge(segments))]


def _simplified(line: Line) -> Line:
    """In runs that are never closed, since a ring's ends may be dropped, which would move it further."""
    kept = line[:1]
    run = min(_RUN, len(line) // 2) if line[0] == line[-1] else _RUN
    for start in range(0, len(line) - 1, run):
        part = shapely.LineString(line[start : start + run + 1]).simplify(_TOLERANCE, preserve_topology=False)
        kept += [(x, y) for x, y in part.coords[1:]]
    return kept


def _lines_of(shape: shapely.Geometry) -> list[Line]:
    return [[(x, y) for x, y in part.coords] for part in shapely.get_parts(shape) if part.length]


def _items(place: str, raw: Json) -> Iterator[tuple[str, Json]]:
    if not isinstance(raw, list | None):
        raise ValueError(f"{place} must be a list")
    return ((f"{place}[{index}]", item) for index, item in enumerate(raw or ()))


def _pair(place: str, raw: Json) -> Point:
    x, y = (raw.get("x"), raw.get("y")) if isinstance(raw, dict) else (None, None)
    if isinstance(x, int | float) and isinstance(y, int | float) and abs(x) < _FARTHEST and abs(y) < _FARTHEST:
        return x, y
    raise ValueError(f"{place} must have the numbers `x` and `y`")


def _image(raw: Json) -> bytes | None:
    try:
        return binascii.a2b_base64(str(raw).rpartition(",")[2]) if raw else None  # some write a data: URL
    except ValueError:
        raise ValueError("its picture is damaged, being not whole base64") from None
