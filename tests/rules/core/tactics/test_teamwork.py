"""What a fighter makes of its friends: who is worth sparing, who will follow up, and who is in trouble."""

import pytest

from tests.rules.core.tactics.skirmishes import BOTH, skirmish
from tiltyard_rules.core.tactics.outlook import Outlook


def sides_of(fight, id):
    return Outlook(fight, fight[id], fight.ruleset.style).sides


@pytest.mark.parametrize("ruleset", BOTH)
def test_an_armored_swordsman_is_spared_before_the_bowman_who_does_more_harm(ruleset):
    fight = skirmish(
        ruleset, a=("man_at_arms", [20, 40]), a2=("archer", [20, 50]), z=("pikeman", [90, 40]), z2=("bandit", [90, 50])
    )
    swordsman, bowman = (sides_of(fight, id) for id in ("a", "a2"))
    assert swordsman.me.might < bowman.me.might
    assert swordsman.own_worth > bowman.own_worth


def test_only_a_friend_who_is_up_before_the_enemy_gains_by_his_spent_defense():
    cast = {"a": ("archer", [20, 40]), "z": ("levy", [60, 40]), "a2": ("archer", [20, 50]), "z2": ("levy", [60, 50])}
    sides = sides_of(skirmish("scarterra", **cast), "a")
    assert {foe.one.id: sides.followers_on(foe) for foe in sides.foes} == {"z": 0, "z2": 0.5}


@pytest.mark.parametrize("ruleset", BOTH)
def test_a_far_enemy_who_is_upon_a_friend_is_the_greater_menace(ruleset):
    fight = skirmish(
        ruleset, a=("archer", [20, 40]), a2=("levy", [70, 20]), z=("pikeman", [73, 20]), z2=("pikeman", [60, 60])
    )
    nearer, upon_the_friend = sides_of(fight, "a").foes
    assert upon_the_friend.one.id == "z"
    assert upon_the_friend.menace > 1.5 * nearer.menace
