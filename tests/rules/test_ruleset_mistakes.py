"""What someone who writes a ruleset is told of a slip."""

import pytest
from attrs import evolve, frozen
from msgspec.structs import replace

from tests.rules.bouts import bout
from tiltyard_rules import core
from tiltyard_rules.core.engine.combat import after
from tiltyard_rules.core.engine.odds import forecast
from tiltyard_rules.scarterra import Scarterra


def test_a_maneuver_that_takes_an_unknown_field_is_named_as_the_ruleset_loads():
    class Careless(Scarterra):
        maneuvers = Scarterra.maneuvers | {"shove": evolve(core.STRIKE, fields=("force",))}

    with pytest.raises(ValueError, match="the maneuver shove takes 'force'"):
        Careless()


def test_a_house_rule_that_the_toml_lacks_is_named():
    @frozen
    class HouseRules:
        shove: int

    @frozen
    class Rules:
        house_rules: HouseRules

    with pytest.raises(ValueError, match=r"missing @ Rules\.house_rules\.shove"):
        bout().encounter.book.typed(Rules)


def test_a_rider_who_is_knocked_down_leaves_the_saddle():
    class Gentle(Scarterra):
        throw = core.Ruleset.throw

    encounter = replace(bout().encounter, ruleset=Gentle())
    dame = after(encounter, core.bound(core.knock_down, encounter["dame"]))["dame"]
    assert (dame.rides, dame.prone) == (None, True)


def test_a_misspelled_condition_is_named():
    encounter = bout().encounter
    with pytest.raises(ValueError, match="no condition 'dazd'"):
        after(encounter, lambda fight: fight.give(fight["dame"], "dazd"))


def test_a_rule_whose_result_cannot_be_remembered_is_named():
    @core.rule
    def gather(fight):
        return []

    with pytest.raises(TypeError, match=r"gather.* must be hashable"):
        forecast(bout().encounter, gather, 1000)
