"""The bundled night raid, crept into and galloped into. Run `python -m tests.bench.raid --runs 100`."""

import argparse
import math
import statistics
import time
from collections import Counter
from random import Random

from tests.bench.bands import LIMITS
from tests.rules.clash.seeded import SeededTable
from tiltyard_rules.core import Intent
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.autoplay import Position, fight_out
from tiltyard_rules.core.turns.options import suggestions
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.scenarios import bundled_scenario

RAIDERS = "wardens"
GALLOP = 34  # meters, which bring them up to the sentry's fire


def galloped_in(encounter, seed):
    """The raiders spend round 1 on a gallop at the camp. All else is left to the tactics, as it is when they creep."""
    table = SeededTable(seed, advised=True)
    encounter = perform(encounter, Start(), table).encounter
    while encounter.progress.round == 1:
        actor = encounter[encounter.progress.actor]
        if actor.side == RAIDERS and actor.rides:
            intent = Intent(actor.id, "move", path=((actor.at[0] + GALLOP, actor.at[1]),))
        else:
            intent = next(suggestions(encounter, actor, LIMITS))
        encounter = perform(encounter, intent, table).encounter
    return encounter


def crept_in(encounter, _seed):
    return encounter


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="fights for each way in")
    runs = parser.parse_args().runs
    encounter = bundled_scenario("raid").game(LIMITS).encounter
    for name, opening in (("Creeping", crept_in), ("Galloping", galloped_in)):
        began = time.process_time()
        ends = [
            fight_out(Position(opening(encounter, seed)), Random(f"raid {seed}").randrange, LIMITS)
            for seed in range(runs)
        ]
        share = Counter(end.victor for end in ends)[RAIDERS] / runs
        margin = 1.96 * math.sqrt(share * (1 - share) / runs)
        rounds = [end.round for end in ends]
        print(
            f"{name}: the raiders win {share:.0%} ± {margin:.0%}. Rounds: median {statistics.median(rounds):g}, "
            f"most {max(rounds)}. Unfinished: {sum(end.victor is None for end in ends)}. "
            f"{(time.process_time() - began) / runs:.2f} s of CPU a fight."
        )


if __name__ == "__main__":
    main()
