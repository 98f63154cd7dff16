"""Rules that were made apart, in one fight."""

from random import Random

import pytest

from tests.rules.bouts import SCARTERRA, bout, rolls
from tests.rules.core.sight.camp import BLUE, FOG, RED, camp, change, heard, in_view, patch
from tests.rules.core.troops.musters import field, members, order
from tests.rules.tourneys import GAMES, Herald, lists, loaded, ridden_out, ruleset_named, started, tilted
from tiltyard_rules.api import load, simulate
from tiltyard_rules.core import Illegal, Intent, Limits
from tiltyard_rules.testing import Fight
from tiltyard_rules.values import Position, Remap, budget

WALL = [[[30, 0], [30, 28]]]


def to_the_rounds_end(fight):
    """Returns what blue was told."""
    told = []
    number = fight.encounter.progress.round
    while fight.encounter.progress.round == number:
        fight.do(fight.encounter.progress.actor, "wait")
        told += heard(fight, BLUE)
    return told


# Tournaments

GUARDS = """
[combatants.guard]
side = "crown"
count = 3
at = [10, 5]
troop = { name = "The guard" }
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_tournament_is_scored_while_a_troop_looks_on(game):
    encounter = started(lists(game, changes=GUARDS))
    after = tilted(encounter, Herald(1))
    assert len(after.tournament.bouts[0].passes) == 1
    assert after["a"].weapons == encounter["a"].weapons
    assert ridden_out(after, Herald(1)).tournament.champion in ("a", "b")


def test_an_entrant_whose_mount_is_on_another_side_forfeits():
    fight = Fight(ruleset_named("clash"), lists("clash"))
    patch(fight, a={"rides": None, "side": "turncoats"})
    assert (fight.encounter.tournament.champion, fight.encounter.tournament.bouts[0].won_by) == ("b", "forfeit")


def test_a_tournament_in_fog_is_refused_before_anyone_with_no_place_looks_round():
    with budget(100_000), pytest.raises(Illegal, match="cannot have fog"):
        loaded(lists("clash", changes="field.fog = true\ncombatants.a.at = [10, 10]"))


# Fog and sentries


def test_a_sleeping_beast_lies_until_it_is_woken():
    fight = camp(wolf={"kind": "wolf", "acts": True, "side": "red", "at": [80, 50], "watch": "asleep"})
    to_the_rounds_end(fight)
    to_the_rounds_end(fight)
    assert fight["wolf"].prone


def test_of_a_bolt_in_fog_a_side_is_told_only_what_it_saw():
    horse = {"kind": "horse", "side": "red", "at": [40, 10], "conditions": ["spooked"], "fright": 90, "startled": True}
    fight = camp({**FOG, "walls": WALL}, guard={"at": [60, 5]}, horse=horse)
    [bolt] = [told for told in to_the_rounds_end(fight) if told.kind == "move"]
    assert fight["horse"].at == (40, 40)
    assert bolt.fields["path"] == [(40, 26), (40, 40)]


def test_of_a_led_mount_in_fog_a_side_is_told_only_what_it_saw():
    horse = {"kind": "horse", "side": "red", "at": [40, 15], "led_by": "guard"}
    fight = camp({**FOG, "walls": WALL}, first="guard", guard={"at": [40, 18]}, horse=horse)
    fight.do("guard", "move", path=[(40, 36)])
    [own] = [told for told in heard(fight, RED) if told.fields.get("actor") == "horse"]
    [glimpse] = [told for told in heard(fight, BLUE) if told.fields.get("actor") == "horse"]
    assert own.fields["path"][0] == (40, 15)
    assert glimpse.fields["path"][0][1] > 25


def test_whoever_mounts_behind_a_low_ridge_is_seen_over_it():
    ridge = {"points": [[24, 0], [26, 0], [26, 60], [24, 60]], "height": 2.3, "slope": 3}
    horse = {"kind": "horse", "side": "red", "at": [40, 32]}
    fight = camp({**FOG, "areas": [ridge]}, first="guard", guard={"traits": {"ride": 3}}, horse=horse)
    assert in_view(fight) == set()
    fight.do("guard", "mount", "horse")
    assert in_view(fight) == {"guard", "horse"}
    fight.do("scout", "wait")
    fight.do("guard", "dismount")
    assert in_view(fight) == set()


@pytest.mark.parametrize(("walls", "heading"), [([], 180), ([[[30, 0], [30, 60]]], 0)])
def test_a_new_troop_in_fog_faces_only_an_enemy_whom_it_sees(walls, heading):
    fight = field(watch={"heading": None}, field={"fog": True, "walls": walls})
    assert fight.encounter.troops["watch"].heading == heading


def test_the_places_that_a_side_has_searched_follow_a_new_scale():
    fight = camp({**FOG, "walls": [[[30, 0], [30, 60]]]})
    fight.do("scout", "move", path=[(10, 34)])
    change(fight, Remap(2, {}))
    assert [tread.at for tread in fight.encounter.sightings.trodden["blue"]] == [(20, 68)]


# Cliffs

CRAG = {"areas": [{"points": [[40, 28], [70, 28], [70, 58], [40, 58]], "height": 6, "slope": 0}]}


def test_a_troop_forms_up_on_one_side_of_a_cliff():
    fight = field(field=CRAG)
    assert {fight.encounter.field.elevation(one.at) for one in members(fight)} == {6}


def test_a_group_is_set_down_on_one_side_of_a_cliff():
    archers = {"side": "red", "at": [41, 29], "count": 7}
    _, encounter = load(
        {"ruleset": "scarterra", "field": CRAG, "combatants": {"archer": archers}}, {"scarterra": SCARTERRA}
    )
    assert {encounter.field.elevation(one.at) for one in encounter.combatants.values()} == {6}


@pytest.mark.parametrize(("y", "weapons"), [(26.5, ("sword",)), (28.5, ())])
def test_no_one_picks_up_a_weapon_from_the_top_of_a_cliff(y, weapons):
    lost = {"at": [50, 27.4], "weapons": [], "dropped": [{"weapon": "sword", "at": [50, y]}]}
    fight = camp(CRAG, scout=lost)
    fight.do("scout", "wait")
    assert fight["scout"].weapons == weapons


# Troops


def test_a_troop_is_refused_a_place_for_what_is_not_aimed_at_one():
    fight = field(first="watch")
    with pytest.raises(Illegal, match="Wait is not aimed at a place"):
        fight.perform(Intent("watch", "wait", at=(35, 30)))


def test_a_troop_withdraws_with_its_passengers():
    crew = {
        "wain": {"kind": "wagon", "side": "town", "at": [90, 30]},
        "carter": {"side": "town", "troop": "watch", "rides": "wain", "traits": {"ride": 2}},
        "pilgrim": {"side": "town", "troop": "watch", "behind": "wain"},
    }
    fight = field(first="watch", pike={"count": 1}, combatants=crew, order=["watch", "knight"])
    order(fight, "watch", "withdraw")
    assert fight["carter"].withdrawn and fight["pilgrim"].withdrawn


def test_a_mount_that_a_member_of_a_troop_leads_meets_a_goal():
    fight = field(
        first="watch",
        pike={"count": 1},
        combatants={"prize": {"kind": "horse", "side": "town", "at": [47, 30], "led_by": "pike_1"}},
        order=["watch", "knight"],
        field={"areas": [{"label": "Fold", "points": [[55, 20], [80, 20], [80, 40], [55, 40]]}]},
        goals=[{"side": "town", "kind": "reach", "area": "Fold", "who": "prize"}],
    )
    order(fight, "watch", "move", path=[(68, 30)])
    assert fight.encounter.progress.victor == "town"


# Powers


def test_healing_takes_the_worst_damage_first_in_whatever_order_a_sheet_has_it():
    fight = bout(dame={"powers": ["healing"]})
    fight.encounter = fight.encounter.with_(fight["dame"].damaged({"lethal": 2, "bashing": 2}))
    fight.do("dame", "use", "dame", rolls=rolls("power dame 5@6: 1"))
    assert fight["dame"].damage == {"bashing": 2, "lethal": 0}


@pytest.mark.parametrize("power", ["bolt", "fireball"])
def test_a_simulation_blames_a_fall_on_the_power_that_caused_it(power):
    mage = {"powers": [power], "weapons": ["dagger"], "traits": {"wits": 15, "manipulation": 15}}
    fight = camp({}, scout=mage, guard={"health": "expendable"})
    position = Position(fight.encounter, Intent("scout", "use", "guard"))
    [fall] = simulate(position, Random(1).randrange, Limits()).first_falls
    assert fall == ("guard", ("scout", power))
