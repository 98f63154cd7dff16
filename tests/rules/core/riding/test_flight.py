"""The dame on a pegasus: 60 m a turn, so a gallop from 30."""

from random import Random

import icepool
import pytest

from tests.rules.bouts import Dice, against_a_rider, rolls
from tests.rules.clash import lists
from tests.rules.core.riding.test_gaits import refused, riding
from tests.rules.core.riding.test_ground import band
from tests.rules.scarterra.test_odds import less, pool
from tests.rules.worlds import RULESETS
from tiltyard_rules.core import Intent, Limits, bound
from tiltyard_rules.core.engine.odds import forecast
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.turns.actions import Called
from tiltyard_rules.core.turns.options import refusal, suggestions
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.testing import Fight

WALL = {"walls": [[[30, 0], [30, 60]]]}


def winged(altitude=0, **changes):
    changes["destrier"] = {"kind": "pegasus", "altitude": altitude, **changes.get("destrier", {})}
    return riding("trot" if altitude else "standing", **changes)


def flying(*waypoints, maneuver="move", target=None, weapon=None):
    altitudes = tuple(one[2] if len(one) == 3 else None for one in waypoints)
    return Intent("dame", maneuver, target, weapon, tuple(one[:2] for one in waypoints), altitudes=altitudes)


def why_not(fight, *waypoints):
    return refusal(plan, fight.encounter, flying(*waypoints))


def test_above_three_meters_a_flier_clears_walls_ground_and_enemies():
    fight = winged(field=WALL | {"areas": [band("mud", 25, 45)]}, pikeman={"at": [40, 20]})
    fight.perform(flying((24, 20, 4), (60, 20)))
    assert [event.text for event in fight.events] == ["Dame flies 40 m, to 4 m up."]
    assert (fight["dame"].altitude, fight["destrier"].altitude) == (4, 4)


@pytest.mark.parametrize(
    ("waypoints", "why"),
    [
        ([(24, 20, 3), (40, 20)], "A wall is in the way"),
        ([(40, 20, 6)], "A wall is in the way"),
        ([(24, 20, 4), (30, 20), (30, 20, 0)], "would come down on a wall"),
        ([(24, 20, 10), (71, 20)], "is 51 m and uses 61 m, with the climb"),
        ([(24, 20, -1)], "between 0 and 200 m, and -1 m does not"),
        ([(24, 20, 201)], "between 0 and 200 m"),
    ],
)
def test_a_flight_that_will_not_do(waypoints, why):
    assert why in why_not(winged(field=WALL), *waypoints)


def test_a_horse_has_no_altitude_on_a_path_or_a_sheet():
    assert why_not(riding(), (24, 20, 1)) == "Destrier does not fly, so it can have no altitude."
    with pytest.raises(Mistakes, match="altitude: Destrier does not fly"):
        riding(destrier={"altitude": 2})


def test_aloft_the_pace_is_at_least_a_trot_and_no_one_gets_off():
    fight = winged()
    fight.perform(flying((20, 20, 5)))
    assert (fight.events[0].text, fight["destrier"].pace) == ("Dame climbs, to 5 m up.", "trot")
    assert refused(winged(5), "dismount").rule == "flight"
    assert "must land" in str(refused(winged(5, destrier={"pace": "standing"}), "dismount"))


def test_only_a_flier_at_its_own_height_blocks_another():
    def against(altitude):
        return against_a_rider(
            destrier={"kind": "pegasus", "altitude": 8}, pony={"kind": "pegasus", "altitude": altitude}
        )

    assert why_not(against(9), (60, 20)) == "Pony flies in the way of Dame."
    assert why_not(against(11), (60, 20)) is None


@pytest.mark.parametrize(("altitude", "sees"), [(6.1, True), (5.9, False)])
def test_a_wall_is_three_meters_high_for_sight(altitude, sees):
    fight = winged(altitude, field=WALL, pikeman={"at": [40, 20]})
    assert (refusal(plan, fight.encounter, Intent("dame", "shoot", "pikeman", "long_bow")) is None) == sees


def test_a_diving_lance_strikes_where_the_target_comes_into_reach_in_three_dimensions():
    fight = winged(2.7, pikeman={"at": [50, 23]})
    fight.perform(flying((70, 20), maneuver="lance_charge", target="pikeman"), rolls("attack dame 7@6: 0"))
    assert fight.events[0].fields["path"][-1] == pytest.approx((48.01, 20), abs=0.02)  # 1.99² + 3² + 2.7² = 4.5²


@pytest.mark.parametrize(("altitude", "script"), [(4, ["attack pikeman 5@6: 0"]), (6, [])])
def test_a_set_pike_reaches_only_so_high(altitude, script):
    fight = winged(altitude, pikeman={"at": [50, 20], "heading": 180, "conditions": ["ready"]})
    fight.perform(flying((70, 20)), rolls(*script))
    assert fight["dame"].at == (70, 20)


def shot_at(altitude, **changes):
    archer = {"at": [30 if altitude > 20 else 40, 20], "weapons": ["long_bow"], "traits": {"archery": 3}}
    return winged(altitude, cast=("pikeman", "dame", "destrier"), pikeman=archer, **changes)


@pytest.mark.parametrize(("altitude", "dice"), [(2.9, 3), (9, 6), (30, 13)])
def test_each_three_meters_add_a_die_to_a_fall_and_the_mount_lands(altitude, dice):
    fight = shot_at(altitude, field={"walls": [[[20, 19], [20, 21]]]} if altitude > 3 else {})
    script = ["attack pikeman 5@6: 1", "damage pikeman 5@6: 3", "soak dame 5@6: 3", "saddle dame 6@3: 0"]
    fight.do("pikeman", "shoot", "dame", rolls=rolls(*script, f"fall dame {dice}@6: 0"))
    assert (fight["dame"].altitude, fight["destrier"].altitude, fight["destrier"].prone) == (0, 0, False)
    assert not fight.encounter.field.barrier_under(fight["destrier"].at, 1)


def test_a_mount_put_out_aloft_falls_with_its_rider():
    fight = shot_at(6, destrier={"damage": {"lethal": 9}})
    script = ["attack pikeman 5@6: 1", "damage pikeman 5@6: 1", "soak destrier 4@6: 0", "horse_struck dame 7@9: 3"]
    fight.do("pikeman", "shoot", "destrier", rolls=rolls(*script, "fall dame 5@6: 0", "fall destrier 5@6: 0"))
    assert (fight["dame"].prone, fight["destrier"].altitude) == (True, 0)


def test_the_odds_of_a_high_fall_equal_icepools():
    """A saddle roll of 6 dice at 10; then 3 + 4 dice, soaked by Stamina 2 unless the roll was botched."""
    encounter = winged(12, dame={"armor": None}).encounter
    exact = forecast(encounter, bound(encounter.ruleset.called_rolls["saddle"], encounter["dame"], 10), 10**6)
    faces = 6 @ icepool.d10.map(lambda face: {1: 1, 10: 100}.get(face, 0))
    botch, thrown = faces.map(lambda total: 0 < total < 100).probability(True), pool(6, 10).probability(0)
    mean = botch * pool(7).mean() + (thrown - botch) * less(pool(7), pool(2)).mean()
    assert (exact["down", "dame"], exact["damage", "dame"]) == pytest.approx((float(thrown), float(mean)))


def test_a_way_takes_off_clears_a_wall_and_lands_by_itself():
    fight = winged(field=WALL)
    found = plan(fight.encounter, Intent("dame", "move", to=(50, 30))).intent
    assert (found.path[-1], found.altitudes) == ((50, 30), (4, 4, 0))
    assert plan(fight.encounter, Intent("dame", "move", to=(25, 40))).intent.altitudes == ()
    assert plan(fight.encounter, Intent("dame", "move", to=(50, 30), altitudes=(9,))).intent.altitudes[-1] == 9


def test_a_flier_at_the_foot_of_a_wall_is_advised_straight_up():
    fight = winged(field={"walls": [[[21.5, 0], [21.5, 60]]]}, pikeman={"at": [95, 25]}, dame={"weapons": ["lance"]})
    best = next(suggestions(fight.encounter, fight["dame"], Limits()))
    assert (best.path[0], best.altitudes[0]) == ((20, 20), 4) and best.path[-1][0] > 30


def test_a_flier_is_advised_to_swoop_over_a_wall():
    fight = winged(field=WALL, pikeman={"at": [55, 25]})
    best = next(suggestions(fight.encounter, fight["dame"], Limits()))
    assert (best.maneuver, max(best.altitudes), best.altitudes[-1]) == ("lance_charge", 4, 4)


def test_in_clash_a_scenarios_own_mount_flies_and_falls():
    table = {"mounts": {"roc": {"like": "warhorse", "flies": True}}}
    fight = lists.fight(
        "guard knight",
        table,
        bay={"kind": "roc", "altitude": 7, "damage": {"wounds": 39}},
        guard={"at": [30, 30], "weapons": ["long_bow"]},
    )
    script = ["attack guard +3 = 10", "fall_damage knight 3d6 = 1 1 1", "fall_damage bay 3d6 = 1 1 1"]
    fight.do("guard", "shoot", "bay", rolls=lists.rolls(*script))
    assert (fight["bay"].altitude, lists.wounds(fight, "knight")) == (0, 3)


def test_a_hippocampus_is_at_home_in_deep_water_and_stranded_out_of_it():
    # Of its 48 m, 31.43 go on the water, and the rest buy 2.07 m of land.
    fight = riding(destrier={"kind": "hippocampus"}, field={"areas": [band("deep_water", 0, 51.43)]})
    assert "covers 48 m" in str(refused(fight, "move", path=[(53.6, 20)]))
    fight.do("dame", "move", path=[(53.4, 20)])


def test_a_griffins_claws_reach_a_rider():
    fight = against_a_rider(dame={"traits": {"ride": 5}}, destrier={"kind": "griffin"}, pony={"at": [22.5, 20]})
    assert "Only claws" in str(refused(fight, "trample", "raider"))
    fight.do("dame", "trample", "raider", weapon="claws", rolls=rolls("command dame 6@6: 1", "attack destrier 8@6: 0"))


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_a_flier_is_not_advised_onto_a_set_pike(heading):
    fight = winged(dame={"weapons": ["lance"]}, pikeman={"at": [62, 20], "heading": heading, "conditions": ["ready"]})
    best = next(suggestions(fight.encounter, fight["dame"], Limits()))
    assert best.path and "held" not in [mark.kind for mark in plan(fight.encounter, best).plan.marks]


@pytest.mark.parametrize(
    ("place", "changes"), [("combatants.destrier.altitude", {"altitude": -3}), ("edition", {"edition": "2"})]
)
def test_one_unreadable_number_is_one_mistake(place, changes):
    with pytest.raises(Mistakes) as caught:
        winged(**changes, pikeman={"at": None, "side": "blue", "behind": "destrier"})
    assert [line.split(":")[0] for line in caught.value.lines] == [place]


@pytest.mark.parametrize(("ruleset", "roll"), [("scarterra", "fall"), ("clash", "fall_damage")])
def test_a_riderless_flier_for_which_the_gm_calls_a_fall_comes_down(ruleset, roll):
    cast = {
        "kay": {"side": "crown", "at": [5, 5]},
        "hob": {"side": "outlaws", "at": [9, 5]},
        "wing": {"kind": "winged", "at": [30, 20], "altitude": 8},
    }
    mounts = {"winged": {"like": "horse", "flies": True}}
    scenario = {"ruleset": ruleset, "order": ["kay", "hob"], "mounts": mounts, "combatants": cast}
    fight = Fight(RULESETS[ruleset], scenario)
    played = perform(fight.encounter, Called("wing", roll, None), Dice(Random(1)))
    assert played.events[0].text == "wing falls from 8 m!"
    assert played.encounter["wing"].altitude == 0
