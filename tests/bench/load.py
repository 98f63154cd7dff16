"""Lean clients that time each request from its sending to the last client's diff."""

import asyncio
import contextlib
import itertools
import subprocess
import sys
import time
import urllib.request

import orjson
from websockets.asyncio.client import connect

_ids = itertools.count()


class Measured:
    """A server process, and its CPU time as Linux counts it: all threads, user and system."""

    def __init__(self, port, *command):
        self.port, self.command = port, [str(part) for part in command]

    @classmethod
    def bench(cls, port, *arguments):
        return cls(port, sys.executable, "-m", "tests.bench.servers", *arguments)

    def __enter__(self):
        began = time.perf_counter()
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with contextlib.suppress(OSError):
                urllib.request.urlopen(f"http://127.0.0.1:{self.port}/health").close()
                self.ready = time.perf_counter() - began
                return self
            time.sleep(0.01)
        raise RuntimeError("the server did not start")

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    @property
    def ports(self):
        return [self.port]

    def cpu(self):
        return time.clock_gettime(~self.process.pid << 3 | 2)  # what clock_getcpuclockid(3) returns


class Nodes:
    """Servers that share a database, measured as one."""

    def __init__(self, servers):
        self.servers, self.ports = servers, [server.port for server in servers]

    def cpu(self):
        return sum(server.cpu() for server in self.servers)


class Table:
    def __init__(self, seats, steps):
        self.seats, self.steps = seats, list(steps)
        self.sockets, self.readers, self.replies = {}, [], {}
        self.latencies, self.sizes, self.unheard = [], [], 0

    async def join(self, ports, clients=6):
        """Every seat, and spectators to make up the number. Those who act share a node, which has the seeded dice."""
        acting = {seat for seat, _ in self.steps}
        for seat in [*self.seats.tokens, *["spectator"] * clients][:clients]:
            url = f"ws://127.0.0.1:{ports[0 if seat in acting else -1]}/ws/{self.seats.id}"
            socket = await connect(url, compression=None, max_size=None, proxy=None, ping_interval=None)
            await socket.send(
                orjson.dumps({"type": "hello", "protocol": 1, "token": self.seats.tokens[seat]}), text=True
            )
            assert (await socket.recv()).startswith('{"type":"welcome"')
            self.sockets.setdefault(seat, socket)
            self.readers.append((socket, asyncio.create_task(self._read(socket))))

    def leave(self):
        for socket, reader in self.readers:
            reader.cancel()
            socket.transport.abort()

    async def _read(self, socket):
        while True:
            frame = await socket.recv(decode=False)
            if frame.startswith(b'{"type":"diff"'):
                self.sizes.append(len(frame))
                self.unheard -= 1
                if not self.unheard:
                    self.heard.set_result(time.perf_counter())
            elif not frame.startswith(b'{"type":"presence"'):
                reply = orjson.loads(frame)
                self.replies.pop(reply["id"]).set_result(reply)

    async def ask(self, seat, request):
        id = f"{hash(str(next(_ids))) & 2**64 - 1:016x}"  # scattered like real ones, which costs the index more
        reply = self.replies[id] = asyncio.Future()
        await self.sockets[seat].send(orjson.dumps({**request, "id": id}), text=True)
        assert (await reply)["type"] == "ack", (request, reply.result())

    async def step(self):
        self.unheard, self.heard, began = len(self.readers), asyncio.Future(), time.perf_counter()
        await self.ask(*self.steps.pop(0))
        self.latencies.append(await self.heard - began)

    async def play(self, count=None, every=0.0, after=0.0):
        """So many steps, one each `every` seconds, or else as fast as they are answered."""
        first = time.perf_counter() + after
        for number in range(len(self.steps) if count is None else min(count, len(self.steps))):
            if every:
                await asyncio.sleep(max(0, first + number * every - time.perf_counter()))
            await self.step()


@contextlib.asynccontextmanager
async def seated(server, tables, clients=6):
    """Connect, and start each fight."""
    try:
        orders = itertools.cycle([server.ports, server.ports[::-1]])
        for batch in range(0, len(tables), 25):
            await asyncio.gather(*(table.join(next(orders), clients) for table in tables[batch : batch + 25]))
        for table in tables:
            await table.step()
            table.latencies, table.sizes = [], []
        yield tables
    finally:
        for table in tables:
            table.leave()


async def cpu_each(server, tables, plays):
    """Server CPU seconds for each request of these plays."""
    before, made = server.cpu(), sum(len(table.latencies) for table in tables)
    await asyncio.gather(*plays)
    return (server.cpu() - before) / (sum(len(table.latencies) for table in tables) - made)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
