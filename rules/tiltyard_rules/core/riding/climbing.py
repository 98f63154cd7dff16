"""[climb, downhill] What hills do to a path: its cost, where it is too steep, and the weight behind a charge."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from ..basics.values import Path, Point
from ..geometry.heights import Heights
from ..geometry.hills import Slope
from ..geometry.plane import SLACK, along, between, legs, length
from ..geometry.relief import rise_of, with_the_plain
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from ..state.terrain import Terrain
from .collision import Blocked

Incline: TypeAlias = Literal["level", "down", "up"]

_GIVE = 0.005  # meters of height, since places are kept to the centimeter


class _Leg(NamedTuple):
    start: Point
    end: Point
    ridden: float  # before it
    slopes: Sequence[Slope]


class Profile:
    """The ground under a path."""

    def __init__(self, terrain: Terrain, start: Point, path: Path) -> None:
        self._terrain = terrain
        self._legs = []
        ridden = 0.0
        for one, other in legs(start, path):
            self._legs.append(_Leg(one, other, ridden, terrain.relief.along(one, other)))
            ridden += math.dist(one, other)
        self._length = ridden

    @property
    def rise(self) -> float:
        return sum([rise_of(leg.slopes) for leg in self._legs])

    @property
    def fall(self) -> float:
        return sum([max(0, slope.first - slope.last) for leg in self._legs for slope in leg.slopes])

    @property
    def slopes(self) -> list[Slope]:
        """By the distance along the whole path."""
        return [
            slope._replace(near=leg.ridden + slope.near, far=leg.ridden + slope.far)
            for leg in self._legs
            for slope in leg.slopes
        ]

    def check(self, mover: Combatant) -> None:
        for start, end, _, slopes in self._legs:
            if sheer := self._terrain.first_sheer(slopes):
                way = "down" if sheer.last < sheer.first - SLACK else "up"
                text = f"{sheer.hill.label} is too steep there for {mover.name} to get {way}"
                at = between(start, end, sheer.near / math.dist(start, end))
                raise Blocked(f"{text}: more than 1 in {self._terrain.rules.steepest_slope:g}.", "climb", at)

    def plunges(self) -> Iterator[tuple[float, str]]:
        """Where a gallop would need footing: the distance, and the hill's label."""
        for leg in self._legs:
            for slope in filter(self._terrain.is_plunge, leg.slopes):
                yield leg.ridden + slope.near, slope.hill.label

    def rise_in_flight(self, heights: Heights) -> float:
        """[flight] Above the plain. To gain altitude as the ground falls away is no climb."""
        ground = with_the_plain(self.slopes, self._length)
        above_bends = [(far, _level_at(heights.knots, far) + height) for far, height in ground[1:-1]]
        waypoints = [(far, altitude + _level_at(ground, far)) for far, altitude in heights.knots]
        levels = [level for _, level in sorted([*waypoints, *above_bends], key=itemgetter(0))]
        return sum([max(0, after - before) for before, after in pairwise(levels)])


def _level_at(knots: Sequence[Point], distance: float) -> float:
    index = bisect_right(knots, distance, key=itemgetter(0))
    if index == len(knots):
        return knots[-1][1]
    (near, first), (far, last) = knots[index - 1], knots[index]
    return first + (last - first) * (distance - near) / (far - near)


def flies(encounter: Encounter, mover: Combatant) -> bool:
    """No ground is too steep for such a one."""
    return encounter.book.can((encounter.mount_of(mover) or mover).kind, "flies")


def with_climbs(stretches: Iterable[Point], slopes: Sequence[Slope], cost: float) -> list[Point]:
    """Stretches, each with its meters and the cost of a meter, with so much more for each meter that they climb."""
    climbs = [slope for slope in slopes if slope.last > slope.first]
    parts = []
    reached = 0.0
    for meters, rate in stretches:
        end = reached + meters
        for climb in climbs:
            near, far = max(climb.near, reached), min(climb.far, end)
            if near < far:
                parts.append((near - reached, rate))
                parts.append((far - near, rate + cost * (climb.last - climb.first) / (climb.far - climb.near)))
                reached = far
        parts.append((end - reached, rate))
        reached = end
    return parts


def is_high_shot(encounter: Encounter, archer: Point, target: Point) -> bool:
    """[high-shot]"""
    drop = encounter.field.elevation(archer) - encounter.field.elevation(target)
    return drop >= encounter.book.heights.high_shot_height - SLACK


def incline_of(turn: Turn, before: Path) -> Incline:
    """[downhill] Of a charge on the ground, by the last stretch of the path `before` its blow."""
    terrain = turn.encounter.terrain
    if terrain is None or turn.heights or not before:
        return "level"
    start = turn.actor.at
    earlier = along(start, before, length(start, before) - turn.encounter.book.riding.stretch)
    return incline_between(terrain, earlier, before[-1])


def incline_between(terrain: Terrain, earlier: Point, blow: Point) -> Incline:
    drop = terrain.relief.height(earlier) - terrain.relief.height(blow)
    if abs(drop) < terrain.rules.charge_drop - _GIVE:
        return "level"
    return "down" if drop > 0 else "up"
