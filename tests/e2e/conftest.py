import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.e2e.chromium import launch
from tests.e2e.network import Network
from tests.e2e.screens import screens
from tests.harness import Seeded


def pytest_itemcollected(item):
    """Called for the tests under this folder alone."""
    if not item.get_closest_marker("main_job"):
        item.add_marker(pytest.mark.thorough)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    """One Chromium for the run. A test that uses it is marked `asyncio(loop_scope="session")`."""
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("Chromium is not installed")
    async with async_playwright() as playwright:
        launched = await launch(playwright, chromium)
        yield launched
        await launched.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One process for the tests that neither stop it nor list its encounters."""
    with Seeded(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def network(server):
    async with Network(server) as proxy:
        yield proxy


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    async with screens(browser) as opened:
        yield opened
