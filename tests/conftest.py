import os

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import Process

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def process(tmp_path):
    with Process(tmp_path) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With TILTYARD_NO_SKIPS set, as in CI, a missing tool is a failure."""
    report = yield
    if report.skipped and os.environ.get("TILTYARD_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report
