"""Searching in fog, keeping watch, and creeping up on those who do."""

import math

import pytest

from tests.rules.clash.seeded import SeededTable
from tests.rules.core.tactics.skirmishes import BADLY_HURT, BOTH, best, end_of, played, simulated, skirmish
from tiltyard_rules.core import Intent
from tiltyard_rules.core.routing.scout import scout_for
from tiltyard_rules.core.troops.planning import plan
from tiltyard_rules.core.turns.perform import perform

pytestmark = pytest.mark.parametrize("ruleset", BOTH)
NIGHT = {"light": "night"}
IDLE = {"watch": "idle", "heading": 0}
ASLEEP = {"watch": "asleep"}
FEARLESS = {"morale": "fearless"}


def lit(*at, radius=4):
    return {**NIGHT, "lights": [{"at": list(at), "radius": radius}]}


def cells():
    """Twelve rooms of 10 m by 8, each with a shut door to the next, so that the way winds through them all."""
    walls = [[[0, y], [40, y]] for y in (8, 16)] + [[[x, 0], [x, 24]] for x in (10, 20, 30)]
    doors = [[[x, y], [x, y + 2]] for x in (10, 20, 30) for y in (3, 11, 19)]
    doors += [[[34, 8], [36, 8]], [[4, 16], [6, 16]]]
    return {"width": 40, "height": 24, "fog": True, "walls": walls, "doors": [{"points": door} for door in doors]}


def test_a_turn_is_the_same_wherever_the_unseen_are(ruleset):
    fights = [skirmish(ruleset, NIGHT, a=("bandit", [30, 40]), z=("levy", at)) for at in ([38, 40], [9, 70])]
    one, other = map(best, fights)
    assert one == other
    assert one.reason == "Searches for the enemy"


def test_it_looks_where_the_enemy_was_last_seen_and_then_elsewhere(ruleset):
    fight = skirmish(ruleset, lit(50, 40), z=("levy", [50, 40]), a=("man_at_arms", [35, 40]))
    fight = perform(fight, Intent("z", "move", path=((53, 40), (56, 50))), SeededTable(0, advised=True)).encounter
    first, *_, last = [intent.reason for intent, _ in played(fight, 3, idle="z")]
    assert first == "Looks where z was last seen"
    assert last != first


def test_a_sleeper_is_found_in_the_last_of_many_rooms(ruleset):
    fight = skirmish(ruleset, cells(), a=("pikeman", [3, 3], FEARLESS), z=("levy", [38, 22], ASLEEP | FEARLESS))
    end = simulated(fight)
    assert end.ending == "victory" and end.round < 40


def test_a_fight_on_an_open_field_at_night_ends(ruleset):
    field = {**NIGHT, "width": 70, "height": 50}
    fight = skirmish(ruleset, field, a=("light_horse", [5, 5], FEARLESS), z=("pikeman", [65, 45], FEARLESS))
    assert simulated(fight).ending == "victory"


def test_one_who_holds_a_post_does_not_search(ruleset):
    fight = skirmish(ruleset, NIGHT, a=("pikeman", [30, 40], {"task": {"kind": "hold"}}), z=("levy", [90, 40]))
    assert best(fight).path == ()


def test_one_who_has_had_enough_keeps_running_once_the_enemy_is_out_of_sight(ruleset):
    fight = skirmish(ruleset, NIGHT, a=("man_at_arms", [60, 40], BADLY_HURT[ruleset]), z=("levy", [65, 40]))
    *_, (last, _) = played(fight, 6, idle="z")
    assert last.maneuver == "withdraw"


def test_the_idle_attack_no_one_and_go_nowhere_but_to_their_post_or_on_their_round(ruleset):
    def turn(**more):
        return best(skirmish(ruleset, a=("archer", [30, 40], IDLE | more), z=("levy", [60, 40])))

    assert (turn().maneuver, turn().path) == ("wait", ())
    assert turn(task={"kind": "hold", "to": [10, 40]}).reason == "Goes back to its post"
    assert turn(task={"kind": "patrol", "points": [[30, 10], [30, 40]]}).reason == "Walks its round"


def test_a_sleeper_is_attacked_but_not_by_the_honorable(ruleset):
    def target(attacker):
        return best(skirmish(ruleset, a=(attacker, [30, 40]), z=("levy", [33, 40], ASLEEP))).target

    assert (target("pikeman"), target("man_at_arms")) == ("z", None)


@pytest.mark.parametrize("raider", ["pikeman", "light_horse"])
def test_a_sentry_is_crept_up_on_without_a_sound(ruleset, raider):
    fight = skirmish(ruleset, lit(60, 40, radius=1), a=(raider, [22, 40]), z=("levy", [60, 40], IDLE))
    for intent, after in played(fight, 8, idle="z"):
        if intent.target and intent.maneuver != "ready":
            return
        assert after["z"].watch == "idle"
    pytest.fail("It never attacked.")


def test_there_is_no_creeping_where_the_sentry_would_see_it_anyway(ruleset):
    def meters(sentry):
        fight = skirmish(ruleset, a=("light_horse", [10, 40]), z=("levy", [90, 40], sentry))
        return end_of(fight, best(fight))[0] - 10

    assert meters(IDLE | {"heading": 180}) > meters(IDLE)


def test_an_archer_creeps_into_close_range_before_the_first_shot(ruleset):
    fight = skirmish(ruleset, lit(70, 40), a=("archer", [30, 40]), z=("levy", [70, 40], IDLE))
    after = next(after for intent, after in played(fight, 6, idle="z") if intent.maneuver == "shoot")
    assert 10 < math.dist(after["a"].at, (70, 40)) < 20


@pytest.mark.parametrize(
    ("field", "torch", "rolls"),
    [(NIGHT, 0, 1), (NIGHT, 3, 0), (lit(40, 40, radius=50), 0, 0), ({"light": "dusk"}, 0, 0)],
)
def test_the_router_counts_the_footing_of_an_unlit_gallop_as_the_rules_do(ruleset, field, torch, rolls):
    fight = skirmish(ruleset, field, a=("light_horse", [20, 40], {"light": torch}), z=("levy", [130, 70]))
    scout = scout_for(fight, fight["a"])
    path = ((20 + scout.most - 1, 40),)
    marks = plan(fight, Intent("a", "move", path=path)).plan.marks
    assert scout.risk(scout.follow(path)) == len(marks) == rolls
    assert scout.risk(scout.follow(((25, 40),))) == 0
