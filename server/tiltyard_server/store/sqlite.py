"""The embedded store: one file in the data folder, which only its owner can read."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .database import TABLES, Database, Value

T = TypeVar("T")


class Sqlite(Database):
    errors = (sqlite3.Error, OSError)

    def __init__(self, folder: Path) -> None:
        self.file = folder / "tiltyard.sqlite3"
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
        self._connection = sqlite3.connect(self.file, timeout=5, isolation_level=None)
        if not self._has_tables():
            self.begin()
            if not self._has_tables():  # another command may have been making them too
                self.create_tables(TABLES)
            self.change("COMMIT")
        self.check_format()
        # Without fullfsync, a sync on macOS stops at the drive's cache. Elsewhere it changes nothing.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self.change(f"PRAGMA {pragma}")

    def _has_tables(self) -> bool:
        return bool(self.rows(str, "SELECT name FROM sqlite_master LIMIT 1"))

    def disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def begin(self) -> None:
        self.change("BEGIN IMMEDIATE")

    def revision(self) -> object:
        return self._connection, self.rows(int, "PRAGMA data_version")  # each connection counts for itself

    def explain(self, error: Exception) -> str:
        return f"The store {self.file} cannot be used: {getattr(error, 'strerror', None) or error}."
