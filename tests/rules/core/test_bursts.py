"""Bursts, cones, and what they leave behind. The dame's fireball rolls 4 dice, and reaches 40 m with a radius of 5."""

import math
from collections import Counter
from functools import partial
from itertools import product

import pytest

from tests.bench.heights import FIREBALL, HURT, TRAITS, huddle
from tests.bench.troops import played
from tests.rules.bouts import CAST, bout, rolls
from tests.rules.clash import lists
from tests.rules.clash.seeded import SeededTable
from tests.rules.core.riding.test_hills import barrow
from tiltyard_rules.api import odds
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.engine.odds import Odds, foresee
from tiltyard_rules.core.engine.sampling import sample
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.loading import Settings, read_scenario
from tiltyard_rules.core.scenario.printing import printed
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.troops.nerve import with_losses_counted
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.values import Start
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario

RUNS = 600
POWERS = {
    "breath": {"like": "bolt", "range": 12, "cone": 60},
    "mending": {"like": "healing", "range": 20, "radius": 4},
}


def casting(others=None, **changes):
    others = others or {}
    changes["dame"] = {"powers": ["fireball", "smoke", "bolt", *POWERS], **changes.get("dame", {})}
    return bout(("dame", "destrier", "pikeman", *others), **{"powers": POWERS, **others, **changes})


def foe(x, y, **more):
    return {"side": "red", "at": [x, y], **more}


def aimed(at, power="fireball", actor="dame", **more):
    return Intent(actor, "use", at=at, extra={"power": power}, **more)


def reached(fight, *intent, **more):
    return plan(fight.encounter, aimed(*intent, **more)).plan.burst.reached


def test_it_is_rolled_once_and_each_then_defends_and_is_harmed_alone():
    fight = casting({"near": foe(47, 20), "friend": foe(48, 23, side="blue")})
    script = rolls(
        "attack dame 4@6: 2",
        "defense near 2@6: 2",
        "defense pikeman 3@6: 1",
        "damage dame 5@6: 3",
        "soak pikeman 3@6: 1",
        "damage dame 6@6: 1",
    )
    fight.perform(aimed((48, 20)), script, choose={"near": "dodge", "pikeman": "dodge"})
    assert [fight[id].damage["lethal"] for id in ("near", "pikeman", "friend")] == [0, 2, 1]
    assert fight["dame"].used == ("fireball",)


def test_a_defense_is_weighed_against_the_dice_that_have_fallen():
    fight = casting()
    fight.perform(aimed((50, 20)), rolls("attack dame 4@6: 4", "damage dame 8@6: 0"))
    assert {answer: one.hit for answer, one in fight.asked[0].explain().prospects.items()} == {"dodge": 1, "none": 1}


def test_a_failed_roll_harms_no_one_and_spends_a_use():
    fight = casting()
    fight.perform(aimed((50, 20)), rolls("attack dame 4@6: 0"))
    assert (fight.asked, fight["dame"].used) == ([], ("fireball",))


def test_it_reaches_whoever_s_circle_it_touches_mounts_the_hidden_and_its_user_too():
    others = {
        "edge": foe(24, 25.5),
        "beyond": foe(29.51, 20),
        "lurker": foe(25, 20, hidden=True),
        "corpse": foe(24, 21, conditions=["dead"]),
        "stray": {"kind": "horse", "at": [24, 14]},
    }
    assert reached(casting(others), (24, 20)) == ("lurker", "dame", "destrier", "edge", "stray")


def test_nothing_of_a_hidden_one_s_part_is_told_to_the_other_side():
    fight = casting({"lurker": foe(60, 20, hidden=True)})
    fight.perform(aimed((60, 20)), rolls("attack dame 4@6: 1", "damage dame 5@6: 2"))
    told = [event.fields.get("roll", event.kind) for event in fight.events if not event.secret_of]
    assert (told, fight["lurker"].hidden, fight["lurker"].damage["lethal"]) == (["burst", "attack"], True, 2)


def test_from_hiding_it_allows_no_one_a_defense():
    fight = casting({"second": foe(52, 20)}, dame={"hidden": True})
    fight.perform(aimed((50, 20)), rolls("attack dame 4@6: 1", "damage dame 5@6: 0", "damage dame 5@6: 0"))
    assert (fight.asked, fight["dame"].hidden) == ([], False)


@pytest.mark.parametrize(
    ("field", "who"),
    [
        ({"walls": [[[49.5, 0], [49.5, 60]]]}, ()),
        ({"walls": [[[49, 0], [49, 19.95]], [[49, 20.05], [49, 60]]]}, ()),
        ({"walls": [[[49, 0], [49, 19.8]], [[49, 20.2], [49, 60]]]}, ("pikeman",)),
        ({"fences": [[[49, 0], [49, 60]]]}, ("pikeman",)),
        (barrow(48.4, 48.6, height=2.5, slope=0), ()),
        (barrow(49, height=9, slope=0), ()),
        (barrow(49, height=1, slope=0), ("pikeman",)),
    ],
)
def test_walls_and_crests_cut_it_off(field, who):
    assert reached(casting(field=field), (47, 20)) == who


@pytest.mark.parametrize(("altitude", "who"), [(4.4, ("wing",)), (4.6, ())])
def test_height_counts_for_a_flier(altitude, who):
    fight = casting({"wing": {"kind": "griffin", "at": [44, 30], "altitude": altitude}})
    assert reached(fight, (40, 30)) == who


def test_it_can_be_made_to_burst_on_a_flier_and_then_spares_those_far_below():
    fight = casting({"wing": {"kind": "griffin", "at": [50, 20], "altitude": 12}})
    assert reached(fight, None, target="wing") == ("wing",)


def test_a_cone_spreads_from_its_user_as_far_as_its_range_and_spares_the_saddle():
    others = {"ahead": foe(33.4, 20), "far": foe(33.4, 23), "aside": foe(25, 23.4), "wide": foe(25, 16.4)}
    assert reached(casting(others), (90, 20), "breath") == ("aside", "ahead")


def test_it_is_aimed_from_the_path_s_end():
    fight = casting(pikeman={"at": [68, 20]})
    assert reached(fight, (68, 20), path=((28, 20),)) == ("pikeman",)


def test_one_that_does_no_damage_works_on_all_with_one_roll():
    hurt = {"damage": {"lethal": 3}}
    fight = casting({"friend": foe(23, 20, side="blue", **hurt)}, dame=hurt)
    fight.perform(aimed((22, 20), "mending"), rolls("power dame 5@6: 1"))
    assert [fight[id].damage["lethal"] for id in ("dame", "friend")] == [1, 1]


def test_smoke_lies_in_its_shape_for_its_rounds_and_hides_what_is_behind_it():
    fight = casting(field={"walls": [[[30, 22], [50, 22]]], "fog": True})
    fight.perform(aimed((40, 20), "smoke"), rolls("power dame 4@6: 1"))
    [smoke] = fight.encounter.field.areas
    assert (smoke.label, smoke.ground, max(y for _, y in smoke.points)) == ("Smoke", "smoke", 21.97)
    _, reread = read_scenario(printed(Settings("Smoke"), fight.encounter), {"scarterra": fight.encounter.ruleset})
    assert reread.field == fight.encounter.field
    for _ in range(2):
        fight.do("pikeman", "wait")
        fight.do("dame", "wait")
        assert not fight.encounter.sees(fight["dame"], fight["pikeman"])
    fight.do("pikeman", "wait")
    assert not fight.encounter.field.areas and fight.encounter.sees(fight["dame"], fight["pikeman"])


def test_in_clash_one_total_meets_each_one_s_defense():
    fight = lists.fight(
        "knight guard page", knight={"powers": ["fireball"]}, guard={"at": [30, 30]}, page={"at": [32, 30]}
    )
    script = lists.rolls("attack knight -3 = 18", "defense guard +1 = 10", "defense page +6 = 9")
    fight.perform(aimed((30, 30), actor="knight"), script, choose={"guard": "unarmed", "page": "shield"})
    assert (lists.wounds(fight, "guard"), lists.wounds(fight, "page")) == (7, 0)


@pytest.mark.parametrize(
    ("intent", "field", "why"),
    [
        (aimed((61.01, 20)), {}, r"\(61.01, 20\) is 40.01 m away, and Fireball reaches 40 m. \[burst\]"),
        (aimed((40, 20)), {"walls": [[[30, 0], [30, 60]]]}, r"Dame cannot see \(40, 20\). A wall is in the way"),
        (aimed((55, 20)), barrow(35, 36), "The crest of Barrow is in the way"),
        (aimed((40, 20)), {"light": "night"}, "it is in the dark"),
        (aimed((20, -1)), {}, "is off the field"),
        (aimed((20, 20), "breath"), {}, "must be aimed somewhere else"),
        (aimed((30, 20), "bolt"), {}, "Bolt is turned on someone, and not on a place"),
        (aimed((30, 20), target="pikeman"), {}, "a target or a place to aim at, not both"),
        (aimed(None), {}, "needs a target"),
        (Intent("dame", "wait", at=(30, 20)), {}, "Wait is not aimed at a place"),
    ],
)
def test_a_burst_that_cannot_be_aimed_so_is_refused(intent, field, why):
    with pytest.raises(Illegal, match=why):
        plan(casting(field=field).encounter, intent)


@pytest.mark.parametrize(
    ("figures", "mistake"),
    [
        ({"radius": -1}, "powers.odd.radius: must be a number from 0 to 200, not -1"),
        ({"cone": 400}, "powers.odd.cone: must be a number from 0 to 360"),
        ({"radius": 3, "ground": "smok"}, "unknown ground 'smok'; did you mean 'smoke'"),
        ({"ground": "mud"}, "needs a shape to lie in"),
        ({"radius": 3, "rounds": 2}, "is only for a power that leaves a ground"),
    ],
)
def test_an_area_power_that_cannot_work_is_refused(figures, mistake):
    with pytest.raises(Mistakes, match=mistake):
        bout(powers={"odd": {"like": "bolt", **figures}})


def in_scarterra():
    others = {"raider": CAST["raider"], "pony": CAST["pony"], "friend": foe(47, 25, side="blue", health="expendable")}
    return casting(others, dame={"traits": {"manipulation": 4}}).encounter, aimed((49, 25))


def in_clash():
    caster = {"powers": ["fireball"], "feats": [], "traits": {"shooting": 9}}
    fight = lists.fight("knight raider guard", knight=caster, raider={"feats": []}, guard={"at": [32, 32]})
    return fight.encounter, aimed((30, 31), actor="knight")


@pytest.mark.parametrize("situation", [in_scarterra, in_clash])
def test_the_odds_of_a_burst_on_foot_and_horse_agree_with_play(situation):
    encounter, intent = situation()
    planned = plan(encounter, intent)
    table = SeededTable(5, advised=False)
    samples = [tallied(perform(encounter, planned, table)) for _ in range(RUNS)]
    assert_agree(planned.odds(1_000_000), samples)


@pytest.mark.thorough
@pytest.mark.parametrize("ruleset", ["scarterra", "clash"])
def test_the_odds_of_a_burst_on_a_troop_are_exact_and_agree_with_sampling(ruleset):
    encounter = huddle(ruleset, "pikeman", 8, troop={}, damage=HURT[ruleset])
    encounter = encounter.with_(encounter["crowd_3"].but(armor=None))
    planned = plan(encounter, FIREBALL)
    exact = odds(planned, 100_000)
    sampled = sample(encounter, with_losses_counted(encounter, planned.plan.run), 400_000)
    means = sampled.means()
    assert exact.margin == 0 and exact.troops["crowd"]["shaken"] > 0.05
    for nerve in ("shaken", "routed"):
        assert means[nerve, "crowd"] == pytest.approx(exact.troops["crowd"][nerve], abs=1.5 * sampled.margin)
    for id in planned.plan.burst.reached:
        assert means["out", id] == pytest.approx(exact.combatants[id]["out"], abs=1.5 * sampled.margin)


@pytest.mark.parametrize("ruleset", ["scarterra", "clash"])
def test_a_sleeper_under_a_burst_wakes_just_as_often_as_it_is_not_put_out(ruleset):
    planned = plan(huddle(ruleset, "pikeman", 3, watch="asleep", damage=HURT[ruleset]), FIREBALL)
    foreseen = odds(planned, 100_000)
    assert foreseen.margin == 0
    for id in planned.plan.burst.reached:
        sleeper = foreseen.combatants[id]
        assert sleeper["out"] > 0.05 and sleeper["alerted"] == pytest.approx(1 - sleeper["out"])


def test_the_odds_of_panic_under_a_burst_turn_on_who_falls(monkeypatch):
    """Each has one neighbor in the other troop. To check, the burst is told blow by blow, with no counting."""
    pikes = {"like": "pikeman", "side": "them", "count": 2, "damage": HURT["clash"], "heading": 90}
    caster = {"side": "us", "at": [20, 30], "traits": TRAITS["clash"], "powers": ["fireball"]}
    cast = {"caster": caster} | {id: pikes | {"at": [x, 30], "troop": {}} for id, x in (("left", 40), ("right", 60))}
    tables = {"ruleset": "clash", "house_rules": {"panic_range": 2.2}, "combatants": cast}
    encounter = Scenario("flanks", tables).game(Limits()).encounter
    for troop, x in (("left", 49), ("right", 51)):
        for member, y in zip(encounter.members(troop), (28, 32), strict=True):
            encounter = encounter.moved(member, (x, y), 90)
    planned = plan(played(encounter, Start()), FIREBALL)
    counted = odds(planned, 100_000)
    monkeypatch.setattr(Odds, "each_alone", lambda fight, steps: fight.in_turn([partial(told, one) for one in steps]))
    in_full = foresee(planned.start, with_losses_counted(planned.start, planned.plan.run), 5_000_000).tallies
    assert counted.margin == 0
    for troop, nerve in product(("left", "right"), ("shaken", "routed")):
        assert counted.troops[troop][nerve] == pytest.approx(in_full[nerve, troop])


def told(step, fight):
    step.call(fight)
    return True


def test_the_odds_of_a_burst_that_is_too_much_to_work_out_are_sampled():
    assert 0 < odds(plan(huddle("scarterra", "knight", 3), FIREBALL), 5000).margin < 0.5


def tallied(played):
    seen = Counter()
    for event in played.events:
        who = event.fields.get("about", [None])[-1]
        if event.kind == "wound":
            seen["damage", who] += event.fields["amount"]
        if event.kind in ("unhorsed", "down", "out"):
            seen["down", who] = 1
        if event.kind in ("hit", "out"):
            seen[event.kind, who] = 1
    return seen


def assert_agree(exact, samples):
    keys = {key for sample in samples for key in sample}
    assert len(keys) > 8
    for key in keys:
        mean = sum(sample[key] for sample in samples) / len(samples)
        spread = math.sqrt(sum((sample[key] - mean) ** 2 for sample in samples)) / len(samples)
        assert mean == pytest.approx(exact.get(key, 0), abs=4 * spread + 3 / len(samples)), key
