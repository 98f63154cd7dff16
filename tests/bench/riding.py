"""What riding costs, and whether it matters. Run `python -m tests.bench.riding`."""

import math
import statistics
import time
from itertools import chain
from random import Random

from msgspec.structs import replace

from tests.bench.odds import cold
from tests.rules.bouts import CAST, Dice, bout
from tests.rules.clash.seeded import SeededTable
from tiltyard_protocol import requests
from tiltyard_rules.core import Intent
from tiltyard_rules.core.geometry.plane import ahead, bearing
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.tactics.nearby import foes
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.options import brought_near, refusal, suggestions
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.game.previews import options
from tiltyard_server.gc_tuning import keep_pauses_short
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import bundled_scenario

FIGHTS, DUELS, MOST_ROUNDS = 10, 100, 40
LIMITS = Limits()
KNIGHT = {"armor": "heavy", "traits": {"stamina": 3}, "shield": True, "weapons": ["lance", "sword"]}
PIKEMAN = CAST["pikeman"] | {"conditions": ["ready"], "heading": 180, "health": "expendable"}


def spread(seconds):
    return f"p50 {statistics.median(seconds) * 1e3:.1f} ms, p95 {statistics.quantiles(seconds, n=20)[-1] * 1e3:.1f} ms"


def options_in(scenario):
    """CPU seconds for `options` with the reach, at each turn of some fights between bots."""
    game = bundled_scenario(scenario).game(LIMITS)
    for seed in range(FIGHTS):
        table = SeededTable(seed, advised=True)
        encounter = perform(game.encounter, Start(), table).encounter
        while not encounter.progress.decided and encounter.progress.round <= MOST_ROUNDS:
            actor, began = encounter[encounter.progress.actor], time.process_time()
            options(replace(game, encounter=encounter), "gm", requests.Options(actor.id, reach=True), LIMITS)
            yield time.process_time() - began
            encounter = perform(encounter, next(suggestions(encounter, actor, LIMITS)), table).encounter


def over_a_fence_into_a_pike():
    fight = bout(field={"fences": [[[35, 0], [35, 60]]]}, pikeman=PIKEMAN)
    return [cold(fight.encounter, Intent("dame", "lance_charge", "pikeman", extra={"jump": True})) for _ in range(60)]


def head_on(encounter, lancer):
    """Straight at the nearest, whatever is held there."""
    enemy = foes(encounter, lancer)[0]
    toward = bearing(lancer.at, enemy.at)
    beside = [ahead(enemy.at, toward + side, 3) for side in (90, -90)]
    past = [(ahead(spot, bearing(lancer.at, spot), beyond),) for beyond in (12, 6) for spot in beside]
    return [Intent(lancer.id, "lance_charge", enemy.id, path=path) for path in (*past, ())]


def round_them(encounter, lancer):
    """The map's ways that meet no held pike and end out of a step and a thrust; every fourth round, nearer will do."""
    enemies, ways = foes(encounter, lancer), []
    for enemy in enemies:
        way = brought_near(encounter, Intent(lancer.id, "lance_charge", enemy.id, "lance"))
        if way.path and all(mark.kind != "held" for mark in plan(encounter, way).plan.marks):
            ways.append((min(math.dist(way.path[-1], one.at) for one in enemies), way))
    return [
        way
        for clear, way in sorted(ways, key=lambda way: -way[0])
        if clear > (6 if encounter.progress.round % 4 == 0 else 11.5)
    ]


def as_advised(encounter, lancer):
    return suggestions(encounter, lancer, LIMITS)


def duel(policy, seed):
    """Whether the lancer lost, left the saddle, and ran out of rounds. With no charge to make, she wheels for one."""
    pikes = {id: PIKEMAN | {"at": [80, y]} for id, y in (("pikeman", 47), ("b", 50), ("c", 53))}
    field = {"width": 160, "height": 100}
    encounter = bout(
        ("dame", "destrier", *pikes), field=field, dame=KNIGHT, destrier={"at": [45, 50]}, **pikes
    ).encounter
    table, unhorsed = Dice(Random(seed)), False
    while not encounter.progress.decided and encounter.progress.round <= MOST_ROUNDS:
        actor, ideas = encounter[encounter.progress.actor], []
        if actor.rides and "lance" in actor.weapons:
            advice = encounter.ruleset.suggest(encounter, actor)
            wheels = (idea for idea in advice if idea.reason.startswith(("Wheels", "Rides round")))
            ideas = chain(policy(encounter, actor), wheels, [Intent(actor.id, "wait")])
        legal = (idea for idea in ideas if not refusal(plan, encounter, idea))
        encounter = perform(encounter, next(chain(legal, suggestions(encounter, actor, LIMITS))), table).encounter
        unhorsed |= not encounter["dame"].rides
    return encounter.progress.victor == "red", unhorsed, not encounter.progress.decided


def main():
    keep_pauses_short()  # as the server and its workers do
    for scenario in ("hedgerows", "causeway"):
        print(f"options with the reach, {scenario}: {spread(list(options_in(scenario)))}")
    print(f"A lance charge over a fence into a set pike, cold: {spread(over_a_fence_into_a_pike())}")
    for policy in (head_on, round_them, as_advised):
        lost, unhorsed, drawn = (
            sum(each) / DUELS for each in zip(*(duel(policy, seed) for seed in range(DUELS)), strict=True)
        )
        margin = 1.96 * math.sqrt(lost * (1 - lost) / DUELS)
        print(f"A lancer against three pikemen, {policy.__name__}: lost {lost:.0%} ± {margin:.0%},", end=" ")
        print(f"unhorsed {unhorsed:.0%}, undecided {drawn:.0%}")


if __name__ == "__main__":
    main()
