"""The table of matchups: the best that one fighter can do to another with each sort of attack, and its worth."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import TypeAlias

from msgspec import Struct

from .profiles import TURNS_WITH, Profile
from .style import Arm, Sort
from .trials import USUAL, Chances, Setting, trial

USELESS = 0.006  # an attack that is worth less is not made
THROWN = 0.4  # the worth of unhorsing someone
_ARCHER_THROWN = 0.25  # and an archer, who shoots as well on foot
OUTRUNS = 1.3  # times another's speed
_ON_THE_SWIFTER = 0.6  # what is left of the chances to strike one who does
_ON_ONE_WHO_KEEPS_AWAY = 0.25
_FELLED = 0.15  # of knocking someone down
_MOUNT = 0.3  # of a mount's own life
_IN_A_JOUST = 0.1  # of anyone's, where the goal is to unhorse
_DEADLY = 0.5  # of someone's whole health in a blow: more makes no one a greater danger
_GOOD_ENOUGH = 0.05  # the worth of an attack, beside which no weaker weapon is tried
_MOST_EDGE = 3
_BRACED = Setting(braced=True)
_HURRIED = Setting(hurried=True)


class Blow(Struct, frozen=True):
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
    for arm in by.arms_by_might:
        so_far = best[arm.sort].worth if arm.sort in best else USELESS
        if so_far < _GOOD_ENOUGH:
            blow = _best_aimed(by, target, arm, USUAL, to_unhorse)
            if blow.worth > so_far:
                best[arm.sort] = blow
    return best


@lru_cache(maxsize=32_768)
def danger(by: Profile, side: frozenset[Profile]) -> float:
    """The share of one's health that it takes in a turn, over a fight with some who are unhurt."""
    return fmean([danger_to(by, target) for target in side])


def danger_to(by: Profile, target: Profile) -> float:
    blows = matchup(by, target, False).items()
    return max([min(_DEADLY, blow.worth) * _turns_with(sort, by, target) for sort, blow in blows], default=0)


def _turns_with(sort: Sort, by: Profile, target: Profile) -> float:
    if sort == "shot":
        return 1
    if target.most <= OUTRUNS * by.most:
        return TURNS_WITH[sort]
    return TURNS_WITH[sort] * (_ON_ONE_WHO_KEEPS_AWAY if target.is_archer else _ON_THE_SWIFTER)


@lru_cache(maxsize=32_768)
def held(by: Profile, target: Profile, arm: Arm, at_a_gallop: bool) -> Blow:
    """[ready, set-spear]"""
    steers = target.mount is not None and target.crew.seat == 1
    return _best_aimed(by, target, arm, _BRACED if at_a_gallop and steers else USUAL, to_unhorse=False)


@lru_cache(maxsize=16_384)
def edge_on_the_hurried(by: Profile, arm: Arm, target: Profile) -> float:
    """What an attack is multiplied by, once its target has spent the turn on speed. Both are unhurt.

    It is the target's guard that counts. So it is tried on foot.
    """
    if not by.game.ruleset.style.hurried:
        return 1
    stand_in = by.stand_in_for(arm)
    attacker = by.wielding(stand_in).dismounted() if stand_in else by.wielding(arm)
    mark = target.as_target.dismounted()
    usual = trial(by.game, attacker, mark, stand_in or arm, USUAL).damage
    hurried = trial(by.game, attacker, mark, stand_in or arm, _HURRIED).damage
    return min(_MOST_EDGE, hurried / usual) if usual else 1


@lru_cache(maxsize=4096)
def harm_of(by: Profile, target: Profile, arm: Arm) -> float:
    """[burst] The worth of an attack that is not aimed at anyone."""
    chances = _chances(by.unhurt, target.unhurt, arm, USUAL)
    return by.vigor(arm) * _worth(chances, target, target, to_unhorse=False)


def _best_aimed(by: Profile, target: Profile, arm: Arm, setting: Setting, to_unhorse: bool) -> Blow:
    """[honor] Only a knave aims at a ridden mount, and not even a knave in a joust."""
    blow = _aimed(by, target, target, arm, setting, to_unhorse)
    if target.mount is None or by.crew.own.honorable or by.jousts or to_unhorse or blow.worth > _MOUNT:
        return blow
    at_mount = _aimed(by, target, target.mount, arm, setting, to_unhorse)
    return at_mount if at_mount.worth > blow.worth else blow


def _aimed(by: Profile, target: Profile, mark: Profile, arm: Arm, setting: Setting, to_unhorse: bool) -> Blow:
    chances = _chances(by.unhurt, mark.unhurt, arm, setting)
    vigor = by.vigor(arm)
    return Blow(
        arm=arm,
        at_mount=mark is not target,
        worth=vigor * _worth(chances, target, mark, to_unhorse),
        stops=vigor * chances.down,
        backlash=min(1, chances.own_damage / by.left) + THROWN * chances.own_down,
    )


@lru_cache(maxsize=16_384)
def _chances(by: Profile, mark: Profile, arm: Arm, setting: Setting) -> Chances:
    return trial(by.game, by.wielding(arm), mark.as_target, arm, setting)


def _worth(chances: Chances, target: Profile, mark: Profile, to_unhorse: bool) -> float:
    """Harm counts by the share that it takes of what is left, so the wounded are finished first."""
    harm = min(chances.hits, chances.damage / mark.left)
    if target.mount is None:
        return harm + _FELLED * chances.down
    if to_unhorse:
        return _IN_A_JOUST * harm + chances.down
    return (harm if mark is target or mark.is_carriage else _MOUNT * harm) + (
        _ARCHER_THROWN if target.is_archer else THROWN
    ) * chances.down
