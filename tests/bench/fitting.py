"""Fits the tactics' weights by self-play: `python -m tests.bench.fitting [CPU MINUTES]`. It rewrites `weights.toml`.

Each trial nudges every weight up or down at random. Those weights then fight the opposite nudge, once from each end
of one field, with the same dice. How much health each has left says which nudge was the better, and all the weights
move that way a little. This is the method known as SPSA. The bands are none that the benchmark uses.
"""

import math
import re
import sys
import time
import tomllib
from importlib.resources import files
from itertools import count, takewhile
from pathlib import Path
from random import Random

from tests.bench.bands import RULESETS, SIDES, mirrored
from tests.bench.nearest import by_weights, fought
from tiltyard_rules.core.tactics.choosing import WEIGHTS
from tiltyard_rules.core.tactics.profiles import profile
from tiltyard_rules.core.tactics.sheets import game_of

FILE = Path(str(files("tiltyard_rules.core.tactics") / "weights.toml"))
FITTED = [name for name in tomllib.loads(FILE.read_text("utf-8"))["fitted"] if name != "blow_struck"]  # the yardstick
NUDGE = 0.45  # a weight is multiplied or divided by e to this power, so it keeps its sign
STEP = 0.04  # the same, for each whole side by which a trial is won
MOST_ROUNDS = 12  # after which a fight is judged as it stands
TRIALS_A_FIELD = 4


def health(encounter, side):
    """From 0 to 1. To be in the fight at all counts for half."""
    game = game_of(encounter.ruleset, encounter.book)
    people = [one for one in encounter.combatants.values() if one.side == side and not one.is_mount]
    fit = [profile(game, encounter, one) for one in people if one.fighting]
    return sum(1 + one.left / one.whole for one in fit) / 2 / len(people)


def lead(encounter, one, other, seed):
    """Of one player over another, from both ends."""
    total = 0
    for ours, theirs in (SIDES, SIDES[::-1]):
        end = fought(encounter, {ours: one, theirs: other}, seed, MOST_ROUNDS)
        total += health(end, ours) - health(end, theirs)
    return total / 2


def nudged(weights, signs, by):
    return weights | {name: weights[name] * math.exp(by * sign) for name, sign in signs.items()}


def fitted(seconds):
    weights = dict(WEIGHTS)
    began = time.process_time()
    for trial in takewhile(lambda _: time.process_time() - began < seconds, count()):
        random = Random(trial)
        signs = {name: random.choice((1, -1)) for name in FITTED}
        encounter = mirrored(RULESETS[trial % 2], trial // (2 * TRIALS_A_FIELD))
        up, down = (by_weights(nudged(weights, signs, by)) for by in (NUDGE, -NUDGE))
        weights = nudged(weights, signs, STEP * lead(encounter, up, down, trial))
        if trial % 50 == 49:
            print(trial + 1, *(f"{weights[name]:.2f}" for name in FITTED), flush=True)
    return weights


def write(weights):
    text = FILE.read_text("utf-8")
    for name in FITTED:
        print(f"{name}: {WEIGHTS[name]:g} to {weights[name]:.2g}")
        text = re.sub(rf"^{name} = \S+", f"{name} = {float(f'{weights[name]:.2g}')}", text, flags=re.MULTILINE)
    FILE.write_text(text, "utf-8")


if __name__ == "__main__":
    write(fitted(60 * float(sys.argv[1] if sys.argv[1:] else 10)))
