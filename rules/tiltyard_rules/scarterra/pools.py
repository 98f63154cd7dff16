"""Pools of d10s."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ..core import Combatant, Figure, Illegal, Limits, Roll, counted, effects_on

BOTCH = -1
NORMAL = Figure.of(6, "normal", "pool")
_MOST_DICE = Limits().dice  # also keeps it cheap to weigh one defense against another


class Successes(Struct, frozen=True, cache_hash=True, kw_only=True):
    """[pool] The successes that the 1s leave, or `BOTCH`. Past `enough`, more would change nothing."""

    can_botch: bool = True
    enough: int = 1000
    automatic: int = 0  # the part of the total that is the GM's bonus, and no die's
    specialty: bool = False  # [specialty] each 10 counts twice
    willed: bool = False  # [willpower] one more, which no 1 cancels
    for_dear_life: bool = False  # [willpower] a failure can throw the roller, who is therefore offered a point

    def score(self, face: int, difficulty: int | None) -> int:
        if face == 1:
            return -1
        if face == 10 and self.specialty:
            return 2
        return 1 if face >= (difficulty or NORMAL.total) else 0

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        if self.can_botch and not self.willed and best < 1 and total < self.automatic <= 0:
            return BOTCH
        return min(self._successes(total), self.enough)

    def tell(self, total: int, best: int, difficulty: int | None) -> str:
        successes = self._successes(total)
        if not successes:
            return "a botch!" if self.result(total, best, difficulty) == BOTCH else "no successes"
        reasons = []
        if self.willed:
            reasons.append("1 by Willpower")
        if best > 1:
            reasons.append("a specialty's 10s count twice")
        text = counted(successes, "success", "successes")
        return f"{text} ({'; '.join(reasons)})" if reasons else text

    def _successes(self, total: int) -> int:
        return max(0, total) + 1 if self.willed else max(0, total)


COUNTED = Successes()
PLAIN = Successes(can_botch=False)
ONE_WILL_DO = Successes(enough=1)


def traits(combatant: Combatant, first: str, second: str, rule: str) -> Figure:
    values = combatant.traits
    return _sum_of(first, values[first], second, values[second], rule)


@lru_cache(maxsize=1024)
def _sum_of(first: str, one: int, second: str, other: int, rule: str) -> Figure:
    return Figure.of(one + other, f"{first.title()} {one} + {second.title()} {other}", rule)


def capped(combatant: Combatant, skill: str, rule: str) -> Figure:
    """[ride-cap] Dexterity and a skill. Mounted, Melee and Archery count as no higher than Ride."""
    dice = traits(combatant, "dexterity", skill, rule)
    if skill not in ("melee", "archery") or not combatant.rides:
        return dice
    ride = combatant.traits["ride"]
    return dice.plus(min(0, ride - combatant.traits[skill]), f"{skill.title()} held to Ride {ride}", "ride-cap")


def d10s(
    name: str,
    by: Combatant,
    dice: Figure,
    difficulty: Figure = NORMAL,
    reading: Successes = COUNTED,
    against: Combatant | None = None,
) -> Roll:
    """[effects] A pool with the GM's modifiers counted in. A modifier's `bonus` is so many automatic successes."""
    bonus = None
    if name in by.specialties:
        reading = replace(reading, specialty=True)
    if effects_on(by, name, against):
        dice = dice.affected(by, name, "dice", against)
        difficulty = difficulty.affected(by, name, "difficulty", against)
        automatic = Figure.of(0, "automatic successes", "effects").affected(by, name, "bonus", against)
        reading = replace(reading, automatic=automatic.total)
        bonus = automatic if automatic.total else None
    if dice.total > _MOST_DICE:
        dice = dice.plus(_MOST_DICE - dice.total, f"held to {_MOST_DICE} dice", "bounds")
    return Roll(name, by, 10, reading, dice, bounded(difficulty), bonus)


def bounded(difficulty: Figure) -> Figure:
    """[bounds]"""
    held = max(2, min(10, difficulty.total))
    return difficulty.plus(held - difficulty.total, "held within 2 to 10", "bounds")


def checked_for_dice(pool: Roll) -> Roll:
    """[bounds] A maneuver whose pool has no dice is refused."""
    if not pool.count:
        assert pool.by
        raise Illegal(f"{pool.by.name} has no dice for {pool.name}: {pool.dice.told()}.", "bounds")
    return pool


def within_bounds(roll: Roll) -> Roll:
    """[bounds] A pool that a modifier has just been added to."""
    if not isinstance(roll.reading, Successes) or roll.difficulty is None:
        return roll
    return replace(roll, difficulty=bounded(roll.difficulty), reading=replace(roll.reading, automatic=roll.added))
