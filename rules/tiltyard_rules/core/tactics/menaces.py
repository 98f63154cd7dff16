"""How dangerous each fighter is to the other side, beside its own friends. It says whom to fell, and whom to spare."""

from collections.abc import Sequence
from functools import lru_cache

from .matchups import danger
from .profiles import Profile

_MOST = 2.5  # times the usual
_READIER = 1.6  # what a rider or an archer counts for, beside friends who must walk
_OF_A_BODY = 0.07  # what is left of the worth of someone harmless, who still takes blows


def menaces(side: Sequence[Profile], enemies: Sequence[Profile]) -> Sequence[float]:
    """For each of a side. The usual is 1."""
    if not enemies:
        return [1] * len(side)
    return _menaces(tuple(side), frozenset([one.unhurt for one in enemies]))


@lru_cache(maxsize=16_384)
def _menaces(side: tuple[Profile, ...], unhurt: frozenset[Profile]) -> Sequence[float]:
    dangers = [danger(one, unhurt) for one in side]
    if not any(dangers):
        return [1] * len(side)
    usual = sum(dangers) / len(dangers)
    shares = [amount / usual for amount in dangers]
    if any(map(_must_walk, side)):
        shares = [share if _must_walk(one) else _READIER * share for one, share in zip(side, shares, strict=True)]
    return [min(_MOST, share) for share in shares]


def _must_walk(one: Profile) -> bool:
    """To the fight. The others get in more of their attacks, and choose on whom."""
    return not (one.is_archer or one.mount)


def worth_to_its_side(menace: float) -> float:
    return _OF_A_BODY + (1 - _OF_A_BODY) * menace
