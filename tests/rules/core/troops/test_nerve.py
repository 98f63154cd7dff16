import pytest

from tests.rules.core.troops.musters import SHEETS, changed, conditions, field, members, order
from tiltyard_rules.core import Illegal
from tiltyard_rules.core.turns.actions import Called

HOLDS = [9, 2, 2, 2]
FAILS = [2, 2, 2, 2]
BOTCH = [1, 2, 2, 2]
MISS = ("attack knight 7d10@6", [2] * 7)
MISS_FROM_BEHIND = ("attack knight 9d10@6", [2] * 9)
DEAD = ("prone", "dead")
KILLING_SHOT = [("attack knight 7d10@6", [9] + [2] * 6), ("damage knight 4d10@6", [9] * 4)]
DOOMED = {"damage": {"bashing": 0, "lethal": 5}, "conditions": ("unaware",)}


def nerve(difficulty, faces, troop="watch"):
    return f"nerve {troop} 4d10@{difficulty}", faces


def charge(fight, *rolls):
    fight.do("knight", "charge", "pike_3", rolls=rolls)


def shoot_down(fight, id, *rolls):
    changed(fight, id, **DOOMED)
    fight.do("knight", "shoot", id, weapon="short_bow", rolls=[*KILLING_SHOT, *rolls])


def another(side, y, **table):
    sheet = {**SHEETS["scarterra"]["foot"], "side": side, "count": 2, "troop": f"at_{y}"}
    return {f"men_{y}": sheet}, {f"at_{y}": {"at": [50, y], "heading": 180, **table}}


def test_a_troop_that_holds_its_nerve_meets_the_charge():
    fight = field()
    charge(fight, nerve(6, HOLDS), MISS)
    assert conditions(fight) == ()
    assert "The watch: standing in the face of the charge." in [one.text for one in fight.events]


def test_set_pikes_that_flinch_strike_no_blow():
    fight = field(pike={"in_hand": "pike", "conditions": ["ready"]})
    charge(fight, nerve(5, FAILS), MISS)
    assert conditions(fight) == ("shaken",)


@pytest.mark.parametrize(("was", "roll"), [([], nerve(6, BOTCH)), (["shaken"], nerve(7, FAILS))])
def test_a_botch_or_a_second_failure_routs_it_and_the_blow_is_from_the_rear(was, roll):
    fight = field(pike={"conditions": was})
    charge(fight, roll, MISS_FROM_BEHIND)
    assert conditions(fight) == ("routed",)
    assert fight.encounter.progress.victor == "crown"


@pytest.mark.parametrize(
    ("changes", "strain"),
    [
        ({"watch": {"morale": "timid"}}, [(4, "timid"), (1, "not ready for it")]),
        ({"watch": {"heading": 90, "formation": "column"}}, [(2, "charged in the flank")]),
        ({"watch": {"heading": 0}}, [(3, "charged in the rear")]),
        ({"watch": {"heading": 0, "formation": "ring"}}, [(1, "not ready for it")]),
        ({"knight": {"fearsome": True}}, [(1, "not ready for it"), (1, "a fearsome charger")]),
        ({"knight": {"mount": {"fearsome": True}}}, [(1, "not ready for it"), (1, "a fearsome charger")]),
        ({"watch": {"nerve": "shaken"}}, [(1, "shaken"), (1, "not ready for it")]),
    ],
)
def test_each_point_of_strain_is_explained(changes, strain):
    [roll] = field(**changes).odds("knight", "charge", "watch").troops["watch"]["rolls"]
    assert [(one["value"], one["label"]) for one in roll["strain"]] == strain
    assert (roll["cause"], roll["chance"], roll["difficulty"]) == ("shock", 1, 5 + sum(value for value, _ in strain))


def test_the_fearless_never_roll_and_nor_does_anyone_for_a_trot():
    charge(field(watch={"morale": "fearless"}), MISS)
    charge(field(knight={"at": [32, 30]}), MISS)


def test_a_troop_of_riders_calls_for_one_roll_under_more_strain():
    fight = field(knight={"count": 4, "troop": {}})
    order(fight, "knight", "charge", "watch")
    [roll] = [one.fields for one in fight.events if one.fields.get("roll") == "nerve"][:1]
    assert [one["label"] for one in roll["figures"]["difficulty"]["modifiers"]] == [
        "not ready for it",
        "charged by a troop",
    ]
    assert [one.fields["cause"] for one in fight.events if one.kind == "nerve"].count("shock") == 1


@pytest.mark.parametrize(("face", "left"), [(5, ()), (4, ("shaken",)), (1, ("routed",))])
def test_clash_rolls_a_d20_at_2_and_three_times_the_strain(face, left):
    fight = field("clash")
    assert fight.odds("knight", "charge", "pike_3").troops["watch"]["rolls"][0]["difficulty"] == 5
    fight.perform(Called("watch", "nerve", 5), [("nerve watch 1d20@5", [face])])
    assert conditions(fight) == left


@pytest.mark.parametrize(("ruleset", "part", "cost"), [("scarterra", "dice", -1), ("clash", "bonus", -2)])
def test_the_shaken_attack_worse(ruleset, part, cost):
    fight = field(ruleset, knight={"at": [48, 30]}, watch={"nerve": "shaken"})
    order(fight, "watch", "strike", "knight")
    attack = next(one.fields for one in fight.events if one.fields.get("roll") == "attack")
    assert [one["value"] for one in attack["figures"][part]["modifiers"] if one["label"] == "shaken"] == [cost]


def test_a_loss_calls_for_a_roll_only_at_each_full_quarter():
    shoot_down(field(), "pike_1")
    fight = field()
    changed(fight, "pike_5", conditions=DEAD)
    shoot_down(fight, "pike_1", nerve(6, FAILS))
    assert conditions(fight) == ("shaken",)


def test_a_leader_and_a_quarter_lost_together_call_for_one_roll():
    shoot_down(field(watch={"leader": "pike_1"}), "pike_1", nerve(6, HOLDS))
    shoot_down(field(watch={"leader": "pike_1"}, pike={"count": 4}), "pike_1", nerve(7, HOLDS))


def test_panic_reaches_only_friends_within_20_m_and_spreads_no_further():
    near, beyond, third = another("town", 48), another("town", 58), another("rebels", 20)
    fight = field(combatants=near[0] | beyond[0] | third[0], troops=near[1] | beyond[1] | third[1])
    charge(fight, nerve(6, BOTCH), nerve(5, BOTCH, "at_48"), MISS_FROM_BEHIND)
    assert [conditions(fight, id) for id in ("at_48", "at_58", "at_20")] == [("routed",), (), ()]


def test_the_routed_block_no_path_but_no_one_ends_on_them():
    with pytest.raises(Illegal, match="stands in the way"):
        field().do("knight", "move", path=((60, 30),))
    fight = field(watch={"nerve": "routed"})
    with pytest.raises(Illegal, match="cannot stop where"):
        fight.do("knight", "move", path=((50, 30),))
    fight.do("knight", "move", path=((60, 30),))
    assert fight["knight"].at == (60, 30)


def officer(at=(55, 30)):
    return {"officer": {"side": "town", "at": at}}


@pytest.mark.parametrize(
    ("was", "faces", "left"),
    [("routed", HOLDS, ("shaken",)), ("shaken", HOLDS, ()), ("shaken", BOTCH, ("shaken",))],
)
def test_a_rally_takes_it_one_step_back_and_a_failure_does_nothing(was, faces, left):
    fight = field(first="officer", combatants=officer(), watch={"nerve": was})
    fight.do("officer", "rally", "watch", rolls=[nerve(6, faces)])
    assert conditions(fight) == left


def test_a_shaken_troop_rallies_itself_with_one_roll():
    fight = field(first="watch", watch={"nerve": "shaken"})
    fight.do("watch", "rally", rolls=[nerve(6, HOLDS)])
    assert conditions(fight) == ()


def test_what_cannot_be_rallied():
    def refusal(fight, by="officer"):
        with pytest.raises(Illegal) as why:
            order(fight, by, "rally", "watch")
        return why.value.problem

    assert "no need" in refusal(field(combatants=officer()))
    assert "carries 10 m" in refusal(field(combatants=officer((62, 30)), watch={"nerve": "shaken"}))
    assert "Only a friend" in refusal(field(watch={"nerve": "shaken"}), by="knight")
    fight = field(combatants=officer(), watch={"nerve": "routed"}, pike={"count": 4})
    for one in members(fight)[:2]:
        changed(fight, one.id, conditions=DEAD)
    assert "half are lost" in refusal(fight)


def test_a_goal_to_defeat_a_troop_is_met_by_its_rout():
    fight = field(combatants=officer((90, 50)), goals=[{"side": "crown", "kind": "defeat", "who": "watch"}])
    charge(fight, nerve(6, BOTCH), MISS_FROM_BEHIND)
    assert "Victory for crown. The side has defeated the watch." in [one.text for one in fight.events]


def test_that_goal_fails_if_the_troop_escapes_unbroken():
    goals = [{"side": "crown", "kind": "defeat", "who": "watch"}]
    fight = field(combatants=officer((90, 50)), goals=goals, watch={"at": [99, 30]})
    order(fight, "watch", "withdraw")
    assert [goal.who for goal in fight.encounter.progress.failed] == ["watch"]
