"""[troop-turn] One member's way to its place. Most go beside the front's way, and only the rest are searched for."""

import math
from collections.abc import Iterator
from itertools import islice

from ..basics.values import Path, Point
from ..geometry.plane import along, length, shortened, snapped
from ..riding.gaits import Gaits
from ..routing.goals import toward
from ..routing.reach import nearest
from ..routing.scout import Scout
from ..routing.way import Way
from ..routing.wheels import curves
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .front import Front

_THERE = 0.1  # meters from its place, within which a member stays where it is
_FOOTSTEPS = 8  # points on the front's way, at which a member may join it or leave it
_STEPS_BACK = 10  # each a body's width, from where a way cannot end


def paths_to(encounter: Encounter, member: Combatant, place: Point, front: Front, maneuver: str) -> Iterator[Path]:
    """To its place or toward it, the best first. The member's own maneuver has the last word on each."""
    gaits = Gaits(encounter, member)
    if math.dist(member.at, place) < _THERE and not gaits.least:
        return
    most = gaits.most_with(maneuver)
    beside = _beside(member.at, place, front)
    yield shortened(member.at, beside, most)
    scout = Scout(encounter, member, front.jumps, most)
    for way in _open_ways(scout, place, beside, front):
        yield from _as_far_as_it_can(scout, way)
        if not gaits.least:  # the way is open, so no search would get it any nearer
            return
    if path := toward(scout, place):
        yield path
    if gaits.least:  # [stopping] it has to go somewhere
        yield from (way.path for way in islice(nearest(scout, place), 1))


def _beside(start: Point, place: Point, front: Front) -> Path:
    """The front's way, shifted at first by where the member stands and at last by where it is going."""
    whole = length(front.start, front.path)
    if not whole:
        return (place,)
    path = []
    for index, (x, y) in enumerate(front.path[:-1]):
        share = length(front.start, front.path[: index + 1]) / whole
        across = (1 - share) * (start[0] - front.start[0]) + share * (place[0] - front.end[0])
        down = (1 - share) * (start[1] - front.start[1]) + share * (place[1] - front.end[1])
        path.append(snapped((x + across, y + down)))
    return (*path, place)


def _open_ways(scout: Scout, place: Point, beside: Path, front: Front) -> Iterator[Way]:
    """Whole ways to the place, however long."""
    if way := scout.follow(beside):
        yield way
    yield from islice(curves(scout, scout.start, lambda _: place), 1)
    if way := _in_its_footsteps(scout, place, front):
        yield way


def _in_its_footsteps(scout: Scout, place: Point, front: Front) -> Way | None:
    """On to the front's own way and off it again, cutting every corner that it can. So a line narrows for a gate."""
    whole = length(front.start, front.path)
    steps = {whole * step / _FOOTSTEPS for step in range(_FOOTSTEPS + 1)}
    bends = {length(front.start, front.path[:index]) for index in range(len(front.path))}
    ahead = [*(snapped(along(front.start, front.path, far)) for far in sorted(steps | bends)), place]
    way = scout.start
    while ahead:
        for index in reversed(range(len(ahead))):
            if onward := scout.step(way, ahead[index]):
                break
        else:
            return None
        way = onward
        ahead = ahead[index + 1 :]
    return way


def _as_far_as_it_can(scout: Scout, way: Way) -> Iterator[Path]:
    """As much of a way as the turn allows, ending short of whoever stands on it."""
    farthest = min(way.length, scout.paces[way.top].up_to, scout.most * way.length / way.cost)
    for back in range(_STEPS_BACK):
        path = shortened(scout.start.at, way.path, farthest - back * 2 * scout.radius)
        if not path:
            return
        if scout.can_stop(path[-1]) and (share := scout.follow(path)) and scout.can_end(share):
            yield path
