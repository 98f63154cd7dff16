"""The odds driver against brute force, on rules that were written to catch it out."""

import gc
from collections import Counter
from itertools import product

import pytest

from tests.rules.bouts import CAST, bout
from tiltyard_rules.core import Figure, Roll, Total, bound, read_almanac, rule, unhorse
from tiltyard_rules.core.engine.combat import Combat
from tiltyard_rules.core.engine.odds import OverBudget, forecast
from tiltyard_rules.core.engine.play import play
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.state.intent import Intent

PAGE = CAST["pikeman"] | {"at": [20, 22.1]}  # on the flank where the dame would land
FIELD = bout(("dame", "destrier", "pikeman", "page"), destrier={"heading": 0}, page=PAGE).encounter


class Scripted(Combat):
    """Plays on a list of faces, and keeps the tallies."""

    def __init__(self, faces):
        super().__init__(FIELD)
        self.faces, self.tallies = iter(faces), Counter()

    def _rolled(self, dice):
        return next(self.faces)

    def _chosen(self, ask):
        return ask.default

    def tally(self, what, who, amount=1):
        self.tallies[what, who] = self.tallies[what, who] + amount if what == "damage" else 1


def brute_force(call, most_rolls):
    mean = Counter()
    for faces in product((1, 2, 3), repeat=most_rolls):
        fight = Scripted(faces)
        call(fight)
        mean.update({key: amount / 3**most_rolls for key, amount in fight.tallies.items()})
    return dict(mean)


def d3(fight):
    return fight.roll(Roll("d3", None, 3, Total(), Figure.of(1, "one die", "test")))


@rule
def tire(fight, one):
    """Returns nothing, so all that it does must be kept by the driver."""
    if (loss := d3(fight)) > 1:
        fight.change(one, defenses=one.number("defenses") + loss)


@rule
def pay(fight, one):
    fight.tally("damage", one.id, one.number("defenses"))
    if one.number("defenses") > 4:
        fight.tally("out", one.id)


def read_much_later(fight, dame, pikeman):
    tire(fight, dame)
    tire(fight, pikeman)
    pay(fight, dame)
    tire(fight, dame)
    tire(fight, dame)
    pay(fight, dame)


@rule
def reset_or_not(fight, one):
    if d3(fight) == 1:
        fight.change(one, defenses=1)  # as it was when the fight began


def written_without_a_look(fight, dame, pikeman):
    reset_or_not(fight, dame)
    tire(fight, dame)
    reset_or_not(fight, dame)
    pay(fight, dame)


@rule
def pay_if_prone(fight, one):
    """What it reads depends on what it has read."""
    if one.prone:
        pay(fight, one)


def read_only_sometimes(fight, dame, pikeman):
    for _ in range(2):
        pay_if_prone(fight, pikeman)
        tire(fight, pikeman)
        if d3(fight) == 3:
            fight.give(pikeman, "prone")
    pay_if_prone(fight, pikeman)


@rule
def clear_a_flank(fight):
    if d3(fight) == 1:
        fight.give(fight["page"], "prone")


@rule
def burst(fight):
    """It measures the whole field."""
    for one in fight.encounter.combatants.values():
        if one.at[1] > 21:
            fight.tally("damage", one.id, d3(fight))


def struck_where_she_landed(fight, dame, pikeman):
    burst(fight)
    clear_a_flank(fight)
    if d3(fight) > 1:
        unhorse(fight, dame, "She falls.", prone=True, drop=True)
    burst(fight)


@rule
def step(fight, one):
    tire(fight, one)
    fight.tally("reached", one.id)
    return one.number("defenses") < 6


def a_line_of_steps(fight, dame, pikeman):
    if fight.in_turn([bound(step, one) for one in (dame, pikeman, dame, dame, pikeman)]):
        pay(fight, pikeman)


@rule
def tire_one_of(fight, one, other):
    """What it writes to one cell goes with what it writes to another, and with what it tallies."""
    if d3(fight) == 1:
        tire(fight, one)
        fight.tally("out", other.id)
    else:
        tire(fight, other)


def parted_by_one_cell_and_then_another(fight, dame, pikeman):
    tire(fight, dame)
    tire_one_of(fight, dame, pikeman)
    tire_one_of(fight, pikeman, dame)
    pay(fight, dame)
    pay(fight, pikeman)


@pytest.mark.parametrize(
    "story",
    [
        read_much_later,
        written_without_a_look,
        read_only_sometimes,
        struck_where_she_landed,
        a_line_of_steps,
        parted_by_one_cell_and_then_another,
    ],
)
def test_the_odds_are_those_of_every_hand_of_faces(story):
    call = bound(story, FIELD["dame"], FIELD["pikeman"])
    expected = brute_force(call, 5)
    assert expected
    assert forecast(FIELD, call, 100_000) == pytest.approx(expected, abs=1e-12)


def test_where_she_lands_depends_on_who_still_stands():
    odds = forecast(FIELD, bound(struck_where_she_landed, FIELD["dame"], FIELD["pikeman"]), 100_000)
    assert odds["damage", "dame"] == pytest.approx(1 / 3 * 2 / 3 * 2)


def many_tired(fight, one):
    fight.in_turn([bound(keeps_going, one)] * 60)
    fight.tally("damage", one.id, one.number("defenses"))


def keeps_going(fight, one):
    tire(fight, one)
    return True


def test_a_long_line_of_steps_is_merged_as_it_goes():
    call = bound(many_tired, FIELD["dame"])
    assert forecast(FIELD, call, 300_000)["damage", "dame"] == pytest.approx(1 + 60 * 5 / 3)
    with pytest.raises(OverBudget):
        forecast(FIELD, call, 1000)


def test_a_rule_cannot_set_a_field_that_the_sheet_lacks():
    with pytest.raises(AttributeError, match="no field 'defences'"):
        Scripted([]).change(FIELD["dame"], defences=2)


def test_a_ruleset_cannot_take_the_name_of_a_field_that_every_sheet_has():
    with pytest.raises(ValueError, match="cannot have behind, shield"):
        read_almanac("[sheet]\nshield = { default = 0 }\nbehind = { default = 0 }")


def test_a_forecast_leaves_nothing_for_the_collector():
    """Its memory would otherwise pause some later request."""
    planned = plan(bout().encounter, Intent("dame", "lance_charge", "pikeman"))
    gc.collect()
    planned.odds(300_000)
    assert gc.collect() == 0


def test_a_combatant_follows_the_fight_in_every_driver_and_a_copy_of_it_does_not():
    def rides_off(fight):
        dame = fight["dame"]
        copy = dame.but(name="Her likeness")
        fight.move(dame, at=(30, 30))
        fight.change(dame, shots=3, defenses=5)
        assert (dame.at, dame.shots, dame.number("defenses")) == ((30, 30), 3, 5)
        assert dame.body == fight["destrier"].body != copy.body
        assert copy == FIELD["dame"].but(name="Her likeness")

    rides_off(Scripted([]))
    play(FIELD, rides_off, table=None)
    assert FIELD["dame"].at != (30, 30)
