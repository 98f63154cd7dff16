"""[shelter] Places from which to sit out an archer's shots."""

import math
from collections.abc import Iterator

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.plane import ahead, bearing, between, nearest_on_leg
from ..riding.collision import can_stop
from ..state.combatant import Combatant
from ..state.encounter import Encounter

_WORTH_GOING = 18  # meters
_MOST = 4  # places that are looked at
_INSIDE = 1  # meters into a wood
_BEHIND = 1.5  # meters behind a fence or a wall
_FROM_ITS_END = 0.2  # the share of the way to its middle
_ROOM = 1.2  # meters along the edge to the next place, for when a friend has the first


def shelters(encounter: Encounter, actor: Combatant, archer: Combatant) -> list[Point]:
    """Free ones, the nearest first."""
    at = actor.at
    places = [place for place in _places(encounter, at, archer.at) if math.dist(at, place) < _WORTH_GOING]
    places.sort(key=lambda place: math.dist(at, place))
    return [place for place in places[:_MOST] if can_stop(encounter, actor, place)]


def _places(encounter: Encounter, at: Point, archer: Point) -> Iterator[Point]:
    for area in encounter.field.grounds.near(at, at, _WORTH_GOING):
        if encounter.book.grounds[area.ground or ""].shelter:
            spend(2 * len(area.points))
            sides = zip(area.points, (*area.points[1:], area.points[0]), strict=True)
            edge = min((nearest_on_leg(at, *side) for side in sides), key=lambda edge: math.dist(at, edge))
            for deeper in range(_MOST):
                yield ahead(edge, bearing(at, edge), _INSIDE + deeper * _ROOM)
    for _, start, end in encounter.field.barriers.near(at, at, _WORTH_GOING):
        post = between(nearest_on_leg(at, start, end), between(start, end, 0.5), _FROM_ITS_END)
        for along in (0, _ROOM, -_ROOM):
            yield ahead(ahead(post, bearing(start, end), along), bearing(archer, post), _BEHIND)
