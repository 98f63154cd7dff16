"""Rolls that explain themselves, and the exact chance of each result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, Protocol, TypeAlias

from attrs import frozen
from msgspec import Struct
from msgspec.structs import asdict

from ..basics.budget import spend
from ..basics.text import counted, spoken
from ..basics.values import Json
from .combatant import Combatant, Effect

Scores: TypeAlias = tuple[tuple[int, float], ...]  # what one die can be worth, and the chance of each
Part: TypeAlias = Literal["dice", "difficulty", "bonus"]


def effects_on(by: Combatant, roll: str, against: Combatant | None = None) -> list[Effect]:
    """[effects, against] The GM's modifiers that bear on one roll."""
    own = by.modifiers
    theirs = against.modifiers if against else ()
    if not own and not theirs:
        return []
    spend(len(own) + len(theirs))
    bearing = [effect for effect in own if not effect.against] + [effect for effect in theirs if effect.against]
    return [effect for effect in bearing if roll in effect.rolls]


class Modifier(Struct, frozen=True, order=True):
    value: int
    label: str
    rule: str


class Figure(Struct, frozen=True, order=True):
    """A pool, difficulty or bonus: a base plus labelled modifiers."""

    total: int
    terms: tuple[Modifier, ...]

    @staticmethod
    def of(base: int, label: str, rule: str) -> "Figure":
        return Figure(base, (Modifier(base, label, rule),))

    def plus(self, value: int, label: str, rule: str) -> "Figure":
        if not value:
            return self
        return Figure(self.total + value, (*self.terms, Modifier(value, label, rule)))

    def including(self, modifier: Modifier) -> "Figure":
        return self.plus(modifier.value, modifier.label, modifier.rule)

    def affected(self, by: Combatant, roll: str, part: Part, against: Combatant | None = None) -> "Figure":
        """[effects, against] With what the GM has given this combatant for this roll, and to whoever it is aimed at."""
        effects = effects_on(by, roll, against)
        if not effects:
            return self
        terms = [Modifier(getattr(effect, part), effect.label, "effects") for effect in effects]
        terms = [term for term in terms if term.value]
        return Figure(self.total + sum([term.value for term in terms]), (*self.terms, *terms))

    def explained(self) -> Json:
        base, *modifiers = map(asdict, self.terms)
        return {"total": self.total, "base": base, "modifiers": modifiers}

    def told(self) -> str:
        text = self.terms[0].label
        for term in self.terms[1:]:
            text += f", {term.value:+} {term.label}"
        return text


def as_asked(value: int | None) -> Figure | None:
    """A figure that the GM has given, or has left to the usual."""
    return None if value is None else Figure.of(value, "as asked", "effects")


class Reading(Protocol):
    """How faces become the one number that a rule needs. Play and odds both go through it."""

    def __hash__(self) -> int: ...

    def score(self, face: int, difficulty: int | None) -> int:
        """What one die is worth."""

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        """What the rule gets, from the sum of the scores and the bonus, and from the best score."""

    def tell(self, total: int, best: int, difficulty: int | None) -> str:
        """The outcome in a few words."""


@frozen
class Total:
    """The faces and the bonus, added up."""

    def score(self, face: int, difficulty: int | None) -> int:
        return face

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        return total

    def tell(self, total: int, best: int, difficulty: int | None) -> str:
        if difficulty is None:
            return f"total {total}"
        return f"total {total}, {'a success' if total >= difficulty else 'a failure'}"


@frozen
class Check(Total):
    """1 if the total meets the difficulty, else 0."""

    def result(self, total: int, best: int, difficulty: int | None) -> int:
        return int(difficulty is None or total >= difficulty)


class Handful(Struct, frozen=True):
    """All of a roll that its chances depend on."""

    reading: Reading
    dice: int
    sides: int
    difficulty: int | None
    bonus: int

    def chances(self) -> Mapping[int, float]:
        """The chance of each result."""
        return _chances(self.reading, self.dice, self.sides, self.difficulty, self.bonus)

    def scores(self) -> Scores:
        return _scores(self.reading, self.sides, self.difficulty)


class Roll(Struct, frozen=True):
    name: str
    by: Combatant | None  # None for a GM's roll on no one's behalf
    sides: int
    reading: Reading
    dice: Figure
    difficulty: Figure | None = None
    bonus: Figure | None = None
    unprompted: bool = False  # even at a table with real dice, where to wait for it would give its roller away

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def _compared(self) -> tuple[object, ...]:
        """The roller counts by id: all else that bears on the roll is in its figures."""
        by = self.by.id if self.by else None
        return self.name, by, self.sides, self.reading, self.dice, self.difficulty, self.bonus, self.unprompted

    @property
    def count(self) -> int:
        return self.dice.total if self.dice.total > 0 else 0

    @property
    def against(self) -> int | None:
        return self.difficulty.total if self.difficulty else None

    @property
    def added(self) -> int:
        return self.bonus.total if self.bonus else 0

    def read(self, faces: Sequence[int]) -> int:
        return self.reading.result(*self.scored(faces))

    def outcome(self, faces: Sequence[int]) -> str:
        return self.reading.tell(*self.scored(faces))

    @property
    def handful(self) -> Handful:
        return Handful(self.reading, self.count, self.sides, self.against, self.added)

    def chances(self) -> Mapping[int, float]:
        """The chance of each result."""
        return self.handful.chances()

    def described(self) -> dict[str, Json]:
        """The roll before it is made, as prompts, events and previews carry it."""
        figures = {"dice": self.dice.explained()}
        if self.difficulty:
            figures["difficulty"] = self.difficulty.explained()
        if self.bonus:
            figures["bonus"] = self.bonus.explained()
        return {
            "roll": self.name,
            "for": self.by.id if self.by else None,
            "count": self.count,
            "sides": self.sides,
            "difficulty": self.against,
            "bonus": self.added,
            "figures": figures,
        }

    def sentence(self, faces: Iterable[int], outcome: str) -> str:
        if self.bonus is None:
            text = f"{counted(self.count, 'die', 'dice')} ({self.dice.told()})"
        else:
            why = f"{self.dice.told()}; " if len(self.dice.terms) > 1 else ""
            text = f"{self.count}d{self.sides}{self.added:+} ({why}{self.bonus.told()})"
        if self.difficulty:
            why = f" ({self.difficulty.told()})" if len(self.difficulty.terms) > 1 else ""
            text += f" at difficulty {self.against}{why}"
        who = self.by.name if self.by else "The GM"
        stop = "" if outcome.endswith("!") else "."
        return f"{who} rolls {spoken(self.name)}, {text}: {' '.join(map(str, faces))} → {outcome}{stop}"

    def scored(self, faces: Sequence[int]) -> tuple[int, int, int | None]:
        """What its reading takes: the total, the best score and the difficulty."""
        against = self.against
        score = self.reading.score
        scores = [score(face, against) for face in faces]
        return sum(scores) + self.added, max(scores, default=0), against


@lru_cache(maxsize=4096)
def _chances(reading: Reading, count: int, sides: int, difficulty: int | None, bonus: int) -> Mapping[int, float]:
    scores = _scores(reading, sides, difficulty)
    ladder = _ladder(scores)
    for dice in range(len(ladder), count + 1):
        rung: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (total, best), chance in ladder[dice - 1].items():
            for score, share in scores:
                rung[total + score, score if score > best or dice == 1 else best] += chance * share
        ladder[dice] = rung
    results: defaultdict[int, float] = defaultdict(float)
    for (total, best), chance in ladder[count].items():
        results[reading.result(total + bonus, best, difficulty)] += chance
    return dict(results)


@lru_cache(maxsize=256)
def _scores(reading: Reading, sides: int, difficulty: int | None) -> Scores:
    faces = Counter(reading.score(face, difficulty) for face in range(1, sides + 1))
    return tuple((score, count / sides) for score, count in sorted(faces.items()))


@lru_cache(maxsize=32)
def _ladder(scores: Scores) -> dict[int, Mapping[tuple[int, int], float]]:
    """For each number of such dice, the chance of each (total, best score). It grows as larger pools are met."""
    return {0: {(0, 0): 1.0}}
