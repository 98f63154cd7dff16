"""How dangerous each fighter is to the other side, beside its own friends. It says whom to fell, and whom to spare."""

from collections.abc import Sequence

from .matchups import danger
from .profiles import Profile

_MOST = 2.5  # times the usual
_OF_A_BODY = 0.15  # what is left of the worth of someone harmless, who still takes blows


def menaces(side: Sequence[Profile], enemies: Sequence[Profile]) -> list[float]:
    """For each of a side. The usual is 1."""
    if not enemies:
        return [1] * len(side)
    unhurt = frozenset([one.unhurt for one in enemies])
    dangers = [danger(one, unhurt) for one in side]
    if not any(dangers):
        return [1] * len(side)
    usual = sum(dangers) / len(dangers)
    return [min(_MOST, amount / usual) for amount in dangers]


def worth_to_its_side(menace: float) -> float:
    return _OF_A_BODY + (1 - _OF_A_BODY) * menace
