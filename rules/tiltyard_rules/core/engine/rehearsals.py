"""Many estimates on one field. What a fall does to a rider is worked out once, whoever it is that throws him.

A driver is kept for each field. Each sheet of a later estimate is written over the first that had its id, so the
driver's own memory of what each rule read says which branches still hold.
"""

from collections.abc import Hashable
from threading import Lock

from ..state.combatant import Combatant
from ..state.dice import Handful
from ..state.encounter import Encounter
from .branches import Branch, Tallies
from .combat import Call
from .estimate import Estimate
from .live import can_become, cells_to_become
from .odds import OverBudget, steps_for

# It is a roll's own cost that refuses an estimate, since the steps of the whole depend on what came before it.
_MOST_STEPS_A_ROLL = 15_000
_MOST_STEPS = 100_000  # several times what the largest sheets of the two games take with nothing remembered
_MOST_KEPT = 20_000  # branches, which take about 40 MB

_idle: dict[Hashable, "_Rehearsal"] = {}  # the one that was used last comes last
_lock = Lock()


def rehearse(encounter: Encounter, call: Call[object]) -> Tallies:
    """The same as `estimate`, for an encounter that has only a field and combatants. Raises `OverBudget`."""
    key = encounter.ruleset, encounter.book, encounter.field
    with _lock:
        rehearsal = _idle.pop(key, None)
    if rehearsal is None or not rehearsal.can_take_sheets_from(encounter):
        rehearsal = _Rehearsal(encounter)
    try:
        rehearsal.take_sheets_from(encounter)
        return rehearsal.foreseen(call, _MOST_STEPS).tallies
    finally:
        with _lock:
            _idle[key] = rehearsal
            _forget_the_oldest()


def _forget_the_oldest() -> None:
    while sum([rehearsal.kept for rehearsal in _idle.values()]) > _MOST_KEPT:
        _idle.pop(next(iter(_idle))).close()


class _Rehearsal(Estimate):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self._firsts: dict[str, Combatant] = {}

    def can_take_sheets_from(self, encounter: Encounter) -> bool:
        return all(can_become(self._firsts.get(id, one), one) for id, one in encounter.combatants.items())

    def take_sheets_from(self, encounter: Encounter) -> None:
        cast = encounter.combatants
        self._began = encounter.with_only({id: self._firsts.setdefault(id, one) for id, one in cast.items()})
        self.remember("cast", tuple(cast))  # for a rule that looks at the whole field
        for id, one in cast.items():
            for name, value in cells_to_become(self._began[id], one):
                self._write(id, name, value)

    def _results_of(self, handful: Handful) -> list[Branch]:
        if steps_for(handful) > _MOST_STEPS_A_ROLL:
            raise OverBudget
        return super()._results_of(handful)
