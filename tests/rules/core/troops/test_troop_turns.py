import math
import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from shapely import LineString

from tests.rules.core.troops.musters import RULESETS, SHEETS, changed, conditions, field, members, order, scenario
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.geometry.formations import FORMATIONS
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.troops.planning import plan
from tiltyard_rules.testing import Fight

GATE = {"walls": [[[40, 0], [40, 28.5]], [[40, 31.5], [40, 60]]]}


def places(fight, troop="watch"):
    return sorted(one.at for one in members(fight, troop))


def attacked(fight):
    return Counter(one.fields["target"] for one in fight.events if one.kind == "attack")


def test_a_troop_has_one_turn_and_its_leader_rolls_for_it():
    tables = scenario(watch={"leader": "pike_4"})
    del tables["order"]
    rolls = [("initiative knight 1d10+5", [1]), ("initiative pike_4 1d10+4", [9])]
    fight = Fight(RULESETS["scarterra"], tables, rolls)
    assert fight.encounter.order == ("watch", "knight")
    assert fight["pike_4"].at == (50, 30)
    fight.do("watch", "wait")
    assert fight.encounter.progress.actor == "knight"


def test_the_path_is_that_of_the_middle_of_its_front():
    fight = field()
    order(fight, "watch", "move", path=[(40, 30)])
    assert places(fight) == [(40, y) for y in (27, 28.5, 30, 31.5, 33)]
    assert fight["watch"].at == (40, 30)
    assert [one.kind for one in fight.events if "part_of" not in one.fields] == ["troop"]


def test_it_goes_at_the_speed_of_its_slowest():
    fight = field()
    changed(fight, "pike_2", traits={**fight["pike_2"].traits, "dexterity": 0})
    with pytest.raises(Illegal, match="The watch covers 20 m"):
        order(fight, "watch", "move", path=[(71, 30)])


def test_it_changes_formation_and_heading_on_the_spot():
    fight = field(pike={"count": 6})
    order(fight, "watch", "move", formation="wedge", heading=0)
    assert places(fight) == [(47, 28.5), (47, 30), (47, 31.5), (48.5, 29.25), (48.5, 30.75), (50, 30)]
    assert {one.heading for one in members(fight)} == {0}
    assert fight.events[0].text == "The watch: forming a wedge."


def test_a_ring_stands_ready_facing_outward():
    fight = field(first="watch", pike={"count": 4})
    order(fight, "watch", "ready", weapon="pike", formation="ring")
    assert conditions(fight) == ("ready",)
    assert {(one.at, one.heading) for one in members(fight)} == {
        ((48.94, 30), 180),
        ((50, 28.94), 270),
        ((51.06, 30), 0),
        ((50, 31.06), 90),
    }


def test_a_line_narrows_for_a_gate_and_forms_again():
    fight = field(field=GATE, pike={"count": 9}, watch={"at": [44, 30]}, knight={"at": [5, 5]})
    order(fight, "watch", "move", path=[(32, 30)])
    assert all(one.at[0] < 40 for one in members(fight))
    order(fight, "watch", "move", to=(28, 30), heading=180)
    assert places(fight) == [(28, 24 + 1.5 * file) for file in range(9)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_one_is_attacked_twice_while_a_comrade_in_reach_has_not_been(ruleset):
    archers = {**SHEETS[ruleset]["foot"], "side": "crown", "count": 7, "at": [30, 30], "troop": {}}
    fight = field(ruleset, combatants={"archers": archers}, pike={"armor": "plate" if ruleset == "clash" else "heavy"})
    order(fight, "archers", "shoot", "watch")
    assert sorted(attacked(fight).values()) == [1, 1, 1, 2, 2]


def test_one_who_can_reach_no_one_only_moves():
    fight = field(pike={"count": 10}, knight={"at": [44, 30]})
    order(fight, "watch", "strike", "knight", path=[(46.5, 30)])
    strikers = {one.fields["actor"] for one in fight.events if one.kind == "attack"}
    assert strikers == {f"pike_{number}" for number in (4, 5, 6, 7)}
    assert fight["pike_1"].at == (46.5, 36.75)


def test_an_attack_that_no_one_can_make_is_refused():
    with pytest.raises(Illegal, match=r"No one of the watch can get to Kay, 28\.5 m away"):
        order(field(), "watch", "strike", "knight")


def test_a_lone_attacker_who_names_a_troop_gets_the_member_whom_it_can_best_get_at():
    fight = field(pike={"count": 3}, watch={"formation": "loose"})
    assert plan(fight.encounter, Intent("knight", "charge", "watch")).intent.target == "pike_2"
    changed(fight, "pike_2", conditions=("ready",))
    assert plan(fight.encounter, Intent("knight", "charge", "watch")).intent.target in ("pike_1", "pike_3")


def test_members_take_each_default_unasked():
    fight = field(knight={"at": [48, 30]})
    fight.do("knight", "strike", "watch", rolls=[("attack knight 7d10@6", [2] * 7)])
    assert fight.asked == []


def test_one_who_is_prone_is_on_its_own():
    fight = field()
    changed(fight, "pike_1", conditions=("prone",))
    order(fight, "watch", "move", path=[(45, 30)])
    assert [one.fields["about"] for one in fight.events if one.kind == "stand"] == [["pike_1"]]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_routed_run_from_the_enemy_and_off_the_field(ruleset):
    fight = field(ruleset, "watch", pike={"conditions": ["routed"]})
    order(fight, "watch", "withdraw")
    assert all(math.dist(one.at, fight["knight"].at) > 32 for one in members(fight))
    for _ in range(4):
        if any(one.fighting for one in members(fight)):
            order(fight, "watch", "withdraw")
    assert all(one.withdrawn and not one.yielded for one in members(fight))


def test_a_troop_without_powers_is_refused_one_even_if_no_one_is_in_the_ranks():
    with pytest.raises(Illegal, match="has a power left"):
        order(field(pike={"conditions": ["prone"]}), "watch", "use", "knight")


def test_the_odds_of_a_troops_turn_are_sampled_and_say_so():
    fight = field(knight={"at": [48, 30]})
    assert fight.odds("watch", "move", path=((55, 30),)).margin == 0
    assert 0 < fight.odds("watch", "strike", "knight").margin < 0.1


def chances(fight, turn, runs):
    """Of each nerve that real turns leave, to the watch."""
    began = fight.encounter
    counts = Counter()
    for seed in range(runs):
        fight.encounter = began
        order(fight, *turn, seed=seed)
        counts.update(fight["watch"].conditions)
    return {name: count / runs for name, count in counts.items()}


@pytest.mark.thorough
@pytest.mark.parametrize("ruleset", RULESETS)
def test_exact_odds_with_shock_losses_and_held_attacks_agree_with_play(ruleset):
    pike = {"count": 2, "in_hand": "pike", "conditions": ["ready"]}
    fight = field(ruleset, pike=pike, watch={"formation": "loose", "leader": "pike_1", "morale": "timid"})
    odds = fight.odds("knight", "charge", "pike_1")
    played = chances(fight, ("knight", "charge", "pike_1"), 1200)
    troop = odds.troops["watch"]
    assert odds.margin == 0
    assert troop["stands"] + troop["shaken"] + troop["routed"] == pytest.approx(1)
    assert {roll["cause"] for roll in troop["rolls"]} == {"shock", "losses"}
    assert (troop["shaken"], troop["routed"]) == pytest.approx((played["shaken"], played["routed"]), abs=0.04)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_sampled_odds_agree_with_play(ruleset):
    fight = field(ruleset, knight={"count": 3, "troop": {}})
    odds = fight.odds("knight", "charge", "watch")
    played = chances(fight, ("knight", "charge", "watch"), 200)
    troop = odds.troops["watch"]
    assert (troop["shaken"], troop["routed"]) == pytest.approx((played["shaken"], played["routed"]), abs=0.12)


# No member ever crosses a wall, or ends on another


def battlefield(dice, ruleset):
    def place():
        return [round(dice.uniform(5, 55), 1), round(dice.uniform(5, 35), 1)]

    while True:
        shapes = [{"formation": dice.choice(FORMATIONS), "heading": dice.randrange(360)} for _ in range(2)]
        try:
            return field(
                ruleset,
                field={"width": 60, "height": 40, "walls": [[place(), place()] for _ in range(dice.randint(1, 4))]},
                knight={"count": dice.randint(2, 5), "at": place(), "heading": None, "troop": shapes[0]},
                pike={"count": dice.randint(3, 14), "in_hand": dice.choice(["pike", "sword"])},
                watch={"at": place(), **shapes[1]},
            )
        except Mistakes:
            continue


def some_order(dice, fight, actor):
    enemy = "watch" if actor == "knight" else "knight"
    x, y = fight[actor].at
    far = dice.choice([5, 15, 30])
    extra = dice.choice([{}, {"formation": dice.choice(FORMATIONS)}, {"heading": dice.randrange(360)}])
    to = (x + dice.uniform(-far, far), y + dice.uniform(-far, far))
    maneuver = dice.choice(["move", "move", "ready", "strike", "strike", "charge", "charge", "shoot"])
    if maneuver == "move":
        return {"maneuver": "move", "to": to, **extra}
    return {"maneuver": maneuver, "target": enemy, "to": dice.choice([None, None, to]), **extra}


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(8))
def test_no_member_crosses_a_wall_or_ends_on_another(ruleset, seed):
    dice = random.Random(seed)
    fight = battlefield(dice, ruleset)
    walls = [LineString(wall) for wall in fight.encounter.field.walls]
    moves = 0
    for attempt in range(30):
        actor = fight.encounter.progress.actor
        try:
            order(fight, actor, seed=attempt, **some_order(dice, fight, actor))
        except Illegal:
            continue
        now = fight.encounter
        for move in (one.fields for one in fight.events if one.kind == "move"):
            moves += 1
            for leg in pairwise(move["path"]):
                assert not any(LineString(leg).intersects(wall) for wall in walls), move
        standing = [one for one in now.combatants.values() if not (one.rides or one.prone or one.withdrawn)]
        for one, other in combinations(standing, 2):
            assert math.dist(one.at, other.at) >= now.radius(one) + now.radius(other) - 1e-5, (one.id, other.id)
    assert moves > 0
