"""The embedded store: one file in the data folder, which only its owner can read."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import TypeVar

import filelock

from ..failures import Failure
from . import migrations
from .database import TABLES, Database, Value

T = TypeVar("T")
FILE = "tiltyard.sqlite3"
_BUSY_SECONDS = 5
_UPGRADE_SECONDS = 600


def serving_lock(folder: Path, otherwise: str) -> AbstractContextManager[object]:
    """Held by the one server that a folder may have. `otherwise` is the refusal, with {} for the folder."""
    try:
        return filelock.FileLock(folder / "server.lock", timeout=0, mode=0o600).acquire()
    except filelock.Timeout:
        raise Failure(otherwise.format(folder)) from None


class Sqlite(Database):
    errors = (sqlite3.Error, OSError)
    clash = sqlite3.IntegrityError

    def __init__(self, folder: Path) -> None:
        self.file = folder / FILE
        self._connection: sqlite3.Connection | None = None
        super().__init__()

    def rows(self, kind: Callable[..., T], sql: str, *values: Value) -> list[T]:
        assert self._connection
        return [kind(*row) for row in self._connection.execute(sql, values).fetchall()]

    def change(self, sql: str, *values: Value) -> int:
        assert self._connection
        return self._connection.execute(sql, values).rowcount

    def connect(self) -> None:
        if self._connection:
            return
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.file.exists():
            self.file.touch(mode=0o600)  # SQLite gives its log files the same mode
        self._connection = sqlite3.connect(self.file, timeout=_BUSY_SECONDS, isolation_level=None)
        if not self._has_tables() or migrations.is_due(self):
            self.change(f"PRAGMA busy_timeout = {_UPGRADE_SECONDS * 1000}")  # another command may be doing this too
            self.begin()
            if self._has_tables():
                migrations.migrate(self, self._keep_copy)
            else:
                migrations.create(self, TABLES)
            self.change("COMMIT")
            self.change(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")
        self._use_wal()
        # Without fullfsync, a sync on macOS stops at the drive's cache. Elsewhere it changes nothing.
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self.change(f"PRAGMA {pragma}")

    def _use_wal(self) -> None:
        """The switch turns a read lock into a write lock, and for that SQLite does not wait by itself."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self.change("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _keep_copy(self, format: int) -> None:
        """Before an upgrade, while no one else can write."""
        refusal = "An earlier Tiltyard is serving {}. Stop it, so that its store can be upgraded."
        with serving_lock(self.file.parent, refusal):
            copy = self.file.with_suffix(f".format-{format}.sqlite3")
            unfinished = copy.with_suffix(".part")
            unfinished.unlink(missing_ok=True)
            unfinished.touch(mode=0o600)
            with closing(sqlite3.connect(self.file)) as source, closing(sqlite3.connect(unfinished)) as target:
                source.backup(target)
            unfinished.replace(copy)

    def _has_tables(self) -> bool:
        return bool(self.rows(str, "SELECT name FROM sqlite_master LIMIT 1"))

    def disconnect(self) -> None:
        connection = self._connection
        self._connection = None
        if connection:
            connection.close()

    def begin(self) -> None:
        self.change("BEGIN IMMEDIATE")

    def revision(self) -> object:
        return self._connection, self.rows(int, "PRAGMA data_version")  # each connection counts for itself

    def explain(self, error: Exception) -> str:
        return f"The store {self.file} cannot be used: {getattr(error, 'strerror', None) or error}."
