"""Whom and what the tactics go for."""

import pytest

from tests.bench.bands import box, encounter_of
from tests.rules.core.tactics.skirmishes import BOTH, best, played, simulated, skirmish, started
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.riding.facing import arc_of
from tiltyard_rules.core.tactics.prospects import hopeless_goals

NEAR = {"label": "Near", "points": box(0, 30, 10, 20)}
FAR = {"label": "Far", "points": box(130, 30, 10, 20)}
WALL = [[120, 0], [120, 80]]


def reach(area, who="a"):
    return {"side": "a", "kind": "reach", "area": area, **({"who": who} if who else {})}


@pytest.mark.parametrize("goals", [["Far", "Near"], ["Near", "Far"]])
def test_a_runner_makes_for_the_nearest_of_its_goals(goals):
    fight = skirmish("clash", {"areas": [NEAR, FAR]}, map(reach, goals), a=("levy", [40, 40]), z=("levy", [70, 70]))
    assert best(fight).reason == "Makes for Near"


def test_a_goal_behind_a_wall_is_warned_of_and_takes_nothing_from_the_others():
    field = {"areas": [NEAR, FAR], "walls": [WALL]}
    fight = skirmish("clash", field, [reach("Far"), reach("Near")], a=("light_horse", [100, 40]), z=("levy", [100, 70]))
    assert simulated(fight).victor == "a"
    assert hopeless_goals(fight) == ["A goal cannot be reached: a finds no way to Far."]


def test_a_goal_that_is_too_far_for_the_time_is_warned_of():
    goals = [reach("Far"), {"side": "z", "kind": "hold", "rounds": 3}]
    fight = skirmish("clash", {"areas": [FAR]}, goals, a=("levy", [20, 40]), z=("levy", [40, 70]))
    assert hopeless_goals(fight) == ["A goal cannot be reached: a cannot get to Far in the 3 rounds that there are."]
    assert best(fight).target == "z" or "z" in best(fight).reason


def test_a_side_that_can_hold_out_sooner_than_it_can_run_stays():
    goals = [reach("Far"), {"side": "a", "kind": "hold", "rounds": 2}]
    assert not best(skirmish("clash", {"areas": [FAR]}, goals, a=("levy", [20, 40]), z=("levy", [90, 40]))).path


@pytest.mark.parametrize("ruleset", BOTH)
def test_the_one_to_defeat_is_the_one_to_go_for(ruleset):
    cast = {"a": ("archer", [50, 40]), "z": ("bandit", [70, 40]), "z2": ("bandit", [80, 50])}
    goal = {"side": "a", "kind": "defeat", "who": "z2"}
    assert (best(skirmish(ruleset, **cast)).target, best(skirmish(ruleset, goals=[goal], **cast)).target) == ("z", "z2")


def test_an_enemy_who_has_enough_on_him_is_left_to_them():
    enemies = {"z": ("pikeman", [70, 30]), "z2": ("pikeman", [70, 54])}
    friends = {f"a{number}": ("pikeman", [66, 27 + 2 * number]) for number in range(4)}
    assert best(skirmish("clash", a=("pikeman", [30, 40]), **enemies)).reason.split(",")[0].endswith(" z")
    assert "z2" in best(skirmish("clash", a=("pikeman", [30, 40]), **friends, **enemies)).reason


def test_a_lone_knight_rides_round_three_set_pikes():
    pikes = {f"z{n}": ("pikeman", [70, 38 + 2 * n], {"conditions": ["ready"], "heading": 180}) for n in range(3)}
    fight = skirmish("scarterra", a=("knight", [48, 40]), **pikes)
    charge = plan(fight, best(fight))
    [blow] = charge.plan.marks
    assert (charge.intent.maneuver, arc_of(fight.book, fight[blow.target], blow.at)) == ("lance_charge", "flank")
    assert min(fight.gap(fight["a"], fight[id], charge.plan.path[-1]) for id in pikes) > 10


def test_a_lancer_beside_a_rider_strikes_or_charges_and_does_not_circle():
    fight = skirmish("clash", a=("knight", [60, 40]), z=("knight", [65, 40], {"heading": 90}))
    assert any(intent.target for intent, _ in played(fight, 3, idle="z"))


@pytest.mark.parametrize("ruleset", BOTH)
def test_two_swordsmen_who_meet_on_guard_come_to_blows(ruleset):
    on_guard = {"conditions": ["ready"], "heading": 180}
    assert (
        best(skirmish(ruleset, a=("man_at_arms", [60, 40]), z=("man_at_arms", [62, 40], on_guard))).maneuver == "strike"
    )


@pytest.mark.parametrize(("ruleset", "lance"), [("scarterra", "blunt"), ("clash", "training_lance")])
def test_a_joust_is_run_along_the_tilt_and_no_one_is_struck_from_behind(ruleset, lance):
    knight = {"like": "knight", "weapons": [lance], "morale": "fearless"}
    sheets = {"a": knight | {"side": "a", "at": [12, 16]}, "z": knight | {"side": "z", "at": [68, 20], "heading": 180}}
    more = {"weapons": {"blunt": {"like": "lance", "harm": "bashing"}}} if ruleset == "scarterra" else {}
    lists = {"width": 80, "height": 36, "fences": [[[2, 18], [78, 18]]]}
    before = started(encounter_of(ruleset, lists, sheets, **more))
    strikers = []
    for intent, after in played(before, 12):
        if intent.target and "charge" in intent.maneuver:
            assert arc_of(before.book, before[intent.target], before[intent.actor].at) == "front"
            strikers.append(intent.actor)
        assert intent.maneuver not in ("strike", "lance_thrust") and "jump" not in intent.extra
        before = after
    assert len(strikers) >= 2 and (ruleset == "clash" or set(strikers) == {"a", "z"})
