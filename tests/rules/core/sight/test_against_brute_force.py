"""Sight's index, shortcuts and bookkeeping change nothing, among joints, cracks and people against walls."""

import math
from random import Random

import pytest

from tests.rules.core.sight.brute_force import BruteForce
from tests.rules.core.sight.camp import band
from tests.rules.worlds import RULESETS
from tiltyard_rules.api import load
from tiltyard_rules.core import Body
from tiltyard_rules.core.geometry.plane import nearest_on_leg
from tiltyard_rules.core.sight.charts import ACROSS, cell_of
from tiltyard_rules.core.sight.exploring import cells_explored, explored
from tiltyard_rules.core.sight.looking import looked, steps_seen
from tiltyard_rules.core.sight.passages import steps_along

WIDTH = 48
HEIGHT = 32


def warren(random, light):
    """Walls on a 4 m grid, many of which stop a little short of the next."""
    walls = []
    for _ in range(40):
        x = 4 * random.randrange(1, WIDTH // 4)
        y = 4 * random.randrange(1, HEIGHT // 4)
        size = random.choice([4, 4, 8]) - random.choice([0, 0, 0.02, 0.1, 0.4])
        walls.append([[x, y], random.choice([[x + size, y], [x, y + size], [x + size, y + size]])])
    lights = [{"at": [random.uniform(0, WIDTH), random.uniform(0, HEIGHT)], "radius": 7} for _ in range(4)]
    areas = [band("woods", 5, 13), band("smoke", 30, 31.5)] if random.random() < 0.5 else []
    field = {"width": WIDTH, "height": HEIGHT, "walls": walls, "lights": lights, "areas": areas}
    return field | {"fog": True, "light": light}


def place_in(random, field):
    """Often on the grid's own lines, or touching a wall."""
    while True:
        at = random.uniform(1, field.width - 1), random.uniform(1, field.height - 1)
        wall = field.barriers.nearest(at)
        foot = nearest_on_leg(at, wall.start, wall.end)
        if random.random() < 0.3:
            at = 2 * round(at[0] / 2), 2 * round(at[1] / 2)
        elif random.random() < 0.5:
            share = 0.5 / math.dist(at, foot)
            at = foot[0] + (at[0] - foot[0]) * share, foot[1] + (at[1] - foot[1]) * share
        at = round(at[0], 2), round(at[1], 2)
        if field.holds(at, 0.5) and not field.barrier_under(at, 0.49):
            return at


def someone(random, model, id, field):
    return model.but(
        id=id,
        side=random.choice(["red", "blue", "green"]),
        body=Body((id,), place_in(random, field), heading=random.uniform(0, 360)),
        watch=random.choice(["alert", "alert", "alert", "idle", "asleep"]),
        light=random.choice([0, 0, 0, 6]),
        dark_sight=random.choice([0, 0, 15]),
    )


def peopled(random, field, count):
    _, empty = load({"ruleset": "clash", "field": field}, RULESETS)
    _, plain = load({"ruleset": "clash", "combatants": {"one": {"side": "red", "at": [5, 5]}}}, RULESETS)
    return looked(empty, empty.with_(*(someone(random, plain["one"], f"p{n}", empty.field) for n in range(count))))


def check_changes(random, encounter, changes):
    slowly = BruteForce(encounter)
    for _ in range(changes):
        everyone = list(encounter.combatants.values())
        assert encounter.sightings.seen == slowly.seen(everyone)
        one = random.choice(everyone)
        encounter = looked(encounter, encounter.with_(someone(random, one, one.id, encounter.field)))


def check_a_move(random, encounter):
    slowly = BruteForce(encounter)
    mover, *others = encounter.combatants.values()
    path = tuple(place_in(random, encounter.field) for _ in range(2))
    steps = steps_along(mover.at, path, 0, lambda _: 0)
    side = next(one.side for one in others if one.side != mover.side)
    expected = set()
    for index, step in enumerate(steps):
        there = mover.placed(step.at, 0)
        if any(slowly.sees(one, there, [there, *others]) for one in others if one.side == side):
            expected.add(index)
    assert steps_seen(encounter, mover, steps, side) == expected


@pytest.mark.parametrize("light", ["day", "night"])
@pytest.mark.parametrize("seed", range(3))
def test_who_sees_whom_after_each_change_and_along_a_move(seed, light):
    random = Random(seed)
    encounter = peopled(random, warren(random, light), 10)
    check_changes(random, encounter, 12)
    check_a_move(random, encounter)


@pytest.mark.parametrize("light", ["day", "night"])
def test_explored_ground_is_what_can_be_seen_but_for_its_edges(light):
    random = Random(light)
    encounter = peopled(random, warren(random, light), 1)
    watcher = encounter["p0"].but(watch="alert", light=0)
    encounter = encounter.with_(watcher)
    slowly = BruteForce(encounter)
    cells = cells_explored(explored(encounter))[watcher.side]
    cell = cell_of(encounter.field)

    def is_seen(column, row):
        at = (column + 0.5) * cell, (row + 0.5) * cell
        in_range = light == "day" or math.dist(watcher.at, at) <= max(6, watcher.dark_sight)
        return (in_range or slowly.is_lit(at, [])) and slowly.is_clear(watcher.at, at)

    near = [(column, row) for column in range(0, 2 * WIDTH, 2) for row in range(0, 2 * HEIGHT, 2)]
    charted = {(column, row) for column, row in near if cells >> (row * ACROSS + column) & 1}
    assert len(charted) > 10
    for column, row in near:
        is_charted = (column, row) in charted
        around = ((column + across, row + down) for across in (0, -1, 1) for down in (0, -1, 1))
        assert any(is_seen(*place) == is_charted for place in around), (column, row)
