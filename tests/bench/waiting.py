"""How long a round of each bundled battle keeps the players waiting. Run `python -m tests.bench.waiting [FIGHTS]`."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.bench.battles import BATTLES
from tests.harness import Server
from tiltyard_server.scenarios import bundled_scenario

MOST_ROUNDS = 8


async def waits(name, seed):
    """By round: the seconds in which no person had anything to do. People take the best suggestion, and its advice."""
    with tempfile.TemporaryDirectory() as folder:
        async with Server(Path(folder), seed) as server:
            gm = await server.join(await server.create(dict(bundled_scenario(name).tables)))
            sheets = gm.state["combatants"].values()
            [enemy] = {one["side"] for one in sheets} - {one["side"] for one in sheets if one["player"]}
            await gm.command("autopilot", side=enemy, on=True)
            await gm.command("start")
            waited = Counter()
            while (round := gm.state["round"]) <= MOST_ROUNDS and not gm.state["decided"]:
                request = await what_a_person_sends(gm)
                began = time.perf_counter()
                await (gm.do(**request) if request else gm.receive())
                waited[round] += time.perf_counter() - began
            return list(waited.values())


async def what_a_person_sends(gm):
    """None while it is the server's turn."""
    actor = gm.state["turn"]["actor"]
    troop = gm.state["troops"].get(actor)
    up = troop or gm.state["combatants"][actor]
    is_the_servers = up["autopilot"] or (troop and troop["nerve"] == "routed")
    return await gm.next_request() if gm.prompt or not is_the_servers else None


async def rounds(fights=3):
    for name in BATTLES.values():
        waited = [seconds for seed in range(int(fights)) for seconds in await waits(name, seed)]
        median = statistics.median(waited)
        print(
            f"The foes' round in {name}: a median of {median:.1f} s, at most {max(waited):.1f}, in {len(waited)} rounds"
        )


if __name__ == "__main__":
    asyncio.run(rounds(*sys.argv[1:]))
