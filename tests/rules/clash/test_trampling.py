import pytest

from tests.rules.clash.lists import charging, fight, offered, rolls, story, wounds
from tiltyard_rules.core import Illegal

AHEAD, THROUGH = {"at": [15, 30]}, ((22, 30),)


def test_an_enemy_blocks_the_path_unless_trampled():
    f = fight(guard=AHEAD | {"shield": True})
    with pytest.raises(Illegal, match="guard stands in the way"):
        f.do("knight", "move", path=THROUGH)
    script = rolls("attack knight +12 = 3", "defense guard +1 = 10", "knockdown guard +5@14 = 8")
    f.do("knight", "move", path=THROUGH, trample=True, choose={"guard": "unarmed"}, rolls=script)
    assert offered(f) == {"guard": ("unarmed", "none")}
    assert (wounds(f, "guard"), f["guard"].prone, f["knight"].at) == (4, True, (22, 30))


@pytest.mark.parametrize(
    ("bay", "bonus"),
    [
        ({"kind": "horse"}, 9),
        ({"kind": "horse", "feats": ["trained"]}, 12),
        ({"feats": ["trained"]}, 12),
        ({"armor": "plate"}, 14),
    ],
)
def test_a_trample_counts_the_mount_and_riding_but_no_encumbrance_or_saddle(bay, bonus):
    f = fight(guard=AHEAD, bay=bay, knight={"feats": ["mounted_combat"], "traits": {"encumbrance": 40}})
    script = rolls(f"attack knight +{bonus} = 1", "defense guard +1 = 20")
    f.do("knight", "move", path=THROUGH, trample=True, choose={"guard": "unarmed"}, rolls=script)
    assert wounds(f, "guard") == 0


def test_a_larger_target_keeps_weapon_and_shield():
    f = fight(guard=AHEAD | {"shield": True, "traits": {"size": 3}})
    script = rolls("attack knight +12 = 1", "defense guard +7 = 6")
    f.do("knight", "move", path=THROUGH, trample=True, choose={"guard": "shield"}, rolls=script)
    assert offered(f) == {"guard": ("parry", "shield", "unarmed", "none")}


def test_each_is_trampled_in_order_and_once_a_turn():
    f = fight("knight guard page", guard={"at": [17, 30]}, page={"at": [14, 31]})
    script = rolls("attack knight +12 = 1", "defense page +0 = 20", "attack knight +12 = 1", "defense guard +1 = 20")
    f.do(
        "knight",
        "move",
        path=((20, 30), (11, 30)),
        trample=True,
        choose={"guard": "unarmed", "page": "unarmed"},
        rolls=script,
    )
    assert [event.fields["path"] for event in f.events if event.kind == "move"] == [
        ((10, 30), (12.88, 30)),
        ((12.88, 30), (15.5, 30)),
        ((15.5, 30), (20, 30), (11, 30)),
    ]
    assert f["bay"].conditions == ("at_speed",)


@pytest.mark.parametrize(
    "guard", [{"side": "blue"}, {"hidden": True}, {"conditions": ["incapacitated"]}, {"at": [15, 31.5]}]
)
def test_allies_the_hidden_the_fallen_and_those_only_brushed_are_not_trampled(guard):
    f = fight("knight guard page", guard=AHEAD | guard, page={"at": [90, 50]})
    f.do("knight", "move", path=THROUGH, trample=True)
    assert story(f) == ["knight trots 12 m."]


def test_a_rider_is_not_trampled_and_still_blocks():
    with pytest.raises(Illegal, match="gray stands in the way"):
        fight("knight raider", gray=AHEAD).do("knight", "move", path=THROUGH, trample=True)


def test_a_trample_cannot_end_on_someone_standing():
    with pytest.raises(Illegal, match="cannot stop where guard is standing"):
        fight(guard=AHEAD).do("knight", "move", path=((15, 30),), trample=True)


def test_only_a_rider_tramples():
    with pytest.raises(Illegal, match="Only a rider can trample"):
        fight("guard knight").do("guard", "move", path=((14, 30),), trample=True)


def test_a_pike_counters_first_without_the_charges_bonus_and_the_trample_is_against_ten():
    f = fight(guard=AHEAD | {"weapons": ["pike"], "shield": True})
    script = rolls("attack guard +4 = 11", "attack knight +12 = 1", "knockdown guard +5@13 = 8")
    f.do("knight", "move", path=THROUGH, trample=True, choose={"guard": "counter"}, rolls=script)
    assert (f.asked[0].options, f.asked[0].advice) == (("unarmed", "counter", "none"), "counter")
    assert (wounds(f, "knight"), wounds(f, "guard"), f["knight"].at) == (2, 3, (22, 30))


def test_an_unhorsed_riders_ride_ends_there():
    f = fight("knight guard page", guard=AHEAD | {"weapons": ["spear"]}, page={"at": [19, 30]})
    script = rolls("attack guard +4 = 16", "fall knight +4@10 = 5", "fall_damage knight 1d6 = 1")
    f.do("knight", "move", path=((30, 30),), trample=True, choose={"guard": "counter"}, rolls=script)
    assert (f["bay"].at, f["bay"].conditions, wounds(f, "guard")) == ((13.5, 30), (), 0)


def test_trampling_counts_as_fighting_for_the_untrained_who_then_lose_their_strike():
    f = fight("knight guard page", knight={"feats": []}, guard=AHEAD, page={"at": [24, 30]})
    script = rolls(
        "attack knight +12 = 1", "knockdown guard +5@13 = 8", "fall knight +4@10 = 5", "fall_damage knight 1d6 = 1"
    )
    f.do("knight", "strike", "page", path=THROUGH, trample=True, rolls=script)
    assert (f["knight"].rides, wounds(f, "page")) == (None, 0)


def test_a_charge_can_ride_over_the_one_it_struck_and_the_wounds_add_up():
    f = charging()
    script = rolls("attack knight +10 = 1", "knockdown guard +5@11 = 1", "attack knight +12 = 1")
    f.do("knight", "charge", "guard", path=((35, 30),), trample=True, rolls=script)
    assert wounds(f, "guard") == 14


def test_one_whom_the_charge_put_out_is_left_lying():
    f = charging()
    f.do("knight", "charge", "guard", path=((35, 30),), trample=True, rolls=rolls("attack knight +10 = 10"))
    assert [text for text in story(f) if "rides" in text] == ["knight rides on 7.5 m."]


def test_a_hidden_rider_surprises_only_the_first_in_the_way():
    f = fight("knight guard page", knight={"hidden": True}, guard=AHEAD, page={"at": [19, 30]})
    script = rolls(
        "attack knight +12 = 1", "knockdown guard +5@13 = 8", "attack knight +12 = 1", "defense page +0 = 20"
    )
    f.do("knight", "move", path=THROUGH, trample=True, choose={"page": "unarmed"}, rolls=script)
    assert (list(offered(f)), f["bay"].hidden) == (["page"], False)
    assert [event.text for event in f.events if event.secret_of] == ["knight trots 3.5 m."]
