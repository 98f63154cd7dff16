"""The shared tactics, with each ruleset's starter sheets."""

import math
from itertools import islice
from random import Random

import pytest

from tests.bench.bands import LIMITS, mirrored
from tests.rules.clash.seeded import SeededTable
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.riding.facing import arc_of
from tiltyard_rules.core.riding.ground import shelter_from
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.autoplay import Position, fight_out
from tiltyard_rules.core.turns.options import suggestions
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.scenarios import Scenario, bundled_scenario

SET = {"conditions": ["ready"], "heading": 180}
WOOD = {"label": "Wood", "ground": "woods", "points": [[10, 44], [30, 44], [30, 60], [10, 60]]}
GATE = {"label": "Gate", "points": [[0, 70], [20, 70], [20, 80], [0, 80]]}
HURT = {
    "scarterra": {"lightly": {"lethal": 1}, "fairly": {"lethal": 4}, "badly": {"lethal": 8}},
    "clash": {"lightly": {"wounds": 3}, "fairly": {"wounds": 10}, "badly": {"wounds": 20}},
}


@pytest.fixture(params=["scarterra", "clash"])
def field(request):
    """Makes a fight in which `a…` are on one side and `z…` on the other, in turn order."""

    def make(goals=(), areas=(), **cast):
        sheets = {id: {"like": like, "at": at, "side": id[0], **dict(*more)} for id, (like, at, *more) in cast.items()}
        tables = {"ruleset": request.param, "order": list(cast), "goals": list(goals)}
        tables |= {"field": {"width": 140, "height": 80, "areas": list(areas)}, "combatants": sheets}
        return perform(Scenario("field", tables).game(LIMITS).encounter, Start(), SeededTable(0, True)).encounter

    make.ruleset = request.param
    return make


def best(encounter):
    return next(suggestions(encounter, encounter[encounter.progress.actor], LIMITS))


def turns(encounter, seed=0, idle=""):
    """(before, intent, played) to the fight's end. Those on an `idle` side only wait."""
    table = SeededTable(seed, advised=True)
    while not encounter.progress.decided and encounter.progress.round < 60:
        intent = best(encounter)
        if encounter[intent.actor].side == idle:
            intent = type(intent)(intent.actor, "wait")
        played = perform(encounter, intent, table)
        yield encounter, intent, played
        encounter = played.encounter


def held(encounter, intent):
    return [mark.by for mark in plan(encounter, intent).plan.marks if mark.kind == "held"]


def test_a_lancer_wheels_and_comes_again(field):
    tough = {"traits": {"life": 999}} if field.ruleset == "clash" else {"health": "full", "armor": "full_plate"}
    encounter = field(
        a=("knight", [40, 40], {"weapons": ["lance" if tough.get("health") else "knight_lance"]}),
        z=("knight", [70, 40], tough | {"morale": "fearless"}),
    )
    own = [intent for _, intent, _ in islice(turns(encounter, idle="z"), 16) if intent.actor == "a"]
    assert sum("charge" in intent.maneuver for intent in own) >= 3


def test_a_rider_leaves_a_set_pike_for_the_archer_beside_it(field):
    encounter = field(a=("knight", [50, 40]), z=("pikeman", [72, 30], SET), z2=("archer", [74, 50]))
    own = ((before, intent) for before, intent, _ in turns(encounter) if intent.actor == "a")
    before, attack = next(turn for turn in own if turn[1].target or turn[1].extra.get("trample"))
    assert attack.target == "z2" or attack.reason == "Rides z2 down"
    assert held(before, attack) == []


def test_a_blow_at_a_rider_is_struck_from_behind_if_a_step_will_do_it(field):
    encounter = field(a=("pikeman", [47, 36]), z=("light_horse", [50, 40], {"heading": 0}))
    blow = best(encounter)
    assert (blow.maneuver, arc_of(encounter.book, encounter["z"], blow.path[-1])) == ("strike", "rear")
    assert blow.reason == "Takes z in the rear"


def test_pikes_set_against_a_rider_and_close_ranks(field):
    encounter = field(a=("pikeman", [20, 35]), a2=("pikeman", [20, 45]), z=("knight", [55, 40]))
    (_, first, _), (_, second, played) = islice(turns(encounter), 2)
    assert [(one.maneuver, one.target) for one in (first, second)] == [("ready", "z")] * 2
    assert math.dist(played.encounter["a"].at, played.encounter["a2"].at) < 3.5


@pytest.mark.parametrize("archer", ["archer", "horse_archer"])
def test_an_archer_shoots_and_keeps_out_of_a_swordsmans_reach(field, archer):
    encounter = field(a=(archer, [50, 40]), z=("man_at_arms", [56, 40]))
    shot = best(encounter)
    assert shot.maneuver == "shoot" and encounter.gap(encounter["a"], encounter["z"], shot.path[-1]) > 7


def test_an_archer_under_fire_steps_into_a_wood(field):
    encounter = field(areas=[WOOD], a=("archer", [20, 40]), z=("archer", [80, 40]))
    shot = best(encounter)
    assert (shot.maneuver, shot.reason) == ("shoot", "Takes shelter")
    assert shelter_from(encounter, (80, 40), encounter["a"].placed(shot.path[-1], 0))[0] == 1


@pytest.mark.parametrize(
    ("morale", "leaves"),
    [("timid", ["fairly", "badly"]), ("steady", ["badly"]), ("fearless", [])],
)
def test_morale_says_when_one_withdraws(field, morale, leaves):
    def maneuver(damage):
        hurt = ("man_at_arms", [2, 40], {"damage": damage, "morale": morale})
        return best(field(a=hurt, z=("levy", [4, 40]))).maneuver

    assert [how for how, damage in HURT[field.ruleset].items() if maneuver(damage) == "withdraw"] == leaves


def test_a_footman_runs_from_a_horse_archer_only_once_it_has_hurt_him(field):
    def turn(**more):
        return best(field(a=("man_at_arms", [20, 40], more), z=("horse_archer", [70, 40])))

    assert turn().path[-1][0] > 20
    assert turn(damage=HURT[field.ruleset]["lightly"]).path[-1][0] < 20


def test_a_runner_rides_for_the_goal_however_hurt_and_gets_there(field):
    goal = {"side": "a", "kind": "reach", "who": "a", "area": "gate"}
    encounter = field(
        [goal], [GATE], a=("knight", [100, 20], {"damage": HURT[field.ruleset]["badly"]}), z=("levy", [110, 20])
    )
    story = list(turns(encounter, idle="z"))
    assert {intent.reason for _, intent, _ in story if intent.actor == "a"} == {"Makes for Gate"}
    assert story[-1][2].encounter.progress.victor == "a"


def test_the_runner_is_the_one_to_stop(field):
    goal = {"side": "z", "kind": "reach", "who": "z2", "area": "gate"}
    cast = {"a": ("archer", [50, 40]), "z": ("bandit", [70, 40]), "z2": ("bandit", [80, 50])}
    assert (best(field([], [GATE], **cast)).target, best(field([goal], [GATE], **cast)).target) == ("z", "z2")


def test_those_who_need_only_hold_do_not_go_looking_for_a_fight(field):
    cast = {"a": ("man_at_arms", [20, 40]), "z": ("pikeman", [90, 40])}
    assert best(field(**cast)).path and not best(field([{"side": "a", "kind": "hold", "rounds": 5}], **cast)).path


def test_one_who_is_hidden_changes_no_one_elses_turn(field):
    cast = {"a": ("knight", [40, 40]), "z": ("archer", [65, 40])}
    assert best(field(**cast, z2=("pikeman", [55, 40], SET | {"hidden": True}))) == best(field(**cast))


def test_every_suggestion_has_its_reason(field):
    for before, intent, _ in islice(
        turns(perform(mirrored(field.ruleset, 0), Start(), SeededTable(0, True)).encounter), 60
    ):
        assert all(0 < len(one.reason) < 60 for one in suggestions(before, before[intent.actor], LIMITS))


def test_a_fight_is_the_same_whatever_was_fought_before_it(field):
    def fought(seed):
        return fight_out(Position(mirrored(field.ruleset, 0)), Random(seed).randrange, LIMITS)

    assert [fought(1), fought(2)][0] == fought(1)


@pytest.mark.parametrize("seed", range(4))
def test_a_joust_is_run_along_the_tilt_until_someone_is_unhorsed(seed):
    goals = [{"side": side, "kind": "unhorse"} for side in ("azure", "gules")]
    joust = Scenario("joust", {**bundled_scenario("joust").tables, "goals": goals})
    encounter = perform(joust.game(LIMITS).encounter, Start(), SeededTable(seed, True)).encounter
    story = list(turns(encounter, seed))
    assert {intent.maneuver for _, intent, _ in story} <= {"move", "wait", "charge"}
    assert all(abs(y - 12) < 3 for _, intent, _ in story for _, y in intent.path)
    assert [any(one.kind == "unhorsed" for one in played.events) for *_, played in story[-2:]] == [False, True]
