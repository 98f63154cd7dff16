"""The quick ways give what the slow ones do: deep in a wood, and after a door has swung."""

from random import Random

from attrs import evolve
from msgspec.structs import replace

from tests.rules.core.sight.brute_force import BruteForce
from tests.rules.core.sight.camp import camp, change
from tiltyard_rules.core.sight.exploring import cells_explored, explored
from tiltyard_rules.core.sight.lookout import Lookout
from tiltyard_rules.values import Swing


def scattered(random, count):
    places = random.sample([[x + 0.3, y + 0.6] for x in range(1, 99, 3) for y in range(1, 59, 3)], count)
    return {f"p{number}": {"side": ("blue", "red")[number % 2], "at": at} for number, at in enumerate(places)}


def test_sight_in_a_wood_agrees_with_brute_force():
    bay = [[0, 0], [70, 0], [70, 28], [30, 28], [30, 33], [70, 33], [60, 60], [0, 60]]
    field = {"fog": True, "areas": [{"ground": "woods", "points": bay}]}
    encounter = camp(field, first="p0", scout=None, guard=None, **scattered(Random(1), 50)).encounter
    cast = list(encounter.combatants.values())
    lookout = Lookout(encounter)
    slowly = BruteForce(encounter)
    assert 10 < len([one for one in cast if lookout.horizon(one) == 10]) < 40
    pairs = [(one, other) for one in cast for other in cast if one is not other]
    assert [lookout.sees(*pair) for pair in pairs] == [slowly.sees(*pair, cast) for pair in pairs]


def test_the_ground_that_an_opened_door_shows_is_the_same_as_if_all_had_looked_afresh():
    walls = [[[x, 0], [x, 60]] for x in (25, 50, 75)]
    field = {"fog": True, "walls": walls, "doors": [{"points": [[25, 29], [25, 31]]}]}
    fight = camp(field, guard={"at": [90, 30]})
    fight.encounter = explored(fight.encounter)
    before = cells_explored(fight.encounter)
    change(fight, Swing(0, True, None))
    afresh = explored(replace(fight.encounter, field=evolve(fight.encounter.field)))
    assert cells_explored(fight.encounter) == cells_explored(afresh) != before
