"""`killed.py POINT ARGUMENTS` is the `tiltyard` command, which gets SIGKILL at one point of an upgrade."""

import os
import signal
import sqlite3
import sys
from functools import partial
from types import SimpleNamespace

from tiltyard_server.cli import main
from tiltyard_server.store import migrations
from tiltyard_server.store.postgres import Postgres
from tiltyard_server.store.sqlite import Sqlite

CLOCK = SimpleNamespace(time=lambda: 1_800_000_000)  # for the records that an upgrade appends
# Each point comes just after the nth statement that begins so.
STATEMENTS = {
    "among the new tables": ("CREATE TABLE IF NOT EXISTS held_back", 1),
    "with the new format noted": ("UPDATE meta", 1),
    "inside a fight": ("INSERT INTO records", 4),
    "between two fights": ("RELEASE fight", 1),
    "just after the commit": ("COMMIT", 1),
}
BEFORE_THE_COMMIT = "just before the commit"
IN_THE_COPY = "while the file is copied"
# So little is kept in memory that unfinished work reaches the disk, as a large store's does.
SMALL_CACHE = "PRAGMA cache_size = 1"


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def dying_change(change, point):
    beginning, count = STATEMENTS.get(point, (None, 0))
    seen = []

    def change_or_die(db, sql, *values):
        if point == BEFORE_THE_COMMIT and sql == "COMMIT":
            die()
        rows = change(db, sql, *values)
        if beginning and sql.startswith(beginning):
            seen.append(sql)
            if len(seen) == count:
                die()
        return rows

    return change_or_die


class Spilling(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.execute(SMALL_CACHE)


class DyingInTheCopy(Spilling):
    def backup(self, target):
        super().backup(target, pages=16, progress=die)


if __name__ == "__main__":
    point = sys.argv.pop(1)
    migrations.time = CLOCK
    sqlite3.connect = partial(sqlite3.connect, factory=DyingInTheCopy if point == IN_THE_COPY else Spilling)
    for kind in (Sqlite, Postgres):
        kind.change = dying_change(kind.change, point)
    main()
