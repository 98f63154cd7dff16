"""Momentum, with the dame's warhorse: 48 m a turn, so slow to 12 m and a gallop from 24."""

import pytest

from tests.rules.bouts import bout, rolls
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.turns.options import refusal
from tiltyard_rules.core.turns.upkeep import turn_skipped

AWAY = {"at": [95, 55]}
CAST = ("dame", "destrier", "pikeman")


def riding(pace="standing", cast=CAST, **changes):
    changes["destrier"] = {"pace": pace, "heading": 0, **changes.get("destrier", {})}
    return bout(cast, **{"pikeman": AWAY, **changes})


def refused(fight, *intent, **fields):
    with pytest.raises(Illegal) as caught:
        fight.do("dame", *intent, **fields)
    return caught.value


@pytest.mark.parametrize(("meters", "pace"), [(12, "slow"), (12.01, "trot"), (23.99, "trot"), (24, "gallop")])
def test_the_pace_of_a_ride_lasts_into_the_next_turn(meters, pace):
    fight = riding()
    fight.do("dame", "move", path=[(20 + meters, 20)])
    fight.do("pikeman", "wait")
    assert fight["destrier"].pace == pace


def test_the_heading_is_that_of_the_last_two_meters():
    fight = riding()
    fight.do("dame", "move", path=[(25, 20), (25, 21)])
    assert fight["destrier"].heading == fight["dame"].heading == 45


def test_a_refusal_names_the_bend_and_says_what_would_do():
    why = refused(riding(), "move", path=[(40, 20), (45, 25), (45, 35)])
    assert str(why) == (
        "The bend at (45, 25) is 45°, on top of 45° just before it. At a gallop, Destrier can turn 45° in 10 m:"
        " turn wider, or keep the ride within 23.9 m. [turning]"
    )
    assert why.details == {"at": (45, 25)}


def test_bends_to_left_and_right_both_count():
    assert refused(riding(), "move", path=[(35, 20), (39, 23), (55, 23)]).rule == "turning"


def test_bends_a_whole_stretch_apart_do_not_add_up():
    fight = riding("gallop")
    fight.do("dame", "move", path=[(27.07, 27.07), (27.07, 37.07), (20, 44.14)])
    assert fight["dame"].heading == 135


def test_the_first_stretch_is_held_to_last_turns_limit_even_at_a_slow_pace():
    assert "Coming from a gallop" in str(refused(riding("gallop"), "move", path=[(24, 20), (24, 24)]))
    fight = riding("gallop")
    fight.do("dame", "move", path=[(30, 20), (29, 20)])
    assert fight["dame"].at == (29, 20)


@pytest.mark.parametrize(("pace", "legal"), [("standing", True), ("slow", True), ("trot", False)])
def test_only_a_mount_that_was_standing_or_slow_sets_off_any_way(pace, legal):
    assert (refusal(plan, riding(pace).encounter, Intent("dame", "move", path=((5, 20),))) is None) == legal


def test_after_a_gallop_no_maneuver_but_wait_goes_without_a_ride():
    fight = riding("gallop", pikeman={"at": [20, 22]})
    assert refused(fight, "strike", "pikeman", weapon="sword").rule == "stopping"
    assert refused(fight, "wait", path=[(24.9, 20)]).rule == "stopping"


def test_waiting_pulls_up_with_no_control_roll_whatever_the_mount_may_move():
    fight = riding("gallop", destrier={"control": 9, "modifiers": [{"label": "Snared", "speed": -100}]})
    fight.do("dame", "wait")
    assert (fight["dame"].at, fight["destrier"].pace) == ((25, 20), "trot")


@pytest.mark.parametrize(
    ("changes", "halt"),
    [
        ({"field": {"fences": [[[24, 0], [24, 60]]]}}, (23, 20)),
        ({"pikeman": {"at": [24, 20]}}, (22.5, 20)),
        ({"pikeman": {"at": [25, 20], "side": "blue"}}, (23.5, 20)),
        ({"destrier": {"at": [97, 20]}}, (99, 20)),
        ({"destrier": {"at": [99, 20]}}, (99, 20)),
    ],
    ids=["fence", "enemy", "friend", "edge", "at the edge"],
)
def test_a_mount_with_no_room_to_pull_up_halts_and_its_rider_rolls_footing(changes, halt):
    fight = riding("gallop", **changes)
    fight.do("dame", "wait", rolls=rolls("footing dame 7@6: 1"))
    assert (fight["dame"].at, fight["destrier"].pace) == (halt, "standing")


def test_a_skipped_mount_is_standing():
    fight = riding("gallop")
    assert turn_skipped(fight.encounter, fight["dame"])["destrier"].pace == "standing"


def test_wide_enough_bends_let_a_gallop_turn_about_but_not_stop():
    fight = riding("gallop", house_rules={"gallop_bend": 360, "trot_bend": 360})
    assert refused(fight, "move", path=[(22, 20)]).rule == "stopping"
    fight.do("dame", "move", path=[(5, 20)])
    assert fight["dame"].at == (5, 20)


@pytest.mark.parametrize(("last", "path"), [("trot", ()), ("slow", [(33, 20)])])
def test_no_one_steps_off_at_a_trot(last, path):
    assert refused(riding(last), "dismount", path=path).rule == "step-down"


@pytest.mark.parametrize(("lethal", "most"), [(5, 48), (6, 24), (8, 24), (9, 12)])
def test_a_mounts_wounds_cut_how_far_it_goes_and_its_riders_do_not(lethal, most):
    fight = riding(destrier={"damage": {"lethal": lethal}}, dame={"damage": {"lethal": 8}})
    assert f"covers {most} m" in str(refused(fight, "move", path=[(20.01 + most, 20)]))
    fight.do("dame", "move", path=[(20 + most, 20)])
    assert fight["destrier"].pace == ("slow" if most == 12 else "gallop")


def test_a_fallen_mount_rises_as_the_next_round_ends():
    fight = riding(dame={"rides": None, "at": [10, 10]}, destrier={"conditions": ["prone"]})
    lying = []
    for actor in ("dame", "pikeman") * 2:
        fight.do(actor, "wait")
        lying.append(fight["destrier"].prone)
    assert lying == [True, True, True, False]
    assert "Destrier gets back on its feet." in [event.text for event in fight.events]


def test_whoever_has_no_heading_faces_the_nearest_enemy_that_it_can_see():
    lurker = {"side": "red", "at": [20, 10], "hidden": True}
    fight = bout((*CAST, "lurker"), pikeman={"at": [20, 50], "heading": 0}, lurker=lurker)
    assert [fight[id].heading for id in (*CAST, "lurker")] == [90, 90, 0, 90]
