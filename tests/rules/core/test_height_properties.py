"""On random hills and walls: a height depends on the place alone, and what is drawn is what the rules do."""

import math
from random import Random

import pytest
import shapely

from tests.rules.core.routing.test_reach import MIDDLE, MOVERS, inside
from tests.rules.core.test_bursts import aimed, casting
from tiltyard_rules.api import preview
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.geometry.plane import ahead, between, snapped
from tiltyard_rules.core.hosting.sheets import sheet
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.riding.climbing import Profile
from tiltyard_rules.core.riding.collision import can_stop
from tiltyard_rules.core.routing.reach import reach
from tiltyard_rules.core.turns.options import refusal
from tiltyard_rules.testing import Fight

FIELDS = 4
PLACES = 20


def random_hill(random, runs=(0, 0.5, 2, 5)):
    """A box on whole meters, which paths can run along, or a ragged shape."""
    x, y = random.randint(25, 70), random.randint(10, 45)
    if random.random() < 0.4:
        right, bottom = x + random.randint(1, 12), y + random.randint(1, 12)
        points = [[x, y], [right, y], [right, bottom], [x, bottom]]
    else:
        points = [
            list(ahead((x, y), turn, random.uniform(2, 9))) for turn in range(0, 360, random.choice([40, 60, 90]))
        ]
    height = random.choice([1, 2, 4, 7])
    points = points[:: random.choice([1, -1])]
    return {"points": points, "height": height, "slope": height * random.choice(runs)}


def height_by_shapely(hills, place):
    def of(hill):
        distance = shapely.Polygon(hill["points"]).distance(shapely.Point(place))
        return hill["height"] * (1 - distance / hill["slope"] if hill["slope"] else distance < 1e-9)

    return max(0, *map(of, hills))


def alone(hills, mover="on foot", at=MIDDLE):
    ruleset, more = MOVERS[mover]
    traits = {"ride": 6, "wits": 6} if ruleset.name == "scarterra" else {}
    one = {"side": "blue", "at": list(at), "heading": 0, "traits": traits, **more}
    return Fight(
        ruleset, {"ruleset": ruleset.name, "order": ["one"], "field": {"areas": hills}, "combatants": {"one": one}}
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_height_depends_on_the_place_alone_and_going_down_mirrors_going_up(seed):
    random = Random(seed)
    hills = [random_hill(random) for _ in range(random.randint(1, 5))]
    terrain = alone(hills).encounter.terrain
    corners = [tuple(corner) for hill in hills for corner in hill["points"]]

    def place():
        return random.choice(corners) if random.random() < 0.4 else (random.randint(20, 80), random.randint(5, 55))

    for _ in range(25):
        start, *path = [place() for _ in range(random.randint(2, 4))]
        there = Profile(terrain, start, tuple(path))
        back = Profile(terrain, path[-1], (*path[-2::-1], start))
        gained = height_by_shapely(hills, path[-1]) - height_by_shapely(hills, start)
        assert there.rise - there.fall == pytest.approx(gained, abs=0.02)
        assert (there.rise, there.fall) == pytest.approx((back.fall, back.rise))
        assert terrain.relief.height(start) == pytest.approx(height_by_shapely(hills, start))


@pytest.mark.parametrize("seed", range(4))
def test_the_elevation_on_a_sheet_is_the_same_by_whatever_way_one_came(seed):
    random = Random(seed)
    hills = [random_hill(random, runs=(3, 5)) for _ in range(6)]
    for _ in range(4):
        fight = alone(hills)
        for place in (ahead(MIDDLE, random.uniform(0, 360), 5), (53, 33)):
            fight.do("one", "move", path=[place])
        shown = sheet(fight.encounter, fight["one"]).public
        assert (shown["elevation"], shown["altitude"]) == (round(height_by_shapely(hills, (53, 33)), 2), 0)


@pytest.mark.parametrize("mover", ["on foot", "standing", "galloping", "flying", "galloping in Clash"])
def test_all_that_is_shaded_among_hills_can_be_reached(mover):
    random = Random(mover)
    tried = 0
    for _ in range(FIELDS):
        fight = alone([random_hill(random) for _ in range(4)], mover)
        polygons = [polygon for region in reach(fight.encounter, fight["one"]) for polygon in region.polygons]
        for polygon in random.choices(polygons, k=PLACES) if polygons else ():
            edge = random.randrange(len(polygon))
            rim = between(polygon[edge - 1], polygon[edge], random.random())
            place = ahead(rim, random.uniform(0, 360), random.uniform(0.1, 1))
            clear = all(inside(ahead(place, turn, 0.05), polygon) for turn in range(0, 360, 90))
            if clear and can_stop(fight.encounter, fight["one"], place):
                tried += 1
                assert refusal(plan, fight.encounter, Intent("one", "move", to=place)) is None, place
    assert tried > FIELDS * PLACES / 8


@pytest.mark.parametrize("power", ["fireball", "breath"])
@pytest.mark.parametrize("seed", range(6))
def test_the_shape_that_is_drawn_is_the_one_that_hits(seed, power):
    random = Random(seed)
    near = (28, 20)
    walls = [[list(ahead(middle, turn, meters)) for meters in (-2, 2)] for middle, turn in _spots(random, near, 4)]
    hills = [random_hill(random, runs=(2, 5)) | {"points": [[27, 18], [30, 17], [29, 21]]}] if seed % 2 else []
    crowd = {
        f"c{number}": {
            "side": "red",
            "at": list(at),
            "conditions": ["prone"],
            **random.choice([{}, {"kind": "horse"}]),
        }
        for number, (at, _) in enumerate(_spots(random, near, 60))
    }
    encounter = casting(field={"walls": walls, "areas": hills}).encounter
    crowded = casting(crowd).encounter
    encounter = encounter.with_(*crowded.combatants.values())
    hit = 0
    for at, _ in _spots(random, near, 10):
        try:
            burst = preview(encounter, aimed(at, power), approach=False).outline["burst"]
        except Illegal:
            continue
        shape = shapely.Polygon(burst["outline"])
        assert shape.is_valid
        for id in crowd:
            one = encounter[id]
            assert (id in burst["reached"]) == (shape.distance(shapely.Point(one.at)) <= encounter.radius(one) + 1e-6)
        hit += len(burst["reached"])
        for corner in burst["outline"]:
            assert math.dist(corner, burst["origin"]) <= (13 if power == "breath" else 5) + 0.025
            assert not encounter.field.walled(burst["origin"], corner)
    assert hit


def _spots(random, near, count):
    """Places round one, each with a heading."""
    return [
        (snapped(ahead(near, random.uniform(0, 360), random.uniform(0, 6))), random.uniform(0, 360))
        for _ in range(count)
    ]
