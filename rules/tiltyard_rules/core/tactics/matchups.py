"""The table of matchups: the best that one fighter can do to another with each sort of attack, and its worth."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .profiles import TURNS_WITH, Profile
from .style import Arm, Sort
from .trials import USUAL, Chances, Setting, trial

USELESS = 0.006  # an attack that is worth less is not made
THROWN = 0.4  # the worth of unhorsing someone
_FELLED = 0.15  # of knocking someone down
_MOUNT = 0.15  # of a mount's own life
_IN_A_JOUST = 0.1  # of anyone's, where the goal is to unhorse
_DEADLY = 0.5  # of someone's whole health in a blow: more makes no one a greater danger
_BRACED = Setting(braced=True)


class Blow(NamedTuple):
    """An attack from the front, on someone who is on guard."""

    arm: Arm
    at_mount: bool
    worth: float
    stops: float  # the chance that the target goes down
    backlash: float  # the worth of what the attacker suffers by it


Matchup: TypeAlias = Mapping[Sort, Blow]


@lru_cache(maxsize=32_768)
def matchup(by: Profile, target: Profile, to_unhorse: bool) -> Matchup:
    """Only the sorts that are of any use."""
    best: dict[Sort, Blow] = {}
    for arm in by.arms:
        blow = _best_aimed(by, target, arm, USUAL, to_unhorse)
        if blow.worth > (best[arm.sort].worth if arm.sort in best else USELESS):
            best[arm.sort] = blow
    return best


@lru_cache(maxsize=32_768)
def danger(by: Profile, target: Profile) -> float:
    """The share of the target's whole health that it takes in a turn, over a fight."""
    left = target.left / target.whole
    blows = matchup(by, target, False).items()
    return max([min(_DEADLY, blow.worth * left) * TURNS_WITH.get(sort, 1) for sort, blow in blows], default=0)


@lru_cache(maxsize=32_768)
def held(by: Profile, target: Profile, arm: Arm, at_a_gallop: bool) -> Blow:
    """[ready, set-spear]"""
    steers = target.mount is not None and target.crew.seat == 1
    return _best_aimed(by, target, arm, _BRACED if at_a_gallop and steers else USUAL, to_unhorse=False)


@lru_cache(maxsize=4096)
def harm_of(by: Profile, target: Profile, arm: Arm) -> float:
    """[burst] The worth of an attack that is not aimed at anyone."""
    chances = trial(by.game, by.wielding(arm), target.as_target, arm, USUAL)
    return by.vigor(arm) * _worth(chances, target, target, to_unhorse=False)


def _best_aimed(by: Profile, target: Profile, arm: Arm, setting: Setting, to_unhorse: bool) -> Blow:
    """[honor] Only a knave aims at a ridden mount, and not even a knave in a joust."""
    marks = [target]
    if target.mount and not (by.crew.own.honorable or by.jousts or to_unhorse):
        marks.append(target.mount)
    vigor = by.vigor(arm)
    blows = []
    for mark in marks:
        chances = trial(by.game, by.wielding(arm), mark.as_target, arm, setting)
        blow = Blow(
            arm=arm,
            at_mount=mark is not target,
            worth=vigor * _worth(chances, target, mark, to_unhorse),
            stops=vigor * chances.down,
            backlash=min(1, chances.own_damage / by.left) + THROWN * chances.own_down,
        )
        blows.append(blow)
    return max(blows, key=lambda blow: blow.worth)


def _worth(chances: Chances, target: Profile, mark: Profile, to_unhorse: bool) -> float:
    """Harm counts by the share that it takes of what is left, so the wounded are finished first."""
    harm = min(chances.hits, chances.damage / mark.left)
    if target.mount is None:
        return harm + _FELLED * chances.down
    if to_unhorse:
        return _IN_A_JOUST * harm + chances.down
    return (harm if mark is target or mark.is_carriage else _MOUNT * harm) + THROWN * chances.down
