import pytest

from tests.rules.bouts import BESIDE, against_a_rider, bout, pikeman_first, rolls
from tiltyard_rules.core import Illegal


@pytest.mark.parametrize(("last", "at", "dice"), [("standing", 40, 8), ("standing", 49, 10), ("gallop", 31, 10)])
def test_a_lance_has_its_two_dice_only_with_a_gallop_behind_the_blow(last, at, dice):
    fight = bout(edition=2, destrier={"pace": last}, pikeman={"at": [at, 22]})
    script = ["attack dame 7@6: 1", f"damage dame {dice}@6: 0", "knockdown pikeman 5@6: 1", "saddle dame 6@2: 2"]
    fight.do("dame", "lance_charge", "pikeman", path=[(65, 20)], rolls=rolls(*script))
    assert fight["dame"].at == (65, 20)


def test_meters_after_the_blow_do_not_make_a_charge():
    with pytest.raises(Illegal, match=r"more than 12 m before the blow. \[impetus\]"):
        bout(edition=2, pikeman={"at": [32, 22]}).do("dame", "lance_charge", "pikeman", path=[(65, 20)])


def test_a_rider_spends_a_defense_on_the_mount():
    fight = pikeman_first(edition=2, dame={"weapons": ["sword"], "shield": True})
    script = rolls("attack pikeman 5@6: 2", "defense dame 7@6: 2")
    fight.do("pikeman", "strike", "destrier", choose={"dame": "dodge"}, rolls=script)
    assert fight.asked[0].options == ("dodge", "parry", "shield", "none")
    assert "Dexterity 3 + Ride 4" in fight.events[2].text and fight.events[3].text == "Dame turns Destrier aside."


@pytest.mark.parametrize(("weapon", "shields"), [("pike", False), ("short_bow", False), ("spear", True)])
def test_a_shield_needs_a_free_hand(weapon, shields):
    fight = bout(edition=2, pikeman={"at": BESIDE, "weapons": [weapon], "shield": True})
    fight.do("dame", "strike", "pikeman", weapon="sword", rolls=rolls("attack dame 7@6: 0"))
    assert ("shield" in fight.asked[0].options) == shields


@pytest.mark.parametrize(("edition", "path", "defenses"), [(2, (), 2), (2, [(21, 20)], 1), (1, [(21, 20)], 2)])
def test_waiting_is_on_guard_only_with_no_path(edition, path, defenses):
    fight = bout(edition=edition)
    fight.do("dame", "wait", path=path)
    assert fight["dame"].extra["defenses"] == defenses


def test_a_flanks_die_comes_after_the_split():
    fight = against_a_rider(edition=2, destrier={"kind": "griffin"}, pony={"at": [22.5, 20], "heading": 90})
    fight.do("dame", "strike", "raider", weapon="sword", rolls=rolls("control dame 3@6: 1", "attack dame 5@6: 0"))
    assert "-3 splitting a pool of 7, +1 from the flank" in fight.events[2].text


def test_a_held_attack_from_a_mount_that_needs_control_is_split():
    fight = bout(edition=2, destrier={"kind": "griffin"}, pikeman={"at": [26, 20]})
    fight.do("dame", "ready", weapon="sword", rolls=rolls("control dame 3@6: 1"))
    fight.do("pikeman", "move", path=[(22, 20)], rolls=rolls("attack dame 4@6: 0"))
    assert fight["pikeman"].at == (22, 20)
