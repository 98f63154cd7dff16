"""Tasks, honor, arrows, and leaving the fight."""

import math

import pytest

from tests.bench.bands import box
from tests.rules.core.tactics.skirmishes import BADLY_HURT, BOTH, best, end_of, played, simulated, skirmish

pytestmark = pytest.mark.parametrize("ruleset", BOTH)
HOLD = {"task": {"kind": "hold"}}
WOOD = {"areas": [{"label": "Wood", "ground": "woods", "points": box(10, 44, 20, 16)}]}


def test_one_who_holds_a_post_strikes_whoever_comes_near_and_goes_after_no_one(ruleset):
    afar = skirmish(ruleset, a=("knight", [30, 40], HOLD), z=("levy", [55, 40]))
    assert {after["a"].at for _, after in played(afar, 7, idle="z")} == {(30, 40)}
    near = skirmish(ruleset, a=("knight", [30, 40], HOLD), z=("levy", [38, 40]))
    assert best(near).target == "z" and math.dist(end_of(near, best(near)), (30, 40)) <= 10


def test_one_who_is_away_from_its_post_goes_back(ruleset):
    fight = skirmish(ruleset, a=("pikeman", [60, 40], {"task": {"kind": "hold", "to": [30, 40]}}), z=("levy", [90, 40]))
    *_, (_, after) = played(fight, 3, idle="z")
    assert math.dist(after["a"].at, (30, 40)) <= 5


def test_under_arrows_a_post_is_left_only_for_an_archer_who_can_be_caught(ruleset):
    def turn(archer, field=None):
        fight = skirmish(ruleset, field, a=("man_at_arms", [20, 40], HOLD), z=(archer, [70, 40]))
        return end_of(fight, best(fight))

    assert turn("horse_archer") == (20, 40)
    assert turn("archer")[0] > 30
    assert turn("archer", WOOD) == (20, 45)


def test_foot_who_need_only_hold_out_do_not_stand_under_arrows(ruleset):
    pikes = {f"a{number}": ("pikeman", [100, 36 + 2 * number]) for number in range(4)}
    fight = skirmish(
        ruleset, goals=[{"side": "a", "kind": "hold", "rounds": 60}], z=("horse_archer", [55, 40]), **pikes
    )
    *_, (_, after) = played(fight, 2, idle="z")
    assert all(after[id].at[0] < 90 for id in pikes)


def test_a_guard_keeps_between_its_ward_and_the_enemy(ruleset):
    guard = ("man_at_arms", [22, 40], {"task": {"kind": "guard", "who": "a2"}})
    fight = skirmish(ruleset, a=guard, a2=("levy", [30, 40], HOLD), z=("levy", [100, 40]))
    *_, (_, after) = played(fight, 9, idle="z")
    assert after["a"].at == (32.5, 40)


def test_one_who_harries_shoots_and_never_ends_in_reach(ruleset):
    fight = skirmish(ruleset, a=("bandit", [60, 40], {"task": {"kind": "harry"}}), z=("pikeman", [66, 40]))
    story = list(played(fight, 3, idle="z"))
    assert all(after.gap(after["a"], after["z"]) > 11 for _, after in story)
    assert story[-1][0].maneuver == "shoot"


def test_a_patrol_walks_its_round_until_it_sees_an_enemy(ruleset):
    sentry = ("pikeman", [20, 10], {"task": {"kind": "patrol", "points": [[30, 10], [20, 10]]}})
    unseen = skirmish(ruleset, a=sentry, z=("levy", [20, 60], {"hidden": True}))
    assert [round(after["a"].at[0]) for _, after in played(unseen, 5, idle="z")] == [26, 30, 24, 20, 26]
    seen = skirmish(ruleset, a=sentry, z=("levy", [20, 60]))
    assert end_of(seen, best(seen))[1] > 15


def test_one_who_is_sent_somewhere_rides_past_the_enemy(ruleset):
    fight = skirmish(ruleset, a=("knight", [20, 40], {"task": {"kind": "go", "to": [120, 40]}}), z=("levy", [30, 50]))
    assert best(fight).reason == "Goes where it was sent"


def test_the_beaten_run_for_an_edge_away_from_the_enemy_and_escape(ruleset):
    fight = skirmish(ruleset, a=("man_at_arms", [70, 30], {"task": {"kind": "flee"}}), z=("levy", [70, 20]))
    story = list(played(fight, 9, idle="z"))
    assert [intent.maneuver for intent, _ in story][-2:] == ["move", "withdraw"]
    assert story[-1][1]["a"].escaped and story[-1][1]["a"].at[1] > 75


def test_one_who_lies_among_enemies_yields(ruleset):
    down = ("man_at_arms", [70, 40], {"conditions": ["prone"], **BADLY_HURT[ruleset]})
    [(_, after)] = played(skirmish(ruleset, a=down, z=("knight", [73, 40])), 1)
    assert after["a"].yielded


def test_one_who_is_walled_in_yields(ruleset):
    yard = {"walls": [[*box(60, 30, 20, 20), [60, 30]]]}
    fight = skirmish(ruleset, yard, a=("man_at_arms", [65, 40], BADLY_HURT[ruleset]), z=("levy", [78, 40]))
    [(_, after)] = played(fight, 1)
    assert after["a"].yielded


def test_only_a_knave_aims_at_a_ridden_mount_or_at_the_fallen(ruleset):
    def shot_at(honorable, enemy):
        turn = best(skirmish(ruleset, a=("archer", [20, 40], {"honorable": honorable}), z=enemy))
        return turn.target if turn.maneuver == "shoot" else None

    armor = "full_plate" if ruleset == "scarterra" else "plate"
    rider = ("knight", [100, 40], {"armor": armor, "mount": {"kind": "horse"}})
    assert (shot_at(False, rider), shot_at(True, rider)) == ("z_mount", "z")
    fallen = ("levy", [60, 40], {"conditions": ["prone"]})
    assert (shot_at(False, fallen), shot_at(True, fallen)) == ("z", None)


def test_an_archer_with_no_arrows_left_draws_a_sword(ruleset):
    fight = skirmish(ruleset, a=("bandit", [20, 40], {"shots": 0}), z=("levy", [25, 40]))
    assert (best(fight).maneuver, best(fight).weapon) == ("strike", "sword")


def test_a_horse_archer_who_is_about_to_be_charged_shoots_and_rides_off(ruleset):
    mount = {"mount": {"pace": "gallop"}, "heading": 180}
    gap = {"scarterra": 45, "clash": 22}[ruleset]
    fight = skirmish(ruleset, a=("horse_archer", [70, 40]), z=("knight", [70 + gap, 40], mount))
    shot = best(fight)
    assert shot.maneuver == "shoot" and math.dist(end_of(fight, shot), fight["z"].at) > gap + 5


def test_an_archer_nocks_an_arrow_for_one_who_is_behind_a_wall(ruleset):
    wall = {"walls": [[[40, 30], [40, 50]]]}
    fight = skirmish(ruleset, wall, a=("archer", [20, 40], HOLD), z=("man_at_arms", [45, 40]))
    assert (best(fight).maneuver, best(fight).weapon) == ("ready", "long_bow")


def test_a_horse_archer_who_is_too_hurt_to_shoot_does_not_keep_away_for_ever(ruleset):
    feeble = {"morale": "fearless", "shots": 0} | ({"damage": {"lethal": 5}} if ruleset == "scarterra" else {})
    fight = skirmish(ruleset, a=("horse_archer", [70, 40], feeble), z=("pikeman", [90, 40], {"morale": "fearless"}))
    assert simulated(fight).ending == "victory"
