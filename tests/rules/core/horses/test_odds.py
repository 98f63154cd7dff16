"""The exact odds of spurs, fright and carriages, against playing them."""

import math
from collections import Counter

import pytest

from tests.rules.bouts import CAST, bout
from tests.rules.clash import lists
from tests.rules.clash.seeded import SeededTable
from tiltyard_rules.core import Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.turns.perform import perform

RUNS = 1200
ABOARD = {"side": "blue", "behind": "destrier"}
FENCE = {"fences": [[[22, 0], [22, 60]]]}


def spurred_and_spooked_over_a_fence():
    fight = bout(field=FENCE, destrier={"at": [5, 20], "conditions": ["spooked"]}, pikeman={"at": [62, 20]})
    return fight, Intent("dame", "lance_charge", "pikeman", extra={"jump": True, "spur": True})


def the_same_in_clash():
    fight = lists.charging(table={"field": FENCE}, bay={"conditions": ["at_speed", "spooked"]}, guard={"at": [46, 30]})
    return fight, Intent("knight", "charge", "guard", "knight_lance", extra={"jump": True, "spur": True})


def a_blow_that_may_wreck_a_full_wagon():
    wagon = {"kind": "wagon", "damage": {"lethal": 8}}
    giant = CAST["pikeman"] | {"radius": 1.5, "at": [24, 20], "traits": {"strength": 8, "melee": 4}}
    fight = bout(("pikeman", "dame", "a", "b", "destrier"), destrier=wagon, a=ABOARD, b=ABOARD, pikeman=giant)
    return fight, Intent("pikeman", "strike", "destrier")


def a_wagon_driven_onto_a_set_pike():
    pike = {"at": [38, 23], "conditions": ["ready"], "heading": 180}
    dame = {"armor": None, "damage": {"lethal": 7}}
    fight = bout(("dame", "a", "pikeman", "destrier"), destrier={"kind": "wagon"}, a=ABOARD, pikeman=pike, dame=dame)
    return fight, Intent("dame", "move", path=((43, 20),))


@pytest.mark.thorough
@pytest.mark.parametrize(
    "situation",
    [
        spurred_and_spooked_over_a_fence,
        the_same_in_clash,
        a_blow_that_may_wreck_a_full_wagon,
        a_wagon_driven_onto_a_set_pike,
    ],
)
def test_the_odds_agree_with_play(situation):
    fight, intent = situation()
    planned = plan(fight.encounter, intent)
    table = SeededTable(5, advised=False)
    samples = [_what_came_of(perform(fight.encounter, planned, table)) for _ in range(RUNS)]
    exact = {key: value for key, value in planned.odds(1_000_000).items() if key[0] in ("damage", "down", "out")}
    assert any(0.02 < value < 0.95 for (what, _), value in exact.items() if what == "down")
    for key in {*exact, *(key for sample in samples for key in sample)}:
        mean = sum(sample[key] for sample in samples) / RUNS
        spread = math.sqrt(sum((sample[key] - mean) ** 2 for sample in samples)) / RUNS
        assert mean == pytest.approx(exact.get(key, 0), abs=4 * spread + 3 / RUNS), key


def _what_came_of(played):
    seen = Counter()
    for event in played.events:
        if event.kind == "wound":
            seen["damage", event.fields["about"][0]] += event.fields["amount"]
        if event.kind in ("unhorsed", "down", "out"):
            seen["down", event.fields["about"][0]] = 1
        if event.kind == "out":
            seen["out", event.fields["about"][0]] = 1
    return seen
