"""One blow: whether it lands, and what it does then."""

from typing import NamedTuple

from ..core import UNARMED, Attack, Combat, Combatant, Figure, Modifier, Roll, Scene, rule, spoken
from .catalog import HouseRules, rules_of
from .falls import jolt, spill
from .health import suffer


class Force(NamedTuple):
    wounds: Figure  # before armor
    impact: Figure


@rule
def contest(fight: Combat, attack: Attack, dice: Roll, defense: Roll | Figure) -> int:
    """[damage] The margin of a hit, or 0. A defense that is not rolled is a fixed figure."""
    return margin_over(fight, attack, fight.roll(dice), defense)


def margin_over(fight: Combat, attack: Attack, total: int, defense: Roll | Figure) -> int:
    attacker = fight[attack.by]
    target = fight[attack.target]
    if isinstance(defense, Roll):
        against = fight.roll(defense)
        score = f"{total} against {against}"
    else:
        against = defense.total
        score = f"{total} against {against} ({defense.told()})"
    if total <= against:
        fight.note("miss", f"{attacker.name} misses {target.name}, {score}.", attacker, target)
        return 0
    fight.note("hit", f"{attacker.name} hits {target.name}, {score}.", attacker, target)
    return total - against


def force(scene: Scene, attack: Attack, margin: int) -> Force:
    """[damage, trample-attack, charge, set-spear, downhill]"""
    rules = rules_of(scene)
    house = rules.house_rules
    impact = Figure.of(margin, f"margin {margin}", "damage")
    if attack.manner == "trample":
        wounds = impact.plus(house.trample_penetration, "hooves", "trample-attack")
        return Force(wounds, impact.plus(house.trample_knock_down, "trampled", "trample-attack"))
    weapon = rules.weapons[UNARMED if attack.power else attack.weapon]
    penetration = (scene.book.powers[attack.weapon].damage or 0) if attack.power else weapon.penetration
    wounds = impact.plus(penetration, spoken(attack.weapon), "damage")
    is_set = attack.braced and attack.manner == "strike"
    if attack.manner != "charge" and not is_set:
        return Force(wounds, impact)
    bonus = house.first_strike_bonus if weapon.first_strike else house.charge_bonus
    label = "first strike" if weapon.first_strike else "charge"
    why = "set-spear" if is_set else "charge"
    hill = _for_the_hill(house, attack, bonus)
    return Force(wounds.plus(bonus, label, why).including(hill), impact.plus(bonus, label, why).including(hill))


def _for_the_hill(house: HouseRules, attack: Attack, bonus: int) -> Modifier:
    """[downhill] What is added to a charge's bonus."""
    if attack.incline == "up":
        return Modifier(int(bonus * house.uphill_share) - bonus, "an uphill charge", "downhill")
    return Modifier(house.downhill_bonus if attack.incline == "down" else 0, "downhill", "downhill")


@rule
def land(fight: Combat, attack: Attack, margin: int) -> None:
    """[lance] A shot has no impact, and a blunt weapon cannot kill."""
    wounds, impact = force(fight, attack, margin)
    can_kill = attack.power or attack.manner == "trample" or not rules_of(fight).weapons[attack.weapon].blunt
    take_hit(fight, fight[attack.target], wounds, None if attack.manner == "shot" else impact, can_kill)


def take_hit(fight: Combat, target: Combatant, wounds: Figure, impact: Figure | None, can_kill: bool) -> None:
    """[damage, knock-down] Armor takes from the wounds, but not from the impact."""
    wounds = wounds.plus(-rules_of(fight).armor_of(target).ac, spoken(target.armor or ""), "damage")
    suffer(fight, target, wounds.total, wounds.told(), can_kill)
    if target.out:
        spill(fight, target)
    elif impact:
        jolt(fight, target, impact)
