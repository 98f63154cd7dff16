"""Someone on foot among the corridors of a dungeon, which are one square wide."""

import random

import pytest

from tests.rules.bouts import SCARTERRA
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.geometry.plane import encloses
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.routing.reach import reach
from tiltyard_rules.testing import Fight

SQUARE = 1.5
ACROSS = 15
START = (7, 7)
RUN = 17  # squares, of the 26 m that the thief can run


def middle(cell):
    return (cell[0] + 0.5) * SQUARE, (cell[1] + 0.5) * SQUARE


def dug(seed):
    """For each cell of a maze, the one way to it from the start."""
    dice = random.Random(seed)
    ways = {START: [START]}
    trail = [START]
    while trail:
        x, y = trail[-1]
        beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        solid = [cell for cell in beside if min(cell) >= 0 and max(cell) < ACROSS and cell not in ways]
        if solid:
            trail.append(dice.choice(solid))
            ways[trail[-1]] = list(trail)
        else:
            trail.pop()
    return ways


def dungeon(ways):
    openings = {frozenset(way[-2:]) for way in ways.values()}
    walls = []
    for x, y in ways:
        corner = [(x + 1) * SQUARE, (y + 1) * SQUARE]
        if {(x, y), (x + 1, y)} not in openings:
            walls.append([[(x + 1) * SQUARE, y * SQUARE], corner])
        if {(x, y), (x, y + 1)} not in openings:
            walls.append([[x * SQUARE, (y + 1) * SQUARE], corner])
    farthest = max(ways, key=lambda cell: len(ways[cell]))
    cast = {"thief": {"side": "a", "at": list(middle(START))}, "ogre": {"side": "b", "at": list(middle(farthest))}}
    field = {"width": ACROSS * SQUARE, "height": ACROSS * SQUARE, "walls": walls}
    return Fight(SCARTERRA, {"ruleset": "scarterra", "order": list(cast), "field": field, "combatants": cast}).encounter


def place_at(ways, squares):
    return next(middle(cell) for cell, way in ways.items() if len(way) == squares + 1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("squares", [8, RUN])
def test_a_place_within_a_run_is_reached_however_the_corridors_wind(seed, squares):
    ways = dug(seed)
    place = place_at(ways, squares)
    assert plan(dungeon(ways), Intent("thief", "move", to=place)).plan.path[-1] == place


def test_one_that_is_near_as_the_crow_flies_and_far_on_foot_is_refused():
    ways = dug(0)
    with pytest.raises(Illegal, match="has no way to"):
        plan(dungeon(ways), Intent("thief", "move", to=place_at(ways, 2 * RUN)))


@pytest.mark.parametrize("seed", range(3))
def test_the_shading_follows_the_corridors_round_many_corners(seed):
    ways = dug(seed)
    encounter = dungeon(ways)
    polygons = [polygon for region in reach(encounter, encounter["thief"]) for polygon in region.polygons]
    shaded = {len(way) - 1 for cell, way in ways.items() if any(encloses(one, middle(cell)) for one in polygons)}
    assert shaded >= set(range(1, 11))
