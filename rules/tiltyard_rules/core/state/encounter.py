"""A whole fight at one moment."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from ..basics.values import Point
from .body import Body
from .catalog import Book
from .combatant import Combatant
from .field import Field
from .goals import Claim, Goal
from .scene import Scene
from .sightings import NO_SIGHTINGS, Sightings

if TYPE_CHECKING:
    from ..ruleset import Ruleset


@frozen
class Progress:
    round: int = 0  # 0 until the first turn
    actor: str | None = None
    decided: bool = False
    victor: str | None = None
    acted: tuple[str, ...] | None = None  # this round, once its order has been edited; None: those before the actor
    sides: tuple[str, ...] | None = None  # that had someone fighting in the open when `decided` was last judged
    claims: tuple[Claim, ...] = ()  # to goals, oldest first
    mounted: tuple[str, ...] = ()  # who has been in the saddle, where a goal is to unhorse
    failed: tuple[Goal, ...] = ()  # those that can no longer be met

    @property
    def plainly_undecided(self) -> bool:
        """[hidden] Whether the fight looks undecided to everyone, whomever they cannot see."""
        if self.decided or self.claims or self.failed:
            return False
        return self.sides is None or len(self.sides) > 1

    def turned(self, round: int, actor: str | None, acted: tuple[str, ...] | None) -> "Progress":
        return evolve(self, round=round, actor=actor, acted=acted)


@frozen
class Encounter(Scene):
    ruleset: "Ruleset"
    book: Book
    field: Field
    combatants: Mapping[str, Combatant]
    order: tuple[str, ...] | None  # None until initiative is rolled
    progress: Progress
    goals: tuple[Goal, ...] = ()
    sightings: Sightings = NO_SIGHTINGS

    def __getitem__(self, id: str) -> Combatant:
        return self.combatants[id]

    def with_(self, *sheets: Combatant) -> "Encounter":
        changed = {one.id: one for one in sheets}
        if all(self.combatants.get(id) is one for id, one in changed.items()):
            return self
        return self.with_only({**self.combatants, **changed})

    def with_only(self, combatants: Mapping[str, Combatant]) -> "Encounter":
        return Encounter(
            self.ruleset, self.book, self.field, combatants, self.order, self.progress, self.goals, self.sightings
        )

    def with_body(self, body: Body) -> "Encounter":
        """Everyone who has a seat in it gets it."""
        return self.with_(*[self[id].but(body=body) for id in body.seats if self[id].body != body])

    def moved(self, one: Combatant, at: Point, heading: float | None = None) -> "Encounter":
        """With all who share its body."""
        return self.with_body(evolve(one.body, at=at, heading=one.heading if heading is None else heading))

    def linked(self) -> "Encounter":
        """After sheets have come one at a time: whoever sits on a mount takes that mount's body."""
        riders = [(one, self[one.rides].body) for one in self.combatants.values() if one.rides]
        return self.with_(*[one.but(body=body) for one, body in riders if one.body != body])

    def at(self, progress: Progress) -> "Encounter":
        return Encounter(
            self.ruleset, self.book, self.field, self.combatants, self.order, progress, self.goals, self.sightings
        )

    def having_seen(self, sightings: Sightings) -> "Encounter":
        return self if sightings is self.sightings else evolve(self, sightings=sightings)

    def sees(self, watcher: Combatant, other: Combatant) -> bool:
        """As it was when sight was last brought up to date."""
        if other.side == watcher.side:
            return True
        in_view = self.sightings.in_view.get(watcher.side)
        return not other.hidden and (in_view is None or other.id in in_view)

    def walled(self, one: Combatant, other: Combatant) -> bool:
        """[scenery, flight] Whether a wall stops a blow or a shot between them."""
        top = self.book.riding.clearance
        return self.field.between(one.at, other.at, over=(one.altitude - top, other.altitude - top)) is not None

    def radius(self, combatant: Combatant) -> float:
        """[footprint] A rider has its mount's circle."""
        rules = self.book.field_rules
        is_mounts = len(combatant.body.seats) > 1 or combatant.is_mount
        return rules.mount_radius if is_mounts else rules.person_radius

    def gap(self, one: Combatant, other: Combatant, at: Point | None = None) -> float:
        """[footprint] The distance between two circles, with the first one `at` some place or where it stands."""
        here, there = one.body, other.body
        distance = math.hypot(math.dist(at or here.at, there.at), here.altitude - there.altitude)
        return distance - self.radius(one) - self.radius(other)
