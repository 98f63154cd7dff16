"""What someone means to do with a turn."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen
from msgspec import Struct

from ..basics.values import Path, Point, Scalar
from ..geometry.heights import Heights
from ..geometry.plane import length
from .combatant import Combatant, Effect
from .encounter import Encounter


@frozen
class Intent:
    actor: str
    maneuver: str
    target: str | None = None
    weapon: str | None = None
    path: Path = ()
    extra: Mapping[str, Scalar] = field(factory=dict, hash=False)  # the maneuver's own fields
    to: Point | None = None  # [routes] in place of a path
    altitudes: tuple[float | None, ...] = ()  # [flight] one for each waypoint, or for `to`
    modifier: Effect | None = None  # [effects] the GM's, for this maneuver alone
    reason: str = field(default="", eq=False)  # of a suggestion, in a few words
    at: Point | None = None  # [burst] a place to aim at, instead of a target


class Turn(Struct, frozen=True, eq=False):
    """An intent with its names looked up and the common checks passed."""

    encounter: Encounter
    maneuver: str
    actor: Combatant
    mount: Combatant | None
    aimed_at: Combatant | None
    weapon: str
    path: Path
    extra: Mapping[str, Scalar]
    heights: Heights | None = None  # None: on the ground throughout
    at: Point | None = None  # [burst] the place that it aims at

    @property
    def arrived(self) -> Combatant:
        """The actor at the path's end."""
        if not (self.path or self.heights):
            return self.actor
        return self.actor.placed(self.end, self.actor.heading, self.heights.end if self.heights else None)

    @property
    def target(self) -> Combatant:
        assert self.aimed_at, "only a maneuver with `aim` has a target"
        return self.aimed_at

    @property
    def end(self) -> Point:
        return self.path[-1] if self.path else self.actor.at

    @property
    def length(self) -> float:
        return length(self.actor.at, self.path)

    @property
    def moves(self) -> bool:
        """Whether the actor means to go anywhere, be it only up or down."""
        return bool(self.path) or (self.heights is not None and self.heights.end != self.actor.altitude)


class Pace(NamedTuple):
    name: str
    up_to: float  # meters of path
