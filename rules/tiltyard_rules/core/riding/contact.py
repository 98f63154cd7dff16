"""[contact] Where a charge meets its target."""

import math
from collections.abc import Callable, Iterator

from msgspec import Struct

from ..basics.budget import spend
from ..basics.text import meters
from ..basics.values import Path, Point
from ..geometry.barriers import Barrier
from ..geometry.heights import Heights
from ..geometry.hills import Hill
from ..geometry.plane import SLACK, bearing, between, first_share, legs, snapped, stretch_within, turn_between
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .collision import STRAIGHT, Blocked, walled_off

_GIVE = 0.02  # meters, since places are kept to the centimeter
_STEPS = 32  # across the circle of reach, in search of a place with no wall in the way


class Contact(Struct, frozen=True):
    """[contact] A path cut at the point of the blow."""

    before: Path
    after: Path
    run_up: float  # meters in a straight line before the blow
    straight: bool  # whether that line is the whole way from the start


def contact(
    encounter: Encounter, rider: Combatant, target: Combatant, reach: float, path: Path, heights: Heights | None = None
) -> Contact:
    """[contact] The first point where the target is in reach. With no path, ride straight there and stop."""
    if encounter.gap(rider, target) <= reach + SLACK and not encounter.walled(rider, target):
        return Contact((), path, 0, True)
    span = reach + encounter.radius(rider) + encounter.radius(target)
    top = encounter.book.riding.clearance
    ride = path or ((target.at,) if target.at != rider.at else ())
    line_start = rider.at
    hidden_by = encounter.field.obstacle_to_sight(target.at, target.altitude - top)
    wall: Barrier | Hill | None = None
    ridden = 0.0

    def altitude(distance: float) -> float:
        return heights.at(distance) if heights else rider.altitude

    for index, (start, end) in enumerate(legs(rider.at, ride)):
        if line_start != start and turn_between(bearing(line_start, start), bearing(start, end)) > STRAIGHT:
            line_start = start
        points = _points_within(start, end, target.at, span)
        if heights or target.altitude:
            points = _points_aloft(start, end, target, span, altitude, ridden)
        for point in points:
            height = altitude(ridden + math.dist(start, point))
            wall = hidden_by(point, height - top)
            if not wall and encounter.field.relief:
                there = rider.placed(point, rider.heading, height)
                if encounter.gap(there, target) > reach + _GIVE:
                    continue
                wall = encounter.screen(there, target)
            if not wall:
                before = ride[:index] if point == start else (*ride[:index], point)
                after = path[index + 1 :] if point == end else path[index:]
                return Contact(before, after, math.dist(line_start, point), line_start == rider.at)
        ridden += math.dist(start, end)
    if wall:
        raise walled_off(encounter, wall, rider, target, reach)
    raise Blocked(f"The path never comes within {meters(reach)} of {target.name}.", "contact", (rider.at, *ride)[-1])


def _points_within(start: Point, end: Point, center: Point, span: float) -> Iterator[Point]:
    """Places on a leg inside a circle, from where it enters: the first to the centimeter, then a few more."""
    if stretch := stretch_within(start, end, center, span):
        enter, leave = stretch
        for step in range(_STEPS + 1):
            x, y = between(start, end, enter + (leave - enter) * step / _STEPS)
            nudged = x + math.copysign(0.005, center[0] - x), y + math.copysign(0.005, center[1] - y)
            near = snapped((x, y))
            yield near if math.dist(near, center) <= span + SLACK else snapped(nudged)


def _points_aloft(
    start: Point, end: Point, target: Combatant, span: float, altitude: Callable[[float], float], ridden: float
) -> Iterator[Point]:
    """[flight] The same inside a sphere."""
    size = math.dist(start, end)

    def within(share: float) -> bool:
        above = altitude(ridden + share * size) - target.altitude
        return math.hypot(math.dist(between(start, end, share), target.at), above) <= span + SLACK

    low, high = stretch_within(start, end, target.at, span) or (1, 0)
    spend(int(10 * span))
    while low <= high and (share := first_share(low, high, size, within)) is not None:
        yield snapped(between(start, end, share))
        low = share + max(0.25, span / 16) / size
