"""[door] Who can reach one."""

import math
from collections.abc import Iterator

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import meters
from ..basics.values import Illegal, Point
from ..geometry.barriers import Barrier
from ..geometry.plane import SLACK, between, distance_to_leg, stretch_within
from ..state.combatant import Combatant
from ..state.encounter import Encounter

_ARMS_LENGTH = 1  # meters
_GROPING = 0.2  # meters farther that a hand may feel along a door, so that its post is not in the way
_GRIPS = 5  # places on a door that are tried


def with_door(encounter: Encounter, index: int, open: bool) -> Encounter:
    """[secret-door] One that has been swung is a secret no more."""
    doors = list(encounter.field.doors)
    doors[index] = evolve(doors[index], open=open, secret=False)
    return replace(encounter, field=evolve(encounter.field, doors=tuple(doors)))


def is_at_hand(encounter: Encounter, by: Combatant, index: int) -> bool:
    return _away(encounter, by, index) <= _ARMS_LENGTH + SLACK


def _away(encounter: Encounter, by: Combatant, index: int) -> float:
    gap = distance_to_leg(by.at, *encounter.field.doors[index].points) - encounter.radius(by)
    return max(gap, by.altitude)


def check_hand(encounter: Encounter, by: Combatant, index: int) -> None:
    """Raises `Illegal` unless it could swing that door from where it stands."""
    if not is_at_hand(encounter, by, index):
        away = _away(encounter, by, index)
        raise Illegal(f"{by.name} is {meters(away)} from the door, and must be within {_ARMS_LENGTH} m.", "door")
    if barrier := _in_the_way(encounter, by, index):
        what = "Another door" if barrier.kind == "door" else "A wall"
        raise Illegal(f"{what} stands between {by.name} and the door.", "door")
    if encounter.field.doors[index].locked:
        raise Illegal("The door is locked.", "door")


def _in_the_way(encounter: Encounter, one: Combatant, index: int) -> Barrier | None:
    """What keeps a hand from every part of a door that it is near enough to touch."""
    barrier = None
    for grip in _grips(encounter, one, index):
        # A centimeter short, or the door itself would be in the way.
        short = between(one.at, grip, max(0, 1 - 0.01 / (math.dist(one.at, grip) or 1)))
        if (barrier := encounter.field.between(one.at, short)) is None:
            break
    return barrier


def _grips(encounter: Encounter, one: Combatant, index: int) -> Iterator[Point]:
    span = encounter.radius(one) + _ARMS_LENGTH + _GROPING
    for start, end in encounter.field.panels(index):
        if start != end and (shares := stretch_within(start, end, one.at, span)):
            enter, leave = shares
            for grip in range(_GRIPS):
                yield between(start, end, enter + (leave - enter) * (grip + 0.5) / _GRIPS)
