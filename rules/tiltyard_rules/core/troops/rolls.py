"""What a troop rolls, and what being shaken costs, in a game that does not say."""

from attrs import frozen
from msgspec.structs import replace

from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.dice import Figure, Modifier, Roll, Total

_BROKEN = -1


@frozen
class _Steadiness(Total):
    """[nerve] A check on which a 1 is a botch."""

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        if best == 1:
            return _BROKEN
        return 1 if total >= (difficulty or 0) else 0

    def tell(self, total: int, best: int, difficulty: int | None) -> str:
        return "a botch!" if best == 1 else super().tell(total, best, difficulty)


def d20_for_nerve(troop: Combatant, difficulty: Figure) -> Roll:
    """[nerve]"""
    return Roll(
        name="nerve",
        by=troop,
        sides=20,
        reading=_Steadiness(),
        dice=Figure.of(1, "one d20", "nerve").affected(troop, "nerve", "dice"),
        difficulty=difficulty.affected(troop, "nerve", "difficulty"),
        bonus=Figure.of(0, "no bonus", "nerve").affected(troop, "nerve", "bonus"),
    )


def shaken_penalty(book: Book, attacker: Combatant) -> Modifier:
    """[shaken] For the bonus or the dice of an attack. It is nothing for one who is not."""
    return Modifier(-book.troops.shaken_penalty if attacker.shaken else 0, "shaken", "shaken")


def attack_if_shaken(book: Book, roll: Roll) -> Roll:
    """[shaken] A roll with a bonus takes the penalty, and a pool loses a die."""
    if roll.name != "attack" or roll.by is None or not roll.by.shaken:
        return roll
    if roll.bonus:
        return replace(roll, bonus=roll.bonus.including(shaken_penalty(book, roll.by)))
    return replace(roll, dice=roll.dice.plus(-1, "shaken", "shaken")) if roll.count > 1 else roll
