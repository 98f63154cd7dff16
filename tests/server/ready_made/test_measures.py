"""The figures that the home page gives for the bundled fights are measured, and of the fights as they are."""

from copy import deepcopy

import pytest

from tests.bench.ready_made import digest_of, faults_of, ruleset_of
from tiltyard_server.ready_made.measures import Measure, measures_of
from tiltyard_server.scenarios import bundled, bundled_scenario


def measure_of(name):
    return measures_of(ruleset_of(bundled_scenario(name)))[name]


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_fight_has_not_changed_since_it_was_measured(name):
    advice = f"Run `python -m tests.bench.ready_made {name}`."
    assert measure_of(name).digest == digest_of(bundled_scenario(name)), advice


def test_only_what_bears_on_play_calls_for_measuring_again():
    chase = bundled_scenario("chase")

    def is_changed_by(change):
        tables = deepcopy(chase.tables)
        change(tables)
        return digest_of(chase._replace(tables=tables)) != digest_of(chase)

    def area(tables, label):
        return next(one for one in tables["field"]["areas"] if one["label"] == label)

    assert not is_changed_by(lambda tables: tables.update(name="Another name"))
    assert not is_changed_by(lambda tables: area(tables, "Road")["points"].reverse())
    assert is_changed_by(lambda tables: area(tables, "Abbey gate")["points"].pop())
    assert is_changed_by(lambda tables: area(tables, "Ford").update(ground="mud"))
    assert is_changed_by(lambda tables: tables["combatants"]["elspeth"].update(weapons=[]))


@pytest.mark.parametrize(
    ("rounds", "bouts", "wins", "faults"),
    [
        (10, None, 75, []),
        (11, None, 75, ["it takes 11 rounds"]),
        (10, None, 76, ["red wins 76 of 100"]),
        (18, 7, 50, []),
        (71, 7, 50, ["it takes 71 rounds"]),
    ],
)
def test_a_fight_may_take_ten_rounds_and_a_side_win_three_in_four(rounds, bouts, wins, faults):
    measure = Measure(digest="", runs=100, rounds=rounds, usual_rounds=(1, 99), wins={"red": wins}, bouts=bouts)
    assert faults_of(measure) == faults


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_fight_is_short_and_even(name):
    measure = measure_of(name)
    assert measure.runs >= 100
    assert faults_of(measure) == []
