"""A troop of riderless mounts that act by themselves."""

import pytest

from tests.rules.core.troops.musters import field, order
from tiltyard_rules.core import Illegal


def beside_a_horse(**horse):
    bay = {"name": "Bay", "kind": "horse", "acts": True, "side": "town", "at": [22, 30], **horse}
    return field(knight={"mount": False}, combatants={"bay": bay})


def test_an_enemy_cannot_mount_one_of_a_troop():
    with pytest.raises(Illegal, match="Bay runs with a troop, and lets no enemy mount"):
        order(beside_a_horse(troop="watch"), "knight", "mount", "bay")


def test_one_that_is_in_none_can_be_taken():
    fight = beside_a_horse()
    order(fight, "knight", "mount", "bay")
    assert fight["bay"].side == "crown"
