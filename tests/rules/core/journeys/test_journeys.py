"""Rides of several turns, in each ruleset: every turn is legal and quiet, and the last one gets there."""

import math
from random import Random

import pytest

from tests.rules.bouts import Dice
from tiltyard_rules.api import foreseen_journey, ride_on
from tiltyard_rules.clash import Clash
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.journeys.legs import next_leg
from tiltyard_rules.core.journeys.lining_up import charge_is_on
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.scarterra import Scarterra
from tiltyard_rules.testing import Fight
from tiltyard_rules.values import Task

KNIGHTS = {
    Scarterra(): {"traits": {"ride": 4, "melee": 4, "stamina": 3}, "weapons": ["lance"]},
    Clash(): {"traits": {"riding": 5}, "weapons": ["knight_lance"]},
}
SWITCHBACKS = [[[40, 0], [40, 48]], [[70, 12], [70, 60]]]
MUD = {"ground": "mud", "points": [[30, 0], [60, 0], [60, 60], [30, 60]]}


@pytest.fixture(params=KNIGHTS, ids=lambda ruleset: ruleset.name)
def field(request):
    def made(at=(10, 10), heading=0, pace="standing", mounted=True, foe=(95, 55), **scenery):
        knight = {"side": "blue", "at": at, "heading": heading, **KNIGHTS[request.param]}
        knight["mount"] = {"kind": "warhorse", "pace": pace} if mounted else None
        cast = {"knight": knight, "foe": {"side": "red", "at": foe}}
        scenario = {"ruleset": request.param.name, "field": scenery, "order": [*cast], "combatants": cast}
        return Fight(request.param, scenario).encounter

    return made


def ridden_out(encounter, task):
    """As the server would, while the foe waits. The field at the end, and the paths that were ridden."""
    shown = foreseen_journey(encounter, "knight", task)
    encounter = encounter.with_(encounter["knight"].but(task=task))
    paths = []
    while encounter["knight"].task and (onward := ride_on(encounter)).intent:
        paths.append([encounter["knight"].at, *onward.intent.path])
        encounter = onward.encounter
        for intent in (onward.intent, Intent("foe", "wait")):
            encounter = perform(encounter, intent, Dice(Random(1))).encounter
    assert paths == [list(turn["path"]) for turn in shown["turns"]]
    return encounter, paths


@pytest.mark.parametrize(
    "given",
    [
        {"walls": SWITCHBACKS},
        {"walls": SWITCHBACKS, "at": (30, 30), "heading": 180, "pace": "gallop"},
        {"walls": SWITCHBACKS, "mounted": False},
        {"walls": [[[50, 0], [50, 40]], [[50, 42.2], [50, 60]]]},
        {"walls": [[[50, 0], [47, 28], [53, 31]], [[50, 60], [46, 30.1], [53.5, 33.6]]], "mounted": False},
        {"areas": [MUD]},
        {"fences": [[[50, 0], [50, 30]]]},
    ],
)
def test_a_journey_goes_round_what_is_in_the_way_with_no_roll(field, given):
    encounter, paths = ridden_out(field(**given), Task("go", to=(90, 10)))
    assert encounter["knight"].at == (90, 10) and len(paths) > 1


@pytest.mark.parametrize("x", [39.5, 42, 58.02, 60, 68.02, 70])
def test_no_gallop_ends_too_near_the_place_to_pull_up(field, x):
    encounter, paths = ridden_out(field(), Task("go", to=(x, 10)))
    assert math.dist(encounter["knight"].at, (x, 10)) < 0.1 and len(paths) <= 3


def test_a_place_that_is_taken_gives_way_to_one_beside_it(field):
    encounter, _ = ridden_out(field(), Task("go", to=(95, 55)))
    assert 1.5 <= math.dist(encounter["knight"].at, (95, 55)) < 2 and encounter["knight"].task is None


def test_there_is_no_journey_through_a_shut_door(field):
    encounter = field(walls=[[[50, 0], [50, 60]]], doors=[{"points": [[50, 20], [50, 24]]}])
    with pytest.raises(Illegal, match="knight finds no way there"):
        foreseen_journey(encounter, "knight", Task("go", to=(90, 10)))
    assert next_leg(encounter, encounter["knight"], Task("go", to=(90, 10))) is None


@pytest.mark.parametrize(
    ("given", "most_turns"),
    [
        ({"at": (56, 30), "pace": "gallop", "foe": (50, 30)}, 2),
        ({"at": (47, 30), "foe": (50, 30)}, 2),
        ({"width": 300, "foe": (250, 30)}, 8),
        ({"walls": SWITCHBACKS}, 7),
    ],
)
def test_lining_up_ends_with_the_charge_on(field, given, most_turns):
    encounter, paths = ridden_out(field(**given), Task("line_up", who="foe"))
    assert charge_is_on(encounter, encounter["knight"], encounter["foe"]) and len(paths) <= most_turns
