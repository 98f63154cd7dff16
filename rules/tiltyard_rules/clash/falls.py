"""Being thrown from the saddle, or knocked off one's feet."""

from typing import NamedTuple

from attrs import frozen
from msgspec.structs import replace

from ..core import (
    Check,
    Combat,
    Combatant,
    Figure,
    Limits,
    Roll,
    Total,
    dice_for_height,
    in_the_lists,
    knock_down,
    plunge,
    rule,
    throw_off,
)
from .catalog import Rules, rules_of
from .d20 import d20, dice_for, trait
from .health import suffer
from .movement import is_at_speed

_MOST_DICE = Limits().dice
_SPENT_SPEED = "spent speed"


class Fall(NamedTuple):
    """How fast, and from how high."""

    at_speed: bool
    altitude: float

    @staticmethod
    def of(fight: Combat, faller: Combatant) -> "Fall":
        at_speed = is_at_speed(fight, faller) or fight.recall(_SPENT_SPEED) in faller.body.seats
        return Fall(at_speed, faller.altitude)


def spend_speed(fight: Combat, mount: Combatant) -> None:
    """[two-rounds] On a counter. A fall in that same pass is still one at speed."""
    fight.lift(mount, "at_speed")
    fight.remember(_SPENT_SPEED, mount.id)


@frozen
class _Footing(Check):
    """[jump] A failure on a 1 is a botch."""

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        if Check.result(self, total, best, difficulty):
            return 1
        return -1 if best == 1 else 0


def least_fall(rules: Rules) -> Figure:
    return Figure.of(rules.house_rules.fall_difficulty, "the least for a fall", "fall")


def _least_to_stay(fight: Combat) -> Figure:
    """[fall, tilting]"""
    rules = rules_of(fight)
    if in_the_lists(fight):
        return Figure.of(rules.house_rules.lists_fall_difficulty, "a tournament", "tilting")
    return least_fall(rules)


def footing_roll(rules: Rules, name: str, rider: Combatant) -> Roll:
    """[footing, jump]"""
    return replace(d20(name, rider, trait(rider, "riding", name), least_fall(rules)), reading=_Footing())


def seat_roll(rider: Combatant, difficulty: Figure) -> Roll:
    return d20("fall", rider, trait(rider, "riding", "fall"), difficulty)


@rule
def keep_seat(fight: Combat, rider: Combatant, difficulty: Figure) -> None:
    """[fall]"""
    if fight.roll(seat_roll(rider, difficulty)):
        fight.note("seat", f"{rider.name} stays in the saddle.", rider)
    else:
        thrown(fight, rider)


@rule
def thrown(fight: Combat, rider: Combatant) -> None:
    fall = Fall.of(fight, rider)
    for faller in throw_off(fight, rider, f"{rider.name} is thrown from {fight.seat_of(rider)}!", drop=False):
        hit_the_ground(fight, faller, fall)


@rule
def hit_the_ground(fight: Combat, faller: Combatant, fall: Fall) -> None:
    """[fall] Armor does not help, and it cannot kill."""
    suffer(fight, faller, _fall_damage(fight, faller, fall), "the fall", can_kill=False)


@rule
def _fall_damage(fight: Combat, faller: Combatant, fall: Fall) -> int:
    """[fall, high-fall]"""
    house = rules_of(fight).house_rules
    sides = house.fall_die_sides
    if fall.at_speed:
        dice = Figure.of(house.fall_dice_at_speed, f"{house.fall_dice_at_speed}d{sides} at speed", "fall")
    else:
        dice = Figure.of(house.fall_dice, f"{house.fall_dice}d{sides}", "fall")
    dice = dice.plus(dice_for_height(fight.book, fall.altitude), "from aloft", "high-fall")
    dice = dice_for("fall_damage", faller, dice, _MOST_DICE)
    bonus = Figure.of(0, "a fall", "fall").affected(faller, "fall_damage", "bonus")
    return fight.roll(Roll("fall_damage", faller, sides, Total(), dice, None, bonus if bonus.total else None))


@rule
def stay_standing(fight: Combat, target: Combatant, difficulty: Figure) -> None:
    """[knock-down]"""
    if fight.roll(d20("knockdown", target, trait(target, "strength", "knock-down"), difficulty)):
        fight.note("footing", f"{target.name} stays standing.", target)
    else:
        knock_down(fight, target)
        spill(fight, target)


@rule
def spill(fight: Combat, down: Combatant) -> None:
    """[knock-down, out, high-fall] One has gone down: whoever was in the saddle is thrown, with no roll."""
    fall = Fall.of(fight, down)
    rider = fight.rider_of(down) or down
    if rider.rides:
        thrown(fight, rider)
    if down.is_mount and fall.altitude:
        plunge(fight, down, fall.altitude)
        hit_the_ground(fight, down, fall)


def jolt(fight: Combat, target: Combatant, impact: Figure) -> None:
    """[knock-down] What a melee hit's impact does to one who is still up."""
    house = rules_of(fight).house_rules
    if impact.total < house.least_impact or target.prone:
        return
    if fight.book.is_carriage(target) or fight.in_a_carriage(target):
        return
    impact = impact.plus(min(0, house.most_impact - impact.total), f"capped at {house.most_impact}", "knock-down")
    if target.rides:
        least = _least_to_stay(fight).total
        keep_seat(fight, target, impact.plus(max(0, least - impact.total), f"raised to {least}", "fall"))
    else:
        stay_standing(fight, target, impact)


@rule
def sway_if_untrained(fight: Combat, rider: Combatant) -> None:
    """[untrained] After an exchange in which this one attacked, or rolled a defense. Once a round."""
    if "mounted_combat" in rider.feats or not rider.rides or rider.extra["seat_tested"] or fight.in_a_carriage(rider):
        return
    fight.change(rider, seat_tested=True)
    fight.note("untrained", f"{rider.name} is not trained to fight from the saddle, and sways.", rider)
    keep_seat(fight, rider, _least_to_stay(fight))
