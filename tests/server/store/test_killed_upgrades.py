"""A real process is killed as it upgrades what an earlier release stored. The next one loses nothing."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.promises.evenings import put_store
from tests.server.store import killed
from tests.server.store.test_migrations import connection
from tiltyard_server.store import migrations
from tiltyard_server.store.store import open_store

SQLITE_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
POSTGRES_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'tiltyard'"


def all_rows(place):
    with connection(place) as db:
        tables = db.execute(SQLITE_TABLES if isinstance(place, Path) else POSTGRES_TABLES).fetchall()
        return {table: set(db.execute(f"SELECT * FROM {table}").fetchall()) for (table,) in tables}


async def upgraded(place):
    async with open_store(place):
        return all_rows(place)


def kill_an_upgrade(place, point):
    flag = "--data" if isinstance(place, Path) else "--store"
    done = subprocess.run([sys.executable, "-P", killed.__file__, point, "list", flag, place], capture_output=True)
    assert done.returncode == -signal.SIGKILL, done.stderr


@pytest.fixture
def twin(place, request, tmp_path, monkeypatch):
    """Another empty place of the same kind, for an upgrade that nothing interrupts."""
    monkeypatch.setattr(migrations, "time", killed.CLOCK)
    return tmp_path / "twin" if isinstance(place, Path) else request.getfixturevalue("cluster").new_database()


def points():
    for point in [*killed.STATEMENTS, killed.BEFORE_THE_COMMIT]:
        yield pytest.param(point, marks=[] if point == "between two fights" else pytest.mark.thorough)


@pytest.mark.parametrize("point", list(points()))
@pytest.mark.parametrize("format", [1, 2])
async def test_the_next_start_finishes_it_as_if_nothing_had_happened(place, twin, format, point):
    as_it_was = all_rows(put_store(twin, format))
    uninterrupted = await upgraded(twin)
    assert not uninterrupted["held_back"]

    kill_an_upgrade(put_store(place, format), point)

    assert await upgraded(place) == uninterrupted
    if isinstance(place, Path):
        assert all_rows(place / f"tiltyard.format-{format}.sqlite3") == as_it_was


@pytest.mark.thorough
@pytest.mark.parametrize("format", [1, 2])
async def test_until_it_is_committed_the_earlier_release_would_find_its_store_as_it_was(place, format):
    as_it_was = all_rows(put_store(place, format))

    kill_an_upgrade(place, killed.BEFORE_THE_COMMIT)

    if isinstance(place, Path):
        assert any(file.stat().st_size for file in place.glob("tiltyard.sqlite3-[jw]*")), "nothing had been written"
    assert all_rows(place) == as_it_was


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
@pytest.mark.parametrize("format", [1, 2])
async def test_half_a_copy_is_never_taken_for_the_backup(place, twin, format):
    as_it_was = all_rows(put_store(twin, format))
    backup = place / f"tiltyard.format-{format}.sqlite3"

    kill_an_upgrade(put_store(place, format), killed.IN_THE_COPY)

    assert backup.with_suffix(".part").stat().st_size
    assert not backup.exists()
    assert await upgraded(place) == await upgraded(twin)
    assert all_rows(backup) == as_it_was
    assert not list(place.glob("*.part*"))
