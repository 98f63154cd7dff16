"""What many runs of a fight add up to. It does not depend on the order in which they come."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import median_low

from attrs import asdict, frozen

from tiltyard_protocol.values import Object
from tiltyard_rules.api import hopeless_goals
from tiltyard_rules.core import Encounter
from tiltyard_rules.values import ROUND_CAP, Ending, Outcome

from .losses import FirstFall, Losses

_Z = 1.96  # 95% of a normal distribution lies within so many standard deviations
_WHY: dict[Ending, str] = {
    "decided": "ended at once: the fight is already decided.",
    "one_side": "ended at once: it takes two sides, each with someone who can fight.",
    "no_victor": "ended with no side as the victor.",
    "stalemate": "came to a standstill: no one could reach an enemy or a goal, or would risk it.",
    "round_cap": f"were a draw: no side had won or met a goal when the rounds ran out, at {ROUND_CAP}.",
}


@frozen
class Chances:
    out: float
    unhorsed: float


@frozen
class Report:
    runs: int
    wins: dict[str, float]
    draws: float
    rounds: int
    combatants: dict[str, Chances]
    margins: dict[str, tuple[float, float]]  # for each side, between which shares its true chance lies
    usual_rounds: tuple[int, int]  # four fights in five end within these
    endings: dict[str, float]
    notes: list[str]
    first_falls: dict[str, list[FirstFall]]  # by side, in the fights that it lost
    warnings: list[str]
    seed: int
    champions: dict[str, float]  # each entrant's share of a tournament

    def plain(self) -> Object:
        return asdict(self)


def wilson(count: int, runs: int) -> tuple[float, float]:
    """Wilson's score interval, which unlike the usual one is sound for few runs and for shares near 0 or 1."""
    middle = (count + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * math.sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return round(max(0.0, middle - half), 4), round(min(1.0, middle + half), 4)


class Tally:
    def __init__(self, encounter: Encounter, seed: int) -> None:
        self._ids = list(encounter.combatants)
        self._seed = seed
        self._sides = list(
            dict.fromkeys(one.side for one in encounter.combatants.values() if one.side and not one.is_mount)
        )
        self._wins = Counter[str | None]()
        self._endings = Counter[Ending]()
        self._out = Counter[str]()
        self._unhorsed = Counter[str]()
        self._rounds: list[int] = []
        self._losses = Losses(encounter)
        self._warnings = hopeless_goals(encounter)
        self._champions = dict.fromkeys(encounter.tournament.entrants if encounter.tournament else (), 0)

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
            if one.champion:
                self._champions[one.champion] += 1
            self._losses.add(one)

    def is_within(self, margin: float) -> bool:
        """Whether every side's true chance is known to so much either way."""
        intervals = [wilson(self._wins[side], self.runs) for side in self._sides] if self.runs else [(0, 1)]
        return all(most - least <= 2 * margin for least, most in intervals)

    def report(self) -> Report:
        runs = self.runs
        rounds = sorted(self._rounds) or [0]
        endings = self._endings

        def share(count: int) -> float:
            return count / (runs or 1)

        return Report(
            runs=runs,
            wins={side: share(self._wins[side]) for side in self._sides},
            draws=share(self._wins[None]),
            rounds=median_low(rounds),
            combatants={id: Chances(share(self._out[id]), share(self._unhorsed[id])) for id in self._ids},
            margins={side: wilson(self._wins[side], runs) if runs else (0, 1) for side in self._sides},
            usual_rounds=(rounds[runs // 10], rounds[-1 - runs // 10]),
            endings={ending: share(endings[ending]) for ending in sorted(endings)},
            notes=[f"{endings[ending]} of {runs} {why}" for ending, why in _WHY.items() if endings[ending]],
            first_falls=self._losses.first_falls(),
            warnings=self._warnings,
            seed=self._seed,
            champions={id: share(count) for id, count in self._champions.items()},
        )
