"""[fog] What each side sees, and what it remembers. `core/sight/` keeps it up to date."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, frozen

from ..basics.values import Point

Fate: TypeAlias = Literal["incapacitated", "dead", "escaped", "yielded"]


@frozen
class Exposure:
    """[surprise] Someone whom a side sees, wherever they are."""

    id: str
    to: str
    ending: bool  # with the turn that is under way


@frozen
class LastSeen:
    """[glimpse]"""

    name: str
    at: Point
    round: int
    fate: Fate | None = None  # if it was seen to be out of the fight
    is_loose_mount: bool = False


@frozen
class Tread:
    """[search] A place that a side has been to."""

    at: Point
    round: int


@frozen
class Explored:
    """[explored] One bit for each cell of a grid, packed by `sight/charts.py`."""

    cell: float
    packed: str


@frozen(slots=False)  # as `Book`
class Sightings:
    """Each of its tables is by side. Without fog, no side is in `seen`."""

    seen: Mapping[str, tuple[str, ...]] = Factory(dict)  # those of other sides to whom it has a line, hidden or not
    exposed: tuple[Exposure, ...] = ()
    last_seen: Mapping[str, Mapping[str, LastSeen]] = Factory(dict)
    explored: Mapping[str, Explored] = Factory(dict)
    trodden: Mapping[str, tuple[Tread, ...]] = Factory(dict)  # with no enemy in sight; the latest last

    @cached_property
    def in_view(self) -> Mapping[str | None, frozenset[str]]:
        """Those who are seen, with those who are exposed."""
        return {
            side: frozenset([*ids, *(one.id for one in self.exposed if one.to == side)])
            for side, ids in self.seen.items()
        }

    def exposes(self, id: str, side: str | None) -> bool:
        return any(one.id == id and one.to == side for one in self.exposed)

    def sides_seeing(self, id: str, side: str | None) -> frozenset[str | None]:
        """Given the side that it is on, which always does."""
        return frozenset([side, *(other for other, ids in self.in_view.items() if id in ids)])


NO_SIGHTINGS = Sightings()


class Step(NamedTuple):
    """One of the places along a move at which sight is tried."""

    at: Point
    altitude: float
    heading: float
    leg: int
    distance: float


class Trail(NamedTuple):
    """[glimpse] A move, and how much of it each side saw."""

    mover: str
    name: str
    steps: tuple[Step, ...]
    seen: Mapping[str | None, frozenset[int]]  # by their places in `steps`
