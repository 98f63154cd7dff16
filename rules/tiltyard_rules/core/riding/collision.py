"""Where a combatant may go, what it can reach from there, and where it lands."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator

from ..basics.budget import spend
from ..basics.text import coordinates, meters
from ..basics.values import Illegal, Path, Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import (
    SLACK,
    ahead,
    between,
    box_of,
    distance_to_leg,
    legs,
    snapped,
    stretch_beside,
    stretch_within,
)
from ..sight.viewers import sees
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.encounter import Encounter

STRAIGHT = 1.0  # degrees: a waypoint that bends a line less than this is on it
_FLANKS_FIRST = (90, 270, 120, 240, 60, 300, 150, 210, 30, 330, 180, 0)  # degrees from a heading
_REAR_FIRST = (180, 150, 210, 120, 240, 90, 270, 60, 300, 30, 330, 0)
_LANDING_RINGS = 13  # round a mount, a rider's radius apart
_STOPPING_RINGS = 24  # round one who is halted, a quarter of its radius apart


class Blocked(Illegal):
    """A path that fails at some place."""

    def __init__(self, text: str, rule: str, at: Point) -> None:
        super().__init__(text, rule, {"at": snapped(at)})


class NotReached(Illegal):
    """A target that is too far, or behind a wall, for something that has this `reach`."""

    def __init__(self, text: str, rule: str, reach: float) -> None:
        super().__init__(text, rule)
        self.reach = reach


def aloft(encounter: Encounter, mover: Combatant) -> bool:
    """[flight] Whether it clears walls, fences, grounds and everyone below."""
    return mover.altitude > encounter.book.riding.clearance


def in_same_air(book: Book, one: float, other: float) -> bool:
    """[flight] Whether bodies at two altitudes can meet."""
    top = book.riding.clearance
    return max(one, other) <= top or (min(one, other) > top and abs(one - other) < 2 * book.field_rules.mount_radius)


def standing_near(encounter: Encounter, mover: Combatant, start: Point, end: Point) -> list[Combatant]:
    """Everyone standing who might touch the mover on this leg. A rider is there as its mount."""
    rules = encounter.book.field_rules
    spend(2 + len(encounter.combatants) // 6)
    usual = max(rules.mount_radius, rules.person_radius)
    margin = usual + max(usual, encounter.radius(mover))
    left, right = min(start[0], end[0]) - margin, max(start[0], end[0]) + margin
    top, bottom = min(start[1], end[1]) - margin, max(start[1], end[1]) + margin
    near = []
    for other in encounter.combatants.values():
        x, y = other.body.at
        may_touch = (left < x < right and top < y < bottom) or (other.body.footprint or 0) > usual
        if may_touch and _is_in_the_way(encounter.book, mover, other):
            near.append(other)
    return near


def _is_in_the_way(book: Book, mover: Combatant, other: Combatant) -> bool:
    if other.rides or other.id in mover.body.seats or other.prone or other.withdrawn or not sees(mover, other):
        return False
    return mover.altitude == other.altitude or in_same_air(book, mover.altitude, other.altitude)


def gives_way(encounter: Encounter, other: Combatant) -> bool:
    """[routed] Whether a path may go through it, though none may end on it."""
    return encounter.combatants.get(other.rider or "", other).routed


def obstacle(
    encounter: Encounter, mover: Combatant, start: Point, end: Point, through: Collection[str] = (), jump: bool = False
) -> Barrier | Combatant | None:
    """[path] What stops this leg. Someone already overlapped stops only a mover who would press closer."""
    radius = encounter.radius(mover)
    if not aloft(encounter, mover) and (barrier := encounter.field.barrier(start, end, radius, jump)):
        return barrier
    met = [
        other
        for other in standing_near(encounter, mover, start, end)
        if mover.opposes(other)
        and other.id not in through
        and not gives_way(encounter, other)
        and distance_to_leg(other.at, start, end) + SLACK
        < min(radius + encounter.radius(other), math.dist(start, other.at))
    ]
    return min(met, key=lambda other: (math.dist(start, other.at), other.id)) if met else None


def too_steep(encounter: Encounter, start: Point, end: Point) -> bool:
    """[climb] Whether steep ground lies between two places."""
    terrain = encounter.terrain
    return terrain is not None and terrain.bars(start, end)


def occupant(encounter: Encounter, mover: Combatant, at: Point) -> Combatant | None:
    for other in standing_near(encounter, mover, at, at):
        if encounter.gap(mover, other, at) < -SLACK:
            return other
    return None


def can_stop(encounter: Encounter, mover: Combatant, at: Point) -> bool:
    radius = encounter.radius(mover)
    field = encounter.field
    clear = aloft(encounter, mover) or not field.barrier_under(at, radius)
    return field.holds(at, radius) and clear and not occupant(encounter, mover, at)


def check_path(
    encounter: Encounter, mover: Combatant, path: Path, through: Collection[str] = (), jump: bool = False
) -> None:
    """[path] Refuse a path that leaves the field, meets scenery or an enemy not in `through`, or ends on someone."""
    if path:
        check_legs(encounter, mover, path, through, jump)
        if jump and encounter.field.barrier_under(path[-1], encounter.radius(mover)):
            raise Blocked(f"{mover.name} cannot stop on a fence.", "jump", path[-1])
        check_free(encounter, mover, path[-1])


def check_free(encounter: Encounter, mover: Combatant, at: Point) -> None:
    if occupied := occupant(encounter, mover, at):
        raise Blocked(f"{mover.name} cannot stop where {occupied.name} is standing.", "path", at)


def off_the_edge(mover: Combatant, at: Point) -> Blocked:
    return Blocked(f"{mover.name} would leave the field at {coordinates(at)}.", "path", at)


def check_legs(encounter: Encounter, mover: Combatant, path: Path, through: Collection[str], jump: bool) -> None:
    radius = encounter.radius(mover)
    if len(path) > 1:  # so that a crowd is sifted only once
        left, top, right, bottom = box_of((mover.at, *path))
        near = standing_near(encounter, mover, (left, top), (right, bottom))
        encounter = encounter.with_only({one.id: one for one in near if not gives_way(encounter, one)})
    for start, end in legs(mover.at, path):
        if not encounter.field.holds(end, radius):
            raise off_the_edge(mover, end)
        match obstacle(encounter, mover, start, end, through, jump):
            case Barrier("door", a, b):
                text = f"A shut door is in the way of {mover.name}."
                shares = stretch_beside(start, end, a, b, radius)
            case Barrier(kind, a, b):
                text = f"A {kind} is in the way; {mover.name} needs an opening of {meters(2 * radius)}"
                text += ", or to jump it." if kind == "fence" else "."
                shares = stretch_beside(start, end, a, b, radius)
            case Combatant() as other:
                text = f"{other.name} stands in the way of {mover.name}."
                shares = stretch_within(start, end, other.at, radius + encounter.radius(other))
            case _:
                continue
        raise Blocked(text, "path", between(start, end, shares[0] if shares else 0))


def check_reach(encounter: Encounter, actor: Combatant, at: Point, target: Combatant, reach: float, what: str) -> None:
    """Refuse unless `what`, used from `at`, gets to the target."""
    if (gap := encounter.gap(actor, target, at)) > reach + SLACK:
        text = f"{target.name} is {meters(gap)} away, and {what} reaches {meters(reach)}."
        raise NotReached(text, "footprint", reach)
    if screen := encounter.screen(actor, target, at):
        raise walled_off(encounter, screen, actor.placed(at, actor.heading), target, reach)


def screen_named(screen: Barrier | Hill) -> str:
    if isinstance(screen, Hill):
        return f"The crest of {screen.label}"
    return "A shut door" if screen.kind == "door" else "A wall"


def walled_off(
    encounter: Encounter, screen: Barrier | Hill, actor: Combatant, target: Combatant, reach: float
) -> Illegal:
    text = f"{screen_named(screen)} stands between {actor.name} and {target.name}."
    if not actor.behind and encounter.book.can((encounter.mount_of(actor) or actor).kind, "flies"):
        text += f" {_how_to_clear(encounter, actor, target, reach)}"
    return NotReached(text, "crest" if isinstance(screen, Hill) else "scenery", reach)


def _how_to_clear(encounter: Encounter, flier: Combatant, target: Combatant, reach: float) -> str:
    """[flight] The least height from which the target is in sight, if it is still in reach from there."""
    altitudes = range(math.floor(flier.altitude) + 1, math.floor(encounter.book.riding.ceiling) + 1)
    lowest = bisect_left(altitudes, True, key=lambda altitude: not encounter.walled(flier.raised(altitude), target))
    if lowest < len(altitudes) and encounter.gap(flier.raised(altitudes[lowest]), target) <= reach + SLACK:
        return f"Climb to {meters(altitudes[lowest])} to see over it."
    return "Climb, and fly over it."


def landing(encounter: Encounter, rider: Combatant, mount: Combatant) -> Point:
    """[saddle-link] The nearest free spot for a rider already on foot, trying the mount's flanks first."""
    field = encounter.field
    radius = encounter.radius(rider)
    nearest = radius + encounter.radius(mount) + 0.01
    for ring in range(_LANDING_RINGS):
        for turn in _FLANKS_FIRST:
            spot = ahead(mount.at, mount.heading + turn, nearest + ring * radius)
            if not field.holds(spot, radius) or field.barrier(mount.at, spot, radius):
                continue
            if too_steep(encounter, mount.at, spot):
                continue
            if not field.barrier_under(spot, radius) and not occupant(encounter, rider, spot):
                return spot
    return mount.at


def free_spot(encounter: Encounter, mover: Combatant) -> Point:
    """[gait] Where it is, if it may stop there; or else the nearest such place on this side of any wall or fence."""
    for spot in _spots_around(mover, encounter.radius(mover) / 4):
        if can_stop(encounter, mover, spot) and (aloft(encounter, mover) or not is_cut_off(encounter, mover.at, spot)):
            return spot
    return mover.at


def _spots_around(mover: Combatant, step: float) -> Iterator[Point]:
    yield snapped(mover.at)
    for ring in range(1, _STOPPING_RINGS + 1):
        for turn in _REAR_FIRST:
            yield ahead(mover.at, mover.heading + turn, ring * step)


def is_cut_off(encounter: Encounter, start: Point, end: Point) -> bool:
    """[path, climb] Whether a wall, a shut door, a fence or steep ground lies between two places."""
    return encounter.field.barrier(start, end, 2 * SLACK) is not None or too_steep(encounter, start, end)
