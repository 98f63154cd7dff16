"""A roll with no consequences."""

import re

from ..basics.text import shown
from ..basics.values import Illegal
from ..maneuvers.powers import traits_added
from ..state.combatant import Combatant
from ..state.dice import Figure, Roll, Total, as_asked
from ..state.encounter import Encounter
from .actions import Free

_FORMULA = re.compile(r"([1-9][0-9]{0,8})?d([1-9][0-9]{0,3})([+-][0-9]{1,4})?")


def free_roll(encounter: Encounter, free: Free) -> Roll:
    by = encounter[free.combatant] if free.combatant else None
    if by and free.traits:
        return _by_traits(encounter, by, free)
    if isinstance(free.dice, str):
        return _by_formula(free.dice, by, free)
    if free.dice < 1:
        raise Illegal("A roll needs at least one die.")
    return encounter.ruleset.free_roll(free.label, by, free.dice, free.difficulty)


def _by_traits(encounter: Encounter, by: Combatant, free: Free) -> Roll:
    rating = traits_added(by, free.traits, "traits")
    dice = encounter.ruleset.trait_roll(free.label, by, rating, free.difficulty)
    if not dice.count:
        raise Illegal(f"{by.name} has {rating.told()}, which leaves no dice to roll.", "traits")
    return dice


def _by_formula(text: str, by: Combatant | None, free: Free) -> Roll:
    formula = _FORMULA.fullmatch("".join(text.lower().split()))
    if formula is None:
        raise Illegal(f"{shown(text)} is neither a number of dice nor a formula such as 2d6+1.")
    count, sides, bonus = formula.groups()
    return Roll(
        name=free.label,
        by=by,
        sides=int(sides),
        reading=Total(),
        dice=Figure.of(int(count or 1), "as asked", "effects"),
        difficulty=as_asked(free.difficulty),
        bonus=as_asked(int(bonus or 0)),
    )
