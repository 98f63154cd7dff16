"""Mistakes that lose fights, or that a table would laugh at."""

import pytest

from tests.bench.bands import UNSEEN, mirrored
from tests.rules.core.tactics.skirmishes import BOTH, best, played, skirmish

pytestmark = pytest.mark.parametrize("ruleset", BOTH)


def test_an_archer_shoots_the_bowman_before_the_levy_who_could_do_no_harm(ruleset):
    fight = skirmish(
        ruleset, a=("archer", [20, 40]), a2=("knight", [20, 50]), z=("levy", [65, 36]), z2=("archer", [65, 44])
    )
    assert (best(fight).maneuver, best(fight).target) == ("shoot", "z2")


def test_a_horse_archer_shoots_a_footman_whom_it_could_ride_down(ruleset):
    fight = skirmish(ruleset, a=("horse_archer", [30, 40], {"heading": 0}), z=("archer", [50, 40]))
    assert best(fight).maneuver == "shoot"


def test_riders_do_not_wait_for_each_other_to_go_in(ruleset):
    riders = {f"a{number}": ("light_horse", [40, 30 + 6 * number]) for number in range(3)}
    foot = {f"z{number}": ("bandit", [65, 30 + 6 * number]) for number in range(3)}
    turns = [intent for intent, _ in played(skirmish(ruleset, **riders, **foot), rounds=2, idle="z")]
    assert turns
    assert "wait" not in [intent.maneuver for intent in turns]


def test_knights_against_foot_need_under_two_moves_for_each_attack(ruleset):
    knights = {f"a{number}": ("knight", [30, 34 + 4 * number]) for number in range(4)}
    pikes = {f"z{number}": ("pikeman", [80, 37 + 2 * number]) for number in range(4)}
    swords = {f"zs{number}": ("bandit", [85, 38 + 2 * number], {"weapons": ["sword"]}) for number in range(3)}
    turns = [intent for intent, _ in played(skirmish(ruleset, **knights, **pikes, **swords), rounds=12)]
    theirs = [intent for intent in turns if intent.actor in knights]
    attacks = [intent for intent in theirs if intent.target or intent.extra.get("trample")]
    assert len(attacks) > len(theirs) / 3


def test_the_benchmarks_bands_are_alike_from_either_end(ruleset):
    for seed in range(UNSEEN, UNSEEN + 5):
        fight = mirrored(ruleset, seed)
        for id in [id for id in fight.combatants if id.startswith("west")]:
            west = fight[id]
            east = fight[id.replace("west", "east")]
            assert east.at == (fight.field.width - west.at[0], fight.field.height - west.at[1])
            assert (east.heading - west.heading) % 360 == 180
            assert (east.traits, east.weapons, east.armor) == (west.traits, west.weapons, west.armor)
