import tomllib
from collections import Counter

import pytest

from tests.rules.clash.lists import charging, fight
from tests.rules.clash.seeded import SeededTable
from tests.rules.core.tactics.skirmishes import skirmish
from tiltyard_rules.clash import Clash
from tiltyard_rules.core.basics.values import Limits
from tiltyard_rules.core.scenario.loading import read_scenario
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.options import suggestions
from tiltyard_rules.core.turns.perform import perform

LANCER = {"weapons": ["knight_lance"]}


def best(encounter):
    return next(suggestions(encounter, encounter[encounter.progress.actor], Limits()))


@pytest.mark.parametrize("at", [[19, 30], [40, 30], [4, 50], [30, 3]])
def test_a_lancer_gathers_speed_and_then_charges(at):
    f = fight("knight raider", knight=LANCER, gray={"at": at})
    f.encounter = perform(f.encounter, best(f.encounter), SeededTable(0, advised=True)).encounter
    assert f["bay"].conditions == ("at_speed",)
    f.do("raider", "wait")
    assert (best(f.encounter).maneuver, best(f.encounter).weapon) == ("charge", "knight_lance")


def test_a_rider_gathers_speed_over_one_on_foot():
    assert best(fight(knight=LANCER, guard={"at": [18, 30]}).encounter).extra["trample"] is True


def test_a_rider_among_footmen_covers_the_horse_once_it_is_hurt():
    assert "cover" not in best(fight().encounter).extra
    assert best(fight(bay={"damage": {"wounds": 1}}).encounter).extra["cover"] == "bay"


def test_a_shield_covers_the_archer_beside_it():
    f = fight("page knight guard", page={"weapons": ["sword"], "at": [12, 31.5]}, guard={"weapons": ["short_bow"]})
    assert best(f.encounter).extra == {"cover": "guard"}


def test_a_thrown_rider_remounts():
    f = fight(knight={"rides": None, "at": [10, 33], "weapons": ["sword"]}, bay={"side": "blue"})
    assert best(f.encounter).maneuver == "mount"


def test_a_blunt_lance_waits_for_a_thrown_rival_to_remount():
    f = charging("knight raider", knight={"weapons": ["training_lance"]}, raider={"rides": None, "at": [30, 31.6]})
    assert best(f.encounter).maneuver == "wait"


def test_against_plate_a_footman_goes_for_the_horse():
    assert best(fight("guard knight", knight={"armor": "plate"}).encounter).target == "bay"


def test_one_who_can_hurt_no_one_leaves_the_field():
    f = fight("page knight", knight={"rides": None, "at": [13, 33], "armor": "plate"})
    assert best(f.encounter).reason == "Can hurt no one here"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "sides", "deeds"),
    [
        ("joust", {"azure", "gules"}, {"speed", "counter", "unhorsed", "mount"}),
        ("skirmish", {"riders"}, {"speed", "counter", "unhorsed", "cover", "reveal", "untrained"}),
    ],
)
def test_bots_finish_the_bundled_scenarios_and_use_their_rules(name, sides, deeds):
    tables = tomllib.loads((Clash.scenarios / f"{name}.toml").read_text("utf-8"))
    _, mustered = read_scenario(tables, {"clash": Clash()})
    victors, seen = Counter(), set()
    for seed in range(12):
        table = SeededTable(seed, advised=True)
        encounter = perform(mustered, Start(), table).encounter
        while not encounter.progress.decided:
            assert encounter.progress.round < 80, f"seed {seed} stalls"
            played = perform(encounter, best(encounter), table)
            encounter = played.encounter
            seen.update(event.kind for event in played.events)
        victors[encounter.progress.victor] += 1
    assert sides <= set(victors)
    assert deeds <= seen


def test_a_rider_weighs_holding_a_blow_against_a_gallop():
    coming = {"heading": 180, "mount": {"pace": "gallop"}}
    encounter = skirmish("clash", a=("light_horse", [30, 40], {"heading": 0}), z=("light_horse", [62, 40], coming))
    assert ("ready", "z") in [(one.maneuver, one.target) for one in suggestions(encounter, encounter["a"], Limits())]


def test_an_archer_holds_a_shot_for_another_who_is_still_out_of_range():
    encounter = skirmish("clash", a=("bandit", [20, 40]), z=("bandit", [92, 40]))
    assert (best(encounter).maneuver, best(encounter).weapon) == ("ready", "short_bow")
