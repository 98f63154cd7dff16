"""Walls and doors."""

import pytest

from tests.bench.bands import LIMITS, walled
from tests.rules.core.tactics.skirmishes import BOTH, best, played, simulated, skirmish
from tiltyard_rules.core.turns.doors import door_to_open

FEARLESS = {"morale": "fearless"}


def wall_with(width=2, **door):
    return {"walls": [[[60, 0], [60, 80]]], "doors": [{"points": [[60, 20], [60, 20 + width]], **door}]}


@pytest.mark.parametrize("ruleset", BOTH)
@pytest.mark.parametrize("starter", ["man_at_arms", "knight", "archer"])
def test_a_shut_door_is_opened_to_get_at_the_enemy(ruleset, starter):
    waiting = ("levy", [80, 50], {"task": {"kind": "hold"}, **FEARLESS})
    assert simulated(skirmish(ruleset, wall_with(), a=(starter, [40, 50], FEARLESS), z=waiting)).ending == "victory"


@pytest.mark.parametrize("door", [{"locked": True}, {"secret": True}])
def test_a_locked_door_and_a_secret_one_are_walls(door):
    fight = skirmish("clash", wall_with(**door), a=("man_at_arms", [59, 21]), z=("levy", [70, 21]))
    assert door_to_open(fight, fight["a"], LIMITS) is None


def test_one_who_holds_a_door_leaves_it_shut():
    def door(**more):
        fight = skirmish("clash", wall_with(), a=("man_at_arms", [59, 21], more), z=("levy", [90, 21]))
        return door_to_open(fight, fight["a"], LIMITS)

    assert (door(), door(task={"kind": "hold"})) == (0, None)


def test_a_rider_gets_down_for_a_door_that_is_too_narrow_and_stays_down():
    fight = skirmish("clash", wall_with(1.2, open=True), a=("knight", [55, 21]), z=("levy", [75, 21]))
    maneuvers = [intent.maneuver for intent, _ in played(fight, 9, idle="z")]
    assert "dismount" in maneuvers and "strike" in maneuvers and "mount" not in maneuvers


def test_the_way_out_of_a_dead_end_leads_away_from_the_enemy():
    pen = {"walls": [[[30, 30], [60, 30], [60, 50], [30, 50]]]}
    assert best(skirmish("clash", pen, a=("man_at_arms", [55, 40]), z=("levy", [70, 40]))).path[-1][0] < 50


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_fights_among_walls_and_doors_come_to_an_end(seed):
    assert simulated(walled("clash", seed), seed).ending == "victory"
