"""Who is the first of each side to leave a simulated fight, and what did it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter
from ..state.events import Event

KINDS = ("attack", "wound", "out", "withdraw")  # of the events that it goes by


class Cause(NamedTuple):
    by: str
    weapon: str


class Fall(NamedTuple):
    who: str
    cause: Cause | None  # of most of its wounds; None if no enemy gave it any


class Falls:
    def __init__(self) -> None:
        self.first: dict[str | None, Fall] = {}  # by side
        self._harm: defaultdict[str, Counter[Cause]] = defaultdict(Counter)

    def follow(self, before: Encounter, after: Encounter, events: Sequence[Event]) -> None:
        """Through the events of one action."""
        exchange: list[Combatant] = []
        for event in events:
            about = event.fields["about"] if event.kind in KINDS else None
            named = [after[id] for id in about if isinstance(id, str)] if isinstance(about, list) else []
            if event.kind == "attack":
                exchange = named[:2]
            elif named and named[0].side not in self.first and not named[0].is_mount:
                self._befell(before, named[0], event, exchange)

    def _befell(self, before: Encounter, one: Combatant, event: Event, exchange: list[Combatant]) -> None:
        harm = self._harm[one.id]
        if event.kind != "wound":
            self.first[one.side] = Fall(one.id, max(harm, key=harm.__getitem__, default=None))
            return
        amount = event.fields["amount"]
        enemy = next((other for other in exchange if one.opposes(other)), None)
        if enemy and isinstance(amount, int):
            was = before.combatants.get(enemy.id, enemy)
            harm[Cause(enemy.id, was.ready_with or enemy.in_hand or was.in_hand or UNARMED)] += amount
