from random import Random

from tests.scenes import LANCE, yard
from tiltyard_rules.core import Intent, Limits
from tiltyard_rules.core.engine.play import request_of
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.loading import read_scenario
from tiltyard_rules.core.turns import autoplay
from tiltyard_rules.core.turns.autoplay import fight_out
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.scarterra import Scarterra
from tiltyard_rules.values import Position, Start, Taped

SWORDS = {
    "red": {"side": "red", "at": [10, 30], "weapons": ["sword"], "traits": {"strength": 4, "melee": 4}},
    "blue": {"side": "blue", "at": [90, 30], "weapons": ["sword"], "traits": {"strength": 4, "melee": 4}},
}
WALLED = {"ruleset": "scarterra", "field": {"walls": [[[50, 0], [50, 60]]]}, "combatants": SWORDS}


def encounter_of(scenario):
    return read_scenario(scenario, {"scarterra": Scarterra()})[1]


def fought(scenario, seed=0):
    return fight_out(Position(encounter_of(scenario)), Random(seed).randrange, Limits())


class Silent:
    def faces(self, roll):
        return None

    choice = faces


def test_the_same_dice_give_the_same_fight_and_others_another():
    outcomes = [fought(yard(), seed) for seed in (0, 0, 1, 2, 3)]
    assert outcomes[0] == outcomes[1] and len(set(outcomes)) > 1
    assert all(one.ending == "victory" and one.victor in ("crown", "rebels") for one in outcomes)


def test_one_side_or_no_one_ends_at_once():
    assert fought({"ruleset": "scarterra", "combatants": {"red": SWORDS["red"]}})[:3] == ("one_side", "red", 1)
    assert fought({"ruleset": "scarterra"})[:3] == ("one_side", None, 1)


def test_sides_that_cannot_meet_draw_without_fighting_out_a_hundred_rounds(monkeypatch):
    asked, suggested_plans = [], autoplay.suggested_plans
    monkeypatch.setattr(
        autoplay, "suggested_plans", lambda now, *rest: asked.append(now) or suggested_plans(now, *rest)
    )
    assert fought(WALLED)[:3] == ("stalemate", None, 100)
    assert asked[-1].progress.round < 40


def test_a_standstill_still_lets_a_side_hold_out():
    assert fought({**WALLED, "goals": [{"side": "blue", "kind": "hold", "rounds": 70}]})[:3] == ("victory", "blue", 70)
    assert fought({**WALLED, "goals": [{"side": "blue", "kind": "hold", "rounds": 170}]})[:2] == ("stalemate", None)


def test_dice_that_settle_nothing_go_on_to_round_100(monkeypatch):
    def blow(encounter, actor, limits):
        yield plan(encounter, Intent(actor.id, "strike", "red" if actor.id == "blue" else "blue"))

    monkeypatch.setattr(autoplay, "suggested_plans", blow)
    close = {**SWORDS, "blue": {**SWORDS["blue"], "at": [11.2, 30]}}
    position = Position(encounter_of({"ruleset": "scarterra", "combatants": close}))
    outcome = fight_out(position, lambda _: 1, Limits())
    assert (outcome.ending, outcome.victor, outcome.round, outcome.out) == ("round_cap", None, 100, frozenset())


def test_a_maneuver_under_way_is_finished_with_the_answers_already_given():
    scenario = yard()
    del scenario["combatants"]["zzlurker"], scenario["order"][2]
    begun, charge, tape = perform(encounter_of(scenario), Start(), Silent()).encounter, Intent(**LANCE), ()
    for face in (None, 10, 10):  # no defense, then the best of attacks and of wounds
        step = perform(begun, charge, Silent(), tape).waiting
        tape += (Taped(request_of(step), (face,) * step.count if face else "none"),)
    outcome = fight_out(Position(begun, charge, tape), lambda _: 4, Limits())
    assert (outcome.victor, outcome.round, outcome.out) == ("crown", 1, {"pike"})
