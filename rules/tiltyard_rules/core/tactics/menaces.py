"""How dangerous each fighter is, and how hard to fell, beside its friends. It says whom to go for and to spare."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from .matchups import danger, danger_to
from .profiles import Profile

_MOST = 2.5  # times the usual
_ANY_HARM = 0.02  # of its health in a turn, that even the best armored is taken to lose
_OF_A_BODY = 0.07  # what is left of the worth of someone harmless, who still takes blows


def menaces(side: Sequence[Profile], enemies: Sequence[Profile]) -> Sequence[float]:
    """For each of a side. The usual is 1."""
    return _menaces(tuple(side), _unhurt(enemies)) if enemies else [1] * len(side)


def _unhurt(side: Sequence[Profile]) -> frozenset[Profile]:
    """Its order differs from one process to the next, so sums over it must be exact."""
    return frozenset([one.unhurt for one in side])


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


def stakes(side: Sequence[Profile], enemies: Sequence[Profile]) -> Sequence[float]:
    """What harm to each of one's own side counts for. The usual is about 1."""
    return _stakes(tuple(side), _unhurt(enemies)) if enemies else [1] * len(side)


@lru_cache(maxsize=16_384)
def _stakes(side: tuple[Profile, ...], unhurt: frozenset[Profile]) -> Sequence[float]:
    """The hardier it is, the more turns of fighting a share of its health would have lasted."""
    frailties = [_frailty(one.unhurt, unhurt) for one in side]
    usual = sum(frailties) / len(frailties)
    worths = map(worth_to_its_side, _menaces(side, unhurt))
    return [worth * min(_MOST, usual / frailty) for worth, frailty in zip(worths, frailties, strict=True)]


@lru_cache(maxsize=16_384)
def _frailty(one: Profile, enemies: frozenset[Profile]) -> float:
    """The share of its health that the usual enemy takes in a turn."""
    return _ANY_HARM + fmean([danger_to(enemy, one) for enemy in enemies])
