"""A choice that a rule puts to someone, and what they are told about it."""

from bisect import bisect
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from ..basics.values import Json
from ..state.combatant import Combatant
from ..state.dice import Roll

_LOTS = 1_000_000


class Prospect(Struct, frozen=True):
    """What would come of one answer to an attack."""

    roll: Roll | None
    hit: float  # the chance that the attack then lands
    note: str = ""


class Explained(NamedTuple):
    prospects: Mapping[str, Prospect]  # by answer
    missing: Mapping[str, str]  # for each usual option that is not offered, why not


class Sealed(NamedTuple):
    """[aim] Of a choice that no one else may learn until another has been made too."""

    following: "Ask | None"  # that other, if it is yet to come, so that the two can be put at once
    mix: Callable[[], Mapping[str, float]]  # how often an autopilot takes each option
    details: Callable[[], Mapping[str, Json]]  # for whoever is prompted


class Ask(Struct, frozen=True):
    """A choice that someone is to make."""

    who: Combatant
    question: str
    text: str
    options: tuple[str, ...]
    default: str
    advice: str | None
    offers: tuple[str, ...]  # what an answer may add to its option, after a "+"
    explain: Callable[[], Explained] | None = None  # called only if someone is prompted
    sealed: Sealed | None = None

    def advised(self, randrange: Callable[[int], int]) -> str:
        """What an autopilot answers. `randrange(n)` gives 0 to n - 1."""
        if self.sealed:
            return "+".join([drawn(self.sealed.mix(), randrange), *self.offers])
        return self.advice or self.default


def drawn(shares: Mapping[str, float], randrange: Callable[[int], int]) -> str:
    """One of these, each as often as its share."""
    bounds = list(accumulate(round(share * _LOTS) for share in shares.values()))
    return list(shares)[bisect(bounds, randrange(bounds[-1]))]
