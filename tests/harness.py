"""Real servers for tests: a `tiltyard serve` process, or the same server on the test's own event loop."""

import asyncio
import contextlib
import os
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random, SystemRandom

import psutil
from attrs import evolve

from tests.wire import Wire
from tiltyard_server.cli.serve import site_at
from tiltyard_server.limits import Limits
from tiltyard_server.net.serving import serving
from tiltyard_server.scenarios import Scenario, bundled_scenario
from tiltyard_server.store.store import Store, open_store

TILTYARD = str(Path(sys.executable).with_name("tiltyard"))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many commands run here would compile every library
_claims = []


def tiltyard(*arguments, **options):
    return subprocess.run([TILTYARD, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def free_port():
    """A port that stays free until it is used, and between a server's end and its restart.

    The system hands out none so low by itself. Other test processes keep off it, since this one holds its UDP twin.
    """
    for port in SystemRandom().sample(range(20_000, 32_000), 100):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise RuntimeError("no port is free")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def token_of(made, seat):
    tokens = made["tokens"]
    return tokens[seat] if seat in ("gm", "spectator") else tokens["players"][seat]


async def eventually(test, seconds=30):
    """Wait until `test()` is true. The time only bounds a failure."""
    async with asyncio.timeout(seconds):
        while not (found := test()):
            await asyncio.sleep(0.02)
    return found


def gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def workers_of(pid, test):
    """The worker processes that pass a test, of this process if `pid` is None."""
    found = []
    for child in psutil.Process(pid).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] if "spawn_main" in str(child.cmdline()) and test(child) else []
    return found


async def _create(store, scenario, limits, id=None):
    id = id or f"e{uuid.uuid4().hex[:10]}"
    found = bundled_scenario(scenario) if isinstance(scenario, str) else Scenario("test", scenario)
    seats = await store.create(id, found.game(limits))
    return {"encounter": seats.id, "tokens": seats.grouped()}


class _Addressed:
    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def link(self, made, seat="gm"):
        return f"{self.url}/e/{made['encounter']}#{token_of(made, seat)}"

    async def join(self, made, seat="gm", **hello):
        wire = await Wire.open(self.port, f"/ws/{made['encounter']}", token=token_of(made, seat), **hello)
        assert wire.welcome["type"] == "welcome", wire.welcome
        return wire


class Process(_Addressed):
    """`tiltyard serve` on a free port. It can be killed, and started again on the same port and store."""

    program = (TILTYARD,)

    def __init__(self, folder, *flags, store=None):
        self.folder, self.flags, self.port = folder, flags, free_port()
        self.place = store or folder / "data"
        self.store = ["--store" if store else "--data", str(self.place)]
        self.log = folder / f"server-{self.port}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self, **options):
        command = [*self.program, "serve", *self.store, "--port", str(self.port), "--rate-limit", "0", *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        while self.process.poll() is None:
            try:
                return urllib.request.urlopen(f"{self.url}/health", timeout=30).close()
            except OSError:
                time.sleep(0.02)
        raise RuntimeError(f"the server did not start: {self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments):
        """A command on this server's store, which must succeed."""
        done = tiltyard(*arguments, *self.store)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @property
    def key(self):
        return self._with_store(Store.host_key)

    def create(self, scenario):
        return self._with_store(lambda store: _create(store, scenario, Limits()))

    def _with_store(self, work):
        """As a command would, but without the second that it takes to start one."""

        async def opened():
            async with open_store(self.place) as store:
                return await work(store)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, opened()).result()


class Seeded(Process):
    """For any test in which dice are rolled."""

    program = (sys.executable, "-P", str(Path(__file__).with_name("seeded.py")))


class Server(_Addressed):
    """The server on the running event loop, with seeded dice."""

    def __init__(self, place, seed=0, **limits):
        self.site = evolve(site_at(place), dice=Random(seed), limits=Limits(**{"rate": 0, **limits}))

    async def __aenter__(self):
        self._serving = serving(self.site)
        self.registry = await self._serving.__aenter__()
        self.store, self.port = self.registry.store, int(self.registry.base.rpartition(":")[2])
        self.site = evolve(self.site, port=self.port)
        return self

    async def __aexit__(self, *_):
        for connection in self.registry.connections:
            connection.socket.transport.abort()
        await self._serving.__aexit__(None, None, None)

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    async def create(self, scenario, id=None):
        return await _create(self.store, scenario, self.site.limits, id)

    async def host(self):
        return await Wire.open(self.port, "/ws", token=await self.store.host_key())
