"""Among hills, ground is explored where someone who stood on it would be seen."""

from random import Random

import pytest

from tests.rules.core.sight.camp import FOG, NIGHT, RIDER, camp
from tiltyard_rules.core.hosting.fog import charted
from tiltyard_rules.core.sight.charts import ACROSS, cell_of, unpacked
from tiltyard_rules.core.sight.lookout import Lookout


def ridge(left, right, height, slope):
    return {"points": [[left, 0], [right, 0], [right, 60], [left, 60]], "height": height, "slope": slope}


def explored_in(fight):
    encounter = charted(fight.encounter)
    cells = unpacked(encounter.sightings.explored["blue"])
    cell = cell_of(encounter.field)
    return lambda x, y: bool(cells >> (int(y / cell) * ACROSS + int(x / cell)) & 1)


@pytest.mark.parametrize(("scout", "behind"), [({}, False), (RIDER, True)], ids=["on foot", "in the saddle"])
def test_a_low_ridge_hides_the_ground_behind_it_from_a_walker_but_not_the_hill_beyond(scout, behind):
    is_explored = explored_in(camp(FOG | {"areas": [ridge(20, 22, 2.4, 4), ridge(50, 60, 8, 8)]}, scout=scout))
    assert [is_explored(x, 30) for x in (21, 33, 40, 48, 80)] == [True, behind, behind, True, False]


def test_a_fire_lights_no_ground_behind_a_crest():
    field = NIGHT | {"areas": [ridge(30, 31, 5, 2)], "lights": [{"at": [40, 30], "radius": 25}]}
    assert not explored_in(camp(field))(20, 30)


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_the_rule_wherever_a_meter_makes_no_difference(seed):
    random = Random(seed)

    def hill():
        x = random.uniform(15, 85)
        y = random.uniform(5, 45)
        points = [[x, y], [x + 10, y + 2], [x + 4, y + 4], [x + 2, y + 11]]
        return {"points": points, "height": random.uniform(2, 7), "slope": random.uniform(4, 18)}

    fight = camp(FOG | {"areas": [hill() for _ in range(4)]}, scout={"at": [45, 30]})
    is_explored = explored_in(fight)
    lookout = Lookout(fight.encounter)
    verdicts = set()
    for _ in range(150):
        x = random.uniform(2, 98)
        y = random.uniform(2, 58)
        near = {lookout.sees_place(fight["scout"], (x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        if len(near) == 1:
            assert {is_explored(x, y)} == near, (x, y)
            verdicts |= near
    assert verdicts == {True, False}
