"""How dangerous each fighter is to the other side, beside its own friends. It says whom to fell, and whom to spare."""

import math
from collections.abc import Sequence
from functools import lru_cache

from .matchups import danger
from .profiles import Profile

_MOST = 2.5  # times the usual
_OF_A_BODY = 0.07  # what is left of the worth of someone harmless, who still takes blows


def menaces(side: Sequence[Profile], enemies: Sequence[Profile]) -> Sequence[float]:
    """For each of a side. The usual is 1."""
    if not enemies:
        return [1] * len(side)
    return _menaces(tuple(side), frozenset([one.unhurt for one in enemies]))


@lru_cache(maxsize=16_384)
def _menaces(side: tuple[Profile, ...], unhurt: frozenset[Profile]) -> Sequence[float]:
    """By the root of the danger, since the weak and the wounded still draw blows and use up defenses."""
    dangers = [danger(one, unhurt) for one in side]
    if not any(dangers):
        return [1] * len(side)
    usual = sum(dangers) / len(dangers)
    return [min(_MOST, math.sqrt(amount / usual)) for amount in dangers]


def worth_to_its_side(menace: float) -> float:
    return _OF_A_BODY + (1 - _OF_A_BODY) * menace
