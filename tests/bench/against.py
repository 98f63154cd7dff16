"""This checkout against others, such as a release's: `python -m tests.bench.against FOLDER …`, after `uv sync` in each.

All play the same fights, a few seconds each in turns, so that they meet the same machine.
"""

import asyncio
import contextlib
import gc
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace

import uvloop

from tests.bench.load import Measured, Table, percentile, seated
from tests.bench.scripts import RECORDED
from tests.harness import free_port

# What a load is called, its tables, the requests that each makes in one turn, the turns, and the seconds between them.
LOADS = (("100 tables flat out", 100, 8, 8, 0), ("500 tables at 1 a second", 500, 2, 10, 1))
# Each checkout writes its own store, by names that every release has.
STORE = """
import asyncio, json, pathlib, sys
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario
from tiltyard_server.store.store import open_store
async def main():
    async with open_store(pathlib.Path(sys.argv[1])) as store:
        made = [await store.create(id, Scenario(id, tables).game(Limits())) for id, tables in json.load(sys.stdin)]
    print(json.dumps([{"id": seats.id, "tokens": seats.tokens} for seats in made]))
asyncio.run(main())
"""


def stored(checkout, folder, count):
    fights = [RECORDED["fights"][number % len(RECORDED["fights"])] for number in range(count)]
    wanted = [
        (f"t{number}-{fight['seed']}", RECORDED["scenarios"][fight["scenario"]] | {"order": fight["order"]})
        for number, fight in enumerate(fights)
    ]
    made = subprocess.check_output([python_of(checkout), "-c", STORE, folder], input=json.dumps(wanted).encode())
    return [Table(SimpleNamespace(**seats), one["steps"]) for seats, one in zip(json.loads(made), fights, strict=True)]


def python_of(checkout):
    return checkout / ".venv/bin/python"


async def compare(checkouts, count, requests, turns, every):
    """For each checkout: CPU seconds for a request, and the latencies of each turn."""
    async with contextlib.AsyncExitStack() as stack:
        sides = []
        for checkout in checkouts:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir="."))).resolve()
            tables, port = stored(checkout, folder, count), free_port()
            serve = ("tiltyard", "serve", "--data", folder, "--port", port, "--rate-limit", 0)
            server = stack.enter_context(
                Measured(port, python_of(checkout), checkout / "tests/bench/servers.py", *serve)
            )
            sides.append((server, await stack.enter_async_context(seated(server, tables))))
        spent = [0.0] * len(sides)
        waits = [[] for _ in sides]
        for turn in range(turns):
            for index, (server, tables) in enumerate(sides):
                phases, before = Random(turn), server.cpu()
                await asyncio.gather(*(table.play(requests, every, phases.random()) for table in tables))
                spent[index] += server.cpu() - before
                waits[index].append([wait for table in tables for wait in table.latencies])
                for table in tables:
                    table.latencies.clear()
    return [(cpu / sum(map(len, each)), each) for cpu, each in zip(spent, waits, strict=True)]


async def main(checkouts):
    for name, *load in LOADS:
        results = await compare(checkouts, *load)
        first_cpu, _ = results[0]
        for checkout, (cpu, turns) in zip(checkouts, results, strict=True):
            waits = [wait for turn in turns for wait in turn]
            p50, p99 = (percentile(waits, share) * 1e3 for share in (0.5, 0.99))
            usual = statistics.median(percentile(turn, 0.99) for turn in turns) * 1e3  # which one stall cannot move
            print(
                f"{name}, {checkout.name}: {cpu * 1e6:.0f} µs, {cpu / first_cpu:.2f} × the first;",
                f"p50 {p50:.1f} ms; p99 {p99:.1f} ms, and {usual:.1f} ms in the median turn",
                flush=True,
            )


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (16384, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    gc.disable()  # the load's own pauses would count as the servers'
    uvloop.run(main([Path(folder).resolve() for folder in (*sys.argv[1:], ".")]))
