"""Spooked mounts, bolting, and shooing."""

import itertools
import math

import pytest

from tests.rules.bouts import bout, rolls
from tests.rules.clash import lists
from tiltyard_rules.core import Intent, Limits
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.edits import edit_sheet
from tiltyard_rules.core.turns.options import refusal

TIED = {"kind": "horse", "side": "blue", "conditions": ["tethered"]}


def by_a_troll(kind="horse", **troll):
    return bout(destrier={"kind": kind}, pikeman={"fearsome": True, "at": [40, 20], **troll})


def picket(field=None, **changes):
    """The pikeman is up, west of three tethered horses. The last is too far off for him to shoo."""
    herd = {"a": TIED | {"at": [53, 20]}, "b": TIED | {"at": [50, 25]}, "c": TIED | {"at": [58, 20]}}
    herd = {id: sheet | changes.get(id, {}) for id, sheet in herd.items()}
    return bout(("pikeman", "dame", "destrier", *herd), field=field or {}, **herd)


def to_the_rounds_end(fight):
    number = fight.encounter.progress.round
    while fight.encounter.progress.round == number:
        fight.do(fight.encounter.progress.actor, "wait")


@pytest.mark.parametrize(("x", "spooked"), [(28.4, False), (28.5, True)])
def test_a_turn_that_ends_within_ten_meters_of_a_fearsome_enemy_spooks_a_horse(x, spooked):
    fight = by_a_troll()
    fight.do("dame", "move", path=[(x, 20)])
    assert fight["destrier"].spooked is spooked


@pytest.mark.parametrize(
    "changes", [{"kind": "warhorse"}, {"hidden": True}, {"side": "blue"}, {"conditions": ["dead"]}]
)
def test_a_warhorse_is_not_spooked_nor_any_by_the_hidden_a_friend_or_the_dead(changes):
    fight = by_a_troll(**changes)
    fight.do("dame", "move", path=[(30, 20)])
    assert not fight["destrier"].spooked


def test_it_needs_control_until_a_whole_round_has_passed_with_no_fright():
    fight = by_a_troll()
    fight.do("dame", "move", path=[(30, 20)])
    to_the_rounds_end(fight)
    fight.do("dame", "move", path=[(20, 20)], rolls=rolls("control dame 7@4: 1"))
    assert fight["destrier"].spooked
    to_the_rounds_end(fight)
    assert not fight["destrier"].spooked
    assert "Destrier calms down." in [event.text for event in fight.events]


def test_one_that_the_gm_has_spooked_stays_so_whatever_else_frightens_it():
    fight = by_a_troll(at=[30, 20])
    fight.encounter = edit_sheet(fight.encounter, "destrier", {"conditions": ["spooked"]}, Limits())
    to_the_rounds_end(fight)
    fight.encounter = edit_sheet(fight.encounter, "pikeman", {"fearsome": False}, Limits())
    to_the_rounds_end(fight)
    to_the_rounds_end(fight)
    assert fight["destrier"].spooked


@pytest.mark.parametrize(("face", "at", "rides"), [(6, (30, 30), "bay"), (5, (10, 30), None)])
def test_in_clash_its_rider_rolls_fall_before_each_ride(face, at, rides):
    fight = lists.fight(bay={"conditions": ["spooked"]}, guard={"at": [90, 50]})
    fall = [] if rides else ["fall_damage knight 1d6 = 1"]
    fight.do("knight", "move", path=[(30, 30)], rolls=lists.rolls(f"fall knight +4@10 = {face}", *fall))
    assert (fight["bay"].at, fight["knight"].rides) == (at, rides)


def test_in_clash_there_is_no_roll_to_sit_still():
    fight = lists.fight(bay={"conditions": ["spooked"]})
    fight.do("knight", "wait")
    assert fight["knight"].rides == "bay"


def test_one_shoo_stampedes_every_riderless_mount_within_five_meters():
    fight = picket(c={"at": [50, 13]})
    fight.do("pikeman", "shoo")
    assert [fight[id].conditions for id in "abc"] == [("spooked",), ("spooked",), ("tethered",)]
    to_the_rounds_end(fight)
    assert [fight[id].at for id in "abc"] == [(83, 20), (50, 55), (50, 13)]
    to_the_rounds_end(fight)
    assert (fight["a"].at, fight["a"].conditions) == ((83, 20), ())


def test_one_that_reaches_the_edge_is_gone():
    fight = picket({"height": 50})
    fight.do("pikeman", "shoo")
    to_the_rounds_end(fight)
    assert (fight["a"].withdrawn, fight["b"].withdrawn) == (False, True)
    assert "b runs off the field, and is gone." in [event.text for event in fight.events]


def test_it_bolts_round_a_fence_and_not_over_it():
    fight = picket({"fences": [[[62, 0], [62, 30]]]})
    fight.do("pikeman", "shoo")
    to_the_rounds_end(fight)
    path = next(event.fields["path"] for event in fight.events if event.fields.get("actor") == "a")
    legs = list(itertools.pairwise(path))
    assert fight["a"].at[0] > 64
    assert sum(math.dist(*leg) for leg in legs) <= 30
    assert not any(fight.encounter.field.barrier(*leg, 1) for leg in legs)


@pytest.mark.parametrize("held", [{"conditions": ["tethered", "spooked"]}, {"conditions": ["spooked"], "acts": True}])
def test_the_tethered_and_those_that_act_do_not_bolt(held):
    fight = picket(a=held)
    to_the_rounds_end(fight)
    assert fight["a"].at == (53, 20)


def test_a_stray_near_a_fearsome_enemy_bolts_from_it_as_the_round_ends():
    fight = bout(("pikeman", "pony"), pikeman={"fearsome": True, "at": [50, 25]})
    to_the_rounds_end(fight)
    assert (fight["pony"].at, fight["pony"].withdrawn) == ((50, 58.98), True)


def test_there_must_be_something_to_shoo():
    fight = picket()
    why = refusal(plan, fight.encounter, Intent("pikeman", "shoo", path=((45, 18),)))
    assert why == "No riderless mount is within 5 m of where Pikeman would stand."
    assert "Destrier is not one" in refusal(plan, fight.encounter, Intent("pikeman", "shoo", "destrier"))
