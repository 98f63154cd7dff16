"""What the tactics make of wind, picket lines, wagons and beasts."""

import pytest

from tests.bench.bands import encounter_of
from tests.rules.core.tactics.skirmishes import BOTH, best, end_of, played, simulated, skirmish, started
from tiltyard_rules.core.tactics.prospects import hopeless_goals

pytestmark = pytest.mark.parametrize("ruleset", BOTH)


def gate(x):
    return {"label": "Gate", "points": [[x, 30], [x + 10, 30], [x + 10, 50], [x, 50]]}


def race(ruleset, gate_at=880, **mount):
    runner = {"mount": {"kind": "horse", **mount}, "heading": 0}
    goals = [{"side": "a", "kind": "reach", "who": "ann", "area": "Gate"}]
    field = {"width": 900, "areas": [gate(gate_at)]}
    return skirmish(ruleset, field, goals, ann=("light_horse", [20, 40], runner), bob=("levy", [2, 2]))


def spurred_turns(encounter, rounds):
    return [intent.extra.get("spur", False) for intent, _ in played(encounter, rounds, idle="b")]


def test_a_runner_spurs_until_it_has_one_wind_left(ruleset):
    assert spurred_turns(race(ruleset), 7) == [True] * 5 + [False] * 2


def test_the_last_wind_is_spent_to_arrive(ruleset):
    fresh = race(ruleset, wind=1)
    farthest = end_of(fresh, best(fresh))[0]
    assert spurred_turns(race(ruleset, farthest + 2, wind=1), 3) == [True]


def test_a_blown_mount_gets_a_breather(ruleset):
    (_, after), *_ = played(race(ruleset, wind=0), 1, idle="b")
    assert (after["ann_mount"].wind, after["ann_mount"].blown, after["ann"].pace) == (1, False, "slow")


def test_no_wind_is_wasted_on_a_far_enemy_who_is_going_nowhere(ruleset):
    fight = skirmish(ruleset, {"width": 400}, ann=("light_horse", [10, 40]), bob=("levy", [390, 40]))
    assert spurred_turns(fight, 3) == [False] * 3


def test_one_who_flees_spurs(ruleset):
    field = {"width": 400, "height": 400}
    fleeing = {"task": {"kind": "flee"}}
    fight = skirmish(ruleset, field, ann=("light_horse", [200, 200], fleeing), bob=("levy", [180, 200]))
    assert best(fight).extra.get("spur")


def fight_of(ruleset, cast, field=None, goals=()):
    order = [id for id, sheet in cast.items() if "kind" not in sheet]
    return started(encounter_of(ruleset, {"width": 140, "height": 80, **(field or {})}, cast, order=order, goals=goals))


@pytest.mark.parametrize(("horses", "maneuver"), [(3, "shoo"), (1, "lead")])
def test_a_raider_robs_a_picket_line(ruleset, horses, maneuver):
    tied = {"kind": "horse", "side": "b", "conditions": ["tethered"]}
    cast = {
        "ann": {"like": "bandit", "side": "a", "at": [14, 40], "weapons": ["sword"]},
        "bob": {"like": "levy", "side": "b", "at": [130, 40]},
        **{f"horse_{number}": tied | {"at": [20, 40 + 2.5 * number]} for number in range(horses)},
    }
    assert best(fight_of(ruleset, cast)).maneuver == maneuver


def test_a_passenger_takes_the_reins_and_drives_round_a_fence_to_the_goal(ruleset):
    cast = {
        "wain": {"kind": "wagon", "at": [20, 40]},
        "ann": {"like": "bandit", "side": "a", "behind": "wain", "weapons": ["sword"]},
        "bob": {"like": "levy", "side": "b", "at": [135, 75]},
    }
    field = {"fences": [[[40, 20], [40, 60]]], "areas": [gate(60)]}
    fight = fight_of(ruleset, cast, field, [{"side": "a", "kind": "reach", "who": "wain", "area": "Gate"}])
    assert hopeless_goals(fight) == []
    turns = list(played(fight, 12, idle="b"))
    assert [intent.maneuver for intent, _ in turns[:2]] == ["mount", "move"]
    assert turns[-1][1].progress.victor == "a"


def test_an_escort_gets_down_to_drive_an_empty_wagon(ruleset):
    cast = {
        "wain": {"kind": "wagon", "side": "a", "at": [20, 40]},
        "ann": {"like": "light_horse", "side": "a", "at": [20, 70]},
        "bob": {"like": "levy", "side": "b", "at": [135, 75]},
    }
    goals = [{"side": "a", "kind": "reach", "who": "wain", "area": "Gate"}]
    *_, (_, last) = played(fight_of(ruleset, cast, {"areas": [gate(40)]}, goals), 12, idle="b")
    assert (last.progress.victor, last["wain"].rider) == ("a", "ann")


def test_an_escort_stays_in_the_saddle_beside_another_players_empty_wagon(ruleset):
    cast = {
        "wain": {"kind": "wagon", "side": "a", "player": "Ana", "at": [20, 40]},
        "ann": {"like": "light_horse", "side": "a", "player": "Ben", "at": [20, 46]},
        "bob": {"like": "levy", "side": "b", "at": [135, 75]},
    }
    goals = [{"side": "a", "kind": "reach", "who": "wain", "area": "Gate"}]
    turns = played(fight_of(ruleset, cast, {"areas": [gate(40)]}, goals), 3, idle="b")
    assert [after["ann"].rides for _, after in turns] == ["ann_mount"] * 3


@pytest.mark.parametrize("beast", ["wolf", "troll"])
def test_a_beast_comes_for_its_enemy(ruleset, beast):
    fight = skirmish(ruleset, ann=(beast, [20, 40]), bob=("levy", [50, 40], {"morale": "fearless"}))
    assert "strike" in [intent.maneuver for intent, _ in played(fight, 6, idle="b")]
    assert simulated(fight).ending == "victory"
