"""Who sees whom in fog, and what follows for a fight."""

import pytest

from tests.rules.bouts import rolls
from tests.rules.core.sight.camp import ARCHER, FOG, NIGHT, RED, RIDER, band, camp, change, heard, in_view, known, patch
from tiltyard_rules.api import last_seen, options, plan, preview, verdict
from tiltyard_rules.core import Illegal, Intent, Limits
from tiltyard_rules.values import Swing, Viewer

WALL = [[25, 0], [25, 60]]
GATEWAY = [[[25, 0], [25, 28]], [[25, 32], [25, 60]]]
TORCHLIGHT = NIGHT | {"lights": [{"at": [40, 34], "radius": 5}]}


@pytest.mark.parametrize(
    ("field", "is_seen"),
    [
        ({"walls": [WALL]}, True),  # with no fog
        (FOG, True),
        (FOG | {"walls": [WALL]}, False),
        (FOG | {"fences": [WALL]}, True),
        (FOG | {"walls": GATEWAY}, True),
        (FOG | {"walls": GATEWAY, "doors": [{"points": [[25, 28], [25, 32]]}]}, False),
        (FOG | {"walls": GATEWAY, "doors": [{"points": [[25, 28], [25, 32]], "open": True}]}, True),
        (FOG | {"walls": [[[39, 0], [39, 30.3]]]}, True),  # by one edge
        (FOG | {"walls": [[[39, 0], [39, 30.6]]]}, False),
        (FOG | {"walls": [[[25, 0], [25, 29.95]], [[25, 30.05], [25, 60]]]}, False),  # a crack
        (FOG | {"walls": [[[25, 0], [25, 30]], [[25, 30], [25, 60]], [[25, 30], [30, 35]]]}, False),  # a joint
        (FOG | {"areas": [band("woods", 20, 29.9)]}, True),
        (FOG | {"areas": [band("woods", 20, 30.1)]}, False),
        (FOG | {"areas": [band("woods", 12, 18), band("woods", 22, 28)]}, False),
        (FOG | {"areas": [band("woods", 20, 28), band("woods", 21, 29)]}, True),
        (FOG | {"areas": [band("smoke", 20, 22.1)]}, False),
        (FOG | {"areas": [band("mud", 12, 38)]}, True),
        ({"light": "dusk"}, True),
        (NIGHT, False),
        (TORCHLIGHT, True),
        (TORCHLIGHT | {"walls": [[[35, 32], [45, 32]]]}, False),  # in the light's shadow
        (TORCHLIGHT | {"walls": [[[35, 34], [45, 34]]]}, True),  # which hangs on this wall
        (TORCHLIGHT | {"walls": [WALL]}, False),
    ],
)
def test_a_guard_30_m_away(field, is_seen):
    assert in_view(camp(field)) == ({"guard"} if is_seen else set())


@pytest.mark.parametrize(("light", "farthest"), [("night", 6), ("dusk", 60)])
def test_the_light_sets_how_far_one_sees(light, farthest):
    assert in_view(camp({"light": light}, guard={"at": [10 + farthest, 30]})) == {"guard"}
    assert in_view(camp({"light": light}, guard={"at": [10.01 + farthest, 30]})) == set()


def test_a_torch_shows_its_bearer_and_those_beside_it_and_dark_sight_works_one_way():
    fight = camp(NIGHT, guard={"light": 4}, near={"side": "red", "at": [43, 30]}, far={"side": "red", "at": [45, 30]})
    assert (in_view(fight), in_view(fight, RED)) == ({"guard", "near"}, set())
    patch(fight, guard={"hidden": True})
    assert in_view(fight) == set()
    patch(fight, scout={"dark_sight": 34})
    assert (in_view(fight), in_view(fight, RED)) == ({"near"}, set())


@pytest.mark.parametrize("blind", [{"conditions": ["dead"]}, {"conditions": ["withdrawn"]}, {"watch": "asleep"}])
def test_a_side_sees_by_any_of_its_people_who_still_can(blind):
    fight = camp(NIGHT, spy={"side": "blue", "at": [36, 30]}, nag={"side": "blue", "kind": "horse", "at": [40, 33]})
    assert in_view(fight) == {"guard"}
    patch(fight, spy=blind)
    assert in_view(fight) == set()


def test_what_pokes_through_a_wall_is_not_seen():
    fight = camp(FOG | {"walls": [[[0, 31], [100, 31]]]}, guard={"at": [40, 31.5]}, scout={"at": [10, 30.5]})
    assert in_view(fight) == set()
    fight.encounter = fight.encounter.moved(fight["guard"], (40, 31.1))
    patch(fight, scout={"at": [11, 30.5]})
    assert in_view(fight) == set()


def test_a_flier_sees_over_walls_and_woods():
    flier = {"mount": {"kind": "griffin", "altitude": 40}, "traits": {"ride": 5}}
    assert in_view(camp(FOG | {"walls": [WALL], "areas": [band("woods", 12, 36)]}, scout=flier)) == {"guard"}


def test_a_spectator_sees_what_every_side_with_a_player_does():
    fight = camp(
        NIGHT, guard={"at": [20, 30]}, wolf={"side": "grey", "at": [15, 30]}, cub={"side": "grey", "at": [5, 30]}
    )
    assert in_view(fight, Viewer(gm=False, sides=frozenset(), following=frozenset(["blue", "red"]))) == {"wolf"}
    assert in_view(fight, Viewer(gm=False, sides=frozenset())) == set()


def test_the_fight_is_not_won_because_no_enemy_is_in_sight_and_is_when_none_is_left():
    fight = camp(NIGHT)
    assert not verdict(known(fight)).decided
    patch(fight, scout={"conditions": ["dead"]})
    assert verdict(known(fight))[:2] == (True, "red")


def test_the_unseen_cannot_be_targeted_even_by_the_gm():
    fight = camp(NIGHT, scout=ARCHER)
    with pytest.raises(Illegal, match=r"No one on scout's side sees guard. \[unseen\]"):
        fight.do("scout", "shoot", "guard")
    assert "'guard'" not in repr(options(fight.encounter, "scout", Limits(), with_reach=True))


def test_a_path_ends_just_clear_of_someone_unseen():
    fight = camp(NIGHT, guard={"at": [20, 30]})
    assert plan(fight.encounter, Intent("scout", "move", to=(25, 30))).plan.path == ((25, 30),)
    fight.do("scout", "move", path=((25, 30),))
    assert fight["scout"].at == (18.98, 30)
    assert [one.text for one in heard(fight)] == ["scout runs 9 m.", "scout stops short: someone is in the way."]


def test_from_a_gallop_that_takes_footing():
    fight = camp(NIGHT, scout=RIDER | {"light": 2})
    fight.do("scout", "move", path=((50, 30),), rolls=rolls("footing scout 5@6: 1"))
    assert (fight["scout"].at, fight["scout"].pace) == ((38.48, 30), "standing")


def test_an_unlit_gallop_takes_footing_where_the_light_ends():
    lit = NIGHT | {"lights": [{"at": [10, 30], "radius": 12}]}

    def marks(field, to, **scout):
        fight = camp(field, scout=RIDER | scout, guard={"at": [90, 5]})
        planned = plan(fight.encounter, Intent("scout", "move", path=(to,)))
        return [(mark.kind, mark.at, mark.label) for mark in planned.plan.marks]

    assert marks(lit, (40, 30)) == [("footing", (22.5, 30), "The dark at a gallop")]
    assert marks(lit, (30, 30)) == marks(lit, (40, 30), light=3) == marks({"light": "dusk"}, (40, 30)) == []


@pytest.mark.parametrize(("ruleset", "figure", "cost"), [("scarterra", "difficulty", 1), ("clash", "bonus", -2)])
def test_a_shot_at_someone_unlit_is_harder(ruleset, figure, cost):
    def darkness(field):
        fight = camp(field, ruleset, scout=ARCHER | {"dark_sight": 40})
        [roll] = preview(known(fight), Intent("scout", "shoot", "guard"), approach=False).outline["rolls"]
        return [one["value"] for one in roll["figures"][figure]["modifiers"] if one["label"] == "darkness"]

    assert (darkness(NIGHT), darkness(TORCHLIGHT), darkness({"light": "dusk"})) == ([cost], [], [])


def test_a_shot_from_the_dark_allows_no_defense_and_shows_the_archer_until_its_next_turn_ends():
    fight = camp(TORCHLIGHT, scout=ARCHER)
    fight.do("scout", "shoot", "guard", rolls=rolls("attack scout 2@6: 0"))
    assert fight.asked == []
    assert heard(fight, RED)[0].text == "scout shoots at guard."
    fight.do("guard", "wait")
    assert in_view(fight, RED) == {"scout"}
    fight.do("scout", "move", path=((10, 35),))
    assert in_view(fight, RED) == set()
    assert last_seen(known(fight, RED))["scout"].at == (10, 35)


def test_a_second_shot_can_be_dodged():
    fight = camp(TORCHLIGHT, scout=ARCHER)
    fight.do("scout", "shoot", "guard", rolls=rolls("attack scout 2@6: 0"))
    fight.do("guard", "wait")
    fight.do("scout", "shoot", "guard", rolls=rolls("attack scout 2@6: 0"))
    assert [ask.question for ask in fight.asked] == ["defense"]


def test_the_odds_do_not_tell_of_a_watcher_who_is_not_seen():
    def hit(encounter):
        fight.encounter = encounter
        return fight.odds("scout", "shoot", "guard").hit

    fight = camp(TORCHLIGHT, scout=ARCHER)
    surprising = hit(fight.encounter)
    fight = camp(TORCHLIGHT, scout=ARCHER, owl={"side": "red", "at": [10, 50], "dark_sight": 30})
    whole = fight.encounter
    assert hit(known(fight)) == surprising > hit(whole)


def test_an_unseen_archers_held_shot_falls_where_the_mover_comes_into_the_light():
    field = NIGHT | {"lights": [{"at": [22, 30], "radius": 4}]}
    fight = camp(field, guard=ARCHER | {"conditions": ["ready"]})
    fight.do("scout", "move", path=((25, 30),), rolls=rolls("attack guard 2@6: 0"))
    assert [one.fields["path"] for one in heard(fight) if one.kind == "move"] == [
        ((10, 30), (18, 30)),
        ((18, 30), (25, 30)),
    ]
    assert (fight.asked, in_view(fight)) == ([], {"guard"})


def test_a_held_shot_waits_for_as_long_as_the_mover_is_unseen():
    fight = camp(NIGHT, guard=ARCHER | {"conditions": ["ready"]})
    fight.do("scout", "move", path=((25, 30),))
    assert [one.kind for one in fight.events] == ["move"]


def test_one_who_crosses_a_gateway_is_seen_for_its_width_and_remembered_there():
    fight = camp(FOG | {"walls": GATEWAY}, first="guard", guard={"at": [28, 22]})
    fight.do("guard", "move", path=((28, 38),))
    [glimpse] = heard(fight)
    assert (glimpse.text, glimpse.fields["path"]) == ("guard is seen moving 5 m.", [(28, 27.5), (28, 32.5)])
    assert in_view(fight) == set()
    assert last_seen(known(fight))["guard"].at == (28, 32.5)
    assert [one.text for one in heard(fight, RED)] == ["guard runs 16 m."]
    assert last_seen(known(fight, RED))["scout"].at == (10, 30)
    fight.do("scout", "move", path=((26, 30),))
    assert (in_view(fight), last_seen(known(fight))) == ({"guard"}, {})


def test_one_who_withdraws_unseen_escapes():
    for field, yields in ((NIGHT, False), (FOG, True)):
        fight = camp(field)
        fight.do("scout", "withdraw")
        assert fight["scout"].yielded == yields


SECRET = {"points": [[25, 28], [25, 32]], "secret": True}


@pytest.mark.parametrize("walls", [[WALL], GATEWAY, [GATEWAY[0], GATEWAY[1][::-1]]])
def test_a_secret_door_is_a_wall_until_it_is_opened(walls):
    fight = camp({"walls": walls, "doors": [SECRET]})
    assert known(fight).field == camp({"walls": [WALL]}).encounter.field
    with pytest.raises(Illegal, match="A wall is in the way"):
        fight.do("scout", "move", path=((26, 30),))
    change(fight, Swing(0, open=True, by=None))
    change(fight, Swing(0, open=False, by=None))
    assert len(known(fight).field.doors) == 1


def test_a_secret_door_closes_the_room_that_it_leads_into():
    room = [[25, 32], [25, 40], [35, 40], [35, 20], [25, 20], [25, 28]]
    [wall] = known(camp({"walls": [room], "doors": [SECRET]})).field.walls
    assert wall == ((25, 40), (35, 40), (35, 20), (25, 20), (25, 40))
