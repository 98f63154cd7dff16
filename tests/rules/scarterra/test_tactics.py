"""What the bots try first."""

import pytest

from tests.rules.bouts import BESIDE, bout
from tiltyard_rules.core.basics.values import Limits
from tiltyard_rules.core.turns.options import suggestions

THROWN = {"rides": None, "at": [20, 23]}


@pytest.mark.parametrize(
    ("changes", "maneuver"),
    [
        ({}, "lance_charge"),
        ({"pikeman": {"at": [27, 20]}, "dame": {"weapons": ["lance"]}}, "move"),
        ({"pikeman": {"at": [95, 20]}, "dame": {"weapons": ["lance"]}}, "move"),
        ({"dame": {"weapons": ["sword"]}}, "charge"),
        ({"dame": {"weapons": ["sword"]}, "pikeman": {"at": BESIDE, "defenses": 0}}, "strike"),
        ({"dame": {"weapons": ["sword"]}, "pikeman": {"at": BESIDE}}, "ready"),
        ({"dame": {"weapons": ["long_bow"]}}, "shoot"),
        ({"dame": {"weapons": []}, "pikeman": {"at": BESIDE, "weapons": ["dagger"]}}, "trample"),
        ({"dame": {"weapons": []}, "pikeman": {"at": BESIDE}}, "move"),
        (
            {
                "pikeman": {"at": BESIDE, "conditions": ["prone"]},
                "dame": {"weapons": ["dagger"], "traits": {"melee": 0}},
            },
            "trample",
        ),
        ({"dame": THROWN | {"conditions": ["prone"]}}, "stand"),
        ({"dame": THROWN}, "mount"),
        ({"dame": {"damage": {"lethal": 8}}}, "withdraw"),
        ({"pikeman": {"hidden": True}}, "wait"),
        ({"field": {"walls": [[[35, 0], [35, 45]]]}, "dame": {"weapons": ["lance"]}}, "move"),
    ],
)
def test_the_first_suggestion(changes, maneuver):
    fight = bout(**changes)
    assert next(suggestions(fight.encounter, fight["dame"], Limits())).maneuver == maneuver
