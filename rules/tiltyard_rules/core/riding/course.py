"""A path that has been checked, with its pace and the hazards that lie on it."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.heights import Heights
from ..geometry.plane import (
    SLACK,
    along,
    between,
    distance_to_leg,
    heading_toward,
    legs,
    length,
    snapped,
    stretch_within,
)
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .collision import STRAIGHT
from .gaits import Bend


class Spot(Struct, frozen=True):
    """A place on a course. The start is on leg -1."""

    leg: int
    distance: float
    at: Point
    altitude: float = 0


class Hazard(Struct, frozen=True):
    spot: Spot
    roll: Literal["footing", "jump"]
    label: str
    halts: bool = False  # even where the roll goes well


class Course(Struct, frozen=True):
    start: Point
    path: Path
    pace: str
    last: str  # last turn's pace, where that carries over
    cost: float = 0
    bends: tuple[Bend, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    heights: Heights | None = None

    @property
    def origin(self) -> Spot:
        return Spot(-1, 0, self.start, self.heights.knots[0][1] if self.heights else 0)

    @property
    def end(self) -> Spot:
        return self.after(len(self.path))

    def altitude(self, distance: float) -> float:
        return self.heights.at(distance) if self.heights else 0

    def after(self, waypoints: int) -> Spot:
        """The spot at the end of so many legs."""
        if not waypoints and (self.path or not self.heights):
            return self.origin
        distance = length(self.start, self.path[:waypoints])
        altitude = self.altitude(distance if waypoints < len(self.path) else math.inf)
        return Spot(waypoints - 1, distance, (self.start, *self.path)[waypoints], altitude)

    def spot(self, distance: float) -> Spot:
        ends = list(accumulate(map(math.dist, (self.start, *self.path), self.path)))
        leg = min(len(ends) - 1, bisect_left(ends, distance - SLACK)) if distance > 0 else -1
        return Spot(leg, distance, snapped(along(self.start, self.path, distance)), self.altitude(distance))

    def between(self, one: Spot, other: Spot) -> Path:
        if not self.path:
            return ()
        points = (one.at, *self.path[max(0, one.leg) : max(0, other.leg)], other.at)
        return tuple([b for a, b in pairwise(points) if a != b])

    def heading_at(self, spot: Spot, turn: Turn) -> float:
        """[gait] Along the last meters ridden, or on foot the last leg."""
        ridden = self.between(self.origin, spot) if self.path else ()
        if not ridden:
            return turn.actor.heading
        behind = (self.start, *ridden)[-2]
        last_meters = turn.encounter.book.riding.heading_length
        if turn.mount and math.dist(behind, spot.at) < last_meters:
            earlier = along(self.start, ridden, length(self.start, ridden) - last_meters)
            if math.dist(earlier, spot.at) > SLACK:
                behind = earlier
        return heading_toward(behind, spot.at)

    def nearest_to(self, place: Point) -> float:
        """How near it comes."""
        return min(distance_to_leg(place, *leg) for leg in legs(self.start, self.path or (self.start,)))

    def straight_before(self, distance: float) -> float:
        """The meters ridden straight this turn, up to some distance."""
        return distance - max((at for at, angle in self.bends if at < distance and angle > STRAIGHT), default=0)


def bodies_met(
    encounter: Encounter, mover: Combatant, start: Point, path: Path, others: Sequence[Combatant]
) -> Iterator[tuple[Spot, Combatant]]:
    """Where the mover's circle first crosses each of `others`, in order."""
    waiting = {one.id: one for one in others}
    ridden = 0.0
    for index, (a, b) in enumerate(legs(start, path)):
        met = []
        spend(2 * len(waiting))
        for id, one in waiting.items():
            span = encounter.radius(mover) + encounter.radius(one)
            presses = distance_to_leg(one.at, a, b) + SLACK < min(span, math.dist(a, one.at))
            if presses and (shares := stretch_within(a, b, one.at, span)):
                met.append((shares[0], id))
        for share, id in sorted(met):
            yield Spot(index, ridden + share * math.dist(a, b), snapped(between(a, b, share))), waiting.pop(id)
        ridden += math.dist(a, b)
