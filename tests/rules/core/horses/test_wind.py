"""Wind, spurs, and the blown."""

import pytest

from tests.rules.bouts import bout, rolls
from tests.rules.clash import lists
from tiltyard_rules.api import options, preview
from tiltyard_rules.core import Illegal, Intent, Limits
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.edits import edit_sheet
from tiltyard_rules.core.scenario.party import off_the_field
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.turns.options import refusal

LONG = {"width": 600}
FENCE = LONG | {"fences": [[[40, 0], [40, 60]]]}


def road(field=LONG, dame=None, **destrier):
    """The dame has Ride 4, and her warhorse a speed of 48 m."""
    return bout(field=field, pikeman={"at": [590, 55]}, dame=dame or {}, destrier={"heading": 0, **destrier})


def ride(fight, meters, **fields):
    fight.do("dame", "move", path=[(fight["dame"].at[0] + meters, 20)], **fields)
    told = [event.text for event in fight.events]
    fight.do("pikeman", "wait")
    return told


def why_not(fight, meters, **fields):
    path = ((fight["dame"].at[0] + meters, 20),)
    return refusal(plan, fight.encounter, Intent("dame", "move", path=path, extra=fields))


def wind(fight, id="destrier"):
    return fight.encounter.book.wind_of(fight[id])


@pytest.mark.parametrize(("kind", "full"), [("horse", 6), ("warhorse", 4), ("mule", 5)])
def test_each_kind_begins_with_its_own_wind(kind, full):
    assert wind(road(kind=kind)) == full


def test_spurs_add_three_meters_for_each_point_of_ride_and_cost_one_wind():
    fight = road()
    assert why_not(fight, 49) == "The path is 49 m, and Destrier covers 48 m."
    assert why_not(fight, 61, spur=True) == "The path is 61 m, and Destrier covers 60 m with spurs."
    assert ride(fight, 60, spur=True)[0] == "Dame spurs Destrier on, which leaves it 3 wind."
    assert (wind(fight), fight["destrier"].at) == (3, (80, 20))
    assert "covers 48 m" in why_not(fight, 49)


def test_in_clash_they_add_six_meters():
    fight = lists.fight(guard={"at": [90, 50]})
    assert "covers 34 m" in refusal(
        plan, fight.encounter, Intent("knight", "move", path=((45, 30),), extra={"spur": True})
    )
    fight.do("knight", "move", path=[(44, 30)], spur=True)
    assert wind(fight, "bay") == 3


@pytest.mark.parametrize(("meters", "pace"), [(12, "slow"), (23, "trot"), (24, "gallop")])
def test_spurs_leave_the_lengths_of_the_paces_alone(meters, pace):
    fight = road()
    ride(fight, meters, spur=True)
    assert (fight["destrier"].pace, wind(fight)) == (pace, 3)


def test_spurs_make_a_jump_harder_on_that_turn_alone():
    fight = road(LONG | {"fences": [[[40, 0], [40, 60]], [[70, 0], [70, 60]]]})
    assert ride(fight, 30, spur=True, jump=True, rolls=rolls("jump dame 7@7: 1"))[2].count("+1 spurred") == 1
    ride(fight, 30, jump=True, rolls=rolls("jump dame 7@6: 1"))


def test_in_clash_spurs_take_two_off_footing():
    mud = {"areas": [{"ground": "mud", "points": [[20, 0], [21, 0], [21, 60], [20, 60]]}]}
    fight = lists.fight(table={"field": mud}, guard={"at": [90, 50]})
    fight.do("knight", "move", path=[(40, 30)], spur=True, rolls=lists.rolls("footing knight +2@10 = 8"))
    assert fight["knight"].at == (40, 30)


def test_the_last_wind_leaves_a_mount_blown_until_it_has_had_a_slow_turn():
    fight = road(wind=1)
    assert ride(fight, 60, spur=True)[-1] == "Destrier is blown."
    assert why_not(fight, 20, spur=True) == "Destrier has no wind left, and cannot be spurred."
    assert why_not(fight, 25) == "The path is 25 m, and Destrier covers 24 m while it is blown."
    ride(fight, 20)
    assert (wind(fight), fight["destrier"].conditions) == (0, ("blown",))
    ride(fight, 12)
    assert (wind(fight), fight["destrier"].conditions) == (1, ())


def test_wind_comes_back_up_to_the_kinds_and_no_further():
    fight = road(wind=3)
    for _ in range(2):
        fight.do("dame", "wait")
        fight.do("pikeman", "wait")
    assert wind(fight) == 4


def test_a_gallop_that_is_cut_short_gives_none_back():
    fight = road(FENCE, wind=2)
    ride(fight, 30, jump=True, rolls=rolls("jump dame 7@6: 0"))
    assert (fight["destrier"].pace, wind(fight)) == ("standing", 2)


def test_a_riderless_mount_gets_one_back_each_round():
    fight = bout(("pikeman", "pony"), pony={"wind": 0})
    assert fight["pony"].conditions == ("blown",)
    fight.do("pikeman", "wait")
    assert (wind(fight, "pony"), fight["pony"].conditions) == (1, ())


def test_spurs_with_nowhere_to_go_cost_nothing():
    fight = road()
    fight.do("dame", "wait", spur=True)
    assert (wind(fight), fight["destrier"].spurred) == (4, False)


@pytest.mark.parametrize(
    ("fight", "why"),
    [
        (lambda: road(dame={"traits": {"ride": 0}}), "does not ride well enough"),
        (lambda: road(kind="wagon"), "cannot gallop"),
        (lambda: road(damage={"lethal": 9}), "cannot gallop"),
        (lambda: road(dame={"rides": None, "at": [20, 30]}), "has no mount to spur"),
    ],
)
def test_spurs_that_could_do_nothing_are_refused(fight, why):
    assert why in why_not(fight(), 3, spur=True)


def test_a_rest_gives_all_of_it_back_and_the_next_fight_alone_none():
    fight = road(wind=0)
    ruleset = fight.encounter.ruleset
    tired = off_the_field(ruleset, fight["destrier"])
    rested = off_the_field(ruleset, fight["destrier"], fight["destrier"])
    assert (tired.wind, tired.conditions) == (0, ("blown",))
    assert (fight.encounter.book.wind_of(rested), rested.conditions) == (4, ())


@pytest.mark.parametrize(
    ("before", "patch", "after"),
    [
        (2, {"wind": 0}, (0, ("blown",))),
        (0, {"wind": 2}, (2, ())),
        (0, {"wind": None}, (4, ())),
        (2, {"conditions": ["blown"]}, (0, ("blown",))),
        (0, {"conditions": []}, (1, ())),
        (0, {"name": "Oak"}, (0, ("blown",))),
    ],
)
def test_under_the_gms_hand_wind_and_the_condition_agree(before, patch, after):
    encounter = edit_sheet(road(wind=before).encounter, "destrier", patch, Limits())
    assert (encounter.book.wind_of(encounter["destrier"]), encounter["destrier"].conditions) == after


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"destrier": {"wind": -1}}, "combatants.destrier.wind: must be a whole number from 0 to 100, not -1"),
        ({"dame": {"wind": 3}}, "combatants.dame.wind: is only for a mount"),
        ({"mounts": {"horse": {"wind": -2}}}, "mounts.horse.wind: must be a whole number from 0 to 100, not -2"),
    ],
)
def test_a_wind_that_cannot_be_is_refused(changes, why):
    with pytest.raises(Mistakes, match=why):
        bout(**changes)


def test_the_options_shade_what_spurs_would_add():
    offered = options(road().encounter, "dame", Limits(), with_reach=True)

    def farthest(regions):
        return max(x for region in regions for polygon in region["polygons"] for x, _ in polygon)

    assert offered["spur"]["meters"] == 12
    assert (round(farthest(offered["reach"])), round(farthest(offered["spur"]["reach"]))) == (68, 80)
    assert options(road(wind=0).encounter, "dame", Limits(), with_reach=True)["spur"] is None


def test_a_charge_that_only_spurs_would_bring_home_is_offered_with_them_and_says_what_it_costs():
    encounter = bout(pikeman={"at": [78, 20]}, destrier={"wind": 1}).encounter
    offered = {one["maneuver"]: one for one in options(encounter, "dame", Limits(), with_reach=False)["maneuvers"]}
    assert offered["lance_charge"]["out_of_reach"] is None
    with pytest.raises(Illegal) as refused:
        preview(encounter, Intent("dame", "lance_charge", "pikeman"), approach=True)
    assert refused.value.details["spurred"]["spur"] is True
    spurred = preview(encounter, Intent("dame", "lance_charge", "pikeman", extra={"spur": True}), approach=True)
    assert spurred.outline["leaves"][-1] == "Leaves Destrier blown"
