"""One connection on one thread, off the event loop. Jobs that wait together commit together."""

import asyncio
import contextlib
import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeAlias, TypeVar

from ..failures import Failure, Unavailable
from .records import Record

T = TypeVar("T")
Value: TypeAlias = str | bytes | int | float | None
_GATHER_SECONDS = 0.003  # while several tables are writing, a short wait lets more of them share each sync
_MOST_ROWS = 64  # in one statement; an older SQLite takes only 999 parameters
_NEXT_ROW = "((SELECT instance FROM records WHERE instance = ? AND seq = ?), ?, ?, ?, ?, ?, ?, ?)"
INSERT_RECORD = "INSERT INTO records (instance, seq, change, events, seat, request, digest, result)"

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
    def __init__(self, work: Callable[[], T], writes: str | None, record: Record | None = None) -> None:
        self.work = work
        self.writes = writes
        self.record = record
        self.future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def run(self) -> None:
        self.value = self.work()


class Database(ABC):
    """`rows` and `change` are for use inside a job. Statements mark their parameters with `?`."""

    shared = False  # whether other servers may write to it too
    errors: tuple[type[Exception], ...]
    clash: type[Exception]  # what breaking a constraint raises

    def __init__(self) -> None:
        self._waiting: list[_Job[object]] = []
        self._batches: queue.SimpleQueue[list[_Job[object]] | None] = queue.SimpleQueue()
        self.writers = 0  # how many encounters the latest batch wrote to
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

    def announcing(self, insert: str) -> str:
        """A statement that inserts records, made to `announce` each one's encounter too."""
        return insert

    def revision(self) -> object:
        """Inside a job: a value that differs from the last one if another process may have written since."""
        return object()

    async def run(self, work: Callable[[], T], writes: str | None = None) -> T:
        """Do a job on the store's thread. One that `writes`, to that instance, returns once it is durable."""
        return await self._queued(_Job(work, writes))

    def append(self, work: Callable[[], bool], instance: str, record: Record) -> Awaitable[bool]:
        """`run`, for work that only appends a record and announces it. One statement may do that for many jobs."""
        return self._queued(_Job(work, instance, record))

    async def close(self) -> None:
        self._hand_over()
        self._batches.put(None)
        await asyncio.to_thread(self._thread.join)

    def _queued(self, job: _Job[T]) -> asyncio.Future[T]:
        """The thread is woken once for many jobs, since each time it takes the interpreter from the event loop."""
        if not self._waiting:
            job.future.get_loop().call_later(_GATHER_SECONDS if self.writers > 1 else 0, self._hand_over)
        self._waiting.append(job)  # type: ignore[arg-type]  # the thread only hands the job its own value back
        return job.future

    def _hand_over(self) -> None:
        self._batches.put(self._waiting)
        self._waiting = []

    def _serve(self) -> None:
        while True:
            taken = [self._batches.get()]
            while not self._batches.empty():
                taken.append(self._batches.get())
            if batch := [job for jobs in taken for job in jobs or ()]:
                self.writers = len({job.writes for job in batch} - {None})
                failure = self._attempt(batch)
                with contextlib.suppress(RuntimeError):  # the loop has closed
                    batch[0].future.get_loop().call_soon_threadsafe(_settle, batch, failure)
            if None in taken:
                self.disconnect()
                return

    def _attempt(self, batch: list[_Job[object]]) -> Exception | None:
        writing = [job for job in batch if job.writes is not None]
        writing.sort(key=lambda job: job.writes or "")  # nodes lock rows in one order, so never deadlock
        try:
            self.connect()
            for job in batch:
                if job.writes is None:
                    job.run()
            while writing and self._appended_at_once(writing[:_MOST_ROWS]):
                del writing[:_MOST_ROWS]
            if writing:
                self.begin()
                for job in writing:
                    job.run()
                self.change("COMMIT")
        except Exception as error:
            self.disconnect()
            if isinstance(error, Failure):
                return Unavailable(str(error))
            return Unavailable(self.explain(error)) if isinstance(error, self.errors) else error
        return None

    def _appended_at_once(self, jobs: Sequence[_Job[object]]) -> bool:
        """All or none. A record that does not come next has no instance, which is a clash like any other."""
        values: list[Value] = []
        for job in jobs:
            if job.record is None:
                return False
            values += job.writes, job.record.seq - 1, *job.record
        try:
            self.change(self.announcing(f"{INSERT_RECORD} VALUES {', '.join([_NEXT_ROW] * len(jobs))}"), *values)
        except self.clash:
            return False
        for job in jobs:
            job.value = True
        return True


def _settle(batch: Sequence[_Job[object]], failure: Exception | None) -> None:
    for job in batch:
        if job.future.done():
            continue
        if failure:
            job.future.set_exception(failure)
        else:
            job.future.set_result(job.value)
