"""Dodging, parrying and shields."""

from functools import lru_cache

from ..core import Combatant, Figure, Procedure, Roll, alter, ask, roll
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


def choose_defense(rules: Rules, attack: Roll, weapon: Weapon, target: Combatant, unseen: bool) -> Procedure[str]:
    """[defense] Asked before the attack is rolled. The default has the best chance of turning the blow."""
    if unseen or target.out or target.rider or "unaware" in target.conditions or not target.number("defenses"):
        return "none"
    options = ["dodge"]
    if weapon.use in ("melee", "lance") and not target.prone:  # [defend, hooves] all else can only be dodged
        options += ["parry"] * rules.can_parry_with(target.in_hand) + ["shield"] * target.shield
    best = _best_defense(rules, attack, target, tuple(options))
    assert attack.by
    text = f"{attack.by.name} attacks. How does {target.name} defend?"
    return (yield from ask(target, "defense", text, (*options, "none"), best, best))


@lru_cache(maxsize=256)
def _best_defense(rules: Rules, attack: Roll, target: Combatant, options: tuple[str, ...]) -> str:
    blows = [(successes, chance) for successes, chance in attack.chances().items() if successes > 0]

    def turned(option: str) -> float:
        guards = defense_roll(rules, target, option).chances().items()
        return sum(chance * other for blow, chance in blows for guard, other in guards if guard >= blow)

    return max(options, key=turned) if len(options) > 1 else options[0]


def defend(rules: Rules, target: Combatant, option: str, successes: int) -> Procedure[int]:
    """[defend] The attack's successes that remain. A defense is spent only now that there is something to turn."""
    if option == "none":
        return successes
    yield from alter(target, lambda one: one.noting(defenses=one.number("defenses") - 1))
    return max(0, successes - (yield from roll(defense_roll(rules, target, option))))
