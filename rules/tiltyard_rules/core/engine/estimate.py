"""The odds driver as the tactics use it: quicker and a little coarser, and with everyone choosing as advised."""

from collections.abc import Mapping
from contextlib import closing
from functools import lru_cache

from ..state.dice import Handful
from ..state.encounter import Encounter
from .branches import Branch, Tallies
from .choices import Ask
from .combat import Call
from .odds import Odds

_RARE = 0.1 - 1e-9  # results that are less likely are lumped with their neighbors
_FEW = 3  # results, up to which a roll is left as it is


def estimate(encounter: Encounter, call: Call[object], steps: int) -> Tallies:
    """The tallies of a forecast, to within about a tenth. Raises `OverBudget`."""
    with closing(Estimate(encounter)) as driver:
        return driver.foreseen(call, steps).tallies


class Estimate(Odds):
    def _chosen(self, ask: Ask) -> str:
        return ask.advice or ask.default

    def _results_of(self, handful: Handful) -> list[Branch]:
        self._pay_for(handful)
        return [Branch(result, chance, {}, {}) for result, chance in _lumped(handful).items()]


@lru_cache(maxsize=4096)
def _lumped(handful: Handful) -> Mapping[int, float]:
    """Each lump stands at the result that is nearest to its mean."""
    chances = handful.chances()
    if len(chances) <= _FEW:
        return chances
    lumps: list[dict[int, float]] = [{}]
    for result, chance in sorted(chances.items()):
        if sum(lumps[-1].values()) >= _RARE:
            lumps.append({})
        lumps[-1][result] = chance
    if len(lumps) > 1 and sum(lumps[-1].values()) < _RARE / 2:
        last = lumps.pop()
        lumps[-1] |= last
    return {_middle(lump): sum(lump.values()) for lump in lumps}


def _middle(lump: Mapping[int, float]) -> int:
    mean = sum(result * chance for result, chance in lump.items()) / sum(lump.values())
    return min(lump, key=lambda result: abs(result - mean))
