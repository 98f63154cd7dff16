"""The odds of a burst, where what befalls one victim bears on someone else. They are exact, or give their margin."""

import pytest
from msgspec.structs import replace

from tests.bench.heights import FIREBALL, HURT, huddle
from tiltyard_rules.api import odds
from tiltyard_rules.clash import Clash
from tiltyard_rules.core import Figure, Intent, Roll, Total, burst, knock_down
from tiltyard_rules.core.maneuvers.planning import plan

STEPS = 100_000


def heads(fight, who):
    return fight.roll(Roll("coin", who, 2, Total(), Figure.of(1, "a coin", "burst"))) == 2


def felled_by_a_coin(fight, attack, _result):
    if heads(fight, fight[attack.target]):
        knock_down(fight, fight[attack.target])


class Backlash(Clash):
    """Afterward the caster falls too, if both victims have."""

    def burst(self, fight, attack):
        burst(fight, attack, None, felled_by_a_coin)
        if all(fight[id].prone for id in attack.burst.reached):
            knock_down(fight, fight[attack.by])


class Dominoes(Clash):
    """Whoever is caught falls by a coin, or for sure if the other is down already."""

    def burst(self, fight, attack):
        def caught(fight, on_one, result):
            if any(fight[id].prone for id in attack.burst.reached):
                knock_down(fight, fight[on_one.target])
            else:
                felled_by_a_coin(fight, on_one, result)

        burst(fight, attack, None, caught)


def foreseen(ruleset, **sheet):
    return odds(plan(replace(huddle("clash", "pikeman", 2, **sheet), ruleset=ruleset), FIREBALL), STEPS)


@pytest.mark.parametrize("sheet", [{}, {"troop": {}}], ids=["alone", "in a troop"])
def test_a_rule_that_follows_a_burst_may_ask_what_became_of_its_victims(sheet):
    result = foreseen(Backlash(), **sheet)
    assert result.margin < 0.2
    assert result.combatants["caster"]["down"] == pytest.approx(0.25, abs=result.margin)


def test_what_befalls_one_victim_may_turn_on_what_befell_another():
    result = foreseen(Dominoes())
    downs = sorted(result.combatants[id]["down"] for id in ("crowd_1", "crowd_2"))
    assert result.margin < 0.2
    assert downs == pytest.approx([0.5, 0.75], abs=result.margin)


@pytest.mark.parametrize("ruleset", ["scarterra", "clash"])
def test_a_caster_in_their_own_burst_has_exact_odds(ruleset):
    encounter = huddle(ruleset, "pikeman", 4, troop={}, damage=HURT[ruleset])
    encounter = encounter.moved(encounter["caster"], (50.5, 30), 0)
    result = odds(plan(encounter, Intent("caster", "use", at=(51, 30), extra={"power": "fireball"})), STEPS)
    assert result.margin == 0
    assert result.combatants["caster"]["damage"] > 0
