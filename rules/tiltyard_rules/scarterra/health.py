"""Health levels, wound penalties and soak."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..core import Combat, Combatant, Figure, Roll, in_the_lists, rule, spoken, wound
from .catalog import Harm, Rules, rules_of
from .pools import PLAIN, d10s

_SPARING = "sparing life"
_PENALTIES = {"injured": -1, "wounded": -2, "mauled": -3, "crippled": -5}


def track(rules: Rules, combatant: Combatant) -> tuple[str, ...]:
    house = rules.house_rules
    levels = house.expendable_track if combatant.extra["health"] == "expendable" else house.full_track
    return ("unhurt", *levels, "incapacitated", "dead")


def level(rules: Rules, combatant: Combatant) -> str:
    """[health] Damage beyond the last level is only ever recorded for the dead."""
    damage = sum(combatant.damage.values())
    if not damage:
        return "unhurt"
    levels = track(rules, combatant)
    return levels[min(len(levels) - 1, damage)]


def wounded(rules: Rules, combatant: Combatant, dice: Figure) -> Figure:
    """[wounds] For `attack`, `defense`, `control` and `command` alone."""
    name = level(rules, combatant)
    return dice.plus(_PENALTIES.get(name, 0), name, "wounds")


def soak_roll(rules: Rules, target: Combatant, harm: Harm, fall: bool = False) -> Roll:
    """[soak, fall] Against lethal damage a person has armor alone. In a fall, armor counts half."""
    armor = rules.armor_of(target)
    worn = max(0, armor.dice + (armor.against_bashing if harm == "bashing" else 0))
    label = f"{spoken(target.armor)} armor" if target.armor else "no armor"
    if harm == "bashing" or (target.is_mount and rules.house_rules.mounts_soak_lethal):
        stamina = target.traits["stamina"]
        dice = Figure.of(stamina, f"Stamina {stamina}", "soak").plus(worn, label, "soak")
    else:
        dice = Figure.of(worn, f"{label} {worn}", "soak")
    if fall:
        half = (worn + 1) // 2 if rules.house_rules.fall_armor_rounds_up else worn // 2
        dice = dice.plus(half - worn, "armor counts half", "fall")
    return d10s("soak", target, dice, reading=PLAIN)


@rule
def past_soak(fight: Combat, target: Combatant, damage: int, harm: Harm, fall: bool = False) -> int:
    """[soak]"""
    if not damage:
        return 0
    return max(0, damage - fight.roll(soak_roll(rules_of(fight), target, harm, fall)))


def suffer(fight: Combat, target: Combatant, amount: int, harm: Harm) -> None:
    """[health] Past the last level, each bashing turns one bashing into lethal; with none left to turn, it kills."""
    if not amount:
        return
    bashing = target.damage["bashing"]
    lethal = target.damage["lethal"]
    if harm == "lethal":
        lethal += amount
    else:
        room = max(0, track(rules_of(fight), target).index("incapacitated") - bashing - lethal)
        beyond = max(0, amount - room)
        bashing = max(0, bashing + min(amount, room) - beyond)
        lethal += beyond
    told = f"{amount} {harm}"
    excess = bashing + lethal - track(rules_of(fight), target).index("incapacitated")
    if excess > 0 and not target.dead and (in_the_lists(fight) or fight.recall(_SPARING)):
        lethal -= excess
        told += ", which cannot kill"
    wound(fight, target, {"bashing": bashing, "lethal": lethal}, amount, told)


@contextmanager
def sparing_life(fight: Combat) -> Iterator[None]:
    """[blunt] Inside, no damage goes past incapacitated."""
    fight.remember(_SPARING, True)
    yield
    fight.remember(_SPARING, None)
