"""What many runs of a fight add up to. It does not depend on the order in which they come."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import median_low
from typing import TypedDict

from tiltyard_rules.core import Encounter
from tiltyard_rules.hosting import ROUND_CAP, Ending, Outcome

_Z = 1.96  # 95% of a normal distribution lies within so many standard deviations
_WHY: dict[Ending, str] = {
    "one_side": "ended at once: there are not two sides to fight. Give the combatants a `side`.",
    "no_victor": "ended with no side as the victor.",
    "stalemate": "came to a standstill: no one could reach an enemy or a goal, or would risk it.",
    "round_cap": f"had no victor after {ROUND_CAP} rounds.",
}


class Chances(TypedDict):
    out: float
    unhorsed: float


class Report(TypedDict):
    runs: int
    wins: dict[str, float]
    draws: float
    rounds: int
    combatants: dict[str, Chances]
    margins: dict[str, tuple[float, float]]  # for each side, between which shares its true chance lies
    usual_rounds: tuple[int, int]  # four fights in five end within these
    endings: dict[str, float]
    notes: list[str]


def wilson(count: int, runs: int) -> tuple[float, float]:
    """Wilson's score interval, which unlike the usual one is sound for few runs and for shares near 0 or 1."""
    middle = (count + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * math.sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return round(max(0.0, middle - half), 4), round(min(1.0, middle + half), 4)


class Tally:
    def __init__(self, encounter: Encounter) -> None:
        self._ids = list(encounter.combatants)
        self._sides = list(
            dict.fromkeys(one.side for one in encounter.combatants.values() if one.side and not one.is_mount)
        )
        self._wins, self._endings = Counter[str | None](), Counter[Ending]()
        self._out, self._unhorsed = Counter[str](), Counter[str]()
        self._rounds: list[int] = []

    @property
    def runs(self) -> int:
        return len(self._rounds)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for one in outcomes:
            self._wins[one.victor] += 1
            self._endings[one.ending] += 1
            self._out.update(one.out)
            self._unhorsed.update(one.unhorsed)
            self._rounds.append(one.round)

    def report(self) -> Report:
        """Of one run or more."""
        runs, rounds, endings = self.runs, sorted(self._rounds), self._endings
        return {
            "runs": runs,
            "wins": {side: self._wins[side] / runs for side in self._sides},
            "draws": self._wins[None] / runs,
            "rounds": median_low(rounds),
            "combatants": {
                id: {"out": self._out[id] / runs, "unhorsed": self._unhorsed[id] / runs} for id in self._ids
            },
            "margins": {side: wilson(self._wins[side], runs) for side in self._sides},
            "usual_rounds": (rounds[runs // 10], rounds[-1 - runs // 10]),
            "endings": {ending: endings[ending] / runs for ending in sorted(endings)},
            "notes": [f"{endings[ending]} of {runs} {why}" for ending, why in _WHY.items() if endings[ending]],
        }
