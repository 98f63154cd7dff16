"""The benchmark: `python -m tests.bench [PART …]`, on Linux. docs/performance.md has the method."""

import asyncio
import contextlib
import gc
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
import uvloop
from rich.console import Console
from rich.progress import Progress
from rich.table import Table as Report

from tests.bench.load import Measured, Nodes, Table, cpu_each, percentile, seated
from tests.bench.replays import RECORDS, seeking
from tests.bench.scripts import melee, pacing, recorded_fights, script
from tests.bench.stalls import measure
from tests.harness import TILTYARD, Server, free_port
from tests.postgres import Cluster
from tiltyard_server.store.store import open_store

TABLES, SECONDS = 500, 20


def ms(seconds):
    return f"{seconds * 1e3:.1f} ms"


def us(seconds):
    return f"{seconds * 1e6:.0f} µs"


def waited(tables):
    waits = [latency for table in tables for latency in table.latencies]
    return f"p50 {ms(percentile(waits, 0.5))}, p99 {ms(percentile(waits, 0.99))}"


def serve(place):
    port, flag = free_port(), "--data" if isinstance(place, Path) else "--store"
    return Measured.bench(port, "tiltyard", "serve", flag, place, "--port", port, "--rate-limit", 0)


async def stored(folder, name, fights, count):
    """`count` tables, which take turns among the fights: (game, seed, steps)."""
    async with open_store(folder) as store:
        chosen = [fights[number % len(fights)] for number in range(count)]
        made = await asyncio.gather(
            *(store.create(f"{name}{n}-{seed}", game) for n, (game, seed, _) in enumerate(chosen))
        )
    return [Table(seats, steps) for seats, (_, _, steps) in zip(made, chosen, strict=True)]


async def against_relay(folder, count, play):
    """The same load on Tiltyard and then on the relay: (CPU for each request, latencies) of both, and diff sizes."""
    tables = await stored(folder, "t", recorded_fights(), count)
    twins = [Table(table.seats, table.steps) for table in tables]

    async def run(server, tables):
        async with seated(server, tables):
            gc.collect()
            cpu = await cpu_each(server, tables, map(play, tables))
        return cpu, [latency for table in tables for latency in table.latencies]

    with serve(folder) as server:
        ours = await run(server, tables)
    sizes = [size for table in tables for size in table.sizes]
    with Measured.bench(port := free_port(), "relay", port, round(statistics.mean(sizes))) as server:
        return ours, await run(server, twins), sizes


def cpu_row(what, ours, floor):
    """Its target is an earlier release's cost, which `tests.bench.against` measures."""
    return what, f"{us(ours)}, {ours / floor:.1f} × the relay's {us(floor)}", "", None


async def steady(folder):
    phases = Random(0)
    (cpu, waits), (floor, bare), sizes = await against_relay(
        folder, TABLES, lambda t: t.play(SECONDS, 1, phases.random())
    )
    yield cpu_row(f"CPU a request, {TABLES} tables at 1 a second", cpu, floor)
    p99 = percentile(waits, 0.99)
    figures = f"p50 {ms(percentile(waits, 0.5))}, p99 {ms(p99)} (relay p99 {ms(percentile(bare, 0.99))})"
    yield "Request to last diff, at that load", figures, "p99 20 ms", p99 <= 0.02
    yield "Bytes in a diff", f"mean {statistics.mean(sizes):.0f}, p99 {percentile(sizes, 0.99)}", "", None


async def half(folder):
    phases, tables = Random(0), await stored(folder, "t", recorded_fights(), TABLES // 2)
    with serve(folder) as server:
        async with seated(server, tables):
            await asyncio.gather(*(table.play(SECONDS, 1, phases.random()) for table in tables))
    yield f"Request to last diff, {len(tables)} tables at 1 a second", waited(tables), "", None


async def flat_out(folder):
    (cpu, _), (floor, _), _ = await against_relay(folder, 100, lambda table: table.play())
    yield cpu_row("CPU a request, 100 tables flat out", cpu, floor)


async def postgres(_):
    phases = Random(0)
    with Cluster() as cluster:
        for count, name in ((1, "one node"), (2, "two nodes")):
            url = cluster.new_database()
            paced, rushed = [await stored(url, letter, recorded_fights(), 100) for letter in "pr"]
            with contextlib.ExitStack() as running:
                nodes = Nodes([running.enter_context(serve(url)) for _ in range(count)])
                async with seated(nodes, paced):
                    await asyncio.gather(*(table.play(SECONDS // 2, 1, phases.random()) for table in paced))
                async with seated(nodes, rushed):
                    cpu = await cpu_each(nodes, rushed, [table.play() for table in rushed])
            yield f"PostgreSQL, {name}: CPU a request, 100 tables flat out", us(cpu), "", None
            yield f"PostgreSQL, {name}: request to last diff, 100 tables at 1 a second", waited(paced), "", None


async def crowd(folder):
    groups = []
    for name, game, count in (("small", melee(20, 50), 20), ("large", melee(200, 500), 2)):
        groups.append(
            await stored(folder, name, [(game, seed, script(game, seed, 1600 // count)) for seed in (1, 2)], count)
        )
    costs = []
    with serve(folder) as server:
        for tables in groups:
            async with seated(server, tables):
                costs.append(statistics.mean([await cpu_each(server, [table], [table.play()]) for table in tables]))
    small, large = costs
    figures = f"{us(large)} against {us(small)}, {large / small:.2f} ×"
    yield "CPU a move or strike, 200 combatants and 500 walls against 20 and 50", figures, "2 ×", large <= 2 * small


async def age(folder):
    game, steps = pacing(10_064)
    old, *young = await stored(folder, "long", [(game, 0, steps)], 6)
    with serve(folder) as server:
        async with seated(server, [old, *young]):
            await old.play(10_000 - 5 * 64)
            early, late = [], []
            for table in young:  # in turns, so that both see the same machine
                await table.play(100 - 64)
                early.append(await cpu_each(server, [table], [table.play(64)]))
                late.append(await cpu_each(server, [old], [old.play(64)]))
    early, late = statistics.median(early), statistics.median(late)
    yield (
        "CPU a request, the 10,000th against the 100th",
        f"{us(late)} against {us(early)}, {late / early:.2f} ×",
        "1.5 ×",
        late <= 1.5 * early,
    )
    async with Server(folder) as server:
        times = {old: [], young[0]: []}
        for table in [*times] * 40:
            server.registry.rooms.clear()
            began = time.perf_counter()
            await server.join({"encounter": table.seats.id, "tokens": table.seats.grouped()})
            times[table].append(time.perf_counter() - began)
    late, early = map(statistics.median, times.values())
    yield (
        "Connect, load and welcome, then against then",
        f"{ms(late)} against {ms(early)}, {late / early:.2f} ×",
        "1.5 ×",
        late <= 1.5 * early,
    )


async def memory(folder):
    tables = await stored(folder, "t", recorded_fights(), TABLES)
    with serve(folder) as server:
        async with seated(server, tables, clients=10):
            await asyncio.gather(*(table.play(10) for table in tables))
            size = psutil.Process(server.process.pid).memory_info().rss / 2**20
    yield f"Memory, {TABLES * 10:,} connections at {TABLES} tables", f"{size:.0f} MiB", "400 MiB", size <= 400


async def previews(folder):
    game, steps = pacing(1000)
    [table] = await stored(folder, "quiet", [(game, 0, steps)], 1)
    [flooder] = await stored(folder, "flood", recorded_fights()[:1], 1)

    def charge(number):
        """Each from another spot, so that no answer is remembered."""
        path = [[25 + number / 100, 27.9], [68.5, 24]]
        return {"type": "preview", "actor": "aldric", "maneuver": "lance_charge", "target": "hob", "path": path}

    async def timed(request, after=0.0):
        await asyncio.sleep(after)
        began = time.perf_counter()
        await flooder.ask("gm", request)
        return time.perf_counter() - began

    with serve(folder) as server:
        async with seated(server, [table, flooder]):
            await timed(charge(0))  # starts the worker
            asked = [await timed({"type": "options", "actor": "aldric"}) for _ in range(200)]
            previewed = [await timed(charge(number)) for number in range(1, 101)]
            await table.play(500, 0.02)
            await asyncio.gather(table.play(500, 0.02), *(timed(charge(101 + n), n / 30) for n in range(300)))
    for name, times in (("options", asked), ("preview of a lance charge", previewed)):
        yield f"Answer to {name}", f"p50 {ms(percentile(times, 0.5))}, p95 {ms(percentile(times, 0.95))}", "", None
    quiet, loud = percentile(table.latencies[:500], 0.99), percentile(table.latencies[500:], 0.99)
    what = "A table's p99 beside 30 previews a second"
    yield what, f"{ms(loud)} against {ms(quiet)} quiet", "2 × or 25 ms", loud <= max(2 * quiet, 0.025)


async def stalls(folder):
    with serve(folder) as server:
        async for what, seconds, most in measure(folder, server.port):
            yield what, ms(seconds), ms(most) if most else "", most and seconds <= most


async def replays(folder):
    game, steps = pacing(RECORDS)
    long, quiet = await stored(folder, "long", [(game, 0, steps)], 2)
    with serve(folder) as server:
        async with seated(server, [long]):
            await long.play(RECORDS)
    with serve(folder) as server:
        async for what, seconds, most in seeking(server.port, long.seats, quiet.seats):
            yield what, ms(seconds), ms(most) if most else "", most and seconds <= most


async def start(folder):
    await stored(folder, "t", recorded_fights(), 1000)
    times = []
    for _ in range(5):
        with Measured(port := free_port(), TILTYARD, "serve", "--data", folder, "--port", port) as server:
            times.append(server.ready)
    ready = statistics.median(times)
    yield "From `serve` to ready, 1,000 encounters stored", f"{ready:.2f} s", "1 s", ready < 1


async def main(parts):
    report = Report("What", "Measured", "Target", "Met")
    with Progress(transient=True, refresh_per_second=1) as progress:
        task = progress.add_task("", total=len(parts))
        for part in parts:
            progress.update(task, description=part.__name__)
            # In the checkout, since a temporary folder may be in memory, where a sync costs nothing.
            with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
                async for *cells, met in part(Path(folder)):
                    report.add_row(*cells, {True: "yes", False: "NO", None: ""}[met])
            progress.advance(task)
    Console().print(report)


if __name__ == "__main__":
    from tiltyard_server.logs import configure_logs

    ALL = (steady, half, flat_out, postgres, crowd, age, memory, previews, stalls, replays, start)
    PARTS = {part.__name__: part for part in ALL}
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    configure_logs()
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    gc.set_threshold(1_000_000)  # the load's own pauses would count as the server's
    uvloop.run(main([PARTS[name] for name in sys.argv[1:] or PARTS]))
