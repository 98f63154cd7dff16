"""A sentence about a troop suits its name."""

import pytest

from tests.rules.core.troops.musters import field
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
