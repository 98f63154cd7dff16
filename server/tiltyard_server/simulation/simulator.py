"""The simulations that tables ask for: few at once, bounded in time, and never in a live table's way."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tiltyard_protocol.values import Object, Refused

from ..limits import Limits
from .runs import Job, cores, running
from .tally import Tally

_REPORT_SECONDS = 0.25
_MOST_WORKERS = 4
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
        loop, stop = asyncio.get_running_loop(), threading.Event()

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
        tally, began = Tally(job.position.encounter, job.seed), time.monotonic()
        told, told_at = 0, 0.0
        with running(job, max(1, min(_MOST_WORKERS, cores() - 1)), _NICENESS) as batches:
            for outcomes in batches:
                tally.add(outcomes)
                now = time.monotonic()
                if tally.runs < job.runs and job.within and tally.is_within(job.within):
                    return {**tally.report().plain(), "stopped": "sure"}
                if tally.runs < job.runs and (stop.is_set() or now - began > self._limits.simulation_seconds):
                    return {**tally.report().plain(), "stopped": "asked" if stop.is_set() else "time"}
                if tally.runs > told and now - told_at > _REPORT_SECONDS:
                    told, told_at = tally.runs, now
                    report(tally.report().plain())
        return {**tally.report().plain(), "stopped": None}

    def close(self) -> None:
        for stop, _ in self._running.values():
            stop.set()
        self._threads.shutdown()
