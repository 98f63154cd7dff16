"""Where a combatant may go, and where a charge meets its target."""

import math
from collections.abc import Collection, Iterator
from itertools import count

from attrs import evolve, frozen

from ..model.budget import spend
from ..model.combatant import Combatant
from ..model.encounter import Encounter
from ..model.field import Barrier
from ..model.geometry import (
    SLACK,
    ahead,
    bearing,
    between,
    box_of,
    distance_to_leg,
    legs,
    snapped,
    stretch_beside,
    stretch_within,
    turn_between,
)
from ..model.text import meters
from ..model.values import Illegal, Path, Point

STRAIGHT = 1.0  # degrees: a waypoint that bends a line less than this is on it


class Blocked(Illegal):
    """A path that fails at some place."""

    def __init__(self, text: str, rule: str, at: Point) -> None:
        super().__init__(text, rule, {"at": snapped(at)})


@frozen
class Contact:
    """[contact] A path cut at the point of the blow."""

    before: Path
    after: Path
    run_up: float  # meters in a straight line before the blow
    straight: bool  # whether that line is the whole way from the start


def standing_near(encounter: Encounter, mover: Combatant, start: Point, end: Point) -> list[Combatant]:
    """Everyone standing who might touch the mover on this leg. A rider is there as its mount."""
    rules = encounter.book.field_rules
    spend(2 + len(encounter.combatants) // 6)
    margin = 2 * max(rules.mount_radius, rules.person_radius)
    left, right = min(start[0], end[0]) - margin, max(start[0], end[0]) + margin
    top, bottom = min(start[1], end[1]) - margin, max(start[1], end[1]) + margin
    return [
        other
        for other in encounter.combatants.values()
        if left < other.at[0] < right
        and top < other.at[1] < bottom
        and other.rides is None
        and other.id not in (mover.id, mover.rides)
        and not (other.prone or other.withdrawn)
        and mover.sees(other)
    ]


def obstacle(
    encounter: Encounter, mover: Combatant, start: Point, end: Point, through: Collection[str] = (), jump: bool = False
) -> Barrier | Combatant | None:
    """[path] What stops this leg. Someone already overlapped stops only a mover who would press closer."""
    radius = encounter.radius(mover)
    if barrier := encounter.field.barrier(start, end, radius, jump):
        return barrier
    met = [
        other
        for other in standing_near(encounter, mover, start, end)
        if mover.opposes(other)
        and other.id not in through
        and distance_to_leg(other.at, start, end) + SLACK
        < min(radius + encounter.radius(other), math.dist(start, other.at))
    ]
    return min(met, key=lambda other: (math.dist(start, other.at), other.id), default=None)


def occupant(encounter: Encounter, mover: Combatant, at: Point) -> Combatant | None:
    near = standing_near(encounter, mover, at, at)
    return next((other for other in near if encounter.gap(mover, other, at) < -SLACK), None)


def can_stop(encounter: Encounter, mover: Combatant, at: Point) -> bool:
    radius = encounter.radius(mover)
    field = encounter.field
    return field.holds(at, radius) and not field.barrier_under(at, radius) and not occupant(encounter, mover, at)


def check_path(
    encounter: Encounter, mover: Combatant, path: Path, through: Collection[str] = (), jump: bool = False
) -> None:
    """[path] Refuse a path that leaves the field, meets scenery or an enemy not in `through`, or ends on someone."""
    if not path:
        return
    left, top, right, bottom = box_of((mover.at, *path))
    near, radius = standing_near(encounter, mover, (left, top), (right, bottom)), encounter.radius(mover)
    encounter = evolve(encounter, combatants={one.id: one for one in near})  # so that a crowd is sifted only once
    for start, end in legs(mover.at, path):
        if not encounter.field.holds(end, radius):
            raise Blocked(f"{mover.name} would leave the field at ({end[0]:g}, {end[1]:g}).", "path", end)
        match obstacle(encounter, mover, start, end, through, jump):
            case Barrier(kind, a, b):
                text = f"A {kind} is in the way; {mover.name} needs an opening of {meters(2 * radius)}"
                text += ", or to jump it." if kind == "fence" and encounter.book.has_riding else "."
                shares = stretch_beside(start, end, a, b, radius)
            case Combatant() as other:
                text = f"{other.name} stands in the way of {mover.name}."
                shares = stretch_within(start, end, other.at, radius + encounter.radius(other))
            case _:
                continue
        raise Blocked(text, "path", between(start, end, shares[0] if shares else 0))
    if jump and encounter.field.barrier_under(path[-1], radius):
        raise Blocked(f"{mover.name} cannot stop on a fence.", "jump", path[-1])
    if occupied := occupant(encounter, mover, path[-1]):
        raise Blocked(f"{mover.name} cannot stop where {occupied.name} is standing.", "path", path[-1])


def check_reach(encounter: Encounter, actor: Combatant, at: Point, target: Combatant, reach: float, what: str) -> None:
    """Refuse unless `what`, used from `at`, gets to the target."""
    if (gap := encounter.gap(actor, target, at)) > reach + SLACK:
        raise Illegal(f"{target.name} is {meters(gap)} away, and {what} reaches {meters(reach)}.", "footprint")
    if encounter.field.walled(at, target.at):
        raise Illegal(f"A wall stands between {actor.name} and {target.name}.", "scenery")


def contact(encounter: Encounter, rider: Combatant, target: Combatant, reach: float, path: Path) -> Contact:
    """[contact] The first point where the target is in reach. With no path, ride straight there and stop."""
    span = reach + encounter.radius(rider) + encounter.radius(target)
    if math.dist(rider.at, target.at) <= span + SLACK and not encounter.field.walled(rider.at, target.at):
        return Contact((), path, 0, True)
    ride = path or ((target.at,) if target.at != rider.at else ())
    line_start, walled, in_sight = rider.at, False, encounter.field.sight_to(target.at)
    for index, (start, end) in enumerate(legs(rider.at, ride)):
        if line_start != start and turn_between(bearing(line_start, start), bearing(start, end)) > STRAIGHT:
            line_start = start
        for point in _points_within(start, end, target.at, span):
            if not (walled := not in_sight(point)):
                before = ride[:index] if point == start else (*ride[:index], point)
                after = path[index + 1 :] if point == end else path[index:]
                return Contact(before, after, math.dist(line_start, point), line_start == rider.at)
    if walled:
        raise Illegal(f"A wall stands between {rider.name} and {target.name}.", "scenery")
    raise Blocked(f"The path never comes within {meters(reach)} of {target.name}.", "contact", (rider.at, *ride)[-1])


def _points_within(start: Point, end: Point, center: Point, span: float) -> Iterator[Point]:
    """Places on a leg inside a circle, from where it enters: the first to the centimeter, then a few more."""
    if stretch := stretch_within(start, end, center, span):
        enter, leave = stretch
        for step in range(33):
            x, y = between(start, end, enter + (leave - enter) * step / 32)
            nudged = x + math.copysign(0.005, center[0] - x), y + math.copysign(0.005, center[1] - y)
            near = snapped((x, y))
            yield near if math.dist(near, center) <= span + SLACK else snapped(nudged)


def landing(encounter: Encounter, rider: Combatant, mount: Combatant) -> Point:
    """[saddle-link] The nearest free spot for a rider already on foot, trying the mount's flanks first."""
    radius = encounter.radius(rider)
    nearest = radius + encounter.radius(mount) + 0.01
    for distance in count(nearest, radius):
        if distance > nearest + 12 * radius:
            break
        for turn in (90, 270, 120, 240, 60, 300, 150, 210, 30, 330, 180, 0):
            spot = ahead(mount.at, mount.heading + turn, distance)
            free = encounter.field.holds(spot, radius) and not encounter.field.barrier(mount.at, spot, radius)
            if free and not occupant(encounter, rider, spot):
                return spot
    return mount.at


def free_spot(encounter: Encounter, mover: Combatant) -> Point:
    """[gait] Where it is, if it may stop there; or else the nearest such place on this side of any wall or fence."""
    field = encounter.field
    for step in range(25):
        for turn in (180, 150, 210, 120, 240, 90, 270, 60, 300, 30, 330, 0) if step else (0,):
            spot = ahead(mover.at, mover.heading + turn, step * encounter.radius(mover) / 4)
            if can_stop(encounter, mover, spot) and not field.barrier(mover.at, spot, 2 * SLACK):
                return spot
    return mover.at
