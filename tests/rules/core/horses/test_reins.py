"""Leading mounts."""

import itertools

import pytest

from tests.rules.bouts import bout, rolls
from tiltyard_rules.core import Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.edits import remove_combatant
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.sight.knowledge import seen_by
from tiltyard_rules.core.sight.viewers import Viewer
from tiltyard_rules.core.turns.options import refusal
from tiltyard_rules.core.turns.order import settled

MULE = {"name": "Mule", "kind": "mule", "at": [17, 20]}
LED = MULE | {"led_by": "dame"}
AFAR = {"at": [95, 55]}


def string(mule=LED, first="dame", **changes):
    cast = dict.fromkeys((first, "dame", "destrier", "pikeman", "mule", *changes.pop("more", ())))
    return bout(tuple(cast), mule=mule, **{"pikeman": AFAR, **changes})


def why_not(fight, *intent, **fields):
    return refusal(plan, fight.encounter, Intent(*intent, **fields))


def test_lead_frees_a_tethered_mount_and_brings_it_over_to_the_leaders_side():
    fight = string(MULE | {"side": "red", "conditions": ["tethered"]}, dame={"player": "ana"})
    fight.do("dame", "lead", "mule")
    mule = fight["mule"]
    assert (mule.led_by, mule.side, mule.player, mule.conditions) == ("dame", "blue", "ana", ())


def test_mount_frees_one_too():
    fight = string(MULE | {"at": [95, 53], "conditions": ["tethered"]}, first="pikeman")
    fight.do("pikeman", "mount", "mule")
    assert fight["mule"].conditions == ()


def test_it_follows_at_heel_and_the_leader_goes_no_faster_than_it_can():
    fight = string(destrier={"heading": 0})
    assert (
        why_not(fight, "dame", "move", path=((57, 20),))
        == "The path is 37 m, and Destrier covers 36 m with Mule on a rein."
    )
    fight.do("dame", "move", path=[(56, 20)])
    assert (fight["mule"].at, fight["mule"].led_by) == ((53, 20), "dame")


def test_it_finds_a_way_of_its_own_through_a_gate():
    walls = [[[24, 0], [24, 24]], [[24, 27], [24, 60]]]
    fight = string(field={"walls": walls}, destrier={"at": [22, 25.5]}, mule=LED | {"at": [20, 22]})
    fight.do("dame", "move", path=[(26, 25.5), (28, 19)])
    path = fight.events[-1].fields["path"]
    assert (fight["mule"].led_by, fight["mule"].at[0] > 24) == ("dame", True)
    assert not any(fight.encounter.field.barrier(*leg, 1) for leg in itertools.pairwise(path))


def test_one_that_cannot_follow_is_lost():
    walls = [[[22, 0], [22, 19.3]], [[22, 20.7], [22, 60]]]
    fight = string(field={"walls": walls}, dame={"rides": None, "at": [20, 20]}, destrier={"at": [5, 5]})
    fight.do("dame", "move", path=[(40, 20)])
    assert fight["mule"].led_by is None
    assert fight.events[-1].text == "Mule cannot keep up, and Dame loses the rein."


def test_three_follow_without_standing_on_each_other_and_a_fourth_is_refused():
    more = {"b": LED | {"at": [18, 23]}, "c": LED | {"at": [18, 17]}, "d": MULE | {"at": [23, 20]}}
    fight = string(more=tuple(more), **more)
    assert why_not(fight, "dame", "lead", "d") == "Dame leads 3 already, and can hold no more reins."
    fight.do("dame", "move", path=[(45, 30)])
    bodies = [fight[id] for id in ("destrier", "mule", "b", "c")]
    assert [one.led_by for one in bodies[1:]] == ["dame"] * 3
    assert min(fight.encounter.gap(one, other) for one in bodies for other in bodies if one is not other) >= 0


def test_a_jump_lets_go():
    fight = string(field={"fences": [[[35, 0], [35, 25]]]})
    fight.do("dame", "move", path=[(45, 20)], jump=True, rolls=rolls("jump dame 7@6: 1"))
    assert (fight["mule"].led_by, fight.events[0].text) == (None, "Dame lets go of Mule.")


def test_a_charge_lets_go():
    fight = string(pikeman={})
    fight.do("dame", "lance_charge", "pikeman", rolls=rolls("attack dame 7@6: 0"))
    assert (fight["mule"].led_by, fight["mule"].at) == (None, (17, 20))


def test_a_fall_lets_go():
    fight = string(first="pikeman", pikeman={"weapons": ["long_bow"], "traits": {"archery": 3}})
    script = ["attack pikeman 5@6: 1", "damage pikeman 5@6: 3", "soak dame 5@6: 3", "saddle dame 6@3: 0"]
    fight.do("pikeman", "shoot", "dame", rolls=rolls(*script, "fall dame 2@6: 0"))
    assert fight["mule"].led_by is None


def test_a_thief_who_escapes_takes_it_along():
    fight = string(destrier={"at": [2, 20]}, mule=LED | {"at": [5, 20]})
    fight.do("dame", "withdraw")
    assert fight["mule"].escaped


def test_a_leader_who_is_removed_or_unseen_is_not_named():
    fight = string(dame={"hidden": True})
    assert seen_by(fight.encounter, Viewer.of(fight["pikeman"]))["mule"].led_by is None
    assert settled(remove_combatant(string(first="pikeman").encounter, "dame"), [])["mule"].led_by is None


@pytest.mark.parametrize("side", ["blue", "red"])
def test_no_one_leads_a_ridden_mount(side):
    fight = bout(("dame", "destrier", "raider", "pony"), raider={"side": side}, pony={"at": [22.5, 20]})
    assert why_not(fight, "dame", "lead", "pony") == "Pony has someone on it, and only a riderless mount can be led."


def test_it_must_be_within_a_meter():
    fight = string(MULE | {"at": [16, 20]})
    assert why_not(fight, "dame", "lead", "mule") == "Mule is 2 m away, and a hand to the bridle reaches 1 m."


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"mule": LED | {"led_by": "dam"}}, "there is no 'dam' to lead it; did you mean 'dame'"),
        ({"mule": LED | {"led_by": "destrier"}}, "Destrier is a mount, and leads no other"),
        ({"mule": LED | {"side": "red"}}, "Dame is on another side"),
        ({"destrier": {"led_by": "pikeman"}}, "Destrier has someone on it"),
    ],
)
def test_a_rein_that_no_one_could_hold_is_refused(changes, why):
    with pytest.raises(Mistakes, match=why):
        string(**changes)


def test_a_leaders_name_may_be_typed_in_any_case():
    assert string(LED | {"led_by": " Dame "})["mule"].led_by == "dame"
