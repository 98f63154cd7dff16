"""Fits the tactics' weights by play: `python -m tests.bench.fitting [CPU MINUTES]`. It rewrites `weights.toml`.

Each trial nudges every weight up or down at random, and compares that with the opposite nudge over two fights on one
field with the same dice. In some trials they fight each other, once from each end; in the rest each fights "the
nearest". All the weights then move a little toward the nudge that did better. This is the method known as SPSA. They
wander, so their means are kept. The bands are none that the benchmark uses.
"""

import math
import re
import statistics
import sys
import time
import tomllib
from importlib.resources import files
from itertools import count, takewhile
from pathlib import Path
from random import Random

from tests.bench.bands import RULESETS, SIDES, mirrored
from tests.bench.nearest import at_the_nearest, by_weights, rounds_of
from tiltyard_rules.core.tactics.choosing import WEIGHTS
from tiltyard_rules.core.tactics.matchups import danger
from tiltyard_rules.core.tactics.profiles import profile
from tiltyard_rules.core.tactics.sheets import game_of

FILE = Path(str(files("tiltyard_rules.core.tactics") / "weights.toml"))
FITTED = [name for name in tomllib.loads(FILE.read_text("utf-8"))["fitted"] if name != "blow_struck"]  # the yardstick
NUDGE = 0.5  # a weight is multiplied or divided by e to this power, so it keeps its sign
STEP = 0.018  # the same, for each whole fight by which a trial is won
MOST_ROUNDS = 8  # after which a fight is judged as it stands
AS_GOOD_AS_WON = 0.8  # of a lead
SELF_PLAY = 0.3  # the share of trials


def lead(encounter, side):
    """From -1 to 1. After Lanchester, strength is the harm that a side does, times the harm that it can take."""
    game = game_of(encounter.ruleset, encounter.book)
    people = [one for one in encounter.combatants.values() if one.takes_turns]
    ours = [profile(game, encounter, one) for one in people if one.side == side]
    theirs = [profile(game, encounter, one) for one in people if one.side != side]
    if not (ours and theirs):
        return bool(ours) - bool(theirs)
    ahead = strength(ours, theirs)
    behind = strength(theirs, ours)
    return (ahead - behind) / (ahead + behind)


def strength(side, enemies):
    targets = frozenset(one.unhurt for one in enemies)

    def toughness(one):
        harm_taken = sum(danger(enemy, frozenset([one.unhurt])) for enemy in targets) / len(targets)
        return one.left / one.whole / math.sqrt(0.02 + harm_taken)

    return (0.01 + sum(danger(one, targets) for one in side)) * sum(map(toughness, side))


def judged(encounter, side, player, enemy, seed):
    players = dict.fromkeys(SIDES, enemy) | {side: player}
    for now in rounds_of(encounter, players, seed, MOST_ROUNDS):
        ahead = lead(now, side)
        if abs(ahead) > AS_GOOD_AS_WON:
            break
    return ahead


def advantage(encounter, one, other, random):
    """Of one player over another."""
    seed = random.getrandbits(32)
    if random.random() < SELF_PLAY:
        return sum(judged(encounter, side, one, other, seed) for side in SIDES)
    side = random.choice(SIDES)
    return judged(encounter, side, one, at_the_nearest, seed) - judged(encounter, side, other, at_the_nearest, seed)


def nudged(weights, signs, by):
    return weights | {name: weights[name] * math.exp(by * sign) for name, sign in signs.items()}


def fitted(seconds):
    weights = dict(WEIGHTS)
    history = []
    began = time.process_time()
    for trial in takewhile(lambda _: time.process_time() - began < seconds, count()):
        random = Random(trial)
        signs = {name: random.choice((1, -1)) for name in FITTED}
        encounter = mirrored(RULESETS[trial % 2], trial // 4)
        up, down = (by_weights(nudged(weights, signs, by)) for by in (NUDGE, -NUDGE))
        weights = nudged(weights, signs, STEP * advantage(encounter, up, down, random))
        history.append(weights)
        if trial % 200 == 199:
            print(trial + 1, *(f"{weights[name]:.2f}" for name in FITTED), flush=True)
    settled = history[len(history) // 4 :]
    return {name: statistics.fmean(one[name] for one in settled) for name in FITTED}


def write(weights):
    text = FILE.read_text("utf-8")
    for name in FITTED:
        print(f"{name}: {WEIGHTS[name]:g} to {weights[name]:.2g}")
        text = re.sub(rf"^{name} = \S+", f"{name} = {float(f'{weights[name]:.2g}')}", text, flags=re.MULTILINE)
    FILE.write_text(text, "utf-8")


if __name__ == "__main__":
    write(fitted(60 * float(sys.argv[1] if sys.argv[1:] else 10)))
