"""A whole fight at one moment."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from ..basics.values import Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from .banner import banner
from .body import Body
from .catalog import Book
from .combatant import Combatant
from .field import Field
from .goals import Claim, Goal
from .scene import Scene
from .sightings import NO_SIGHTINGS, Sightings
from .terrain import Terrain
from .tournament import Tournament
from .troop import Troop

if TYPE_CHECKING:
    from ..ruleset import Ruleset


class Progress(Struct, frozen=True):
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
        return replace(self, round=round, actor=actor, acted=acted)


class Encounter(Scene, Struct, frozen=True):
    ruleset: "Ruleset"
    book: Book
    field: Field
    combatants: Mapping[str, Combatant]
    order: tuple[str, ...] | None  # None until initiative is rolled
    progress: Progress
    goals: tuple[Goal, ...] = ()
    sightings: Sightings = NO_SIGHTINGS
    troops: Mapping[str, Troop] = {}
    tournament: Tournament | None = None

    def __getitem__(self, id: str) -> Combatant:
        """For a troop's id, its banner, which is no combatant of the field's and is never written back."""
        try:
            return self.combatants[id]
        except KeyError:
            return banner(self.book, self.field, self.troops[id], self.members(id))

    def __contains__(self, id: object) -> bool:
        return id in self.combatants or id in self.troops

    def members(self, troop: str) -> list[Combatant]:
        """[troop] With those who are out of the fight."""
        return [one for one in self.combatants.values() if one.troop == troop]

    def acting(self, id: str) -> list[Combatant]:
        """[troop] Those who take the turn of this id in the order."""
        return self.members(id) if id in self.troops else [self.combatants[id]]

    def with_troop(self, troop: Troop) -> "Encounter":
        return self if self.troops.get(troop.id) == troop else replace(self, troops={**self.troops, troop.id: troop})

    def without_empty_troops(self) -> "Encounter":
        """After some combatants have been taken away. No troop is left with a leader who is not there."""
        if not self.troops:
            return self
        gone = self.troops.keys() - {one.troop for one in self.combatants.values()}
        troops = {
            id: troop if troop.leader is None or troop.leader in self.combatants else evolve(troop, leader=None)
            for id, troop in self.troops.items()
            if id not in gone
        }
        if troops == self.troops:
            return self

        def kept(ids: tuple[str, ...] | None) -> tuple[str, ...] | None:
            return ids and tuple([id for id in ids if id not in gone])

        actor = None if self.progress.actor in gone else self.progress.actor
        progress = self.progress.turned(self.progress.round, actor, kept(self.progress.acted))
        return replace(self, troops=troops, order=kept(self.order), progress=progress)

    def with_(self, *sheets: Combatant) -> "Encounter":
        changed = {}
        for one in sheets:
            if self.combatants.get(one.id) is not one or one.id in changed:
                changed[one.id] = one
        if not changed:
            return self
        assert not self.troops or changed.keys() & self.troops.keys() <= self.combatants.keys(), "a banner is no sheet"
        return self.with_only({**self.combatants, **changed})

    def with_only(self, combatants: Mapping[str, Combatant]) -> "Encounter":
        return replace(self, combatants=combatants)

    def with_body(self, body: Body) -> "Encounter":
        """Everyone who has a seat in it gets it."""
        return self.with_(*[self[id].but(body=body) for id in body.seats if self[id].body != body])

    def moved(self, one: Combatant, at: Point, heading: float | None = None) -> "Encounter":
        """With all who share its body."""
        return self.with_body(replace(one.body, at=at, heading=one.heading if heading is None else heading))

    def linked(self) -> "Encounter":
        """After sheets have come one at a time: whoever sits on a mount takes that mount's body."""
        riders = [(one, self[one.rides].body) for one in self.combatants.values() if one.rides]
        return self.with_(*[one.but(body=body) for one, body in riders if one.body != body])

    def at(self, progress: Progress) -> "Encounter":
        return replace(self, progress=progress)

    def having_seen(self, sightings: Sightings) -> "Encounter":
        return self if sightings is self.sightings else replace(self, sightings=sightings)

    def sees(self, watcher: Combatant, other: Combatant) -> bool:
        """As it was when sight was last brought up to date."""
        if other.side == watcher.side:
            return True
        in_view = self.sightings.in_view.get(watcher.side)
        return not other.hidden and (in_view is None or other.id in in_view)

    def sides_seeing(self, id: str) -> frozenset[str | None]:
        """[fog] A troop is seen by whoever sees any of its members."""
        seeing = [self.sightings.sides_seeing(one.id, one.side) for one in self.acting(id)]
        return frozenset[str | None]().union(*seeing)

    @property
    def terrain(self) -> Terrain | None:
        """None on a flat field."""
        relief = self.field.relief
        return Terrain(relief, self.book.heights) if relief else None

    def eye_height(self, one: Combatant) -> float:
        """[crest] Above whatever its body stands or flies at."""
        rules = self.book.heights
        return rules.saddle_eye_height if len(one.body.seats) > 1 or self.is_tall(one) else rules.eye_height

    def walled(self, one: Combatant, other: Combatant) -> bool:
        """[scenery, flight, crest] Whether a wall or a crest stops a blow or a shot between them."""
        return self.screen(one, other) is not None

    def screen(self, one: Combatant, other: Combatant, at: Point | None = None) -> Barrier | Hill | None:
        """What does so, with the first one `at` some place or where it stands."""
        return self.screen_from(at or one.at, one.altitude, other, self.eye_height(one) if self.field.relief else None)

    def screen_from(
        self, at: Point, altitude: float, other: Combatant, eye: float | None = None
    ) -> Barrier | Hill | None:
        """The same from a place. With no `eye`, it is seen as by someone on foot."""
        top = self.book.riding.clearance
        wall = self.field.between(at, other.at, over=(altitude - top, other.altitude - top))
        relief = self.field.relief
        if wall or not relief:
            return wall
        here = altitude + (eye or self.book.heights.eye_height)
        return relief.crest(at, other.at, over=(here, other.altitude + self.eye_height(other)))

    def height_between(self, one: Point, other: Point, altitudes: Point) -> float:
        """[footprint] The height that counts toward the distance between two places."""
        terrain = self.terrain
        return terrain.height_between(one, other, altitudes) if terrain else abs(altitudes[0] - altitudes[1])

    def radius(self, combatant: Combatant) -> float:
        return self.book.radius(combatant)

    def gap(self, one: Combatant, other: Combatant, at: Point | None = None) -> float:
        """[footprint] The distance between two circles, with the first one `at` some place or where it stands."""
        here = one.body
        there = other.body
        height = here.altitude - there.altitude
        if self.field.relief:
            height = self.height_between(at or here.at, there.at, (here.altitude, there.altitude))
        distance = math.hypot(math.dist(at or here.at, there.at), height)
        return distance - self.radius(one) - self.radius(other)
