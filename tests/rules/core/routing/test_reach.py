"""The shading: all of it can be reached by naming a place, and little that can be reached is left out."""

import math
from random import Random

import pytest

from tests.rules.core.riding.test_gaits import riding
from tests.rules.core.routing.test_ways import PIKES, ROAD_IN_MUD, door_at
from tiltyard_rules.clash import Clash
from tiltyard_rules.core import Intent
from tiltyard_rules.core.basics.budget import budget
from tiltyard_rules.core.geometry.plane import ahead, between, snapped, stretches_inside
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.riding.collision import can_stop
from tiltyard_rules.core.riding.gaits import Gaits
from tiltyard_rules.core.routing.reach import reach
from tiltyard_rules.core.turns.options import refusal
from tiltyard_rules.scarterra import Scarterra
from tiltyard_rules.testing import Fight

MOVERS = {
    "on foot": (Scarterra(), {}),
    "standing": (Scarterra(), {"mount": {"kind": "warhorse"}}),
    "trotting": (Scarterra(), {"mount": {"kind": "warhorse", "pace": "trot"}}),
    "galloping": (Scarterra(), {"mount": {"kind": "warhorse", "pace": "gallop"}}),
    "taking off": (Scarterra(), {"mount": {"kind": "griffin"}}),
    "flying": (Scarterra(), {"mount": {"kind": "griffin", "pace": "gallop"}, "altitude": 5}),
    "on foot in Clash": (Clash(), {}),
    "galloping in Clash": (Clash(), {"mount": {"kind": "warhorse", "pace": "gallop"}, "traits": {"riding": 2}}),
}
MIDDLE = (50, 30)
FIELDS = 6  # for each mover


def inside(place, polygon):
    return any(a < 0 < b for a, b in stretches_inside(place, (place[0] + 1, place[1]), polygon))


def shaded(regions, place):
    return any(inside(place, polygon) for region in regions for polygon in region.polygons)


def dames_reach(fight):
    return reach(fight.encounter, fight["dame"])


def spot(random):
    """Well within the field, and not under the mover."""
    return ahead(MIDDLE, random.uniform(0, 360), random.uniform(9, 22))


def random_field(random):
    def line():
        middle = spot(random)
        heading = random.uniform(0, 180)
        return [list(ahead(middle, heading, meters)) for meters in (-7, 7)]

    def ground():
        middle = ahead(MIDDLE, random.uniform(0, 360), random.uniform(0, 18))
        corners = [ahead(middle, turn + random.uniform(0, 50), random.uniform(4, 12)) for turn in range(0, 360, 72)]
        return {"ground": random.choice(["mud", "rough", "deep_water"]), "points": [list(one) for one in corners]}

    x = random.choice([43, 56, 62])
    y = random.randint(22, 38)
    return {
        "walls": [line(), line(), [[x, 10], [x, 50]]],
        "doors": [{"points": [[x, y], [x, y + random.choice([2, 2.5])]], "open": True}],
        "fences": [line(), line()],
        "areas": [ground(), ground()],
    }


def random_encounter(random, mover):
    ruleset, sheet = MOVERS[mover]
    sheets = {"mover": {"side": "blue", "at": list(MIDDLE), "heading": random.randrange(360), **sheet}}
    scenario = {"ruleset": ruleset.name, "order": ["mover", "foe"], "field": random_field(random)}
    scenario["combatants"] = sheets | {"foe": {"side": "red", "at": [95, 55]}}
    encounter = Fight(ruleset, scenario).encounter
    for id in ("foe", "pike", "other"):
        enemy = encounter["foe"].but(id=id)
        if can_stop(encounter, enemy, at := spot(random)):
            encounter = encounter.with_(enemy.placed(at, random.randrange(360)))
    return encounter.with_(encounter["foe"].having("ready"))


def near_its_rim(random, polygon):
    """Where a mistake is likeliest."""
    side = random.randrange(len(polygon))
    x, y = between(polygon[side - 1], polygon[side], random.random())
    return snapped((x + random.uniform(-0.3, 0.3), y + random.uniform(-0.3, 0.3)))


@pytest.mark.parametrize("mover", MOVERS)
def test_every_shaded_place_is_reached(mover):
    tried = 0
    for seed in range(FIELDS):
        random = Random(f"{mover} {seed}")
        encounter = random_encounter(random, mover)
        for region in reach(encounter, encounter["mover"]):
            extra = {"jump": True} if region.jump and not region.fly else {}
            for polygon in random.choices(region.polygons, k=16):
                place = near_its_rim(random, polygon)
                if inside(place, polygon) and can_stop(encounter, encounter["mover"], place):
                    tried += 1
                    why = refusal(plan, encounter, Intent("mover", "move", extra=extra, to=place))
                    assert why is None, f"field {seed}, {region.pace}"
    assert tried > 50


@pytest.mark.parametrize("mover", MOVERS)
def test_nearly_every_place_that_is_reached_is_shaded(mover):
    verdicts = []
    for seed in range(FIELDS):
        random = Random(f"{mover} {seed}")
        encounter = random_encounter(random, mover)
        regions = reach(encounter, encounter["mover"])
        most = min(30, Gaits(encounter, encounter["mover"]).most)
        for _ in range(12):
            place = ahead(MIDDLE, random.uniform(0, 360), most * math.sqrt(random.random()))
            if not refusal(plan, encounter, Intent("mover", "move", extra={"jump": True}, to=place)):
                verdicts.append(shaded(regions, place))
    assert verdicts.count(True) > 0.8 * len(verdicts) > 8


@pytest.mark.parametrize(
    ("place", "within"), [((97, 30), True), ((53, 30), False), ((45, 30), False), ((50, 35), False), ((70, 55), True)]
)
def test_a_gallops_reach_is_a_fan(place, within):
    assert shaded(dames_reach(riding("gallop", destrier={"at": [50, 30]})), place) == within


def test_the_shading_follows_a_road_through_mud():
    regions = dames_reach(riding(field=ROAD_IN_MUD))
    assert shaded(regions, (64, 22)) and shaded(regions, (50, 19))
    assert not shaded(regions, (50, 5))


def test_the_shading_goes_through_a_door_that_the_horse_must_line_up_for():
    assert shaded(dames_reach(riding(field=door_at(28))), (58, 30))


def test_the_shading_shows_nothing_of_a_hidden_pikeman():
    assert dames_reach(riding(pikeman=PIKES["pikeman"] | {"hidden": True})) == dames_reach(riding())


def test_the_shading_of_a_field_of_posts_takes_bounded_work():
    posts = [[[x, y], [x + 0.1, y]] for x in range(2, 100, 4) for y in range(2, 60, 4)]
    fight = riding(field={"walls": posts})
    with budget(100_000):
        assert shaded(dames_reach(fight), (40, 20))
