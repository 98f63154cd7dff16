"""Tasks on a sheet, arrows that run out, and the two ways to leave a fight."""

import pytest

from tests.rules.bouts import SCARTERRA, bout, rolls
from tiltyard_rules.api import edit, load, overruled, printed
from tiltyard_rules.core import Illegal, Limits
from tiltyard_rules.core.scenario.party import off_the_field
from tiltyard_rules.values import Patches, Remap, Settings, Task

PATROL = {"kind": "patrol", "points": [[50, 24], [54, 24], [54, 20]]}
DEFEAT = {"side": "blue", "kind": "defeat", "who": "pikeman"}
WITH_ANOTHER = ("pikeman", "dame", "destrier", "other")
OTHER = {"side": "red", "at": [70, 40]}


def patched(encounter, id, **patch):
    return edit(encounter, Patches({id: patch}), "playing", Limits()).encounter[id]


def texts(fight, kind):
    return [event.text for event in fight.events if event.kind == kind]


def test_a_patrol_looks_to_its_next_point_once_it_has_come_to_one():
    fight = bout(("pikeman", "dame", "destrier"), pikeman={"task": PATROL})
    fight.do("pikeman", "move", path=[(50, 23)])
    assert fight["pikeman"].task.points == ((54, 24), (54, 20), (50, 24))


def test_a_task_is_printed_scaled_and_replaced_whole():
    encounter = bout(pikeman={"task": PATROL}, dame={"task": {"kind": "hold"}}).encounter
    assert encounter["dame"].task == Task("hold", to=(20, 20))
    _, again = load(printed(Settings("Camp"), encounter), {"scarterra": SCARTERRA})
    assert again["pikeman"].task == encounter["pikeman"].task
    assert edit(encounter, Remap(2, {}), "playing", Limits()).encounter["dame"].task.to == (40, 40)
    assert patched(encounter, "pikeman", task={"kind": "flee"}).task == Task("flee")
    assert patched(encounter, "pikeman", name="Hob").task == encounter["pikeman"].task


def test_a_scenario_lists_each_task_that_cannot_be_done():
    with pytest.raises(Illegal) as refusal:
        bout(pikeman={"task": {"kind": "line_up", "who": "dame"}}, dame={"task": {"kind": "go", "to": [5, 99]}})
    assert refusal.value.lines == (
        "combatants.dame.task: [5, 99] is off the field, which is 100 by 60 m",
        "combatants.pikeman.task: Pikeman is not in the saddle",
    )


def test_a_guard_whose_ward_has_left_drops_the_task_and_only_its_side_is_told():
    fight = bout(WITH_ANOTHER, other=OTHER | {"task": {"kind": "guard", "who": "pikeman"}})
    fight.do("pikeman", "withdraw")
    [told] = [event for event in fight.events if event.kind == "task"]
    assert (told.text, told.secret_of) == ("other drops the task to guard: Pikeman is out of the fight.", {"red"})
    assert fight["other"].task is None


def test_the_last_arrow_ends_a_task_to_harry():
    fight = bout(("dame", "pikeman"), dame={"rides": None, "at": [20, 20], "shots": 1, "task": {"kind": "harry"}})
    fight.do("dame", "shoot", "pikeman", weapon="long_bow", rolls=rolls("attack dame 5@6: 0"))
    assert texts(fight, "task") == ["Dame drops the task to harry: there is nothing to shoot with."]
    assert fight["dame"].task is None


def test_only_one_with_a_bow_or_a_harmful_power_can_be_told_to_harry():
    harrier = {"task": {"kind": "harry"}}
    assert bout(pikeman=harrier | {"powers": ["bolt"]})["pikeman"].task == Task("harry")
    with pytest.raises(Illegal, match="there is nothing to shoot with"):
        bout(pikeman=harrier | {"powers": ["healing"]})


def test_the_last_arrow_ends_shooting_and_holding_a_bow_until_a_rest():
    fight = bout(("dame", "pikeman"), dame={"rides": None, "at": [20, 20], "shots": 1})
    fresh = fight["dame"]
    fight.do("dame", "shoot", "pikeman", weapon="long_bow", rolls=rolls("attack dame 5@6: 0"))
    fight.do("pikeman", "wait")
    for maneuver in ("shoot", "ready"):
        with pytest.raises(Illegal, match=r"Dame has no shots left. \[shots\]"):
            fight.do("dame", maneuver, "pikeman", weapon="long_bow")
    assert off_the_field(SCARTERRA, fight["dame"]).shots == 0
    assert off_the_field(SCARTERRA, fight["dame"], fresh).shots == 1


def test_a_rest_does_not_give_back_arrows_that_the_gm_took():
    dame = bout()["dame"]
    assert overruled(dame.but(shots=20), dame.but(shots=12), dame.but(shots=7)).shots == 15


@pytest.mark.parametrize(
    ("sheet", "path", "escapes"),
    [
        ({}, [], False),
        ({"at": [50, 2.5]}, [], True),
        ({"at": [50, 2.6]}, [], False),
        ({"at": [50, 8]}, [(50, 2)], True),
        ({"hidden": True}, [], True),
    ],
)
def test_withdrawing_escapes_at_the_edge_or_unseen_and_a_goal_to_defeat_follows(sheet, path, escapes):
    fight = bout(WITH_ANOTHER, pikeman=sheet, other=OTHER, goals=[DEFEAT])
    fight.do("pikeman", "withdraw", path=path)
    assert (fight["pikeman"].escaped, fight["pikeman"].yielded) == (escapes, not escapes)
    assert texts(fight, "goal_failed") == (["A goal has failed: Pikeman has escaped."] if escapes else [])
    won = "The field belongs to red." if escapes else "Victory for blue. The side has defeated Pikeman."
    assert texts(fight, "victory") == [won]


def test_a_rider_may_withdraw_from_a_gallop_and_is_no_prisoner_once_brought_back():
    fight = bout(destrier={"pace": "gallop", "heading": 0})
    fight.do("dame", "withdraw")
    assert (fight["dame"].at, fight["dame"].yielded, fight["destrier"].yielded) == ((25, 20), True, True)
    assert not patched(fight.encounter, "dame", conditions=[]).yielded


def test_a_goal_to_defeat_names_an_enemy():
    with pytest.raises(Illegal, match="dame is on the side 'blue' itself; name an enemy"):
        bout(goals=[DEFEAT | {"who": "dame"}])
