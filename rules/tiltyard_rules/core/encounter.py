"""The whole fight at one moment."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import frozen

from .book import Book
from .combatant import Combatant
from .field import Field
from .values import Point

if TYPE_CHECKING:
    from .ruleset import Ruleset


@frozen
class Progress:
    round: int = 0  # 0 until the first turn
    actor: str | None = None
    decided: bool = False
    victor: str | None = None


@frozen
class Encounter:
    ruleset: "Ruleset"
    book: Book
    field: Field
    combatants: Mapping[str, Combatant]
    order: tuple[str, ...] | None  # None until initiative is rolled
    progress: Progress

    def __getitem__(self, id: str) -> Combatant:
        return self.combatants[id]

    def with_(self, *changed: Combatant) -> "Encounter":
        if all(self.combatants.get(combatant.id) is combatant for combatant in changed):
            return self
        combatants = {**self.combatants}
        for combatant in changed:
            combatants[combatant.id] = combatant
        return Encounter(self.ruleset, self.book, self.field, combatants, self.order, self.progress)

    def mount_of(self, rider: Combatant) -> Combatant | None:
        return self.combatants[rider.rides] if rider.rides else None

    def rider_of(self, mount: Combatant) -> Combatant | None:
        return self.combatants[mount.rider] if mount.rider else None

    def pair(self, combatant: Combatant) -> tuple[Combatant, ...]:
        """A combatant, and its rider or mount if it has one."""
        partner = combatant.rides or combatant.rider
        return (combatant, self.combatants[partner]) if partner else (combatant,)

    def radius(self, combatant: Combatant) -> float:
        """[footprint] A rider has its mount's circle."""
        rules = self.book.field_rules
        return rules.mount_radius if combatant.rides or combatant.is_mount else rules.person_radius

    def gap(self, one: Combatant, other: Combatant, at: Point | None = None) -> float:
        """[footprint] The distance between two circles, with the first one `at` some place or where it stands."""
        return math.dist(at or one.at, other.at) - self.radius(one) - self.radius(other)
