"""What a rider does with a turn on which it has no charge to make."""

import math

from tests.bench.bands import knight_and_pikes
from tests.rules.clash.seeded import SeededTable
from tests.rules.core.tactics.skirmishes import best, end_of, played, simulated, skirmish, started
from tiltyard_rules.core import Intent
from tiltyard_rules.core.turns.perform import perform

FEARLESS = {"morale": "fearless"}
SWORD = {"weapons": ["sword"], "heading": 0}


def after(fight, intent):
    return perform(fight, intent, SeededTable(0, advised=True)).encounter


def at_blows(**friends):
    return skirmish("scarterra", a=("light_horse", [50, 40], SWORD), z=("man_at_arms", [52, 40]), **friends)


def test_it_draws_a_footman_on_and_strikes_him_once_he_has_run_up():
    fight = at_blows()
    drawing = best(fight)
    assert (drawing.maneuver, drawing.reason) == ("ready", "Draws z on")
    fight = after(fight, drawing)
    assert fight.gap(fight["a"], fight["z"]) > 6 + 1
    x, y = fight["a"].at
    fight = after(fight, Intent("z", "move", path=((x + 2, y + 5), (x, y + 2))))
    assert (best(fight).maneuver, best(fight).target) == ("strike", "z")


def test_it_does_not_leave_him_to_a_friend_who_is_as_near():
    assert best(at_blows(a2=("archer", [55, 40]))).maneuver == "strike"


def test_giving_ground_to_a_longer_weapon_does_not_go_on_for_ever():
    fight = skirmish("scarterra", a=("knight", [50, 40], SWORD | FEARLESS), z=("pikeman", [55, 40], FEARLESS))
    assert {simulated(fight, seed).ending for seed in range(5)} == {"victory"}


def test_it_reins_in_from_a_gallop_with_its_sword_held_for_the_man_behind_it():
    galloping = SWORD | {"mount": {"pace": "gallop"}}
    fight = skirmish("scarterra", a=("knight", [50, 40], galloping), z=("light_horse", [47, 40], {"heading": 0}))
    turn = best(fight)
    assert (turn.maneuver, turn.target, turn.reason) == ("ready", "z", "Reins in, on guard")
    assert "ready" in after(fight, turn)["a"].conditions


def test_a_knight_who_cannot_ride_round_set_pikes_does_not_shuffle_before_them():
    for seed in range(4):
        fight = started(knight_and_pikes("clash"))
        for intent, now in played(fight, rounds=8, seed=seed):
            if intent.actor == "knight" and intent.maneuver == "move":
                assert math.dist(fight["knight"].at, end_of(fight, intent)) > 3
            fight = now
