"""The idle and the asleep: what they notice, and the alarm."""

import pytest
from msgspec.structs import replace

from tests.rules.bouts import rolls
from tests.rules.core.sight.camp import ARCHER, NIGHT, RIDER, camp, heard, known, patch, scenario
from tests.rules.worlds import RULESETS
from tiltyard_rules.api import load, odds, preview, printed
from tiltyard_rules.core import Intent
from tiltyard_rules.words import Mistakes

BACK_TURNED = {"watch": "idle", "heading": 0}
ASLEEP = {"watch": "asleep"}


def sleeper(x, y=30):
    return {"side": "red", "at": [x, y], **ASLEEP}


@pytest.mark.parametrize(
    ("scout", "ridden", "heard_within"), [({}, 5, 2), ({}, 12, 10), (RIDER, 10, 10), (RIDER, 20, 30), (RIDER, 30, 60)]
)
def test_each_pace_is_heard_so_far(scout, ridden, heard_within):
    def alerted(gap):
        fight = camp({"width": 200}, scout=scout, guard=BACK_TURNED | {"at": [10 + ridden + gap, 30]})
        return fight.odds("scout", "move", path=((10 + ridden, 30),)).combatants["guard"]["alerted"]

    assert alerted(heard_within) > 0
    assert alerted(heard_within + 0.01) == 0


@pytest.mark.parametrize(
    ("ruleset", "watch", "chance"),
    [("scarterra", "idle", 0.8005), ("scarterra", "asleep", 0.6021), ("clash", "idle", 0.55), ("clash", "asleep", 0.3)],
)
def test_a_preview_gives_the_exact_chance_and_where_it_is_taken(ruleset, watch, chance):
    fight = camp({}, ruleset, guard={"watch": watch, "heading": 0, "at": [30, 30]})
    shown = preview(known(fight), Intent("scout", "move", path=((22, 30),)), approach=False)
    assert shown.outline["noise"] == {"path": 10, "blow": 0}
    assert shown.outline["notices"] == [{"by": "guard", "at": (20, 30), "cause": "noise"}]
    assert odds(shown.planned, 100_000).combatants["guard"]["alerted"] == pytest.approx(chance)


def test_a_whole_camp_of_sleepers_costs_the_odds_little():
    sleepers = {f"s{number}": sleeper(42 + 2 * (number % 6), 22 + 3 * (number // 6)) for number in range(30)}
    fight = camp({"fog": True}, scout=RIDER, **sleepers)
    planned = preview(known(fight), Intent("scout", "charge", "guard"), approach=False).planned
    assert {round(odds(planned, 300_000).combatants[id]["alerted"], 4) for id in sleepers} == {0.6021}


def test_a_lit_enemy_within_20_m_is_noticed_at_once_and_a_farther_one_by_a_roll():
    fight = camp({}, guard={"watch": "idle"})
    fight.do("scout", "wait", rolls=rolls("notice guard 4@6: 0"))
    fight.do("guard", "wait")
    assert fight["guard"].watch == "idle"
    fight.do("scout", "move", path=((20, 30),), rolls=rolls("notice guard 4@6: 0"))
    assert fight["guard"].watch == "alert"


def test_in_the_dark_even_a_near_one_takes_a_roll():
    fight = camp(NIGHT, guard={"watch": "idle", "at": [19, 30]})
    fight.do("scout", "move", path=((14, 30),), rolls=rolls("notice guard 4@6: 0"))
    assert fight["guard"].watch == "idle"


def test_a_patrol_notices_whom_it_walks_past():
    field = {"walls": [[[25, 0], [25, 28]], [[25, 32], [25, 60]]]}
    fight = camp(field, first="guard", guard={"watch": "idle", "at": [28, 22], "heading": 90})
    fight.do("guard", "move", path=((28, 38),))
    assert fight["guard"].watch == "alert"


def test_a_torch_that_is_lit_before_an_idle_guard_is_noticed_as_the_next_turn_begins():
    fight = camp(NIGHT, guard={"watch": "idle", "at": [25, 30]}, first="guard")
    patch(fight, scout={"light": 3})
    fight.do("guard", "move", path=((25, 31),))
    assert fight["guard"].watch == "alert"


def test_the_hidden_are_heard_and_not_seen():
    fight = camp({}, scout={"hidden": True}, guard={"watch": "idle", "at": [25, 30]})
    fight.do("scout", "move", path=((14, 30),))
    fight.do("guard", "wait")
    fight.do("scout", "move", path=((21, 30),), rolls=rolls("notice guard 4@6: 1"))
    assert fight["guard"].watch == "alert"


def test_the_asleep_lie_down_take_no_turns_and_have_no_defense_until_the_blow_is_over():
    fight = camp({}, first="guard", scout=ARCHER, guard=ASLEEP)
    assert (fight.encounter.progress.actor, fight["guard"].prone) == ("scout", True)
    fight.do("scout", "shoot", "guard", rolls=rolls("attack scout 2@6: 0"))
    assert fight.asked == []
    assert (fight["guard"].watch, fight["guard"].prone, fight.encounter.progress.actor) == ("alert", True, "guard")


def test_a_blow_is_heard_within_20_m_and_each_rolls_once_in_a_turn():
    fight = camp({}, guard=ASLEEP | {"at": [17, 30]}, near=sleeper(15, 32), mid=sleeper(35), far=sleeper(35.1, 32))
    script = rolls("notice guard 4@8: 0", "notice near 4@8: 0", "attack scout 2@6: 0", "notice mid 4@8: 0")
    fight.do("scout", "strike", "guard", path=((15, 30),), rolls=script)


def test_the_alarm_carries_60_m_and_is_passed_on():
    others = {"near": sleeper(100), "far": sleeper(150), "stranger": sleeper(60) | {"side": "grey"}}
    fight = camp({"width": 200}, scout=ARCHER, guard=BACK_TURNED, **others)
    fight.do("scout", "shoot", "guard", rolls=rolls("attack scout 2@6: 0"))
    assert [one.text for one in fight.events[-3:]] == ["guard is alert.", "guard raises the alarm!", "near wakes."]
    fight.do("guard", "wait")
    assert [fight[id].watch for id in others] == ["alert", "alert", "asleep"]


def test_a_sentry_who_is_put_out_first_raises_none():
    fight = camp({}, scout=ARCHER, guard=BACK_TURNED, near=sleeper(70), last={"side": "blue", "at": [5, 5]})
    fight.encounter = replace(fight.encounter, order=("scout", "last", "guard", "near"))
    fight.do("scout", "shoot", "guard", rolls=rolls("attack scout 2@6: 0"))
    patch(fight, guard={"conditions": ["dead"]})
    fight.do("last", "wait")
    assert fight["near"].watch == "asleep"


def test_a_side_is_not_told_of_the_roll_of_one_whom_it_does_not_see():
    fight = camp(NIGHT, scout=RIDER, guard=BACK_TURNED | {"at": [55, 30]})
    fight.do("scout", "move", path=((30, 30),), rolls=rolls("notice guard 4@6: 1"))
    assert [one.kind for one in fight.events] == ["move", "roll", "alert", "alarm"]
    assert [one.text for one in heard(fight)] == ["scout trots 20 m."]


def test_it_all_prints_and_reads_back():
    field = {"light": " Night", "lights": [{"at": [5, 5], "radius": 3, "color": "#FFAD58"}]}
    field["doors"] = [{"points": [[20, 5], [20, 7]], "secret": True}]
    settings, encounter = load(scenario(field, guard={"watch": "Asleep ", "light": 4, "dark_sight": 9}), RULESETS)
    _, again = load(printed(settings, encounter), RULESETS)
    assert (again.field, again.combatants) == (encounter.field, encounter.combatants)
    assert (again.field.light, again.field.lights[0].color, again["guard"].watch) == ("night", "#ffad58", "asleep")


@pytest.mark.parametrize(
    ("field", "guard", "mistake"),
    [
        ({"light": "murky"}, {}, "field.light: unknown light 'murky'; choose from day, dusk, night"),
        ({"fog": "yes"}, {}, "field.fog: must be true or false"),
        ({"lights": [{"at": [101, 5], "radius": 3}]}, {}, "field.lights[0].at: [101, 5] is off the field"),
        ({"lights": [{"at": [5, 5]}]}, {}, "field.lights[0].radius: must be a number from 0.1 to 1000, not nothing"),
        ({"lights": [{"at": [5, 5], "radius": 0}]}, {}, "field.lights[0].radius: must be a number from 0.1"),
        ({"lights": [{"radius": 3}]}, {}, "field.lights[0].at: must be a place"),
        ({"lights": [{"at": [5, 5], "radius": 3, "color": "red"}]}, {}, "field.lights[0].color: must be a color"),
        ({"lights": [{"at": [5, 5], "radius": 3}] * 201}, {}, "field.lights: has 201 items; the limit is 200"),
        ({}, {"watch": "dozing"}, "combatants.guard.watch: unknown watch 'dozing'; choose from alert, idle, asleep"),
        ({}, {"light": -1}, "combatants.guard.light: must be a number from 0 to 1000"),
    ],
)
def test_a_mistake_is_named(field, guard, mistake):
    with pytest.raises(Mistakes) as caught:
        load(scenario(field, guard=guard), RULESETS)
    [line] = caught.value.lines
    assert line.startswith(mistake)
