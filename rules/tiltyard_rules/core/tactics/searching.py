"""[search] Where to look for an enemy, when fog leaves none in sight."""

import math
import sys
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ..basics.budget import budget, spend
from ..basics.values import Point
from ..sight.lines import Lines
from ..sight.lookout import Lookout, has_eyes, torch_with
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import LastSeen, Tread
from .roads import Traveler, roads_for

_FARTHEST = 30  # meters from which a place counts as looked at, however good the light
_AT_HAND = 2  # and within which it does, however bad
_TRIED = 4  # of the places from which it might have been seen
_WORK = 2000


class Search(NamedTuple):
    place: Point
    reason: str


def where_to_search(known: Encounter, seeker: Combatant, stride: float) -> Search | None:
    """For one who goes `stride` meters in a turn. None without fog, or with nowhere to go."""
    if not known.field.foggy or known.progress.decided:
        return None
    return lead_for(known, seeker) or sweep(known, seeker, stride)


def at_large(known: Encounter, side: str | None) -> list[LastSeen]:
    """The enemies who were still in the fight when that side lost sight of them."""
    remembered = known.sightings.last_seen.get(side or "", {}).values()
    return [last for last in remembered if last.fate is None and not last.is_loose_mount]


def lead_for(known: Encounter, seeker: Combatant) -> Search | None:
    """Where an enemy was seen latest, of the places at which no one has looked since."""
    leads = at_large(known, seeker.side)
    if not leads:
        return None
    ground = _Searched(known, seeker)
    roads = roads_for(known.field, Traveler.of(known, seeker))
    for lead in sorted(leads, key=lambda lead: (-lead.round, math.dist(seeker.at, lead.at))):
        if not ground.is_searched(lead.at, since=lead.round) and roads.to_place(seeker.at, lead.at):
            return Search(lead.at, f"Looks where {lead.name} was last seen")
    return None


def sweep(known: Encounter, seeker: Combatant, stride: float) -> Search | None:
    """The nearest ground that the side has not looked at. Once there is none, what it looked at longest ago."""
    spend(_WORK)
    ground = _Searched(known, seeker)
    costs = roads_for(known.field, Traveler.of(known, seeker)).within_reach(seeker.at)

    def appeal(place: Point) -> tuple[float, int]:
        """Of those within a stride, each seeker has its own favorites. So a side fans out, and no one dithers."""
        return max(stride, costs[place]), zlib.crc32(f"{seeker.id} {place}".encode())

    places = sorted(costs, key=appeal)
    with budget(sys.maxsize):  # A side remembers only so many places, and so has searched only so much.
        for since in ground.ages():
            if place := next((place for place in places if not ground.is_searched(place, since)), None):
                return Search(place, "Searches for the enemy")
    return None


class _Searched:
    """The ground that a side has looked at, from where it has been and from where it stands."""

    def __init__(self, known: Encounter, seeker: Combatant) -> None:
        self._lines = Lines(known.field, known.book)
        self._round = known.progress.round
        sight = max(Lookout(known, bearers=()).range_of(seeker), torch_with(known, seeker))
        self._sight = min(_FARTHEST, max(_AT_HAND, sight))
        watchers = [one for one in known.combatants.values() if one.side == seeker.side and has_eyes(one)]
        standing = [Tread(one.at, self._round + 1) for one in watchers if one.alert]
        self._treads = [*known.sightings.trodden.get(seeker.side or "", ()), *standing]

    def ages(self) -> Iterator[int]:
        """Rounds before which a look no longer counts: none at first, then about half of them, and then all."""
        yield 0
        yield (min([tread.round for tread in self._treads], default=0) + self._round) // 2
        yield self._round

    def is_searched(self, place: Point, since: int) -> bool:
        """In a later round than that."""
        later = [(math.dist(tread.at, place), tread.at) for tread in self._treads if tread.round > since]
        near = sorted([(distance, at) for distance, at in later if distance <= self._sight])
        return any(not self._lines.obstacle(at, place) for _, at in near[:_TRIED])
