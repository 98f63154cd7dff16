"""Works out odds in a process of its own, started on first use, so that no table waits for another's preview."""

import asyncio
import multiprocessing
from collections.abc import Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from tiltyard_rules import api
from tiltyard_rules.values import Odds, OverBudget, Planned

from ..processes import begin_work, spare_cores
from ..scenarios import rulesets

_REMEMBERED = 512
_NICENESS = 10


def _load_the_rules() -> None:
    rulesets()


class Forecaster:
    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._pool: ProcessPoolExecutor | None = None
        self._known: dict[Hashable, Odds | None] = {}

    async def odds(self, moment: Hashable, planned: Planned) -> Odds | None:
        """None where the work would pass the budget. `moment` stands for the state that it was planned in."""
        key = moment, planned.intent
        if key not in self._known:
            try:
                found = await self._work_out(planned)
            except BrokenProcessPool:  # something killed the worker
                found = await self._work_out(planned)
            if len(self._known) >= _REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[key] = found
        return self._known[key]

    def warm_up(self) -> None:
        """For when someone may soon ask. A process takes most of a second to start, which they need not wait for."""
        if self._pool is None:
            self._started().submit(_load_the_rules)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(spare_cores(), spawn, partial(begin_work, _NICENESS))
        return self._pool

    async def _work_out(self, planned: Planned) -> Odds | None:
        pool = self._started()
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, api.odds, planned, self._budget)
        except OverBudget:
            return None
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
