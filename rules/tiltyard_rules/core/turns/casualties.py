"""Who is the first of each side to leave a simulated fight, and what did it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter
from ..state.events import Event

KINDS = ("attack", "burst", "wound", "out", "withdraw")  # of the events that it goes by


class Cause(NamedTuple):
    by: str
    weapon: str  # or a power


class Casualty(NamedTuple):
    who: str
    cause: Cause | None  # of most of its wounds; None if no enemy gave it any


class Casualties:
    def __init__(self) -> None:
        self.first: dict[str | None, Casualty] = {}  # by side
        self._harm: defaultdict[str, Counter[Cause]] = defaultdict(Counter)

    def follow(self, before: Encounter, after: Encounter, events: Sequence[Event]) -> None:
        """Through the events of one action."""
        suspects: list[Cause] = []
        for event in events:
            if event.kind in ("attack", "burst"):
                suspects = _suspects(before, after, event)
            elif event.kind in KINDS and event.fields.get("about"):
                one = after[first_named(event)]
                if one.side not in self.first and not one.is_mount:
                    self._befell(one, event, [cause for cause in suspects if one.opposes(after[cause.by])])

    def _befell(self, one: Combatant, event: Event, causes: Sequence[Cause]) -> None:
        harm = self._harm[one.id]
        if event.kind != "wound":
            self.first[one.side] = Casualty(one.id, max(harm, key=harm.__getitem__, default=None))
        elif causes and isinstance(amount := event.fields["amount"], int):
            harm[causes[0]] += amount


def _suspects(before: Encounter, after: Encounter, event: Event) -> list[Cause]:
    """Whoever may be behind the wounds that follow: the attacker, or else a target who strikes back."""
    fields = event.fields
    if event.kind == "burst":
        return [Cause(str(fields["actor"]), str(fields["power"]))]
    if "weapon" not in fields:  # A ruleset has told of it without `announce`.
        return []
    target = after[str(fields["target"])]
    in_hand = target.in_hand or before[target.id].in_hand or UNARMED
    return [Cause(str(fields["actor"]), str(fields["weapon"])), Cause(target.id, in_hand)]


def first_named(event: Event) -> str:
    about = event.fields["about"]
    assert isinstance(about, list)
    return str(about[0])
