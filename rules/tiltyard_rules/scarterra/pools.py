"""Pools of d10s."""

from functools import lru_cache

from attrs import evolve, frozen

from ..core import Combatant, Figure, Limits, Roll, counted

BOTCH = -1
NORMAL = Figure.of(6, "normal", "pool")
_MOST_DICE = Limits().dice  # also keeps it cheap to weigh one defense against another


@frozen(cache_hash=True)
class Successes:
    """[pool] The successes that the 1s leave, or `BOTCH`. Past `enough`, more would change nothing."""

    can_botch: bool = True
    enough: int = 1000
    automatic: int = 0  # the part of the total that is the GM's bonus, and no die's
    specialty: bool = False  # [specialty] each 10 counts twice
    willed: bool = False  # [willpower] one more, which no 1 cancels

    def score(self, face: int, difficulty: int | None) -> int:
        return -1 if face == 1 else 2 if face == 10 and self.specialty else int(face >= (difficulty or NORMAL.total))

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        if self.willed:
            return min(max(0, total) + 1, self.enough)
        botched = self.can_botch and best < 1 and total < self.automatic <= 0
        return BOTCH if botched else max(0, min(total, self.enough))

    def tell(self, total: int, best: int, difficulty: int | None) -> str:
        if total > 0 or self.willed:
            why = ["1 by Willpower"] * self.willed + ["a specialty's 10s count twice"] * (best > 1)
            return counted(max(0, total) + self.willed, "success", "successes") + f" ({'; '.join(why)})" * bool(why)
        return "a botch!" if self.result(total, best, difficulty) == BOTCH else "no successes"


COUNTED = Successes()
PLAIN = Successes(can_botch=False)
ONE_WILL_DO = Successes(enough=1)


def traits(combatant: Combatant, first: str, second: str, rule: str) -> Figure:
    return _sum_of(first, combatant.traits[first], second, combatant.traits[second], rule)


@lru_cache(maxsize=1024)
def _sum_of(first: str, one: int, second: str, other: int, rule: str) -> Figure:
    return Figure.of(one + other, f"{first.title()} {one} + {second.title()} {other}", rule)


def d10s(name: str, by: Combatant, dice: Figure, difficulty: Figure = NORMAL, reading: Successes = COUNTED) -> Roll:
    """A pool with the GM's modifiers counted in. A modifier's `bonus` is so many automatic successes."""
    bonus = None
    if name in by.specialties:
        reading = evolve(reading, specialty=True)
    if by.modifiers:
        dice, difficulty = dice.affected(by, name, "dice"), difficulty.affected(by, name, "difficulty")
        bonus = Figure.of(0, "automatic successes", "effects").affected(by, name, "bonus")
        reading = evolve(reading, automatic=bonus.total)
    if dice.total > _MOST_DICE:
        dice = dice.plus(_MOST_DICE - dice.total, f"held to {_MOST_DICE} dice", "bounds")
    return Roll(name, by, 10, reading, dice, bounded(difficulty), bonus if bonus and bonus.total else None)


def bounded(difficulty: Figure) -> Figure:
    if 2 <= difficulty.total <= 10:
        return difficulty
    return difficulty.plus(max(2, min(10, difficulty.total)) - difficulty.total, "held within 2 to 10", "bounds")


def modified(roll: Roll) -> Roll:
    """[bounds] A pool that the GM's one-off modifier has just been added to."""
    if not isinstance(roll.reading, Successes) or roll.difficulty is None:
        return roll
    return evolve(roll, difficulty=bounded(roll.difficulty), reading=evolve(roll.reading, automatic=roll.added))
