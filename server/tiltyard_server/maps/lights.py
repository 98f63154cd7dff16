"""A Universal VTT file's lights."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tiltyard_protocol.values import Json, Object, Point
from tiltyard_rules.core import counted
from tiltyard_rules.values import LEAST_LIGHT, MOST_LIGHT

_COLOR = re.compile(r"[0-9a-f]{2}([0-9a-f]{6})", re.IGNORECASE)  # AARRGGBB
_FARTHEST = 1e7  # squares


class Lights(NamedTuple):
    kept: list[Object]
    notes: list[str]


def read_lights(raw: Json, name: str, origin: Point, square: float, size: Point, most: int) -> Lights:
    """A map is of use without them, so one that cannot be read is only left out."""
    if not isinstance(raw, list):
        return Lights([], [] if raw is None else [f"The lights in {name} are not a list, and were left out."])
    lights = [_light(one, origin, square) for one in raw]
    notes = []
    if damaged := lights.count(None):
        notes.append(f"{name} has {counted(damaged, 'light', 'lights')} with no usable position or range, left out.")
    # A cropped export keeps the whole map's lights.
    inside = [one for one in lights if one and 0 <= one.at[0] <= size[0] and 0 <= one.at[1] <= size[1]]
    if len(inside) > most:
        notes.append(f"{name} has {len(inside)} lights, and the limit `lights` is {most}. The smallest were left out.")
        inside = sorted(inside, key=lambda one: -one.radius)[:most]
    return Lights([one._asdict() for one in inside], notes)


class _Light(NamedTuple):
    at: Point
    radius: float
    color: str | None


def _light(raw: Json, origin: Point, square: float) -> _Light | None:
    if not isinstance(raw, Mapping) or not isinstance(position := raw.get("position"), Mapping):
        return None
    x = _number(position.get("x"))
    y = _number(position.get("y"))
    reach = _number(raw.get("range"))
    if x is None or y is None or reach is None or reach * square < LEAST_LIGHT:
        return None
    color = _COLOR.fullmatch(str(raw.get("color")))
    return _Light(
        at=(round((x - origin[0]) * square, 2), round((y - origin[1]) * square, 2)),
        radius=min(MOST_LIGHT, round(reach * square, 2)),
        color=f"#{color[1].lower()}" if color else None,
    )


def _number(raw: Json) -> float | None:
    return raw if isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < _FARTHEST else None
