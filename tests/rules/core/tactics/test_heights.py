"""The tactics on hills, and with bursts."""

import pytest

from tests.rules.core.tactics.skirmishes import BOTH, best, played, simulated, skirmish
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.tactics.outlook import Outlook

pytestmark = pytest.mark.parametrize("ruleset", BOTH)

TRAITS = {"scarterra": {"wits": 4, "manipulation": 4}, "clash": {"agility": 4, "shooting": 8}}


def hill(left, top, right, bottom, height=4, **more):
    return {"points": [[left, top], [right, top], [right, bottom], [left, bottom]], "height": height, **more}


def caster(ruleset, at, power="fireball"):
    return "man_at_arms", at, {"weapons": [], "powers": [power], "traits": TRAITS[ruleset]}


def reached(encounter):
    burst = plan(encounter, best(encounter)).plan.burst
    return burst and set(burst.reached)


def test_a_fireball_goes_where_it_reaches_the_most(ruleset):
    foes = {"r1": (40, 20), "r2": (50, 36), "r3": (50, 44), "r4": (53, 40)}
    encounter = skirmish(ruleset, b=caster(ruleset, (20, 40)), **{id: ("pikeman", at) for id, at in foes.items()})
    assert reached(encounter) == {"r2", "r3", "r4"}


def test_a_fireball_reaches_a_foe_with_its_rim_to_spare_a_friend(ruleset):
    cast = {"b": caster(ruleset, (20, 40)), "b2": ("pikeman", (48, 40)), "r": ("pikeman", (50, 40))}
    assert reached(skirmish(ruleset, **cast)) == {"r"}


@pytest.mark.parametrize("start", [(20, 40), (8, 40)], ids=["in range", "a step out of it"])
def test_no_fireball_is_loosed_at_a_foe_who_is_ringed_by_friends(ruleset, start):
    ring = {f"b{number}": ("pikeman", at) for number, at in enumerate([(48, 40), (52, 40), (50, 38), (50, 42)])}
    assert reached(skirmish(ruleset, b=caster(ruleset, start), r=("pikeman", (50, 40)), **ring)) is None


def test_an_archer_takes_the_hill_beside_it_and_shoots_from_there(ruleset):
    field = {"areas": [hill(20, 52, 30, 60, slope=10)]}
    encounter = skirmish(ruleset, field, b=("archer", (25, 42)), r=("pikeman", (65, 50)))
    turns = list(played(encounter, 6, idle="r"))
    assert max(after.field.elevation(after["b"].at) for _, after in turns) >= 3
    assert "shoot" in [intent.maneuver for intent, _ in turns]


def test_an_archer_behind_a_crest_goes_where_it_has_a_shot(ruleset):
    field = {"areas": [hill(50, 0, 52, 80, height=5, slope=10)]}
    encounter = skirmish(ruleset, field, b=("archer", (30, 40)), r=("pikeman", (72, 40)))
    assert "shoot" in [intent.maneuver for intent, _ in played(encounter, 6, idle="r")]


def test_a_charge_is_worth_more_downhill_and_a_shot_from_above(ruleset):
    encounter = skirmish(ruleset, b=("knight", (20, 40)), b2=("archer", (20, 50)), r=("knight", (50, 40)))
    rider, archer = (Outlook(encounter, encounter[id], encounter.ruleset.style) for id in ("b", "b2"))
    [foe] = rider.foes
    up, level, down = (rider.worth(foe, foe.ours["charge"], incline=way) for way in ("up", "level", "down"))
    assert 0 < up < level < down
    [foe] = archer.foes
    assert archer.worth(foe, foe.ours["shot"], from_above=True) > archer.worth(foe, foe.ours["shot"])


def test_foot_find_the_ramp_up_a_cliff(ruleset):
    field = {"areas": [hill(60, 0, 140, 80, slope=0), hill(59, 64, 62, 70, slope=9)]}
    encounter = skirmish(ruleset, field, b=("man_at_arms", (45, 30)), r=("pikeman", (66, 30)))
    assert "strike" in [intent.maneuver for intent, _ in played(encounter, 16, idle="r")]


def test_two_sides_who_each_have_a_hill_still_fight_it_out(ruleset):
    field = {"areas": [hill(15, 30, 30, 50), hill(110, 30, 125, 50)]}
    ours = {"b": ("archer", (25, 36)), "b2": ("pikeman", (27, 42)), "b3": caster(ruleset, (20, 40))}
    theirs = {"r": ("archer", (115, 36)), "r2": ("knight", (115, 44))}
    assert simulated(skirmish(ruleset, field, **ours, **theirs)).victor
