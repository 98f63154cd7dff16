"""What a straight line may run into, and the edges by which it can be passed."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import (
    SLACK,
    bearing,
    between,
    distance_between_legs,
    distance_to_leg,
    side_of,
    stretch_beside,
    stretch_within,
    turn_to,
)
from ..state.field import Area, Field

_GRAZE = 3 * SLACK  # a line that only touches something passes it


class Circle(NamedTuple):
    """An enemy, or the reach of a held weapon. The mover's center must stay out of it."""

    center: Point
    radius: float


Obstacle: TypeAlias = Barrier | Circle | Area | Hill


class Edge(NamedTuple):
    """A line from some place that just clears a corner of an obstacle."""

    heading: float
    meters: float  # to where it is abeam of the corner
    corner: Point
    radius: float  # by which it clears the corner
    side: int  # where the obstacle lies: 1 is toward greater headings, and -1 toward lesser


def room_on_field(field: Field, start: Point, end: Point, radius: float) -> float:
    """The share of a leg before a circle would leave the field."""
    if field.holds(end, radius):
        return 1
    share = 1.0
    for here, there, side in ((start[0], end[0], field.width), (start[1], end[1], field.height)):
        last = min(max(there, radius - SLACK), side - radius + SLACK)
        if last != there:
            share = min(share, (last - here) / (there - here)) if there != here else 0
    return max(0, share)


def contact(solid: Barrier | Circle, start: Point, end: Point, radius: float) -> tuple[float, float] | None:
    """The shares of a leg at which a mover of some radius runs into something, and would be clear of it again."""
    spend(6)
    if isinstance(solid, Circle):
        a = b = solid.center
        shares = stretch_within(start, end, solid.center, solid.radius - _GRAZE)
    else:
        _, a, b = solid
        shares = stretch_beside(start, end, a, b, radius - _GRAZE)
    return shares if shares and (shares[0] or _nears(start, end, a, b)) else None


def _nears(start: Point, end: Point, a: Point, b: Point) -> bool:
    """[path] One who already touches something may always back away."""
    return distance_between_legs(start, end, a, b) < distance_to_leg(start, a, b) - SLACK


def edges(at: Point, obstacle: Obstacle, radius: float, room: float) -> Sequence[Edge]:
    """As a mover of some radius sees them from a place, with some room to spare. A solid has two, the lesser first."""
    if isinstance(obstacle, Circle):
        return _tangents(at, obstacle.center, obstacle.radius + room)
    if isinstance(obstacle, Barrier):
        return _edges_of_barrier(at, obstacle, radius + room)
    return _edges_of_ground(at, obstacle.foot if isinstance(obstacle, Hill) else obstacle.points, room)


def _tangents(at: Point, corner: Point, radius: float) -> tuple[Edge, Edge]:
    spend(3)
    distance = max(radius, math.dist(at, corner))
    heading = bearing(at, corner)
    swerve = math.degrees(math.asin(radius / distance))
    meters = math.sqrt(distance**2 - radius**2)
    return Edge(heading - swerve, meters, corner, radius, 1), Edge(heading + swerve, meters, corner, radius, -1)


def _edges_of_barrier(at: Point, barrier: Barrier, radius: float) -> tuple[Edge, Edge]:
    """On each side, that of the end which juts out more. Seen end on, it is the same end."""
    first, last = _tangents(at, barrier.start, radius)
    other_first, other_last = _tangents(at, barrier.end, radius)
    middle = bearing(at, between(barrier.start, barrier.end, 0.5))
    if turn_to(middle, other_first.heading) < turn_to(middle, first.heading):
        first = other_first
    if turn_to(middle, other_last.heading) > turn_to(middle, last.heading):
        last = other_last
    return first, last


def _edges_of_ground(at: Point, points: Path, room: float) -> list[Edge]:
    """The corners whose two neighbors lie on one side of the line to them."""
    spend(2 * len(points))
    found = []
    for before, corner, after in zip((points[-1], *points), points, (*points[1:], points[0]), strict=False):
        sides = side_of(at, corner, before), side_of(at, corner, after)
        if min(sides) >= 0:
            found.append(_tangents(at, corner, room)[0])
        elif max(sides) <= 0:
            found.append(_tangents(at, corner, room)[1])
    return found
