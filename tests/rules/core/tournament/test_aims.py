"""The odds of each aim against each, and how autopilot mixes them."""

from collections import Counter
from itertools import product

import pytest

from tests.bench.tournament import best_answers
from tests.rules.tourneys import GAMES, Herald, lists, started, tilted
from tiltyard_rules import api
from tiltyard_rules.core import Intent, Limits
from tiltyard_rules.core.tournament.mixing import mix
from tiltyard_rules.values import Overruling

AIMS = ("shield", "helm", "brace")
SAMPLES = 150  # of each pair of aims
UNEVEN = {
    "scarterra": "combatants.a.damage = { bashing = 6 }\ncombatants.b.traits = { ride = 3, strength = 5 }",
    "clash": "combatants.a.damage = { wounds = 18 }\ncombatants.b.feats = []",
    "outriders": "combatants.a.damage = { wounds = 50 }\ncombatants.b.traits.riding = 0",
}


def cards(encounter, id):
    aims = api.options(encounter, id, Limits(), with_reach=False)["aims"]
    return {(aim, other): odds for aim, card in aims.items() for other, odds in card["against"].items()}


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
def test_the_odds_agree_with_sampling(game):
    encounter = started(lists(game, changes=UNEVEN[game], passes=1))
    odds = cards(encounter, "b")
    errors = Counter()
    for own, other in product(AIMS, AIMS):
        herald = Herald(f"{own} {other}", b=own, a=other)
        bouts = [tilted(encounter, herald).tournament.bouts[0] for _ in range(SAMPLES)]
        counts = {
            "struck": sum(bout.passes[0].hits[0] for bout in bouts),
            "hit": sum(bout.passes[0].hits[1] for bout in bouts),
            "unhorses": sum(bout.passes[0].falls[0] for bout in bouts),
            "falls": sum(bout.passes[0].falls[1] for bout in bouts),
            "wins": sum(bout.winner == "b" for bout in bouts),
            "loses": sum(bout.winner == "a" for bout in bouts),
        }
        for what, count in counts.items():
            assert count / SAMPLES == pytest.approx(odds[own, other][what], abs=0.14), (own, other, what)
            errors[what] += (count / SAMPLES - odds[own, other][what]) / len(odds)
    assert max(map(abs, errors.values())) < 0.04


def test_in_clash_they_can_be_worked_out_by_hand():
    """d20+6 beats a shield of 13 on 8 or more. Then d20+5 must make 20, which fails on 14 or less."""
    odds = cards(started(lists("clash")), "a")["shield", "shield"]
    assert (odds["hit"], odds["unhorses"]) == pytest.approx((0.65, 0.65 * 0.7))
    assert odds["wins"] == pytest.approx(0.455 * (1 - 0.455))


@pytest.mark.parametrize("game", GAMES)
def test_a_preview_has_the_odds_of_shield_against_shield(game):
    encounter = started(lists(game, changes=UNEVEN[game]))
    preview = api.odds(api.preview(encounter, Intent("a", "tilt"), approach=True).planned, 300_000)
    plain = cards(encounter, "a")["shield", "shield"]
    assert (preview.hit, preview.combatants["a"]["down"]) == pytest.approx((plain["hit"], plain["falls"]))


@pytest.mark.parametrize("game", ["scarterra", "clash"])
def test_between_like_knights_each_aim_is_the_best_answer_to_another(game):
    assert best_answers(started(lists(game))) == {"shield": "brace", "brace": "helm", "helm": "shield"}


@pytest.mark.parametrize("game", GAMES)
def test_autopilot_takes_every_aim_at_times(game):
    encounter = started(lists(game))
    shares = mix(encounter, "a")
    herald = Herald(0)
    aims = Counter(tilted(encounter, herald).tournament.bouts[0].passes[0].aims[0] for _ in range(300))
    assert min(shares.values()) >= 0.1
    assert {aim: aims[aim] / 300 for aim in AIMS} == pytest.approx(shares, abs=0.08)


def test_autopilot_goes_for_the_helm_when_only_that_can_draw_level():
    no_one_falls = "house_rules = { aim_whim = 0, saddle_difficulty = 2, lists_saddle = 0 }"
    encounter = started(lists("scarterra", passes=1, changes=no_one_falls))
    behind = api.edit(encounter, Overruling(1, None, (0, 2)), "playing", Limits()).encounter
    assert mix(behind, "a")["helm"] == 1
