"""When a goal is met, and what follows."""

from tests.rules.bouts import against_a_rider, bout
from tiltyard_rules.core.scenario.seating import unseated
from tiltyard_rules.core.turns.victory import judged

FORD = {"areas": [{"label": "The ford", "points": [[22, 15], [30, 15], [30, 25], [22, 25]]}]}
REACH = {"side": "blue", "kind": "reach", "area": "the ford"}
JOUST = [{"side": "blue", "kind": "unhorse"}, {"side": "red", "kind": "unhorse"}]
WITH_SQUIRE = ("dame", "destrier", "squire", "pikeman")
SQUIRE = {"side": "blue", "at": [21, 24]}


def outcome(fight):
    return fight.encounter.progress.decided, fight.encounter.progress.victor


def victories(events):
    return [event.text for event in events if event.kind == "victory"]


def test_the_one_named_reaches_an_area_by_ending_a_turn_in_it():
    fight = bout(WITH_SQUIRE, squire=SQUIRE, field=FORD, goals=[REACH | {"who": "dame"}])
    fight.do("dame", "move", path=[(31, 20)])
    fight.do("squire", "move", path=[(23, 24)])
    fight.do("pikeman", "wait")
    assert outcome(fight) == (False, None)
    fight.do("dame", "move", path=[(30, 20)])
    assert outcome(fight) == (True, "blue")
    assert victories(fight.events) == ["Victory for blue. Dame has reached The ford."]


def test_with_no_one_named_all_who_still_fight_must_be_there():
    fight = bout(WITH_SQUIRE, squire=SQUIRE, field=FORD, goals=[REACH])
    fight.do("dame", "move", path=[(25, 20)])
    assert outcome(fight) == (False, None)
    fight.do("squire", "move", path=[(23, 24)])
    assert outcome(fight) == (True, "blue")
    fight = bout(WITH_SQUIRE, squire=SQUIRE | {"conditions": ["dead"]}, field=FORD, goals=[REACH])
    fight.do("dame", "move", path=[(25, 20)])
    assert outcome(fight) == (True, "blue")


def test_a_side_holds_when_the_round_ends_and_the_first_goal_met_stands():
    fight = bout(field=FORD, goals=[REACH, {"side": "red", "kind": "hold", "rounds": 2}])
    for actor in ("dame", "pikeman", "dame"):
        fight.do(actor, "wait")
    assert outcome(fight) == (False, None)
    fight.do("pikeman", "wait")
    assert [event.kind for event in fight.events] == ["wait", "victory", "round"]
    fight.do("dame", "move", path=[(25, 20)])
    assert (outcome(fight), victories(fight.events)) == ((True, "red"), [])
    fight.do("pikeman", "withdraw")
    assert (outcome(fight), victories(fight.events)) == ((True, "red"), [])


def test_unhorsing_needs_an_enemy_who_was_in_the_saddle():
    fight = bout(goals=JOUST)
    fight.do("dame", "wait")
    fight.do("pikeman", "wait")
    assert outcome(fight) == (False, None)
    fight.do("dame", "dismount")
    assert outcome(fight) == (True, "red")


def test_both_unhorsed_at_once_is_a_draw_even_if_one_is_dead():
    thrown, events = unseated(unseated(against_a_rider(goals=JOUST).encounter, "dame"), "raider"), []
    after = judged(thrown.with_(thrown["raider"].but(conditions=("dead",))), events)
    assert (after.progress.decided, after.progress.victor) == (True, None)
    assert victories(events) == ["It is a draw. No one is left in the saddle."]


def test_a_side_that_has_left_the_field_meets_no_goal():
    fight = bout(goals=[JOUST[1], {"side": "red", "kind": "hold", "rounds": 1}])
    fight.do("dame", "wait")
    fight.do("pikeman", "withdraw")
    fight.do("dame", "dismount")
    assert outcome(fight) == (True, "blue")
