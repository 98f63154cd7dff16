"""One connection on one thread, off the event loop. Jobs that wait together commit together."""

import asyncio
import contextlib
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeAlias, TypeVar

from ..failures import Failure, Unavailable

T = TypeVar("T")
Value: TypeAlias = str | bytes | int | float | None
_GATHER_SECONDS = 0.003  # while several tables are writing, a short wait lets more of them share each sync

TABLES = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE encounters (
    instance TEXT PRIMARY KEY, id TEXT NOT NULL UNIQUE, created DOUBLE PRECISION NOT NULL,
    summary BLOB NOT NULL, seating BIGINT NOT NULL DEFAULT 0);
CREATE TABLE seats (
    instance TEXT NOT NULL REFERENCES encounters ON DELETE CASCADE, seat TEXT NOT NULL, token TEXT NOT NULL,
    PRIMARY KEY (instance, seat));
CREATE TABLE codes (
    digest BLOB PRIMARY KEY, instance TEXT NOT NULL, seat TEXT NOT NULL, expires DOUBLE PRECISION NOT NULL,
    FOREIGN KEY (instance, seat) REFERENCES seats ON DELETE CASCADE);
CREATE TABLE records (
    instance TEXT NOT NULL REFERENCES encounters ON DELETE CASCADE, seq BIGINT NOT NULL,
    seat TEXT, request BLOB, digest BLOB, result BLOB, events BLOB, change BLOB NOT NULL,
    PRIMARY KEY (instance, seq), UNIQUE (instance, seat, request))
"""


class _Job(Generic[T]):
    def __init__(self, work: Callable[[], T], writes: str | None) -> None:
        self.work, self.writes = work, writes
        self.future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def run(self) -> None:
        self.value = self.work()


class Database(ABC):
    """`rows` and `change` are for use inside a job. Statements mark their parameters with `?`."""

    shared = False  # whether other servers may write to it too
    errors: tuple[type[Exception], ...]

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[_Job[object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="store", daemon=True)
        self._thread.start()

    @abstractmethod
    def rows(self, kind: Callable[..., T], sql: str, *values: Value) -> list[T]: ...

    @abstractmethod
    def change(self, sql: str, *values: Value) -> int:
        """Returns how many rows it touched."""

    @abstractmethod
    def connect(self) -> None:
        """Make sure that there is a connection."""

    @abstractmethod
    def disconnect(self) -> None:
        """Drop the connection, and with it any open transaction."""

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def explain(self, error: Exception) -> str: ...

    def announce(self, instance: str) -> None:  # noqa: B027 - only a shared database has anyone to tell
        """Within a transaction: tell the other servers that an encounter has changed."""

    def revision(self) -> object:
        """Inside a job: a value that differs from the last one if another process may have written since."""
        return object()

    async def run(self, work: Callable[[], T], writes: str | None = None) -> T:
        """Do a job on the store's thread. One that `writes`, to that instance, returns once it is durable."""
        job = _Job(work, writes)
        self._jobs.put(job)  # type: ignore[arg-type]  # the thread only hands the job its own value back
        return await job.future

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _serve(self) -> None:
        crowded = False
        while True:
            taken = [self._jobs.get()]
            if crowded:
                time.sleep(_GATHER_SECONDS)
            while not self._jobs.empty():
                taken.append(self._jobs.get())
            if batch := [job for job in taken if job]:
                failure = self._attempt(batch)
                with contextlib.suppress(RuntimeError):  # the loop has closed
                    batch[0].future.get_loop().call_soon_threadsafe(_settle, batch, failure)
            crowded = len({job.writes for job in batch} - {None}) > 1
            if None in taken:
                self.disconnect()
                return

    def _attempt(self, batch: list[_Job[object]]) -> Exception | None:
        writing = any(job.writes is not None for job in batch)
        try:
            self.connect()
            if writing:
                batch.sort(key=lambda job: job.writes or "")  # nodes lock rows in one order, so never deadlock
                self.begin()
            for job in batch:
                job.run()
            if writing:
                self.change("COMMIT")
        except Exception as error:
            self.disconnect()
            if isinstance(error, Failure):
                return Unavailable(str(error))
            return Unavailable(self.explain(error)) if isinstance(error, self.errors) else error
        return None


def _settle(batch: Sequence[_Job[object]], failure: Exception | None) -> None:
    for job in batch:
        if job.future.done():
            continue
        if failure:
            job.future.set_exception(failure)
        else:
            job.future.set_result(job.value)
