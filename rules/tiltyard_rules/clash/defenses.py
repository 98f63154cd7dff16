"""Parrying, shields and ducking."""

from functools import lru_cache

from ..core import SLACK, Attack, Book, Combatant, Figure, Handful, Roll, Scene, arc_of, spoken
from .catalog import Rules, rules_of
from .d20 import covering, d20, encumbered, in_melee, trait

_MEAN_OF_A_D20 = 10.5


def can_answer(defender: Combatant) -> bool:
    """[defense, out, watch] Whether it can answer an attack at all. A ridden mount cannot."""
    return defender.fighting and defender.alert and not defender.rider and "unaware" not in defender.conditions


def undefended(rules: Rules) -> Figure:
    return Figure.of(rules.house_rules.no_defense, "no defense", "defend")


def defense_bonus(rules: Rules, defender: Combatant, option: str) -> Figure:
    """[defend]"""
    bonus = trait(defender, "agility" if option == "unarmed" else "fighting", "defend")
    if option == "shield":
        bonus = bonus.plus(rules.house_rules.shield_bonus, "shield", "defend")
    elif option == "parry" and (weapon := defender.in_hand):
        bonus = bonus.plus(rules.weapons[weapon].defense, f"parry with the {spoken(weapon)}", "defend")
    return encumbered(rules, defender, bonus)


def means(book: Book, defender: Combatant, *, missile: bool = False) -> list[str]:
    """[defend] What it has to defend with. Missiles cannot be parried, and the prone can only twist aside."""
    if defender.prone:
        return ["unarmed"]
    options = []
    weapon = book.typed(Rules).held_by(defender)
    if weapon and weapon.use == "melee" and not missile:
        options.append("parry")
    if book.can_shield(defender):
        options.append("shield")
    return [*options, "unarmed"]


def defense_rolls(scene: Scene, attack: Attack, defender: Combatant) -> dict[str, Roll]:
    """[defend, cover] The roll of each option that this attack leaves."""
    rules = rules_of(scene)
    rolls = {}
    for option in _options(scene, attack, defender):
        bonus = defense_bonus(rules, defender, option)
        if attack.manner != "shot":
            bonus = in_melee(scene, defender, scene[attack.by], bonus)
        if defender.id == attack.target:
            bonus = covering(rules, defender, bonus)
        else:
            bonus = bonus.plus(-rules.house_rules.cover_penalty, "covering another", "cover")
        rolls[option] = d20("defense", defender, bonus)
    return rolls


def _options(scene: Scene, attack: Attack, defender: Combatant) -> list[str]:
    if _why_only_twisting(scene, attack, defender):
        return ["unarmed"]
    return means(scene.book, defender, missile=attack.manner == "shot")


def _why_only_twisting(scene: Scene, attack: Attack, defender: Combatant) -> str | None:
    """[trample, facing] One who is too small for the hooves, or struck from behind, can only twist aside."""
    if attack.manner == "shot":
        return None
    if attack.manner == "trample" and defender.traits["size"] <= rules_of(scene).house_rules.trample_size:
        return "too small to fend off a mount"
    return "the blow comes from behind" if arc_of(scene.book, defender, scene[attack.by].at) == "rear" else None


def missing_defenses(scene: Scene, attack: Attack, defender: Combatant) -> dict[str, str]:
    """[defend] Why it has no parry, or no shield."""
    either = "the prone can only twist aside" if defender.prone else _why_only_twisting(scene, attack, defender)
    why = {
        "parry": "a shot cannot be parried" if attack.manner == "shot" else "no weapon in hand that can parry",
        "shield": "the weapon takes both hands" if defender.shield else "none is carried",
    }
    offered = _options(scene, attack, defender)
    return {option: either or reason for option, reason in why.items() if option not in offered}


def chance_to_hit(attack: Roll, defense: Roll | Figure) -> float:
    """[damage] A tie goes to the defense."""
    return _chance_to_beat(attack.handful, defense.handful if isinstance(defense, Roll) else defense.total)


@lru_cache(maxsize=1024)
def _chance_to_beat(attack: Handful, defense: Handful | int) -> float:
    guards = {defense: 1.0} if isinstance(defense, int) else defense.chances()
    unbeaten = sorted(guards, reverse=True)
    beaten = 0.0  # the chance of a defense that is lower than the blow
    hit = 0.0
    for blow, chance in sorted(attack.chances().items()):
        while unbeaten and unbeaten[-1] < blow:
            beaten += guards[unbeaten.pop()]
        hit += chance * beaten
    return hit


def mean(defense: Roll) -> float:
    return _MEAN_OF_A_D20 * defense.count + defense.added


def best_defense(rules: Rules, attack: Roll, rolls: dict[str, Roll]) -> str:
    """[defense] The best chance of turning the blow, which for the clumsy can be not to roll."""
    option = max(rolls, key=lambda option: mean(rolls[option]))
    blow = attack.handful
    unrolled = _chance_to_beat(blow, rules.house_rules.no_defense)
    return option if _chance_to_beat(blow, rolls[option].handful) <= unrolled + SLACK else "none"
