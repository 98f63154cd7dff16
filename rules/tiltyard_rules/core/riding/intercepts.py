"""Where a course sets off the attacks that its mover's enemies hold."""

import math
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.plane import SLACK, between, first_share, legs, length, side_of, stretch_within
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Field
from ..state.terrain import Terrain
from .course import Course, Spot
from .facing import in_front, threat_of

_WELL_CLEAR = 0.1  # meters, which is more than places are rounded by


class Zone(Struct, frozen=True):
    """[intercept] Where a mover's center sets off a held attack."""

    holder: Combatant
    weapon: str
    span: float
    arc: float
    top: float  # of a wall
    terrain: Terrain | None
    eyes: Point  # [crest] the heights of the mover's and the holder's

    def entered(self, field: Field, start: Point, end: Point, altitude: Callable[[float], float]) -> float | None:
        """The first share of a leg that is in front, in reach and in sight, by the altitude at each share."""
        holder = self.holder
        spend(2)
        if not (circle := stretch_within(start, end, holder.at, self.span)):
            return None
        cuts = set(circle)
        for edge in (holder.heading - self.arc, holder.heading + self.arc):
            out = holder.at[0] + math.cos(math.radians(edge)), holder.at[1] + math.sin(math.radians(edge))
            one, other = side_of(holder.at, out, start), side_of(holder.at, out, end)
            if one != other and circle[0] < (share := one / (one - other)) < circle[1]:
                cuts.add(share)
        hidden_by = field.obstacle_to_sight(holder.at, holder.altitude - self.top)

        def exposed(share: float) -> bool:
            place = between(start, end, share)
            height = altitude(share)
            near = (height == holder.altitude and not self.terrain) or self._reaches(place, height)
            return near and not hidden_by(place, height - self.top) and not self._crest_hides(place, height)

        parts = pairwise(sorted(cuts)) if len(cuts) > 1 else [circle]  # A leg may only graze the circle.
        for low, high in parts:
            ahead = in_front(holder, between(start, end, (low + high) / 2), self.arc)
            if ahead and (first := first_share(low, high, math.dist(start, end), exposed)) is not None:
                return first
        return None

    def holds(self, field: Field, spot: Spot) -> bool:
        holder = self.holder
        if not (self._reaches(spot.at, spot.altitude) and in_front(holder, spot.at, self.arc)):
            return False
        over = (spot.altitude - self.top, holder.altitude - self.top)
        return not field.between(spot.at, holder.at, over=over) and not self._crest_hides(spot.at, spot.altitude)

    def _reaches(self, place: Point, altitude: float) -> bool:
        spend(3)
        holder = self.holder
        height = altitude - holder.altitude
        if self.terrain:
            height = self.terrain.height_between(place, holder.at, (altitude, holder.altitude))
        return math.hypot(math.dist(place, holder.at), height) <= self.span + SLACK

    def _crest_hides(self, place: Point, altitude: float) -> bool:
        if self.terrain is None:
            return False
        over = (altitude + self.eyes[0], self.holder.altitude + self.eyes[1])
        return self.terrain.relief.crest(place, self.holder.at, over) is not None


def zones(encounter: Encounter, mover: Combatant) -> list[Zone]:
    """Those of all its enemies, hidden or not, in turn order."""
    holders = [one for one in encounter.combatants.values() if "ready" in one.conditions and one.opposes(mover)]
    if not holders:
        return []
    if encounter.order and len(holders) > 1:
        places = {id: place for place, id in enumerate(encounter.order)}
        holders.sort(key=lambda one: places.get(one.troop or one.id, len(places)))
    terrain = encounter.terrain
    return [
        Zone(
            holder=holder,
            weapon=threat.weapon,
            span=threat.radius + encounter.radius(mover),
            arc=threat.arc,
            top=encounter.book.riding.clearance,
            terrain=terrain,
            eyes=(encounter.eye_height(mover), encounter.eye_height(holder)) if terrain else (0, 0),
        )
        for holder in holders
        if (threat := threat_of(encounter, holder))
    ]


def sprung(field: Field, zone: Zone, course: Course, since: Spot) -> Spot | None:
    """[intercept] The first spot in a zone, from some spot on. One who is there already sets it off at once."""
    if math.dist(course.start, zone.holder.at) > length(course.start, course.path) + zone.span + _WELL_CLEAR:
        return None
    if zone.holds(field, since):
        return since
    ridden = since.distance
    end = course.end

    def altitude(share: float) -> float:
        return course.altitude(ridden + share * size)

    for a, b in legs(since.at, course.between(since, end)):
        size = math.dist(a, b)
        if (share := zone.entered(field, a, b, altitude)) is not None:
            return course.spot(ridden + share * size)
        ridden += size
    return end if course.heights and zone.holds(field, end) else None
