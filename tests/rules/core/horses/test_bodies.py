"""Bodies of other sizes: carriages, beasts and giants."""

import pytest

from tests.rules.bouts import SCARTERRA, bout, rolls, scenario
from tests.rules.clash import lists
from tiltyard_rules.core import Intent, Limits
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.routing.reach import reach
from tiltyard_rules.core.scenario.edits import edit_sheet
from tiltyard_rules.core.scenario.loading import Settings, read_scenario
from tiltyard_rules.core.scenario.printing import printed
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.scenario.table_edits import edit_table
from tiltyard_rules.core.turns.actions import Damage
from tiltyard_rules.core.turns.options import refusal

ABOARD = {"side": "blue", "behind": "destrier", "traits": {"ride": 1}}
ARCHER = {"weapons": ["long_bow"], "traits": {"archery": 3}}
TOWN = {"areas": [{"label": "Town", "points": [[30, 0], [40, 0], [40, 60], [30, 60]]}]}
TO_TOWN = {"field": TOWN, "goals": [{"side": "blue", "kind": "reach", "who": "destrier", "area": "Town"}]}


def wagon(first="dame", passengers="ab", **changes):
    """The dame drives."""
    cast = dict.fromkeys((first, "dame", *passengers, "pikeman", "destrier"))
    sheets = dict.fromkeys(passengers, ABOARD) | {"destrier": {"name": "Wagon", "kind": "wagon"}}
    return bout(tuple(cast), **sheets | changes)


def why_not(fight, *intent, **fields):
    return refusal(plan, fight.encounter, Intent(*intent, **fields))


def driver_shot(**changes):
    fight = wagon(**changes)
    fight.perform(Damage("dame", "lethal", 10), rolls("soak dame 5@6: 0", "fall dame 2@6: 0"))
    return fight


def test_all_in_a_wagon_have_its_circle_and_whoever_gets_down_has_their_own():
    fight = wagon("a")
    assert [fight.encounter.radius(fight[id]) for id in ("destrier", "dame", "a")] == [1.5, 1.5, 1.5]
    fight.do("a", "dismount")
    assert (fight.encounter.radius(fight["a"]), fight["destrier"].aboard) == (0.5, ("dame", "b"))
    assert fight.encounter.gap(fight["a"], fight["destrier"]) == pytest.approx(0.01)


def test_a_wagon_trots_and_its_passengers_do_not_slow_it():
    fight = wagon(passengers="abcd")
    assert (
        why_not(fight, "dame", "move", path=((20, 45),))
        == "The path is 25 m, and Wagon covers 24 m at its top pace, trot."
    )
    fight.do("dame", "move", path=[(20, 44)])
    assert (fight["destrier"].pace, fight["d"].at) == ("trot", (20, 44))


def test_nor_do_they_in_clash():
    heavy = {"side": "blue", "at": None, "behind": "bay", "traits": {"weight": 400}}
    fight = lists.fight("knight page guard", page=heavy, bay={"kind": "wagon"}, guard={"at": [60, 30]})
    fight.do("knight", "move", path=[(24, 30)])
    assert (fight["bay"].pace, fight["bay"].conditions) == ("trot", ())


def test_a_carriage_does_not_jump_and_no_shading_says_that_it_does():
    fight = wagon(field={"fences": [[[30, 0], [30, 60]]]})
    why = why_not(fight, "dame", "move", path=((40, 20),), extra={"jump": True})
    assert why == "Wagon cannot jump a fence, and must go round it."
    assert not any(region.jump for region in reach(fight.encounter, fight["dame"]))


def test_it_needs_a_gate_of_its_own_width():
    fight = wagon(field={"walls": [[[30, 0], [30, 18.8]], [[30, 21.2], [30, 60]]]})
    assert "needs an opening of 3 m" in why_not(fight, "dame", "move", path=((40, 20),))


def test_those_aboard_have_shelter_and_roll_for_no_seat():
    fight = wagon("pikeman", pikeman=ARCHER)
    fight.do("pikeman", "shoot", "a", rolls=rolls("attack pikeman 5@7: 1", "damage pikeman 5@6: 3"))
    assert (fight["a"].behind, fight["a"].damage["lethal"]) == ("destrier", 3)


def test_a_blow_to_the_wagon_unseats_no_one():
    fight = wagon("pikeman", pikeman=ARCHER)
    fight.do(
        "pikeman",
        "shoot",
        "destrier",
        rolls=rolls("attack pikeman 5@6: 1", "damage pikeman 5@6: 3", "soak destrier 6@6: 0"),
    )
    assert fight["destrier"].aboard == ("dame", "a", "b")


def test_nor_in_clash_does_an_impact_or_a_want_of_training():
    fight = lists.fight("guard knight", bay={"kind": "chariot"}, knight={"feats": []}, guard={"at": [12.5, 30]})
    fight.do("guard", "strike", "knight", rolls=lists.rolls("attack guard +5 = 20"))
    assert fight["knight"].rides == "bay"


def test_a_driver_who_is_put_out_leaves_it_standing_and_any_passenger_takes_the_reins():
    fight = driver_shot()
    assert (fight["dame"].rides, fight["destrier"].rider, fight["destrier"].passengers) == (None, None, ("a", "b"))
    assert "goes where the rider does" in why_not(fight, "a", "move", path=((25, 20),))
    fight.do("a", "wait")
    fight.do("b", "mount", "destrier")
    assert (fight["destrier"].rider, fight["a"].behind, fight["b"].behind) == ("b", "destrier", None)


def test_no_enemy_takes_the_reins_while_anyone_is_aboard():
    fight = driver_shot(pikeman={"at": [22.5, 20]})
    assert why_not(fight, "pikeman", "mount", "destrier") == "Wagon already has a rider."


@pytest.mark.parametrize("driven", [True, False])
def test_a_carriage_that_is_put_out_throws_everyone(driven):
    fight = wagon() if driven else driver_shot()
    falls = [f"fall {id} 2@6: 0" for id in reversed(fight["destrier"].aboard)]
    fight.perform(Damage("destrier", "lethal", 10), rolls("soak destrier 6@6: 0", *falls))
    assert (fight["destrier"].aboard, fight["a"].prone, fight["b"].prone) == ((), True, True)


def test_a_goal_is_met_by_the_carriage_whoever_drives():
    fight = driver_shot(**TO_TOWN)
    assert not fight.encounter.progress.failed
    fight.do("a", "mount", "destrier")
    fight.do("b", "wait")
    fight.do("pikeman", "wait")
    fight.do("a", "move", path=[(32, 20)])
    assert fight.encounter.progress.victor == "blue"


def test_and_fails_when_the_carriage_is_put_out():
    fight = wagon(passengers="", **TO_TOWN)
    fight.perform(Damage("destrier", "lethal", 10), rolls("soak destrier 6@6: 0", "fall dame 2@6: 0"))
    assert (fight["destrier"].dead, fight.encounter.progress.victor) == (False, "red")


def test_a_driverless_wagon_is_printed_as_it_stands():
    encounter = driver_shot(pikeman={"radius": 2}).encounter
    _, again = read_scenario(printed(Settings("x"), encounter), {"scarterra": SCARTERRA})
    assert [one.body for one in again.combatants.values()] == [one.body for one in encounter.combatants.values()]


def test_more_passengers_than_seats_are_refused_in_a_file_in_play_and_by_a_change_of_kind():
    with pytest.raises(Mistakes, match="e cannot ride destrier: it has 5 seats with the rider's, and no room"):
        wagon(passengers="abcde")
    fight = wagon("pikeman", passengers="abcd", pikeman={"side": "blue", "at": [22.5, 20]})
    assert "has 5 seats" in why_not(fight, "pikeman", "mount", "destrier")
    with pytest.raises(Mistakes, match="has 2 seats, and 5 on it"):
        edit_sheet(fight.encounter, "destrier", {"kind": "chariot"}, Limits())
    with pytest.raises(Mistakes, match="has 4 seats, and 5 on it"):
        edit_table(Settings("x"), fight.encounter, {"mounts": {"wagon": {"seats": 4}}}, Limits())


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"pikeman": {"radius": -1}}, "pikeman.radius: must be a number from 0.1 to 10, not -1"),
        ({"mounts": {"horse": {"radius": 0}}}, "horse.radius: must be a number from 0.1 to 10, not 0"),
        ({"mounts": {"horse": {"seats": -1}}}, "horse.seats: must be a whole number from 0 to 20"),
        ({"pikeman": {"radius": 2}, "field": {"walls": [[[51, 0], [51, 60]]]}}, "is less than 2 m from a wall"),
        ({"pikeman": {"radius": 2, "at": [99, 20]}}, "less than 2 m from the field's edge"),
        ({"pikeman": {"radius": 8, "at": [26, 20]}}, "is on top of pikeman"),
        ({"dame": {"radius": 1.5}}, "Dame is too large to sit on Destrier"),
        ({"destrier": {"kind": "wolf"}}, "it cannot be ridden"),
    ],
)
def test_a_body_that_cannot_be_or_does_not_fit_is_refused(changes, why):
    with pytest.raises(Mistakes, match=why):
        read_scenario(scenario(**changes), {"scarterra": SCARTERRA})


def test_the_gm_cannot_make_someone_grow_into_a_neighbor():
    with pytest.raises(Mistakes, match="is on top of destrier"):
        edit_sheet(bout(pikeman={"at": [24, 20]}).encounter, "pikeman", {"radius": 3.5}, Limits())


def test_a_new_radius_in_the_catalog_reaches_all_who_are_aboard():
    _, encounter = edit_table(Settings("x"), wagon().encounter, {"mounts": {"wagon": {"radius": 2}}}, Limits())
    assert [encounter.radius(encounter[id]) for id in ("destrier", "dame", "a")] == [2, 2, 2]


def test_a_large_body_blocks_a_path_far_from_its_middle():
    fight = bout(pikeman={"radius": 6, "at": [40, 26]})
    assert why_not(fight, "dame", "move", path=((60, 20),)) == "Pikeman stands in the way of Dame."


@pytest.mark.parametrize(("radius", "difficulty"), [(1.4, 9), (1.5, 6)])
def test_a_giant_is_as_tall_as_a_rider(radius, difficulty):
    fight = bout(("pikeman", "dame", "destrier"), pikeman={"radius": radius, "at": [23, 20]})
    fight.do("pikeman", "strike", "dame", weapon="dagger", rolls=rolls(f"attack pikeman 5@{difficulty}: 0"))


def test_in_clash_no_rider_has_the_high_ground_over_one_and_it_has_that_over_a_footman():
    fight = lists.fight(
        "knight guard page", guard={"radius": 1.5, "at": [13, 30]}, page={"side": "blue", "at": [15.5, 30]}
    )
    fight.do("knight", "strike", "guard", rolls=lists.rolls("attack knight +8 = 1"))
    fight.do("guard", "strike", "page", rolls=lists.rolls("attack guard +7 = 1"))


def test_a_giant_cannot_be_trampled_in_either_game():
    giant = {"radius": 1.5, "at": [23, 20]}
    assert why_not(bout(pikeman=giant), "dame", "trample", "pikeman") == "Pikeman is too large to be trampled."
    fight = lists.fight(guard={"radius": 1.5, "at": [25, 30]})
    assert "stands in the way" in why_not(fight, "knight", "move", path=((35, 30),), extra={"trample": True})


def test_a_beast_bites_and_keeps_its_side_in_the_fight():
    wolf = {"kind": "wolf", "acts": True, "side": "blue", "at": [48.5, 20]}
    fight = bout(("wolf", "pikeman"), wolf=wolf)
    assert not fight.encounter.progress.decided
    fight.do(
        "wolf", "strike", "pikeman", rolls=rolls("attack wolf 6@6: 1", "damage wolf 4@6: 2", "soak pikeman 3@6: 0")
    )
    assert fight["pikeman"].damage["lethal"] == 2
    fight.perform(Damage("wolf", "lethal", 10), rolls("soak wolf 2@6: 0"))
    assert fight.encounter.progress.victor == "red"
