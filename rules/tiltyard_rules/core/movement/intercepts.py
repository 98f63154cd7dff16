"""Where a course sets off the attacks that its mover's enemies hold."""

import math
from itertools import pairwise
from typing import NamedTuple

from ..model.budget import spend
from ..model.combatant import Combatant
from ..model.encounter import Encounter
from ..model.field import Field
from ..model.geometry import SLACK, between, legs, side_of, stretch_within
from ..model.values import Point
from .course import Course, Spot
from .facing import in_front, threat_of

_GLANCE = 0.5  # meters between the places from which a wall is looked past


class Zone(NamedTuple):
    """[intercept] Where a mover's center sets off a held attack."""

    holder: Combatant
    weapon: str
    span: float
    arc: float

    def entered(self, field: Field, start: Point, end: Point) -> float | None:
        """The first share of a leg that is in front, in reach and in sight."""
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
        in_sight, size = field.sight_to(holder.at), math.dist(start, end)
        for low, high in pairwise(sorted(cuts) * (2 if len(cuts) == 1 else 1)):
            if in_front(holder, between(start, end, (low + high) / 2), self.arc):
                steps, hidden = math.ceil((high - low) * size / _GLANCE) or 1, low
                for share in (low + (high - low) * step / steps for step in range(steps + 1)):
                    if in_sight(between(start, end, share)):
                        while (share - hidden) * size > 0.01:
                            middle = (hidden + share) / 2
                            hidden, share = (
                                (hidden, middle) if in_sight(between(start, end, middle)) else (middle, share)
                            )
                        return share
                    hidden = share
        return None

    def holds(self, field: Field, place: Point) -> bool:
        near = math.dist(place, self.holder.at) <= self.span + SLACK
        return near and in_front(self.holder, place, self.arc) and not field.walled(place, self.holder.at)


def zones(encounter: Encounter, mover: Combatant) -> list[Zone]:
    """Those of all its enemies, hidden or not, in turn order."""
    everyone = encounter.combatants
    holders = [one for id in encounter.order or everyone if "ready" in (one := everyone[id]).conditions]
    return [
        Zone(holder, threat.weapon, threat.radius + encounter.radius(mover), threat.arc)
        for holder in holders
        if holder.opposes(mover) and (threat := threat_of(encounter, holder))
    ]


def sprung(field: Field, zone: Zone, course: Course, since: Spot) -> Spot | None:
    """[intercept] The first spot in a zone, from some spot on. One who is there already sets it off at once."""
    if zone.holds(field, since.at):
        return since
    ridden = since.distance
    for a, b in legs(since.at, course.between(since, course.after(len(course.path)))):
        if (share := zone.entered(field, a, b)) is not None:
            return course.spot(ridden + share * math.dist(a, b))
        ridden += math.dist(a, b)
    return None
