"""[lists] Laying out the lists, and putting everyone in their place."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from attrs import evolve
from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.text import meters
from ..basics.values import Illegal, Point
from ..geometry.plane import (
    SLACK,
    ahead,
    bearing,
    between,
    distance_between_legs,
    distance_to_leg,
    heading_toward,
    nearest_on_leg,
    snapped,
)
from ..state.body import Body
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Field
from ..state.tournament import Lists, Tournament
from .entrants import mount_for

_CLEARANCE = 0.5  # meters between a mount and the tilt, or its neighbor
_ROOMY = 7  # meters between those who wait, where the field allows
_RANK_STEP = 2  # meters between the lines that are tried for the tilt
_MOST_LINES = 50  # each way
_MOST_ROWS = 40  # of places to wait, on either side of the tilt and along it


class Run(NamedTuple):
    """One rider's way down the lists."""

    start: Point
    meeting: Point
    end: Point
    heading: float


def runs_of(lists: Lists, passes_run: int) -> tuple[Run, Run]:
    """Each keeps to one side of the tilt, and begins a pass where the last one ended."""
    along = bearing(lists.start, lists.end)

    def run(side: float, forward: bool) -> Run:
        start, end = (lists.start, lists.end) if forward else (lists.end, lists.start)
        start = ahead(start, along + side, lists.lane)
        end = ahead(end, along + side, lists.lane)
        heading = heading_toward(start, end)
        meeting = ahead(between(start, end, 0.5), heading, -2 * lists.lane)
        return Run(snapped(start), snapped(meeting), snapped(end), heading)

    is_even = passes_run % 2 == 0
    return run(90, forward=is_even), run(-90, forward=not is_even)


# Laying out


def laid_out(encounter: Encounter, tournament: Tournament) -> Encounter:
    """With the lists, a tilt if no fence will do for one, and onlookers out of the way. Raises `Illegal`."""
    entrants = [encounter[id] for id in tournament.entrants if id in encounter.combatants]
    mounts = {one.id: mount for one in entrants if (mount := mount_for(encounter, tournament, one))}
    radius = max([encounter.radius(one) for one in (*entrants, *mounts.values())], default=_CLEARANCE)
    lists, field = _lists_on(encounter, radius)
    encounter = encounter if field is encounter.field else replace(encounter, field=field)

    taking_part = {*tournament.entrants, *(mount.id for mount in mounts.values())}
    onlookers = [one for one in encounter.combatants.values() if one.id not in taking_part and not one.rides]
    moving = [one for one in onlookers if _is_misplaced(encounter, lists, one)]
    staying = [one for one in onlookers if not _is_misplaced(encounter, lists, one)]
    widest = max([radius, *map(encounter.radius, moving)])
    places = _places_to_wait(encounter, lists, widest, staying, len(tournament.entrants) + len(moving))
    for one, place in zip(moving, places[len(tournament.entrants) :], strict=True):
        encounter = encounter.moved(one, place, _facing_the_tilt(lists, place))

    tournament = evolve(
        tournament,
        lists=evolve(lists, pavilions=tuple(places[: len(tournament.entrants)])),
        mounts=tuple((id, mount.id) for id, mount in mounts.items()),
    )
    if tournament != encounter.tournament:
        encounter = replace(encounter, tournament=tournament)
    return lined_up(encounter)


def _lists_on(encounter: Encounter, radius: float) -> tuple[Lists, Field]:
    field = encounter.field
    length = encounter.book.tournament.lists_length
    fences = sorted((leg for fence in field.fences for leg in pairwise(fence)), key=lambda leg: -math.dist(*leg))
    for start, end in fences:
        if math.dist(start, end) >= length - SLACK and (lists := _along(encounter, start, end, length, radius)):
            return lists, field
    for start, end in _open_lines(field, length):
        if lists := _along(encounter, start, end, length, radius):
            return lists, evolve(field, fences=(*field.fences, (lists.start, lists.end)))
    needed = f"{length + 2 * radius:g} by {meters(4 * radius + 2 * _CLEARANCE)}"
    text = f"The field is too small for the lists, which need {needed} clear of walls, fences and cliffs"
    raise Illegal(f"{text}; it is {field.measured}.", "lists")


def _open_lines(field: Field, length: float) -> Iterator[tuple[Point, Point]]:
    """Those through the middle first, the long way before the short."""
    x = field.width / 2
    y = field.height / 2
    for step in range(_MOST_LINES):
        for shift in {step * _RANK_STEP, -step * _RANK_STEP}:
            across = (x - length / 2, y + shift), (x + length / 2, y + shift)
            down = (x + shift, y - length / 2), (x + shift, y + length / 2)
            yield from (across, down) if field.width >= field.height else (down, across)


def _along(encounter: Encounter, start: Point, end: Point, length: float, radius: float) -> Lists | None:
    """Around the middle of a line, if both lanes are clear."""
    spend(20)
    field = encounter.field
    middle = between(start, end, 0.5)
    heading = bearing(start, end)
    ends = [snapped(ahead(middle, heading, way * length / 2)) for way in (-1, 1)]
    lists = Lists(ends[0], ends[1], lane=radius + _CLEARANCE)
    width = lists.lane + radius
    for kind, *leg in field.barriers.near(lists.start, lists.end, width):
        if kind != "fence" and distance_between_legs(lists.start, lists.end, *leg) < width - SLACK:
            return None
    for run in runs_of(lists, passes_run=0):
        if not (_has_room(field, run.start, radius) and _has_room(field, run.end, radius)):
            return None
        if field.barrier(run.start, run.end, radius):
            return None
    return None if _crosses_a_cliff(encounter, lists) else lists


def _crosses_a_cliff(encounter: Encounter, lists: Lists) -> bool:
    """[climb] In either lane, which is ridden both ways, or between the two where the riders meet."""
    terrain = encounter.terrain
    if terrain is None:
        return False
    one, other = runs_of(lists, passes_run=0)
    lines = [(one.start, one.end), (other.start, other.end), (one.meeting, other.meeting)]
    return any(terrain.bars(start, end) or terrain.bars(end, start) for start, end in lines)


def _has_room(field: Field, place: Point, radius: float) -> bool:
    return field.holds(place, radius) and not field.barrier_under(place, radius)


def _is_clear_of(lists: Lists, place: Point, radius: float) -> bool:
    return distance_to_leg(place, lists.start, lists.end) >= 2.5 * lists.lane + radius


def _is_misplaced(encounter: Encounter, lists: Lists, one: Combatant) -> bool:
    field = encounter.field
    return not field.holds(one.at) or not _is_clear_of(lists, one.at, encounter.radius(one))


def _places_to_wait(
    encounter: Encounter, lists: Lists, radius: float, staying: Sequence[Combatant], count: int
) -> list[Point]:
    def is_free(place: Point) -> bool:
        spend(5 + len(staying))
        if not (_is_clear_of(lists, place, radius) and _has_room(encounter.field, place, radius)):
            return False
        return all(math.dist(place, one.at) >= radius + encounter.radius(one) for one in staying)

    tight = 2 * radius + _CLEARANCE
    for spacing in (max(_ROOMY, tight), tight):
        places = list(islice(filter(is_free, _rows_beside(lists, spacing)), count))
        if len(places) == count:
            return places
    text = f"The field is too small: beside the lists it has room for {len(places)} to wait, and {count} must."
    raise Illegal(text, "lists")


def _rows_beside(lists: Lists, spacing: float) -> Iterator[Point]:
    """Row after row on both sides, each from its middle outward. Those alongside the lists come first."""
    middle = between(lists.start, lists.end, 0.5)
    heading = bearing(lists.start, lists.end)
    alongside = round(math.dist(lists.start, lists.end) / 2 / spacing)
    for columns in (range(alongside), range(alongside, alongside + _MOST_ROWS)):
        for row in range(_MOST_ROWS):
            out = 2 * lists.lane + (row + 1) * spacing
            for column in columns:
                for way, side in ((-1, -90), (1, 90), (1, -90), (-1, 90)):
                    on_the_tilt = ahead(middle, heading, way * (column + 0.5) * spacing)
                    yield snapped(ahead(on_the_tilt, heading + side, out))


def _facing_the_tilt(lists: Lists, place: Point) -> float:
    return heading_toward(place, nearest_on_leg(place, lists.start, lists.end))


# Taking places


def lined_up(encounter: Encounter) -> Encounter:
    """The current bout's riders at their ends, and the rest at their pavilions. Whoever can is back in the saddle."""
    tournament = encounter.tournament
    assert tournament
    lists = tournament.lists
    places = {
        id: (place, _facing_the_tilt(lists, place))
        for id, place in zip(tournament.entrants, lists.pavilions, strict=True)
    }
    if bout := tournament.current:
        for id, run in zip(bout.riders, runs_of(lists, len(bout.passes)), strict=True):
            places[id] = run.start, run.heading
    elif tournament.champion:
        run, _ = runs_of(lists, passes_run=0)
        places[tournament.champion] = run.meeting, run.heading
    for id, (at, heading) in places.items():
        if id in encounter.combatants:
            encounter = _stood_at(encounter, tournament, encounter[id], at, heading)
    return encounter


def _stood_at(encounter: Encounter, tournament: Tournament, rider: Combatant, at: Point, heading: float) -> Encounter:
    if rider.rides:
        if (rider.at, rider.heading, rider.altitude, rider.pace) == (at, heading, 0, "standing"):
            return encounter
        return encounter.with_body(_standing(rider.body, at, heading))
    mount = mount_for(encounter, tournament, rider)
    if mount is None:
        return encounter.with_body(_standing(rider.body, at, heading))
    body = _standing(mount.body, at, heading)
    if rider.fighting and mount.fighting:
        up = [one.lacking("prone") for one in (rider, mount)]
        return encounter.with_(*up).with_body(replace(body, seats=(mount.id, rider.id)))
    before_it = snapped(ahead(at, heading, encounter.radius(mount) + encounter.radius(rider)))
    return encounter.with_body(body).with_body(_standing(rider.body, before_it, heading))


def _standing(body: Body, at: Point, heading: float) -> Body:
    return replace(body, at=at, heading=heading, altitude=0, pace="standing")
