"""How well the tactics fight, and what a simulated fight costs. Run `python -m tests.bench.tactics`, or name parts.

`speed=FOLDER` compares with another checkout, such as a release's, after `uv sync` there.
"""

import math
import resource
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import orjson

from tests.bench.bands import LIMITS, RULESETS, SIDES, UNSEEN, knight_and_pikes, mirrored, walled
from tests.bench.nearest import at_the_nearest, by_weights, fought
from tiltyard_rules.core.turns.autoplay import Position, fight_out
from tiltyard_server.scenarios import bundled_scenario

RUNS = 200
RUNS_AGAINST_THE_NEAREST = 2000
BUNDLED = ("hedgerows", "eyrie", "chase", "escort", "causeway")
WALLED_FIELDS = 50


def shares(results):
    counts = Counter(results)
    runs = counts.total()
    margins = ((name, n / runs, 1.96 * math.sqrt(n * (runs - n) / runs**3)) for name, n in sorted(counts.items()))
    return ", ".join(f"{name} {share:.1%} ± {margin:.1%}" for name, share, margin in margins) + f" of {runs}"


def simulated(encounter, seed):
    return fight_out(Position(encounter), Random(seed).randrange, LIMITS)


def against_the_nearest(ruleset, run):
    """The tactics take each end of each field in turn."""
    ours = SIDES[run % 2]
    players = {side: by_weights() if side == ours else at_the_nearest for side in SIDES}
    victor = fought(mirrored(ruleset, UNSEEN + run // 2), players, run).progress.victor
    return "undecided" if not victor else "won" if victor == ours else "lost"


def nearest():
    for ruleset in RULESETS:
        with ProcessPoolExecutor() as pool:
            results = pool.map(partial(against_the_nearest, ruleset), range(RUNS_AGAINST_THE_NEAREST), chunksize=10)
        print(f"Against the nearest, {ruleset}: {shares(results)}")


def knight():
    for ruleset in RULESETS:
        outcomes = (simulated(knight_and_pikes(ruleset), seed) for seed in range(RUNS))
        print(f"A knight and three set pikes, {ruleset}: {shares(one.victor or one.ending for one in outcomes)}")


def walls():
    for ruleset in RULESETS:
        fields = (walled(ruleset, UNSEEN + number) for number in range(WALLED_FIELDS))
        endings = (simulated(encounter, seed).ending for encounter in fields for seed in range(2))
        print(f"On fields with walls and doors, {ruleset}: {shares(endings)}")


def speed(*others):
    """In one process each, with its start-up and all that it works out on the way.

    The fight itself changes from release to release, so this checkout also plays each other one's.
    """

    def measure(label, checkout, scenario):
        arguments = ("simulate", scenario, "--runs", RUNS, "--seed", 1, "--cores", 1, "--json")
        printed, _, cpu = tiltyard(*arguments, command=checkout / ".venv/bin/tiltyard")
        print(f"{label}: {cpu:.1f} s of CPU; a median of {orjson.loads(printed)['rounds']} rounds")

    for other in map(Path, others):
        measure(other.name, other, "hedgerows")
        measure(f"This checkout, on the fight of {other.name}", Path(), next(other.glob("rules/**/hedgerows.toml")))
    measure("This checkout", Path(), "hedgerows")


def tiltyard(*arguments, command="tiltyard"):
    """What it prints, its seconds, and the CPU seconds of all its processes."""

    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, before = time.perf_counter(), cpu()
    printed = subprocess.run([command, *map(str, arguments)], capture_output=True, check=True).stdout
    return printed, time.perf_counter() - began, cpu() - before


def bundled():
    for name in BUNDLED:
        _, seconds, _ = tiltyard("simulate", name, "--runs", RUNS, "--seed", 1)
        result = orjson.loads(tiltyard("simulate", name, "--runs", 2 * RUNS, "--seed", 2, "--json")[0])
        del result["combatants"]
        print(f"{name}: {RUNS} runs in {seconds:.1f} s; {result}")


def sockets():
    """Less what starting the command costs, on either side."""
    idle = min(tiltyard("check", "hedgerows")[2] for _ in range(3))
    for name in BUNDLED:
        played = sum(tiltyard("demo", name, "--seed", seed)[2] - idle for seed in range(6)) / 6
        position, began = Position(bundled_scenario(name).game(LIMITS).encounter), time.process_time()
        for seed in range(RUNS // 2):
            fight_out(position, Random(seed).randrange, LIMITS)
        each = (time.process_time() - began) / (RUNS // 2)
        print(f"{name}: {each * 1e3:.0f} ms simulated, {played * 1e3:.0f} ms by bots: 1 to {played / each:.1f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (nearest, knight, walls, speed, bundled, sockets)}
    for asked in sys.argv[1:] or parts:
        name, *others = asked.split("=")
        parts[name](*others)
