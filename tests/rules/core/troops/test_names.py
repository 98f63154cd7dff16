"""A sentence about a troop suits its name, and no two members share one."""

import pytest

from tests.rules.core.troops.musters import field
from tiltyard_rules import api
from tiltyard_rules.core import Limits
from tiltyard_rules.values import Addition, Saved
from tiltyard_rules.words import subject


@pytest.mark.parametrize("name", ["The lances", "Spearmen", "Riders of the March", "Outlaws 2", "The townsfolk"])
def test_a_plural_name_takes_a_plural_verb(name):
    encounter = field(watch={"name": name}).encounter
    said = [subject(encounter, "watch", verb) for verb in ("has", "is", "joins")]
    assert said == [f"{name} have", f"{name} are", f"{name} join"]


@pytest.mark.parametrize("name", ["The watch", "Ana’s troop", "Band of brothers", "The press", "The chorus"])
def test_any_other_name_does_not(name):
    assert subject(field(watch={"name": name}).encounter, "watch", "has") == f"{name} has"


def test_one_combatant_is_never_several():
    assert subject(field(knight={"name": "James"}).encounter, "knight", "has") == "James has"


def test_a_second_troop_of_one_sheet_numbers_its_members_on_from_the_first():
    sheet = {"name": "Pike", "side": "town", "count": 2, "troop": {"at": [70, 30]}}
    after = api.edit(field().encounter, Addition("reserve", Saved(sheet, {}), keep=False), "setup", Limits()).encounter
    assert [one.name for one in after.members("reserve")] == ["Pike 6", "Pike 7"]


def test_so_does_a_second_group_in_a_scenario():
    fight = field(combatants={"more": {"name": "Pike", "side": "town", "count": 2, "troop": "watch"}})
    assert sorted(one.name for one in fight.encounter.members("watch")) == [f"Pike {n}" for n in range(1, 8)]
