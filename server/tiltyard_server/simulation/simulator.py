"""The simulations that tables ask for: few at once, bounded in time, and never in a live table's way."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tiltyard_protocol.values import Object, Refused

from ..limits import Limits
from ..processes import spare_cores
from .runs import Job, running
from .tally import Tally

_REPORT_SECONDS = 0.25
_NICENESS = 13  # behind the odds, for which someone is waiting


class Simulator:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._threads = ThreadPoolExecutor(limits.simulations, "simulation")
        self._running: dict[str, tuple[threading.Event, asyncio.Future[Object]]] = {}  # by table

    async def simulate(self, table: str, job: Job, report: Callable[[Object], None]) -> Object:
        """In place of any that this table has running. `report` hears how it stands as it goes."""
        await self.stop(table)
        if len(self._running) >= self._limits.simulations:
            raise Refused("limit", "The server is running its limit of simulations for other tables. Try again soon.")
        loop = asyncio.get_running_loop()
        stop = threading.Event()

        def tell(result: Object) -> None:
            loop.call_soon_threadsafe(report, result)

        future = loop.run_in_executor(self._threads, self._run, job, stop, tell)
        self._running[table] = stop, future
        future.add_done_callback(lambda _: self._running.pop(table))
        try:
            return await asyncio.shield(future)
        finally:
            stop.set()

    async def stop(self, table: str) -> None:
        while table in self._running:
            stop, future = self._running[table]
            stop.set()
            await asyncio.wait([future])

    def _run(self, job: Job, stop: threading.Event, report: Callable[[Object], None]) -> Object:
        tally = Tally(job.position.encounter, job.seed)
        began = time.monotonic()
        told = 0
        told_at = 0.0
        with running(job, spare_cores(), _NICENESS) as batches:
            for outcomes in batches:
                tally.add(outcomes)
                now = time.monotonic()
                if tally.runs < job.runs and job.within and tally.is_within(job.within):
                    return {**tally.report().plain(), "stopped": "sure"}
                if tally.runs < job.runs and (stop.is_set() or now - began > self._limits.simulation_seconds):
                    return {**tally.report().plain(), "stopped": "asked" if stop.is_set() else "time"}
                if tally.runs > told and now - told_at > _REPORT_SECONDS:
                    told = tally.runs
                    told_at = now
                    report(tally.report().plain())
        return {**tally.report().plain(), "stopped": None}

    def close(self) -> None:
        for stop, _ in self._running.values():
            stop.set()
        self._threads.shutdown()
