"""No maneuver is offered that is sure to be refused, and none is kept back that could be done."""

import math
import random
from contextlib import suppress

import pytest

from tests.rules.bouts import BESIDE, bout, pikeman_first
from tests.rules.clash import lists
from tests.rules.core.riding.test_flight import WALL, winged
from tests.rules.core.test_previews import offered
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes

ARCHER = {"weapons": ["short_bow", "dagger"], "traits": {"archery": 3}}
BEHIND_A_WALL = "Dame is behind a wall, and Pikeman cannot get round it on this turn."


def why_not(fight, actor, maneuver):
    option = offered(fight, actor)[maneuver]
    assert option["unavailable"] is None
    return option["out_of_reach"]


def test_a_blow_is_out_of_reach_only_if_no_step_gets_there():
    assert why_not(pikeman_first(pikeman={"at": [27, 20]}), "pikeman", "strike") is None
    far = why_not(pikeman_first(pikeman={"at": [50, 20]}), "pikeman", "strike")
    assert far == "The nearest, Dame, is 28.5 m away: too far for this turn."


def test_a_lance_thrust_goes_only_as_far_as_a_slow_ride():
    fight = bout(dame={"weapons": ["light_lance", "sword"]})
    assert why_not(fight, "dame", "lance_thrust").endswith("too far for this turn.")
    assert why_not(fight, "dame", "strike") is None


def test_a_shot_carries_as_far_as_its_ruleset_says():
    def at(gap):
        fight = pikeman_first(pikeman={**ARCHER, "at": [21.5 + gap, 20]}, field={"width": 400})
        return why_not(fight, "pikeman", "shoot")

    twice_its_range = 2 * bout().encounter.book.arms["short_bow"].reach
    assert at(twice_its_range + 6) is None
    assert at(twice_its_range + 7).endswith("too far for this turn.")


@pytest.mark.parametrize(
    ("maneuver", "wall", "why"),
    [
        ("strike", [[22, 10], [22, 30]], BEHIND_A_WALL),
        ("strike", [[22, 19], [22, 30]], None),
        ("shoot", [[22, 10], [22, 20], [22, 30]], BEHIND_A_WALL),
        ("shoot", [[22, 18], [22, 30]], None),
        ("shoot", [[22, 18], [26, 18], [26, 22], [22, 22], [22, 18]], BEHIND_A_WALL),
    ],
)
def test_a_wall_is_in_the_way_unless_a_step_leads_round_it(maneuver, wall, why):
    fight = pikeman_first(pikeman={**ARCHER, "at": [23, 20]}, field={"walls": [wall]})
    assert why_not(fight, "pikeman", maneuver) == why


def test_an_arrow_slit_that_a_step_lines_up_with_will_do():
    walls = [[[22, 0], [22, 21]], [[22, 21.2], [22, 60]]]
    fight = pikeman_first(pikeman={**ARCHER, "at": [26, 20]}, field={"walls": walls})
    assert why_not(fight, "pikeman", "shoot") is None


def test_no_wall_is_in_the_way_of_a_flier():
    assert why_not(winged(field=WALL, pikeman={"at": [50, 20]}), "dame", "strike") is None


def test_each_power_says_whether_it_gets_to_an_enemy():
    def kept_back(walls):
        fight = pikeman_first(pikeman={"at": [23, 20], "powers": ["bolt"]}, field={"walls": walls})
        return offered(fight, "pikeman")["use"]["powers_out_of_reach"]

    assert kept_back([]) == {}
    assert kept_back([[[22, 0], [22, 60]]]) == {"bolt": BEHIND_A_WALL}


def test_there_is_no_charging_someone_who_is_in_reach_already():
    why = why_not(bout(pikeman={"at": BESIDE}), "dame", "lance_charge")
    assert why == "Pikeman is too near to charge: there is no room for a run-up."


def test_a_straight_charge_needs_someone_ahead():
    assert why_not(lists.charging(), "knight", "charge") is None
    x, y = lists.charging().encounter["knight"].at
    why = why_not(lists.charging(bay={"heading": 0}, guard={"at": [x - 8, y + 8]}), "knight", "charge")
    assert why.endswith("of the heading, and guard is 135° off.")


def test_among_random_walls_no_path_does_what_is_kept_back():
    dice = random.Random(24)

    def near(place, most):
        angle = dice.uniform(0, math.tau)
        distance = most * math.sqrt(dice.random())
        return round(place[0] + distance * math.cos(angle), 2), round(place[1] + distance * math.sin(angle), 2)

    kept_back = 0
    for _ in range(120):
        walls = [[list(near((24, 20), 10)) for _ in range(3)] for _ in range(3)]
        try:
            fight = pikeman_first(pikeman={**ARCHER, "at": [27, 20]}, field={"walls": walls})
        except Mistakes:  # someone stands on a wall
            continue
        options = offered(fight, "pikeman")
        for maneuver, weapon in (("strike", "dagger"), ("shoot", "short_bow")):
            if not options[maneuver]["out_of_reach"]:
                continue
            kept_back += 1
            for _ in range(60):
                corner = near((27, 20), 6)
                path = (corner, near(corner, 6 - math.dist((27, 20), corner)))
                with suppress(Illegal):
                    plan(fight.encounter, Intent("pikeman", maneuver, "dame", weapon, path))
                    pytest.fail(f"{maneuver} can be done by {path} among {walls}")
    assert kept_back >= 20
