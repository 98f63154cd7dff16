"""Held attacks. The pikeman stands at (50, 20) facing the dame: 5 dice to hit, and 6 of damage, 7 against her armor."""

import pytest

from tests.rules.bouts import CAST, bout, rolls
from tests.rules.core.riding.test_gaits import refused
from tiltyard_rules.core.riding.facing import Threat, threat_of

SET = {"conditions": ["ready"], "heading": 180}
MISS, LANCE = "attack pikeman 5@6: 0", "attack dame 7@6: 0"


def facing(*others, **changes):
    changes["pikeman"] = SET | changes.get("pikeman", {})
    return bout(("dame", "destrier", "pikeman", *others), **changes)


def attackers(fight):
    return [event.fields["actor"] for event in fight.events if event.kind == "attack"]


def test_ready_faces_its_target_and_lasts_until_its_owners_next_turn():
    fight = bout(("pikeman", "dame", "destrier"), pikeman={"heading": 0})
    fight.do("pikeman", "ready", "dame", weapon="dagger")
    assert fight["pikeman"].heading == 180
    assert threat_of(fight.encounter, fight["pikeman"]) == Threat("dagger", radius=1.5, arc=60)
    fight.do("dame", "wait")
    assert fight["pikeman"].conditions == ()


def test_no_lance_is_held_and_nothing_at_a_trot():
    assert "A lance cannot be held" in str(refused(facing(), "ready"))
    assert "at most 12 m" in str(refused(facing(), "ready", weapon="sword", path=[(20, 33)]))


def test_a_wound_from_the_held_pike_comes_off_the_lance():
    fight = facing(dame={"traits": {"melee": 4}, "damage": {"lethal": 3}})
    script = ["attack pikeman 5@6: 1", "damage pikeman 9@6: 3", "soak dame 5@6: 0", "saddle dame 6@3: 1"]
    fight.do("dame", "lance_charge", "pikeman", rolls=rolls(*script, "attack dame 5@6: 0"))
    assert "+2 set against a gallop" in fight.events[5].text and "-2 wounded" in fight.events[-2].text


@pytest.mark.parametrize(
    ("held", "charging", "script"),
    [
        ("pike", "lance", [MISS, LANCE]),
        ("pike", "heavy_lance", [MISS, LANCE]),
        ("spear", "lance", [LANCE, MISS]),
    ],
    ids=["longer", "a tie", "shorter"],
)
def test_a_charge_from_the_front_always_meets_the_blow_and_the_longer_lands_first(held, charging, script):
    fight = facing(pikeman={"weapons": [held]}, dame={"weapons": [charging]})
    fight.do("dame", "lance_charge", "pikeman", rolls=rolls(*script))
    assert [event.kind for event in fight.events].count("move") == 1 + (charging == "lance" and held == "pike")


def test_a_shorter_weapon_is_lost_with_its_owners_footing():
    fight = facing(pikeman={"weapons": ["spear"]})
    script = ["attack dame 7@6: 1", "damage dame 10@6: 0", "knockdown pikeman 5@6: 0", "saddle dame 6@2: 2"]
    fight.do("dame", "lance_charge", "pikeman", rolls=rolls(*script))
    assert (attackers(fight), fight["pikeman"].conditions) == (["dame"], ("prone",))


def test_a_shorter_weapon_still_strikes_a_lancer_whom_recoil_has_thrown():
    fight = facing(pikeman={"weapons": ["spear"]})
    script = ["attack dame 7@6: botch", "recoil dame 4@6: 0", "saddle dame 6@2: 0", "fall dame 4@6: 0", MISS]
    fight.do("dame", "lance_charge", "pikeman", rolls=rolls(*script))
    assert attackers(fight) == ["dame", "pikeman"]


def test_held_attacks_fall_in_path_order_then_turn_order_and_each_once():
    men = {id: CAST["pikeman"] | SET | {"at": at} for id, at in [("b", [50, 24]), ("c", [40, 24])]}
    fight = facing("b", "c", **men)
    script = rolls("attack c 5@6: 0", MISS, "attack b 5@6: 0")
    fight.do("dame", "move", path=[(25, 22), (60, 22)], rolls=script)
    assert [fight[id].conditions for id in ("pikeman", "b", "c")] == [()] * 3


def test_a_slow_mover_has_one_defense_for_all_the_held_attacks():
    fight = facing("b", b=CAST["pikeman"] | SET | {"at": [50, 24]}, destrier={"at": [40, 22]})
    script = ["attack pikeman 5@6: 1", "defense dame 4@6: 1", "attack b 5@6: 0"]
    fight.do("dame", "move", path=[(47, 22)], choose={"dame": "dodge"}, rolls=rolls(*script))
    assert len(fight.asked) == 1


@pytest.mark.parametrize(
    ("start", "intent", "script"),
    [
        ([47, 20], {"maneuver": "wait"}, []),
        ([47, 20], {"maneuver": "move", "path": [(40, 20)]}, [MISS]),
        ([47, 20], {"maneuver": "lance_thrust", "target": "pikeman"}, [MISS, LANCE]),
        ([53, 10], {"maneuver": "move", "path": [(53, 30)]}, []),
    ],
    ids=["keeping still", "leaving", "attacking", "passing behind"],
)
def test_what_sets_off_a_held_attack(start, intent, script):
    fight = facing(destrier={"at": start})
    fight.do("dame", **intent, rolls=rolls(*script))
    assert attackers(fight)[:1] == ["pikeman"] * bool(script)


def test_coming_in_from_the_flank_sets_it_off_at_the_edge_of_the_front():
    fight = facing(destrier={"at": [48, 10]})
    fight.do("dame", "move", path=[(48, 20)], rolls=rolls(MISS))
    assert fight.events[0].fields["path"][-1] == (48, 16.54)


def test_a_held_bow_shoots_as_its_target_clears_a_wall():
    archer = {"weapons": ["short_bow"], "traits": {"archery": 3}}
    fight = facing(pikeman=archer, field={"walls": [[[35, 10], [35, 25]]]})
    fight.do("dame", "move", path=[(20, 40)], rolls=rolls(MISS))
    assert fight.events[0].fields["path"][-1] == pytest.approx((20, 30), abs=0.02)


def test_a_pike_set_for_the_horse_strikes_the_horse():
    fight = bout(("pikeman", "dame", "destrier"))
    fight.do("pikeman", "ready", at_mount=True)
    script = ["attack pikeman 5@6: 1", "damage pikeman 8@6: 1", "soak destrier 5@6: 0", "horse_struck dame 7@6: 2"]
    fight.do("dame", "lance_charge", "pikeman", rolls=rolls(*script))
    assert (fight["dame"].rides, fight["destrier"].at, attackers(fight)) == (None, (44.5, 20), ["pikeman"])


def test_a_mount_halted_on_a_friend_takes_the_nearest_free_spot():
    fight = facing("friend", friend={"side": "blue", "at": [44.5, 20]})
    script = ["attack pikeman 5@6: 1", "damage pikeman 9@6: 2", "soak dame 5@6: 2", "saddle dame 6@2: 0"]
    fight.do("dame", "move", path=[(48, 20)], rolls=rolls(*script, "fall dame 4@6: 0"))
    assert fight["destrier"].at == (43, 20)


def test_an_ambush_allows_no_defense_and_reveals_its_holder():
    fight = facing(pikeman={"hidden": True}, destrier={"at": [40, 20]})
    fight.do("dame", "move", path=[(48, 20)], rolls=rolls(MISS))
    assert (fight.asked, fight["pikeman"].hidden) == ([], False)


def test_a_hidden_mover_is_safe_until_it_strikes():
    unseen = {"dame": {"hidden": True}, "destrier": {"at": [40, 20]}}
    facing(**unseen).do("dame", "move", path=[(48, 20)])
    fight = facing(**unseen)
    fight.do("dame", "strike", "pikeman", weapon="sword", path=[(48, 20)], rolls=rolls(LANCE, MISS))
    assert attackers(fight) == ["dame", "pikeman"]


@pytest.mark.parametrize(("heading", "dice"), [(120, 7), (119, 8), (46, 8), (45, 9)])
def test_a_rider_has_a_front_flanks_and_a_rear(heading, dice):
    fight = bout(("dame", "destrier", "raider", "pony"), pony={"at": [22.5, 20], "heading": heading})
    fight.do("dame", "strike", "raider", weapon="sword", rolls=rolls(f"attack dame {dice}@6: 0"))
    assert fight.asked[0].options == (("dodge", "none") if dice == 9 else ("dodge", "parry", "shield", "none"))


@pytest.mark.parametrize(("conditions", "dice"), [([], 7), (["ready"], 9)])
def test_on_foot_only_the_ready_cannot_turn_to_meet_a_blow(conditions, dice):
    fight = facing(pikeman={"at": [22, 20], "heading": 0, "conditions": conditions})
    fight.do("dame", "strike", "pikeman", weapon="sword", rolls=rolls(f"attack dame {dice}@6: 0"))
    assert attackers(fight) == ["dame"]
