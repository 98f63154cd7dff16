"""What a player is offered, and is told of a plan or of a choice before making it."""

import pytest

from tests.rules.bouts import BESIDE, bout, pikeman_first
from tests.rules.clash import lists
from tests.rules.core.riding.test_flight import WALL, winged
from tests.rules.core.riding.test_ground import band
from tiltyard_rules import api
from tiltyard_rules.core import Illegal, Intent, Limits
from tiltyard_rules.core.turns.options import summary


def preview(fight, *intent, **more):
    return api.preview(fight.encounter, Intent(*intent, **more), approach=True)


def refused(fight, *intent, **more):
    with pytest.raises(Illegal) as caught:
        preview(fight, *intent, **more)
    return caught.value


def offered(fight, actor):
    maneuvers = api.options(fight.encounter, actor, Limits(), with_reach=False)["maneuvers"]
    return {one["maneuver"]: one for one in maneuvers}


class Prompting:
    def faces(self, roll):
        return None

    def choice(self, ask):
        return None


def asked(fight, *intent, **more):
    return api.perform(fight.encounter, Intent(*intent, **more), Prompting(), (), fight.encounter).question.details


# What a plan leaves


@pytest.mark.parametrize(
    ("maneuver", "path", "leaves"),
    [
        ("move", ((20, 55),), ("No defense left after a gallop",)),
        ("move", ((25, 20),), ()),
        ("wait", (), ("2 defenses until the next turn",)),
    ],
)
def test_a_plan_says_what_defenses_it_leaves(maneuver, path, leaves):
    assert preview(bout(), "dame", maneuver, path=path).outline["leaves"] == leaves


def test_a_plan_says_whether_it_gathers_speed_or_spends_it():
    def leaves(*intent, **more):
        return preview(lists.charging(), "knight", *intent, **more).outline["leaves"]

    assert leaves("move", path=((30, 35),)) == ("At speed for next turn's charge",)
    assert leaves("charge", "guard") == ("No longer at speed: no charge next turn",)


def test_ready_begins_with_a_rider_who_can_arrive_and_not_with_a_nearer_footman():
    fight = bout(("dame", "destrier", "raider", "pony", "pikeman"), pikeman={"at": [20, 38]})
    assert offered(fight, "dame")["ready"]["likeliest"] == "raider"


def test_ready_after_a_step_back_shows_the_fan_toward_its_target():
    outline = preview(pikeman_first(pikeman={"at": [50, 20]}), "pikeman", "ready", "dame", to=(54, 20)).outline
    assert outline["threat"]["heading"] == 180
    assert (outline["threat"]["weapon"], outline["threat"]["arc"]) == ("pike", 60)


def test_the_odds_name_the_rolls_that_the_actor_can_come_to_make():
    def possible(*intent, **more):
        return api.odds(preview(bout(pikeman={"at": BESIDE}), "dame", *intent, **more).planned, 10**6).rolls

    assert possible("wait") == []
    assert possible("strike", "pikeman", "sword") == ["attack", "damage"]
    assert possible("trample", "pikeman") == ["command"]


# What is offered


def test_a_summary_names_the_power_and_all_that_is_set():
    fight = bout(dame={"powers": ["bolt", "blessing"]})
    assert summary(fight.encounter, Intent("dame", "use", "dame", extra={"power": "blessing"})) == "Blessing: Dame"
    assert summary(fight.encounter, Intent("dame", "use", "pikeman")) == "Bolt: Pikeman"
    covering = Intent("knight", "strike", "guard", "sword", extra={"cover": "bay"})
    assert summary(lists.fight().encounter, covering) == "Strike: guard (sword), cover bay"


def test_a_flier_aloft_is_offered_nothing_that_is_done_slowly():
    maneuvers = offered(winged(8), "dame")
    assert "no less than a trot" in maneuvers["ready"]["unavailable"]
    assert "no less than a trot" in maneuvers["lance_thrust"]["unavailable"]
    assert maneuvers["dismount"]["unavailable"] == "Destrier must land before anyone gets on or off."


def test_a_crippled_mount_is_offered_no_charge():
    fight = bout(destrier={"damage": {"lethal": 9}})
    assert "can manage neither" in offered(fight, "dame")["lance_charge"]["unavailable"]


# Defenses


def test_each_defense_has_its_dice_and_its_chance_and_a_missing_one_its_reason():
    fight = bout(pikeman={"at": BESIDE, "willpower": 1})
    question = asked(fight, "dame", "strike", "pikeman", "sword")
    prospects = question["prospects"]
    odds = api.odds(preview(fight, "dame", "strike", "pikeman", "sword").planned, 10**6)
    assert prospects[question["default"]]["hit"] == pytest.approx(odds.hit, abs=1e-6)
    assert (prospects["dodge"]["roll"]["count"], prospects["none"]["roll"]) == (3, None)
    assert prospects["dodge+willpower"]["hit"] < prospects["dodge"]["hit"] < prospects["none"]["hit"]
    assert question["missing"] == {"shield": "none is carried"}
    assert asked(bout(), "dame", "shoot", "pikeman", "long_bow")["missing"]["parry"] == "a shot can only be dodged"


def test_a_defense_s_chance_counts_the_willpower_that_the_attacker_has_promised():
    fight = bout(dame={"willpower": 1}, pikeman={"at": BESIDE})
    blow = ("dame", "strike", "pikeman", "sword")
    promise = {"willpower": "attack"}
    question = asked(fight, *blow, extra=promise)
    odds = api.odds(preview(fight, *blow, extra=promise).planned, 10**6)
    assert question["prospects"]["none"]["hit"] == 1
    assert question["prospects"][question["default"]]["hit"] == pytest.approx(odds.hit, abs=1e-6)


def test_a_clash_defense_has_the_same():
    question = asked(lists.fight(), "knight", "strike", "guard", "sword")
    # d20+10 beats d20+5 in 280 of 400 pairs, and always beats 10.
    assert (question["prospects"]["parry"]["hit"], question["prospects"]["none"]["hit"]) == (0.7, 1)
    unarmed = asked(lists.charging(guard={"weapons": []}), "knight", "charge", "guard", "sword")
    assert unarmed["missing"]["counter"] == "no melee weapon in hand"
    countered = asked(lists.charging(), "knight", "charge", "guard", "sword")
    assert countered["prospects"]["counter"]["note"] == "both land together"


# Flying


def farthest_east(fight, altitude):
    regions = api.options(fight.encounter, "dame", Limits(), with_reach=True, altitude=altitude)["reach"]
    return max(x for region in regions for polygon in region["polygons"] for x, _ in polygon)


@pytest.mark.parametrize(("start", "end", "east"), [(0, None, 80), (0, 20, 60), (8, 20, 68), (8, 0, 80)])
def test_the_reach_is_what_the_climb_leaves(start, end, east):
    assert farthest_east(winged(start, pikeman={"at": [5, 50]}), end) == pytest.approx(east, abs=0.5)


@pytest.mark.parametrize(("altitude", "flown"), [(None, 56), (20, 40)])
def test_a_place_too_far_gets_the_nearest_flight(altitude, flown):
    fight = winged(field=WALL)
    why = refused(fight, "dame", "move", to=(95, 20), altitudes=(altitude,) if altitude else ())
    assert "with the climb" in why.problem
    *end, height = why.details["instead"]["path"][-1]
    assert end == pytest.approx([20 + flown, 20], abs=0.5)
    assert height == (altitude or 0)


def test_a_flier_goes_over_a_wall_that_it_could_ride_round():
    outline = preview(winged(field={"walls": [[[30, 10], [30, 30]]]}), "dame", "move", to=(40, 20)).outline
    assert outline["length"] == 20


@pytest.mark.parametrize("altitude", [0, 2])
def test_no_footing_is_rolled_in_the_air_or_on_touching_down(altitude):
    fight = winged(2, field={"areas": [band("mud", 25, 45)]})
    assert preview(fight, "dame", "move", path=((40, 20),), altitudes=(altitude,)).outline["marks"] == []


def test_footing_is_rolled_by_a_flier_that_rides_on_after_landing():
    fight = winged(2, field={"areas": [band("mud", 25, 45)]})
    [mark] = preview(fight, "dame", "move", path=((30, 20), (36, 20)), altitudes=(0, 0)).outline["marks"]
    assert (mark["kind"], mark["at"]) == ("footing", (30, 20))


def test_a_flier_behind_a_wall_is_told_how_high_to_climb():
    shot = Intent("dame", "shoot", "pikeman", "long_bow")
    with pytest.raises(Illegal, match="Climb to 5 m to see over it"):
        api.preview(winged(4, field=WALL, pikeman={"at": [50, 20]}).encounter, shot, approach=False)
    api.preview(winged(5, field=WALL, pikeman={"at": [50, 20]}).encounter, shot, approach=False)
