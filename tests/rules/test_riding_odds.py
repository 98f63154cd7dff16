"""A charge through mud, over a fence and past two set pikes: the exact odds against playing it, in both rulesets."""

import math
from collections import Counter

import pytest

from tests.rules.bouts import CAST, bout
from tests.rules.clash import lists
from tests.rules.clash.seeded import SeededTable
from tiltyard_rules.core import Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.riding.attack import lands
from tiltyard_rules.core.riding.ride import progress
from tiltyard_rules.core.turns.perform import perform

RUNS = 1500
SET = {"conditions": ["ready"], "heading": 180}


def field(mud, fence):
    patch = [[mud, 0], [mud + 1, 0], [mud + 1, 60], [mud, 60]]
    return {"areas": [{"ground": "mud", "points": patch}], "fences": [[[fence, 0], [fence, 60]]]}


def scarterra():
    second = CAST["pikeman"] | SET | {"at": [58, 17]}
    fight = bout(("dame", "destrier", "pikeman", "b"), field=field(24, 35), pikeman=SET | {"at": [50, 22]}, b=second)
    return fight.encounter, Intent("dame", "lance_charge", "pikeman", path=((62, 20),), extra={"jump": True})


def clash():
    pike = SET | {"weapons": ["pike"], "traits": {"fighting": 1}}
    guard, page = pike | {"at": [28, 32]}, pike | {"at": [35, 27], "ready_at_mount": True}
    fight = lists.charging("knight guard page", {"field": field(12, 18)}, guard=guard, page=page)
    return fight.encounter, Intent("knight", "charge", "guard", "knight_lance", ((36, 30),), {"jump": True})


@pytest.mark.thorough
@pytest.mark.parametrize("situation", [scarterra, clash])
def test_the_odds_of_a_ride_with_everything_on_it_agree_with_play(situation):
    encounter, intent = situation()
    planned, table, samples = plan(encounter, intent), SeededTable(3, advised=False), []
    marks = planned.plan.marks
    assert [mark.kind for mark in marks] == ["footing", "jump", "held", "blow", "held"]
    for _ in range(RUNS):
        played = perform(encounter, intent, table)
        after = played.encounter
        events = played.events
        seen = Counter()
        for event in events:
            about = event.fields.get("about", [None])
            seen["damage", about[0]] += event.fields["amount"] if event.kind == "wound" else 0
            if event.kind in ("unhorsed", "down", "out"):
                seen["down", about[0]] = 1
            if event.kind == "hit":
                seen[lands("blow" if about[0] == intent.actor else "held", about[0]), about[1]] = 1
        met = sum(event.kind == "attack" or event.fields.get("roll") in ("footing", "jump") for event in events)
        seen.update((progress(index, "reached"), intent.actor) for index in range(met))
        seen.update(("out", id) for id, one in after.combatants.items() if one.out)
        samples.append(seen)
    exact = planned.odds(1_000_000)
    assert 0.05 < exact[progress(4, "reached"), intent.actor] < 0.9
    for key in {key for sample in samples for key in sample}:
        mean = sum(sample[key] for sample in samples) / RUNS
        spread = math.sqrt(sum((sample[key] - mean) ** 2 for sample in samples)) / RUNS
        assert mean == pytest.approx(exact.get(key, 0), abs=4 * spread + 3 / RUNS), key
