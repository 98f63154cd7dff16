"""Health levels, wound penalties and soak."""

from ..core import Combatant, Figure, Procedure, Roll, roll, spoken, wound
from .catalog import Harm, Rules
from .pools import PLAIN, d10s

_PENALTIES = {"injured": -1, "wounded": -2, "mauled": -3, "crippled": -5}


def track(rules: Rules, combatant: Combatant) -> tuple[str, ...]:
    house = rules.house_rules
    levels = house.expendable_track if combatant.extra["health"] == "expendable" else house.full_track
    return ("unhurt", *levels, "incapacitated", "dead")


def level(rules: Rules, combatant: Combatant) -> str:
    """[health] Damage beyond the last level is only ever recorded for the dead."""
    levels = track(rules, combatant)
    return levels[min(len(levels) - 1, combatant.damage["bashing"] + combatant.damage["lethal"])]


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
        half = (worn + rules.house_rules.fall_armor_rounds_up) // 2
        dice = dice.plus(half - worn, "armor counts half", "fall")
    return d10s("soak", target, dice, reading=PLAIN)


def soaked(soak: Roll, successes: int) -> Procedure[int]:
    """[soak] What gets past."""
    return max(0, successes - (yield from roll(soak))) if successes else 0


def past_soak(damage: Roll, soak: Roll) -> Procedure[int]:
    return (yield from soaked(soak, (yield from roll(damage))))


def suffer(rules: Rules, target: Combatant, amount: int, harm: Harm) -> Procedure[Combatant]:
    """[health] Past the last level, each bashing turns one bashing into lethal; with none left to turn, it kills."""
    levels, bashing, lethal = track(rules, target), target.damage["bashing"], target.damage["lethal"]
    if harm == "lethal":
        lethal += amount
    else:
        beyond = max(0, amount - max(0, len(levels) - 2 - bashing - lethal))
        bashing += amount - beyond
        bashing, lethal = max(0, bashing - beyond), lethal + beyond
    name = levels[min(len(levels) - 1, bashing + lethal)]
    state = name if name in ("incapacitated", "dead") else None
    text = f"{target.name} takes {amount} {harm}{'' if state else f' and is {name}'}."
    return (yield from wound(target, {"bashing": bashing, "lethal": lethal}, amount, state, text))
