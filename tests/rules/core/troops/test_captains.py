"""What the tactics make of troops: their own, and the enemy's."""

import math

import pytest

from tests.bench.bands import LIMITS
from tests.rules.core.tactics.skirmishes import BOTH, best, end_of, played, skirmish
from tiltyard_rules.core.turns.doors import door_to_open
from tiltyard_rules.core.turns.tasks import with_tasks_reviewed

pytestmark = pytest.mark.parametrize("ruleset", BOTH)

SET = {"conditions": ["ready"]}
GALLOPS = {"scarterra": {"pace": "gallop"}, "clash": {"pace": "gallop", "conditions": ["at_speed"]}}
CHARGES = {"scarterra": "lance_charge", "clash": "charge"}


def troop(like, at, heading, count=8, **more):
    return like, at, {"count": count, "heading": heading, "troop": {}, **more}


def knights(ruleset, at, heading, **more):
    return troop("knight", at, heading, count=4, mount=GALLOPS[ruleset], **more)


def test_pikes_set_themselves_toward_riders_on_their_flank(ruleset):
    intent = best(skirmish(ruleset, a=troop("pikeman", [70, 40], 180), b=knights(ruleset, [70, 62], 270)))
    assert (intent.maneuver, intent.target, intent.extra.get("formation")) == ("ready", "b", None)


def test_pikes_between_two_troops_of_riders_form_a_ring(ruleset):
    riders = {"b": knights(ruleset, [50, 40], 0), "b2": knights(ruleset, [90, 40], 180)}
    intent = best(skirmish(ruleset, a=troop("pikeman", [70, 40], 180, count=12), **riders))
    assert (intent.maneuver, intent.extra["formation"]) == ("ready", "ring")


def test_riders_charge_a_set_line_in_the_flank_but_not_head_on(ruleset):
    def order(heading):
        line = troop("pikeman", [70, 40], heading, count=12, **SET)
        return best(skirmish(ruleset, a=knights(ruleset, [48, 40], 0), b=line))

    assert (order(90).maneuver, order(90).target) == (CHARGES[ruleset], "b")
    assert order(180).maneuver in ("move", "wait")


def test_riders_on_a_flank_strike_in_passing_and_ride_on_behind_the_line(ruleset):
    field = skirmish(ruleset, a=knights(ruleset, [73, 24], 90), b=troop("pikeman", [70, 40], 180, count=12, **SET))
    assert (best(field).maneuver, best(field).extra["formation"]) == (CHARGES[ruleset], "column")
    assert end_of(field, best(field))[1] > 46


def test_riders_who_have_pulled_up_before_a_shaken_levy_draw_off_and_charge_again(ruleset):
    levy = troop("levy", [70, 40], 180, count=20, morale="timid", conditions=["shaken"])
    field = skirmish(ruleset, a=troop("knight", [64, 40], 0, count=4), b=levy)
    assert CHARGES[ruleset] in [intent.maneuver for intent, _ in played(field, 5, idle="b")]


def test_archers_thin_the_set_line_that_their_riders_wait_to_charge(ruleset):
    field = skirmish(
        ruleset,
        a=troop("archer", [30, 40], 0),
        a2=troop("knight", [20, 60], 0),
        b=troop("pikeman", [75, 55], 180, **SET),
        b2=troop("pikeman", [72, 25], 180),
    )
    assert (best(field).maneuver, best(field).target) == ("shoot", "b")


def test_a_shaken_troop_that_is_left_alone_rallies(ruleset):
    field = skirmish(ruleset, a=troop("pikeman", [10, 40], 0, conditions=["shaken"]), b=troop("levy", [130, 40], 180))
    assert best(field).maneuver == "rally"


def test_a_knight_rides_over_to_rally_friends_who_run(ruleset):
    running = troop("pikeman", [30, 40], 180, conditions=["routed"])
    field = skirmish(ruleset, a=("knight", [30, 60]), a2=running, b=troop("levy", [130, 40], 180))
    assert (best(field).maneuver, field[best(field).target].troop) == ("rally", "a2")


@pytest.mark.parametrize("count", [1, 4])
def test_the_routed_are_pursued_only_when_no_one_who_fights_is_at_hand(ruleset, count):
    def target(at):
        riders = (
            knights(ruleset, [30, 40], 0)
            if count > 1
            else ("knight", [30, 40], {"heading": 0, "mount": GALLOPS[ruleset]})
        )
        running = troop("levy", [46, 35], 0, count=4, conditions=["routed"], name="Runaway", troop={"name": "Runaways"})
        field = skirmish(ruleset, {"width": 300}, a=riders, b=running, b2=troop("archer", at, 180, count=4))
        intent = best(field)
        return field[intent.target].name if intent.target else intent.reason  # to ride someone down takes no target

    assert "Runaway" in target([290, 70])
    assert "Runaway" not in target([50, 46])


def test_a_troop_keeps_to_the_post_that_it_holds(ruleset):
    field = skirmish(ruleset, a=troop("pikeman", [30, 40], 0, task={"kind": "hold"}), b=troop("levy", [70, 40], 180))
    assert {(intent.maneuver, intent.path) for intent, _ in played(field, 2, idle="b")} == {("ready", ())}


def test_a_troop_that_guards_goes_between_its_ward_and_the_enemy(ruleset):
    guards = troop("pikeman", [30, 55], 0, count=4, task={"kind": "guard", "who": "a2"})
    field = skirmish(
        ruleset, a=guards, a2=("levy", [30, 40], {"task": {"kind": "hold"}}), b=troop("levy", [130, 40], 180)
    )
    *_, (_, after) = played(field, 4, idle="b")
    assert math.dist(after["a"].at, (32.5, 40)) < 2


def test_a_troop_that_harries_shoots_and_keeps_away(ruleset):
    field = skirmish(ruleset, a=troop("bandit", [60, 40], 0, task={"kind": "harry"}), b=troop("pikeman", [69, 40], 180))
    assert best(field).maneuver in ("shoot", "move")
    assert end_of(field, best(field))[0] < 58


def test_a_troop_harries_until_its_last_member_is_out_of_arrows(ruleset):
    harriers = troop("bandit", [40, 40], 0, shots=1, task={"kind": "harry"})
    field = skirmish(ruleset, a=harriers, b=troop("man_at_arms", [69, 40], 180))
    first, *rest = field.members("a")

    def tasks_with_no_arrows_for(*members):
        reviewed = with_tasks_reviewed(field.with_(*[one.but(shots=0) for one in members]), [])
        return {one.task and one.task.kind for one in reviewed.members("a")}

    assert tasks_with_no_arrows_for(*rest) == tasks_with_no_arrows_for(first) == {"harry"}
    assert tasks_with_no_arrows_for(first, *rest) == {None}


def test_a_troop_that_is_told_to_flee_gets_off_the_field(ruleset):
    field = skirmish(
        ruleset, a=troop("levy", [25, 40], 0, count=4, task={"kind": "flee"}), b=troop("levy", [70, 40], 180)
    )
    *_, (_, after) = played(field, 5, idle="b")
    assert [one.escaped for one in after.members("a")] == [True] * 4


def test_a_troop_walks_its_round_until_it_is_alert(ruleset):
    patrol = {"watch": "idle", "task": {"kind": "patrol", "points": [[30, 10], [30, 70]]}}
    field = skirmish(ruleset, a=troop("archer", [30, 40], 0, count=4, **patrol), b=troop("levy", [130, 40], 180))
    assert (best(field).maneuver, end_of(field, best(field))) == ("move", pytest.approx((30, 34), abs=0.1))


def test_a_troop_searches_in_fog(ruleset):
    field = skirmish(
        ruleset, {"light": "night"}, a=troop("levy", [30, 40], 0, count=4), b=troop("levy", [130, 40], 180)
    )
    assert best(field).maneuver == "move"


def test_a_troop_makes_for_the_place_that_wins_the_fight(ruleset):
    gate = {"areas": [{"label": "Gate", "points": [[0, 20], [20, 20], [20, 60], [0, 60]]}]}
    goals = [{"side": "a", "kind": "reach", "area": "Gate"}]
    field = skirmish(ruleset, gate, goals, a=troop("levy", [40, 40], 0, count=4), b=troop("pikeman", [100, 40], 180))
    *_, (_, after) = played(field, 4, idle="b")
    assert after.progress.victor == "a"


def test_a_troop_opens_a_door_but_goes_round_one_that_is_locked(ruleset):
    def after_marching(locked):
        walls = {"walls": [[[50, 0], [50, 60]]], "doors": [{"points": [[50, 39], [50, 41]], "locked": locked}]}
        field = skirmish(ruleset, walls, a=troop("pikeman", [40, 40], 0, count=4), b=troop("levy", [75, 40], 180))
        *_, (_, after) = played(field, 1, idle="b")
        return after

    at_the_door = after_marching(locked=False)
    assert door_to_open(at_the_door, at_the_door["a"], LIMITS) == 0
    assert after_marching(locked=True)["a"].at[1] > 50


def test_riders_whom_a_lame_horse_keeps_from_a_gallop_close_in_and_do_not_draw_off(ruleset):
    line = troop("levy", [70, 40], 180, **SET)
    fight = skirmish(ruleset, a=troop("knight", [50, 40], 0, count=4), b=line)
    mount = fight.mount_of(fight.members("a")[0])
    wounds = {"scarterra": {"lethal": 6}, "clash": {"wounds": 25}}[ruleset]
    fight = fight.with_(mount.damaged({**mount.damage, **wounds}))
    turn = best(fight)
    assert turn.target or turn.reason.startswith("Advances")
    assert end_of(fight, turn)[0] > 50
