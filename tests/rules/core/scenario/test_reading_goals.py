"""Goals as people write them."""

import pytest

from tests.rules.bouts import bout
from tiltyard_rules.values import Goal
from tiltyard_rules.words import Mistakes

FIELD = {"areas": [{"label": "The Ford", "points": [[22, 15], [30, 15], [30, 25]]}]}
REACH = {"side": "blue", "kind": "reach", "area": "The Ford"}


def test_capitals_and_spaces_make_no_difference_and_a_repeat_counts_once():
    typed = {"Side": " BLUE", "Kind": "Reach ", "WHO": "Dame", "area": "the  ford"}
    goals = bout(field=FIELD, goals=[typed, REACH | {"who": "dame"}]).encounter.goals
    assert goals == (Goal("blue", "reach", "dame", "The Ford"),)


@pytest.mark.parametrize(
    ("goals", "mistake"),
    [
        ([REACH | {"side": "bleu"}], "goals[0].side: unknown side 'bleu'; did you mean 'blue'?"),
        ([REACH | {"side": None}], "goals[0].side: is missing; choose from blue, red"),
        ([{"side": "red"}], "goals[0].kind: is missing; choose from reach, hold, unhorse, defeat"),
        (
            [REACH | {"kind": "flee"}],
            "goals[0].kind: unknown kind of goal 'flee'; choose from reach, hold, unhorse, defeat",
        ),
        ([REACH | {"area": "ford"}], "goals[0].area: unknown area 'ford'; did you mean 'the ford'?"),
        ([REACH | {"area": None}], "goals[0].area: is missing; choose from the ford"),
        ([REACH | {"who": "dam"}], "goals[0].who: unknown combatant 'dam'; did you mean 'dame'?"),
        ([REACH | {"who": "pikeman"}], "goals[0].who: pikeman is not on the side 'blue'"),
        ([REACH | {"rounds": 3}], "goals[0].rounds: has no meaning in a goal to reach; leave it out"),
        ([{"side": "red", "kind": "hold"}], "goals[0].rounds: is missing; say how many to hold out for, such as 5"),
        (
            [REACH, {"side": "red", "kind": "hold", "rounds": 0}],
            "goals[1].rounds: must be a whole number from 1 to 10000, not 0",
        ),
        (["reach"], "goals[0]: must be a table, not 'reach'"),
        (REACH, "goals: must be a list: begin each goal with [[goals]], in double brackets"),
        ([REACH] * 21, "goals: has 21 items; the limit is 20"),
    ],
)
def test_a_bad_goal_is_refused_with_its_place(goals, mistake):
    with pytest.raises(Mistakes) as refusal:
        bout(field=FIELD, goals=goals)
    assert refusal.value.lines == (mistake,)


def test_a_field_with_no_areas_has_none_to_reach():
    with pytest.raises(Mistakes, match="the field has no area to reach"):
        bout(goals=[REACH])
