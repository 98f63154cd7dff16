"""[flight] Ways through the air: found level, above everything, and then given their climb and their descent."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from ..geometry.heights import Heights
from ..geometry.plane import along, snapped
from ..riding.collision import aloft
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .scout import Scout
from .way import Way

_HEADROOM = 1  # meters above all that is on the field, to which it takes off
_SLOPE = 3  # meters over which it climbs or sinks, where there is room
_SKIM = 0.5  # the altitude at which it strikes at those on the ground
_PAST = 1  # meters beyond its target that it stays down
_BESIDE_BEND = 1.5  # meters


class Knot(NamedTuple):
    distance: float
    altitude: float


def can_fly(encounter: Encounter, mover: Combatant) -> bool:
    return _cruising_altitude(encounter, mover, 0) is not None


def air_scout(encounter: Encounter, mover: Combatant, most: float, at_least: float = 0) -> Scout | None:
    """At the height that it will cruise at, with the movement that the climb there leaves."""
    cruise = _cruising_altitude(encounter, mover, at_least)
    if cruise is None:
        return None
    climb = cruise - mover.altitude
    return Scout(encounter, mover.raised(cruise), jump=False, most=max(0, most - climb))


def _cruising_altitude(encounter: Encounter, mover: Combatant, at_least: float) -> float | None:
    rules = encounter.book.riding
    flier = encounter.mount_of(mover) or mover
    if mover.behind or not encounter.book.can(flier.kind, "flies"):
        return None
    cruise = max(at_least, mover.altitude if aloft(encounter, mover) else rules.clearance + _HEADROOM)
    return cruise if cruise <= rules.ceiling else None


def flown(scout: Scout, way: Way, start: float, end: float) -> list[Way]:
    """From one altitude to another by way of the scout's: on slopes, and failing that straight up and down."""
    cruise = scout.mover.altitude
    flights = []
    for slope in (min(_SLOPE, way.length / 3), 0):
        knots = []
        if start != cruise:
            knots.append(Knot(slope, cruise))
        if end != cruise:
            knots.append(Knot(way.length - slope, cruise))
        flights.append(_with_knots(scout, way, start, [*knots, Knot(way.length, end)]))
    return flights


def swooped(scout: Scout, way: Way, start: float, target: Combatant, span: float) -> list[Way]:
    """Down to the target's height for the blow, and up again if there is room; or else staying down."""
    cruise = scout.mover.altitude
    low = target.altitude or _SKIM

    def gap(meters: int) -> float:
        return math.dist(along(scout.start.at, way.path, meters), target.at)

    abeam = min(way.length, min(range(int(way.length) + 2), key=gap))
    sinks_from = max(0, abeam - span - 2 * _SLOPE)
    down_by = max(sinks_from, abeam - span)
    dive = [Knot(min(_SLOPE, sinks_from), cruise), Knot(sinks_from, cruise), Knot(down_by, low)]
    staying_down = _with_knots(scout, way, start, [*dive, Knot(way.length, low)])
    up_by = abeam + _PAST + _SLOPE
    if way.length <= up_by:
        return [staying_down]
    climb = [Knot(abeam + _PAST, low), Knot(up_by, cruise), Knot(way.length, cruise)]
    return [_with_knots(scout, way, start, [*dive, *climb]), staying_down]


def _with_knots(scout: Scout, way: Way, start: float, knots: list[Knot]) -> Way:
    """With a waypoint at each knot. A knot beside a bend goes to the bend, lest it make another."""
    bends = [*(bend.distance for bend in way.bends), way.length]

    def moved(knot: Knot) -> Knot:
        nearest = min(bends, key=lambda bend: abs(bend - knot.distance))
        return Knot(nearest, knot.altitude) if abs(nearest - knot.distance) < _BESIDE_BEND else knot

    knots = [moved(knot) for knot in knots]
    heights = Heights((), (), (Knot(0, start), *knots))
    taken = {knot.distance for knot in knots}
    knots += [Knot(bend, heights.at(bend)) for bend in bends[1:] if bend not in taken]
    knots.sort(key=lambda knot: knot.distance)
    path = tuple(snapped(along(scout.start.at, way.path, knot.distance)) for knot in knots)
    return replace(way, path=path, altitudes=tuple(knot.altitude for knot in knots))
