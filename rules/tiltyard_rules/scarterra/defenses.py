"""Dodging, parrying and shields."""

from functools import lru_cache

from ..core import Combatant, Figure, Procedure, Roll, alter, ask, note, roll
from .catalog import Rules, Weapon
from .health import wounded
from .pools import NORMAL, PLAIN, d10s, traits


def capped(combatant: Combatant, skill: str, rule: str, cap: bool = True) -> Figure:
    """[ride-cap] Dexterity and a skill. Mounted, Melee and Archery count as no higher than Ride."""
    dice = traits(combatant, "dexterity", skill, rule)
    if cap and combatant.rides and skill in ("melee", "archery"):
        ride = combatant.traits["ride"]
        dice = dice.plus(min(0, ride - combatant.traits[skill]), f"{skill.title()} held to Ride {ride}", "ride-cap")
    return dice


def defense_roll(rules: Rules, defender: Combatant, option: str, difficulty: Figure | None = None) -> Roll:
    house = rules.house_rules
    dice = capped(defender, "dodge" if option == "dodge" else "melee", "defend", house.ride_caps_defense)
    usual = Figure.of(house.shield_difficulty, "shield", "defend") if option == "shield" else NORMAL
    return d10s("defense", defender, wounded(rules, defender, dice), difficulty or usual, PLAIN)


def defenses_open(rules: Rules, attacker: Combatant, weapon: Weapon, target: Combatant) -> list[str]:
    """[defend, hooves, hidden] Missiles, a mount's attack and anything while prone can only be dodged."""
    unaware = attacker.hidden or "unaware" in target.conditions
    if unaware or target.out or target.rider or not target.number("defenses"):
        return []
    if weapon.use == "bow" or attacker.is_mount or target.prone:
        return ["dodge"]
    return ["dodge"] + ["parry"] * rules.can_parry_with(target.in_hand) + ["shield"] * target.shield


def choose_defense(
    rules: Rules, attack: Roll, attacker: Combatant, weapon: Weapon, target: Combatant
) -> Procedure[str]:
    """[defense] Asked before the attack is rolled. The default has the best chance of turning the blow."""
    if not (target.number("defenses") or target.out or target.rider):
        yield note("undefended", f"{target.name} has no defense left this round.", target)
    if not (options := defenses_open(rules, attacker, weapon, target)):
        return "none"
    best = options[0]
    if len(options) > 1:
        best = max(options, key=lambda option: _chance_to_turn(attack, defense_roll(rules, target, option)))
    text = f"{attacker.name} attacks. How does {target.name} defend?"
    return (yield from ask(target, "defense", text, (*options, "none"), best, best))


@lru_cache(maxsize=4096)
def _chance_to_turn(attack: Roll, defense: Roll) -> float:
    blows, guards = attack.chances().items(), defense.chances().items()
    return sum(chance * other for blow, chance in blows for guard, other in guards if guard >= blow > 0)


def defend(rules: Rules, target: Combatant, option: str, successes: int) -> Procedure[int]:
    """[defend] The attack's successes that remain. A defense is spent only now that there is something to turn."""
    if option == "none":
        return successes
    yield from alter(target, lambda one: one.noting(defenses=one.number("defenses") - 1))
    return max(0, successes - (yield from roll(defense_roll(rules, target, option))))
