"""Where one who fights from afar might end the turn: where it is, out of the enemy's reach, in shelter or on a hill."""

import math
from cmath import phase
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ...basics.values import Point
from ...geometry.plane import ahead, bearing
from ...routing.rides import Layout, Ride, Rides
from ...routing.way import Way
from ..candidate import Candidate, Features
from ..high_ground import vantage
from ..outlook import Outlook

_SAFE = 0.005  # a danger that is not worth moving for
_SPARE = 0.01  # meters
_TRIES = 3  # for each pace
_SECTOR = 0.6  # radians: of the rides at one pace that end in a sector, the longest is enough
_ROOM = 0.25  # turns' movement from the field's edge, within which it could be cornered
_AT_EDGE = 0.3  # how cornered it is at the very edge
_FARTHER = 0.001  # what a turn's movement from the nearest enemy is worth, between places that are equally safe


class Refuge(Struct, frozen=True):
    guess: Way
    find: Callable[[], Way | None]
    reason: str

    def taken(self, sketch: Candidate) -> Iterator[Candidate]:
        """The same turn by the real way here, if there is one."""
        if way := self.find():
            yield replace(sketch, way=way)


def refuges(view: Outlook) -> Iterator[Refuge]:
    ways = view.ways
    yield Refuge(ways.here, lambda: ways.stay, "")
    if not view.me.most:
        return
    if is_threatened(view):
        yield from farther(view)
    yield from sheltered(view)
    yield from higher(view, view.me.step)


def is_threatened(view: Outlook) -> bool:
    return view.threats.blows_at(view.actor.at, view.actor.altitude).whole > _SAFE


def cornered(view: Outlook, way: Way) -> Features:
    """Only one who gives ground is asked how much of it is left."""
    if not way.length:
        return {}
    return {"cornered": _AT_EDGE * _nearness_to_edge(view, way.at) * view.threats.blows_at(view.actor.at).whole}


def _nearness_to_edge(view: Outlook, place: Point) -> float:
    field = view.encounter.field
    x, y = place
    return max(0, 1 - min(x, y, field.width - x, field.height - y) / (_ROOM * view.me.most))


def farther(view: Outlook) -> Iterator[Refuge]:
    """The safest place at each pace."""
    scout = view.ways.scout
    enemy = view.foes[0].one
    rides = view.ways.rides(enemy.at)
    nearest = rides.local(enemy.at)
    for fan in _fans(rides.layout):
        ranked = []
        for ride in fan:
            end = rides.place(ride.end)
            if scout.field.holds(end, scout.radius):
                danger = view.threats.blows_at(end, scout.mover.altitude).whole + _SAFE * _nearness_to_edge(view, end)
                ranked.append((danger - _FARTHER * abs(ride.end - nearest) / scout.most, ride))
        ranked.sort(key=lambda entry: entry[0])
        if ranked:
            danger, best = ranked[0]
            guess = Way(rides.place(best.end), None, length=best.length)
            find = partial(_first_open, view, rides, [ride for _, ride in ranked[:_TRIES]])
            yield Refuge(guess, find, "Keeps out of reach" if danger < _SAFE else "Gives ground")


@lru_cache(maxsize=256)
def _fans(layout: Layout) -> list[list[Ride]]:
    """For each pace, the rides that end farthest off in each direction."""
    fans: dict[str, dict[int, Ride]] = {}
    for ride in sorted(layout.rides, key=lambda ride: abs(ride.end)):
        fans.setdefault(ride.pace, {})[round(phase(ride.end) / _SECTOR)] = ride
    return [list(fan.values()) for fan in fans.values()]


def _first_open(view: Outlook, rides: Rides, tries: list[Ride]) -> Way | None:
    for ride in tries:
        way = rides.way(ride)
        if way and not view.ways.scout.cornered(way):
            return view.ways.made(way)
    return None


def higher(view: Outlook, most: float) -> Iterator[Refuge]:
    """So many meters of the way to high ground."""
    if most and (brow := vantage(view)):
        at = view.actor.at
        guess = view.ways.guess(ahead(at, bearing(at, brow), min(most, math.dist(at, brow)) - _SPARE))
        yield Refuge(guess, partial(view.ways.toward, brow, most), "Takes the high ground")


def sheltered(view: Outlook) -> Iterator[Refuge]:
    """[shelter] A step into shelter from the enemy's shots; or a run there, for one who has no shot to lose."""
    if not (view.threats.archers and view.seeks_shelter) or view.is_in_cover:
        return
    here = view.threats.shots_at(view.actor.at).whole
    if here < _SAFE:
        return
    most = view.me.step if view.shoots else view.me.most
    for place in view.shelters[:2]:
        guess = view.ways.guess(place)
        if guess.length <= most and view.threats.shots_at(place, looks_for_cover=True).whole < here:
            yield Refuge(guess, partial(view.ways.toward, place, most), "Takes shelter")
            return
