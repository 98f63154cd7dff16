import io
import json
import shutil
import threading
import urllib.request
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.e2e.foundry.world import World
from tests.harness import Process, Server

expect.set_options(timeout=30_000)  # it only bounds a failure


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The stand-in's folder, with the module installed as Foundry does it: from the manifest's `download`."""
    folder = tmp_path_factory.mktemp("foundry")
    with Process(folder) as process:
        with urllib.request.urlopen(f"{process.url}/foundry/module.json") as response:
            manifest = json.load(response)
        with urllib.request.urlopen(manifest["download"]) as response:
            archive = zipfile.ZipFile(io.BytesIO(response.read()))
    site = shutil.copytree(Path(__file__).with_name("standin"), folder / "site")
    archive.extractall(site / "modules" / manifest["id"])
    return site


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def origin(installed):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=installed)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    async with Server(tmp_path / "data") as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def open_world(browser, origin, server):
    """Makes a world of some documents. No page of it may throw."""
    worlds = []

    def open(documents, **software):
        worlds.append(World(browser, origin, server, documents, **software))
        return worlds[-1]

    yield open
    for world in worlds:
        await world.close()
    assert [fault for world in worlds for fault in world.faults] == []
