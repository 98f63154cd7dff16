"""Those whom a ride touches, and what can happen to them on it. Each incident finds them as the last left them."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Literal

from attrs import frozen

from ..model.catalog import Book
from ..model.combatant import Combatant
from ..model.encounter import Encounter
from ..model.procedure import Procedure, Tally


@frozen(cache_hash=True)
class Party:
    """The odds ignore changes to the encounter, so whatever a later roll depends on travels in here."""

    book: Book
    members: tuple[Combatant, ...]
    halted: bool = False

    def __getitem__(self, id: str) -> Combatant:
        return next(one for one in self.members if one.id == id)

    def pair(self, combatant: Combatant) -> tuple[Combatant, ...]:
        partner = combatant.rides or combatant.rider
        return (combatant, self[partner]) if partner else (combatant,)

    def with_(self, *changed: Combatant) -> "Party":
        new = {one.id: one for one in changed}
        return Party(self.book, tuple([new.get(one.id, one) for one in self.members]), self.halted)

    def only(self, ids: Collection[str]) -> "Party":
        return Party(self.book, tuple([one for one in self.members if one.id in ids]), self.halted)


def pairs_of(encounter: Encounter, *ids: str) -> frozenset[str]:
    """These, with their riders and mounts."""
    return frozenset(one.id for id in ids for one in encounter.pair(encounter[id]))


@frozen(cache_hash=True, kw_only=True)
class Incident(ABC):
    """Something that happens at one spot of a ride. It builds its rolls only then, so that earlier wounds count."""

    kind: Literal["footing", "jump", "held", "trample", "blow"]
    label: str
    by: str
    target: str | None = None
    concerns: frozenset[str]  # everyone whom it looks at, the mover and its mount among them
    bystanders: frozenset[str] = frozenset()  # those of them whose wounds it neither reads nor adds to

    def needless(self, party: Party) -> bool:
        """Whether what came before has called it off."""
        return False

    @abstractmethod
    def happen(self, party: Party, needed: frozenset[str]) -> Procedure[Party]:
        """Returns the party afterwards. Of anyone not `needed` later, only the mover's fall has to show.

        The less that shows, the fewer stories the odds must follow.
        """


def landed(by: str, target: str, kind: str = "blow") -> Tally:
    """For a ruleset to yield as an attack hits, so that the map can mark each one with its chance."""
    return Tally(f"{kind} lands by {by}", target)
