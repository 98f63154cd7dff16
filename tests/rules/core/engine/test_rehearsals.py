"""An estimate comes out the same, whatever was estimated before it."""

from itertools import product
from random import Random

import pytest

from tests.bench.bands import encounter_of
from tests.rules.core.tactics.skirmishes import BOTH, skirmish
from tiltyard_rules.core import Intent
from tiltyard_rules.core.engine import rehearsals
from tiltyard_rules.core.engine.estimate import estimate
from tiltyard_rules.core.engine.odds import OverBudget
from tiltyard_rules.core.engine.rehearsals import rehearse
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.tactics.profiles import profile
from tiltyard_rules.core.tactics.sheets import game_of
from tiltyard_rules.core.tactics.trials import Setting, trial

STARTERS = ("knight", "light_horse", "pikeman", "man_at_arms")
ARMOR = {"scarterra": "heavy", "clash": "plate"}
HURT = {"scarterra": {"lethal": 2}, "clash": {"wounds": 5}}


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(rehearsals, "_idle", {})


def blow(ruleset, by, target, attacker=None, struck=None):
    sheets = {
        "a": {"like": by, "name": "A", "side": "a", "at": [50, 40], **(attacker or {})},
        "z": {"like": target, "name": "Z", "side": "z", "at": [60, 40], "heading": 180, **(struck or {})},
    }
    made = encounter_of(ruleset, {"width": 100, "height": 80}, sheets)
    made = made.moved(made["z"], (50.5 + made.radius(made["a"]) + made.radius(made["z"]), 40))
    encounter = game_of(made.ruleset, made.book).encounter(list(made.combatants.values()), made.field)
    weapon = next(name for name in encounter["a"].weapons if "lance" not in name)
    return encounter, plan(encounter, Intent("a", "strike", "z", weapon)).plan.run


@pytest.mark.parametrize("ruleset", BOTH)
def test_trials_of_every_sort_come_out_as_with_nothing_remembered(ruleset, monkeypatch):
    cast = {f"a{number}": (like, [20, 10 + 8 * number]) for number, like in enumerate(STARTERS)}
    fight = skirmish(ruleset, **cast, z=("horse_archer", [60, 10]))
    game = game_of(fight.ruleset, fight.book)
    profiles = [profile(game, fight, one) for one in fight.combatants.values()]
    settings = (Setting(), Setting(braced=True), Setting(arc="rear"), Setting(hurried=True), Setting(unlit=True))
    every = [
        (game, by.wielding(arm), target.as_target, arm, setting)
        for by, target, setting in product(profiles, profiles, settings)
        for arm in by.arms
    ]
    cases = Random(2).sample(every, 100)
    one_after_another = [trial.__wrapped__(*case) for case in cases]
    monkeypatch.setattr(rehearsals, "_MOST_KEPT", 0)
    rehearsals._idle.clear()
    assert one_after_another == [trial.__wrapped__(*case) for case in cases]
    assert len(set(one_after_another)) > 40


@pytest.mark.parametrize("ruleset", BOTH)
def test_each_is_what_a_driver_of_its_own_gives(ruleset):
    conditions = ({}, {"damage": HURT[ruleset]}, {"armor": ARMOR[ruleset]}, {"traits": {"strength": 9}})
    cases = list(product(STARTERS, STARTERS, conditions))
    Random(1).shuffle(cases)
    harms = set()
    for by, target, struck in cases:
        encounter, call = blow(ruleset, by, target, struck=struck)
        tallies = rehearse(encounter, call)
        assert tallies == pytest.approx(estimate(encounter, call, 100_000), abs=1e-12)
        harms.add(tallies["damage", "z"])
    assert len(harms) > len(cases) / 4


def test_a_blow_that_was_tried_before_leaves_little_to_work_out():
    rehearse(*blow("scarterra", "pikeman", "knight"))
    [driver] = rehearsals._idle.values()
    alone = driver.kept
    rehearse(*blow("scarterra", "pikeman", "knight", attacker={"traits": {"melee": 4}}))
    assert alone < driver.kept < 1.5 * alone


def test_too_large_a_roll_is_refused_every_time_and_spoils_nothing(monkeypatch):
    monkeypatch.setattr(rehearsals, "_MOST_STEPS_A_ROLL", 500)
    for _ in range(2):
        with pytest.raises(OverBudget):
            rehearse(*blow("scarterra", "pikeman", "knight", attacker={"traits": {"strength": 30}}))
    usual = blow("scarterra", "pikeman", "knight")
    assert rehearse(*usual) == pytest.approx(estimate(*usual, 100_000), abs=1e-12)


def test_those_that_were_used_longest_ago_are_forgotten(monkeypatch):
    monkeypatch.setattr(rehearsals, "_MOST_KEPT", 300)
    for by, target in product(STARTERS, STARTERS):
        rehearse(*blow("scarterra", by, target))
        assert sum(driver.kept for driver in rehearsals._idle.values()) <= 300
    rehearse(*blow("scarterra", "pikeman", "pikeman"))
    assert rehearsals._idle
