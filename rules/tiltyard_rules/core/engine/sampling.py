"""The driver that estimates odds by playing a rule many times, for one with too many stories to tell them all."""

import math
import sys
from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..basics.budget import Share, spend
from ..state.dice import Handful, Roll
from ..state.encounter import Encounter
from .branches import Tallies
from .choices import Ask
from .combat import Call, Onward

_FEWEST_RUNS = 12
_MOST_RUNS = 1000
_WORK_A_STEP = 7.5
_WORK_A_RUN = 600
_WORK_A_ROLL = 70
_WORK_A_WRITE = 12
_CONFIDENCE = 1.96  # standard errors, within which 19 estimates in 20 fall

# Knuth's generator for MMIX. The rules have no randomness of their own, and the same question gets the same answer.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
_MODULUS = 2**64
_GOLDEN = (math.sqrt(5) - 1) / 2  # spreads the first roll evenly over the runs, since all else turns on that one


class Sampled(NamedTuple):
    runs: list[Tallies]
    rolls: set[tuple[str, str]]  # all that were made: by whom, and the roll's name

    @property
    def margin(self) -> float:
        """How far off a chance may be, 19 times in 20."""
        return _CONFIDENCE * 0.5 / math.sqrt(len(self.runs)) if self.rolls else 0

    def means(self) -> Tallies:
        sums: dict[tuple[str, str], float] = {}
        for run in self.runs:
            for key, amount in run.items():
                sums[key] = sums.get(key, 0) + amount
        return {key: total / len(self.runs) for key, total in sums.items()}


def sample(encounter: Encounter, call: Call[object], steps: int) -> Sampled:
    """As many runs as take about so many steps. Every choice takes its default."""
    work = steps * _WORK_A_STEP
    sampled = Sampled([], set())
    seed = _INCREMENT
    left = [sys.maxsize]  # only counted, since to cut a run short would be to favor the quick ones
    while len(sampled.runs) < _FEWEST_RUNS or (sys.maxsize - left[0] < work and len(sampled.runs) < _MOST_RUNS):
        fight = _Run(encounter, seed, sampled.rolls, first=(0.5 + len(sampled.runs) * _GOLDEN) % 1)
        with Share(left):
            spend(_WORK_A_RUN)
            call(fight)
        sampled.runs.append(fight.tallies)
        if not sampled.rolls:  # so every run is the same
            break
        seed = fight.seed
    return sampled


class _Run(Onward):
    def __init__(self, encounter: Encounter, seed: int, rolls: set[tuple[str, str]], first: float) -> None:
        super().__init__(encounter)
        self._first: float | None = first
        self.seed = seed
        self.tallies: dict[tuple[str, str], float] = {}
        self._rolls = rolls

    def tally(self, what: str, who: str, amount: int = 1) -> None:
        so_far = self.tallies.get((what, who), 0) if what == "damage" else 0
        self.tallies[what, who] = so_far + amount

    def _write(self, id: str, name: str, value: object) -> None:
        spend(_WORK_A_WRITE)
        super()._write(id, name, value)

    def _rolled(self, dice: Roll) -> int:
        spend(_WORK_A_ROLL)
        self._rolls.add((dice.by.id if dice.by else "", dice.name))
        self.seed = (self.seed * _MULTIPLIER + _INCREMENT) % _MODULUS
        results, thresholds = _thresholds(dice.handful)
        share = self.seed / _MODULUS if self._first is None else self._first
        self._first = None
        return results[bisect(thresholds, share)]

    def _chosen(self, ask: Ask) -> str:
        return ask.default


@lru_cache(maxsize=1024)
def _thresholds(handful: Handful) -> tuple[list[int], list[float]]:
    """Its results, and the shares at which each but the last gives way to the next."""
    chances = handful.chances()
    return list(chances), list(accumulate(chances.values()))[:-1]
