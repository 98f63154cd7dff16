"""The tactics know what an attack does only from the rules."""

import pytest

from tests.rules.core.tactics.skirmishes import BOTH, best, skirmish
from tiltyard_rules.core import Intent
from tiltyard_rules.core.basics.budget import Share
from tiltyard_rules.core.engine import rehearsals
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.tactics import matchups, profiles, roads, trials
from tiltyard_rules.core.tactics.choosing import WEIGHTS, best_first, scales_for, turns
from tiltyard_rules.core.tactics.outlook import Outlook


def outlook(encounter):
    return Outlook(encounter, encounter["a"], encounter.ruleset.style)


@pytest.mark.parametrize("ruleset", BOTH)
@pytest.mark.parametrize(("starter", "maneuver", "sort"), [("pikeman", "strike", "blow"), ("archer", "shoot", "shot")])
def test_a_matchup_is_near_to_the_exact_odds(ruleset, starter, maneuver, sort):
    fight = skirmish(ruleset, a=(starter, [50, 40]), z=("pikeman", [54, 40]))
    view = outlook(fight)
    [foe] = view.foes
    arm = foe.ours[sort].arm
    tried = trials.trial(view.me.game, view.me.wielding(arm), foe.profile.as_target, arm, trials.USUAL)
    exact = plan(fight, Intent("a", maneuver, "z")).odds(300_000)
    assert tried.damage == pytest.approx(exact["damage", "z"], rel=0.15)
    assert tried.hits == pytest.approx(exact["hit", "z"], rel=0.15)


def test_a_counter_is_reckoned_with():
    def backlash(starter):
        return (
            outlook(skirmish("clash", a=("light_horse", [50, 40]), z=(starter, [70, 40])))
            .foes[0]
            .ours["charge"]
            .backlash
        )

    assert backlash("archer") == 0 < 0.3 < backlash("pikeman")


def test_every_feature_of_a_turn_has_a_name_and_a_weight():
    view = outlook(skirmish("clash", a=("pikeman", [50, 40]), z=("man_at_arms", [55, 40])))
    strike = next(best_first(view, WEIGHTS))
    assert strike.deed.maneuver == "strike"
    assert {"blow_struck", "blows_invited"} <= scales_for(view).features(strike).keys() <= WEIGHTS.keys()
    assert next(turns(view, {**WEIGHTS, "blow_struck": -1})).maneuver != "strike"


def test_a_turn_and_the_work_that_it_is_charged_are_the_same_with_nothing_remembered(monkeypatch):
    monkeypatch.setattr(rehearsals, "_idle", {})
    wall = {"walls": [[[60, 20], [60, 60]]]}
    fight = skirmish("clash", wall, a=("knight", [50, 40]), z=("pikeman", [70, 40]), z2=("archer", [90, 10]))

    def chosen():
        left = [1_000_000]
        with Share(left):
            return next(turns(outlook(fight))), left[0]

    for module in (matchups, profiles, roads, trials):
        for remembering in vars(module).values():
            getattr(remembering, "cache_clear", lambda: None)()
    assert chosen() == chosen() and chosen()[0] == best(fight)


def test_a_wound_to_a_mount_is_seen_though_its_riders_sheet_is_the_same():
    fight = skirmish("clash", a=("pikeman", [50, 40]), z=("knight", [70, 40]))
    [before] = outlook(fight).foes
    mount = fight.mount_of(fight["z"])
    [after] = outlook(fight.with_(mount.damaged(dict.fromkeys(mount.damage, 1)))).foes
    assert after.profile.left == before.profile.left
    assert after.profile.mount.left == before.profile.mount.left - len(mount.damage)


def test_two_fights_at_once_do_not_mix_up_those_with_one_id():
    fights = [skirmish("clash", a=(starter, [50, 40]), z=("levy", [70, 40])) for starter in ("archer", "pikeman")]
    assert [outlook(fight).me.is_archer for fight in fights * 2] == [True, False, True, False]
