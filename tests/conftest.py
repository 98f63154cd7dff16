import os
import sys

import pytest
import structlog
from hypothesis import HealthCheck, settings

from tests.harness import Seeded, Server
from tests.postgres import Cluster, binaries
from tests.scenes import yard
from tiltyard_server import cli
from tiltyard_server.gc_tuning import keep_pauses_short

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# By default structlog draws every local variable of a traceback, which takes seconds for a fight.
structlog.configure(processors=[structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)])

QUICK = "not thorough"


def pytest_configure(config):
    """A bare `pytest` leaves out the thorough tests. One that asks for tests in any way gets all that it asks for."""
    by_path = config.args_source is not pytest.Config.ArgsSource.TESTPATHS
    if not (by_path or config.option.keyword or config.option.markexpr or config.getoption("lf", default=False)):
        config.option.markexpr = QUICK


def pytest_collection_finish():
    keep_pauses_short()  # as a server does; otherwise each full collection of garbage goes through every test


def pytest_report_header(config):
    if config.option.markexpr == QUICK:
        return "The thorough tests are left out. `-m thorough` runs them."
    return None


@pytest.fixture
def process(tmp_path):
    with Seeded(tmp_path) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With TILTYARD_NO_SKIPS set, as in CI, a missing tool is a failure."""
    report = yield
    if report.skipped and os.environ.get("TILTYARD_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.fixture
async def server(tmp_path):
    async with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
async def table(server):
    """`table(**changes)` starts the yard, and returns the GM, Ana and Ben."""

    async def started(**changes):
        server.made = await server.create(yard(**changes))
        seats = [await server.join(server.made, seat) for seat in ("gm", "ana", "ben")]
        await seats[0].command("start")
        return seats

    return started


@pytest.fixture(scope="session")
def cluster():
    if not binaries():
        pytest.skip("PostgreSQL is not installed")
    # No test cuts the machine's power, and a durable one syncs every test's database when it is restarted.
    with Cluster(durable=False) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """An empty store of each kind."""
    return tmp_path / "data" if request.param == "sqlite" else request.getfixturevalue("cluster").new_database()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A command in this process, on a store in the test's folder: (exit code, output, errors)."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILTYARD_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(cli, "configure_logs", lambda: None)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["tiltyard", *arguments])
        with pytest.raises(SystemExit) as end:
            cli.main()
        return end.value.code, *capsys.readouterr()

    return command
