"""Real servers for tests: a `tiltyard serve` process, or the same server on the test's own event loop."""

import asyncio
import contextlib
import json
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

import jsonpatch
import psutil
from attrs import evolve
from websockets.asyncio.client import connect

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
        command = [TILTYARD, "serve", *self.store, "--port", str(self.port), "--rate-limit", "0", *self.flags]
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


class Wire:
    """A bare client that hides nothing: it keeps every frame, and its state by applying each diff."""

    @classmethod
    async def open(cls, port, path, options=None, **hello):
        self = cls()
        self.socket = await connect(
            f"ws://127.0.0.1:{port}{path}", max_size=None, proxy=None, ping_interval=None, **(options or {})
        )
        self.sent, self.frames, self.events, self.presence, self.seq, self.state = [], [], [], None, None, None
        await self.send_raw(json.dumps({"type": "hello", "protocol": 1, **hello}))
        self.welcome = await self.receive()
        return self

    async def send_raw(self, frame):
        self.sent.append(frame)
        await self.socket.send(frame)

    async def receive(self):
        async with asyncio.timeout(30):
            frame = await self.socket.recv()
        assert isinstance(frame, str)
        self.frames.append(frame)
        message = json.loads(frame)
        if message["type"] == "diff":
            assert message["seq"] == self.seq + 1
            self.seq, self.state = message["seq"], jsonpatch.apply_patch(self.state, message["patch"])
        elif message["type"] == "welcome" and "state" in message:
            self.seq, self.state = message["seq"], message["state"]
        elif message["type"] == "presence":
            self.presence = message
        self.events += message.get("events", [])
        return message

    async def send(self, type, **fields):
        request = {"type": type, "id": uuid.uuid4().hex, **fields}
        await self.send_raw(json.dumps(request))
        return request["id"]

    async def reply(self, id):
        while True:
            message = await self.receive()
            if message["type"] in ("ack", "error") and message["id"] == id:
                return message

    async def ask(self, type, **fields):
        return await self.reply(await self.send(type, **fields))

    async def do(self, type, **fields):
        """The result of a request that must be accepted."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ack", f"{type} {fields}: {reply}"
        return reply.get("result")

    async def command(self, command, **fields):
        return await self.do("command", command=command, **fields)

    async def refusal(self, type, **fields):
        """The code of a request that must be refused."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error", f"{type} {fields} was accepted"
        self.why = reply["message"]
        return reply["code"]

    async def until(self, test):
        while not test(self):
            await self.receive()

    async def catch_up(self, other):
        await self.until(lambda _: self.seq >= other.seq)

    async def close_code(self):
        """Read to the end."""
        async with asyncio.timeout(30):
            while self.socket.close_code is None:
                try:
                    await self.receive()
                except Exception:
                    await self.socket.wait_closed()
        return self.socket.close_code

    @property
    def prompt(self):
        """The open prompt, with its id."""
        return next(({"id": id, **prompt} for id, prompt in self.state["prompts"].items()), None)

    async def next_request(self):
        """What a GM who plays everyone by the ruleset's advice would send."""
        if prompt := self.prompt:
            choice = "roll" if prompt["kind"] == "roll" else prompt["advice"] or prompt["default"]
            return {"type": "answer", "prompt": prompt["id"], "choice": choice}
        return {"type": "intent", **(await self.do("options", actor=self.state["turn"]["actor"]))["suggestions"][0]}
