import icepool
import pytest

from tests.rules.bouts import BESIDE, bout, odds, pikeman_first, rolls
from tests.rules.core.riding.test_gaits import refused
from tests.rules.scarterra.test_odds import less, pool
from tiltyard_rules.core import Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.riding.ride import progress
from tiltyard_rules.core.turns.actions import Called
from tiltyard_rules.core.turns.options import refusal

FENCES = {"fences": [[[28, 0], [28, 60]], [[36, 0], [36, 60]]]}


def willful(points=2, **changes):
    changes["dame"] = {"willpower": points, **changes.get("dame", {})}
    return bout(**{"pikeman": {"at": BESIDE, "defenses": 0}, **changes})


def test_a_point_is_a_success_that_no_1_cancels_and_there_is_one_a_round():
    fight = willful()
    fight.do(
        "dame",
        "strike",
        "pikeman",
        weapon="sword",
        willpower="attack",
        rolls=rolls("attack dame 7@6: botch", "damage dame 7@6: 0"),
    )
    assert "1 success (1 by Willpower)" in fight.events[3].text and fight["dame"].extra["willpower"] == 1
    assert "has spent this round's point" in refusal(
        plan, fight.encounter, Intent("dame", "wait", extra={"willpower": "saddle"})
    )
    fight.do("pikeman", "wait")
    assert not fight["dame"].extra["will_spent"]


def test_the_point_goes_only_if_its_roll_is_made():
    fight = willful()
    fight.do("dame", "strike", "pikeman", weapon="sword", willpower="damage", rolls=rolls("attack dame 7@6: 0"))
    assert fight["dame"].extra["willpower"] == 2


def test_willpower_that_is_not_there_is_refused():
    assert str(refused(willful(0), "wait", willpower="saddle")) == "Dame has no Willpower left. [willpower]"


def test_a_defense_may_carry_a_point():
    fight = pikeman_first(dame={"willpower": 1})
    fight.do(
        "pikeman",
        "strike",
        "dame",
        choose={"dame": "dodge+willpower"},
        rolls=rolls("attack pikeman 5@6: 1", "defense dame 4@6: 0"),
    )
    assert (fight.asked[0].offers, fight.events[-1].text, fight["dame"].extra["willpower"]) == (
        ("willpower",),
        "Dame dodges.",
        0,
    )


@pytest.mark.parametrize(("ride", "asked"), [(3, True), (5, False)], ids=["fails 12%", "fails 8%"])
def test_a_rider_is_asked_before_a_roll_that_fails_one_time_in_ten(ride, asked):
    fight = willful(field=FENCES, pikeman={}, dame={"traits": {"ride": ride}})
    script = rolls(f"jump dame {3 + ride}@6: {int(not asked)}", f"jump dame {3 + ride}@6: 1")
    fight.do("dame", "move", path=[(45, 20)], jump=True, choose={"dame": "spend"} if asked else {}, rolls=script)
    assert (len(fight.asked), fight["dame"].at) == (asked, (45, 20))


def test_the_offer_says_what_the_roll_is_for():
    fight = bout(dame={"willpower": 1})
    script = rolls("horse_struck dame 7@9: 3")
    fight.perform(Called("dame", "horse_struck", 9), rolls=script)
    assert fight.asked[0].text.startswith("Dame must roll to avoid being thrown by the struck mount, and the chance")


def test_in_the_odds_a_point_serves_for_the_first_of_two_jumps_alone():
    encounter = willful(field=FENCES, pikeman={"at": [90, 5]}).encounter
    planned = plan(encounter, Intent("dame", "move", path=((45, 20),), extra={"jump": True, "willpower": "jump"}))
    exact = planned.odds(10**6)
    assert (progress(0, "ends"), "dame") not in exact
    assert exact[progress(1, "ends"), "dame"] == pytest.approx(float(pool(7).probability(0)))


@pytest.mark.parametrize(("specialties", "will"), [(["sword"], 0), (["attack"], 1), (["lance"], 1), (["damage"], 0)])
def test_the_odds_with_willpower_and_a_specialty_equal_icepools(specialties, will):
    def successes(count, doubled):
        return (count @ icepool.d10.map(lambda face: {1: -1, 10: 1 + doubled}.get(face, int(face > 5)))).clip(0, None)

    encounter = willful(dame={"specialties": specialties}).encounter
    exact = odds(encounter, Intent("dame", "strike", "pikeman", "sword", extra={"willpower": "attack"} if will else {}))
    attack = successes(7, specialties[0] in ("sword", "attack")) + will
    taken = attack.map(lambda n: less(successes(6 + n, specialties == ["damage"]), pool(3)) if n else 0)
    assert (exact["hit", "pikeman"], exact["damage", "pikeman"]) == pytest.approx(
        (float(1 - attack.probability(0)), float(taken.mean()))
    )
