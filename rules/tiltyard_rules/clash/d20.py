"""One die plus modifiers."""

from ..core import UNARMED, Check, Combatant, Figure, Roll, Scene, Total, effects_on, spoken
from .catalog import Rules, rules_of

_ONE_DIE = Figure.of(1, "one d20", "check")
_CHECK = Check()
_TOTAL = Total()
_MOST_D20S = 5  # choosing a default defense works out every total, and that must stay quick


def dice_for(name: str, by: Combatant, usual: Figure, most: int, against: Combatant | None = None) -> Figure:
    """[effects] With the dice that the GM adds, up to a limit."""
    dice = usual.affected(by, name, "dice", against)
    return dice.plus(min(0, most - dice.total), f"capped at {most}", "effects")


def trait(combatant: Combatant, name: str, rule: str) -> Figure:
    value = combatant.traits.get(name, 0)  # a passenger may have no riding
    return Figure.of(value, f"{name} {value}", rule)


def d20(
    name: str, by: Combatant, bonus: Figure, difficulty: Figure | None = None, against: Combatant | None = None
) -> Roll:
    """[check, effects] On a roll with no difficulty, a GM's added difficulty comes off the bonus."""
    dice = _ONE_DIE
    if effects := effects_on(by, name, against):
        dice = dice_for(name, by, dice, _MOST_D20S, against)
        bonus = bonus.affected(by, name, "bonus", against)
        difficulty = difficulty and difficulty.affected(by, name, "difficulty", against)
    if difficulty:
        return Roll(name, by, 20, _CHECK, dice, difficulty, bonus)
    for effect in effects:
        bonus = bonus.plus(-effect.difficulty, effect.label, "effects")
    return Roll(name, by, 20, _TOTAL, dice, None, bonus)


def initiative_roll(rules: Rules, combatant: Combatant, difficulty: Figure | None = None) -> Roll:
    name = combatant.in_hand or UNARMED
    bonus = trait(combatant, "agility", "check").plus(rules.weapons[name].speed, spoken(name), "check")
    return d20("initiative", combatant, bonus, difficulty)


def encumbered(rules: Rules, combatant: Combatant, bonus: Figure) -> Figure:
    """[light-load] Only a share of it counts in the saddle."""
    whole = combatant.traits["encumbrance"]
    if combatant.rides:
        share = int(round(whole * rules.house_rules.mounted_encumbrance, 6))
        return bonus.plus(-share, "encumbrance in the saddle", "light-load")
    return bonus.plus(-whole, "encumbrance", "attack")


def in_melee(scene: Scene, combatant: Combatant, opponent: Combatant | None, bonus: Figure) -> Figure:
    """[high-ground, unsteady] What the saddle does to a melee attack or defense."""
    rules = rules_of(scene)
    if opponent and scene.is_tall(combatant) and scene.is_low(opponent):
        bonus = bonus.plus(rules.house_rules.high_ground, "high ground", "high-ground")
    if combatant.rides and "horsemanship" not in combatant.feats:
        bonus = bonus.plus(-rules.house_rules.unsteady, "unsteady seat", "unsteady")
    return bonus


def covering(rules: Rules, combatant: Combatant, bonus: Figure) -> Figure:
    """[fair-cover] On the coverer's own attack and defense."""
    if not combatant.extra["covering"]:
        return bonus
    return bonus.plus(-rules.house_rules.cover_penalty, "covering another", "fair-cover")
