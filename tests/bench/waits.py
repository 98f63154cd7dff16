"""What users wait for: a tap's odds, the foes' round and a page. `python -m tests.bench.waits [taps] [round] [page]`.

Each is timed by the clock, through a real server.
"""

import asyncio
import logging
import statistics
import sys
import tempfile
import time
from pathlib import Path

import structlog

from tests.bench import visits, waiting
from tests.bench.heights import downland
from tests.bench.load import percentile
from tests.harness import Process

TAPS = 20
SLOW_TAPS = 5
A_GLANCE = 2  # seconds for which someone looks at the map before the first tap
FOOTMAN = {"like": "pikeman"}
RIDER = {"like": "knight"}
SET_PIKES = {"like": "pikeman", "count": 12, "troop": {}, "conditions": ["ready"]}
# What each is called, the foe, the target, the path, and how often it is tapped.
CHARGES = (
    ("on a footman", FOOTMAN, "foe", [(49, 50)], TAPS),
    ("on a rider", RIDER, "foe", [(48.5, 50)], TAPS),
    ("into the middle of twelve set pikes", SET_PIKES, "foe_3", [(47.6, 50.7)], SLOW_TAPS),
    ("past their corner", SET_PIKES, "foe_1", [(42.76, 57.86), (66.54, 55.81)], SLOW_TAPS),
)


def lancer_against(foe):
    knight = {"like": "knight", "side": "us", "at": [20, 50], "heading": 0}
    return {
        "ruleset": "scarterra",
        "field": {"width": 100, "height": 100},
        "order": ["knight", "foe"],
        "combatants": {"knight": knight, "foe": {**foe, "side": "them", "at": [52, 50], "heading": 180}},
    }


async def started(server, tables):
    gm = await server.join(server.create(tables))
    await gm.command("start")
    return gm


async def timed(gm, type, **fields):
    began = time.perf_counter()
    result = await gm.do(type, **fields)
    assert type != "preview" or result["odds"], result
    return time.perf_counter() - began


async def tap(gm, target, path, number):
    """Each ends a centimeter farther on, so that none is answered from memory."""
    *before, (x, y) = path
    path = [*before, (x + number / 100, y)]
    return await timed(gm, "preview", actor="knight", maneuver="lance_charge", target=target, path=path)


def tell(what, seconds):
    median = statistics.median(seconds) * 1e3
    slow = f", p95 {percentile(seconds, 0.94) * 1e3:.0f} ms" if len(seconds) >= TAPS else ""
    print(f"{what}: {median:.0f} ms{slow}")


async def taps(folder):
    with Process(folder) as server:
        _, foe, target, path, _ = CHARGES[0]
        gm = await started(server, lancer_against(foe))
        tell("A server's first options, with suggestions", [await timed(gm, "options", actor="knight", reach=True)])
        await asyncio.sleep(A_GLANCE)
        tell("Its first odds", [await tap(gm, target, path, 0)])
        for name, foe, target, path, count in CHARGES:
            gm = await started(server, lancer_against(foe))
            tell(f"The odds of a lance charge {name}", [await tap(gm, target, path, n) for n in range(count)])
        for name, hills in (("on a plain", 0), ("among 20 hills", 20)):
            gm = await started(server, downland("scarterra", hills))
            seconds = [await timed(gm, "options", actor=f"r{6 + n}", reach=True) for n in range(SLOW_TAPS)]
            tell(f"A rider's options and shading {name}", seconds)


async def foes_round(_):
    await waiting.rounds(fights=1)


async def page(folder):
    await visits.loading(folder, handshakes_too=False)


PARTS = {"taps": taps, "round": foes_round, "page": page}


async def main(names):
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            await PARTS[name](Path(folder))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or PARTS))
