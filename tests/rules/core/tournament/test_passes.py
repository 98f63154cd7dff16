"""One pass at a time, with scripted dice."""

import pytest

from tests.rules.tourneys import lists, ruleset_named, tilted
from tiltyard_rules.core import Intent
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.testing import Fight


def bout_in(game, changes="", **tournament):
    return Fight(ruleset_named(game), lists(game, changes=changes, **tournament))


def tilt(fight, rolls, a="shield", b="shield"):
    fight.do(fight.encounter.progress.actor, "tilt", rolls=rolls, choose={"a": a, "b": b})
    return fight.encounter.tournament.bouts[0]


def pool(count, successes=0):
    return [10] * successes + [2] * (count - successes)


BOTH_MISS = [("attack a 1d20+6", [1]), ("attack b 1d20+6", [1])]
A_SCORES = [("attack a 1d20+6", [8]), ("attack b 1d20+6", [1]), ("fall b 1d20+5@20", [15])]


def test_a_rider_who_is_thrown_still_strikes_and_if_both_fall_both_remount():
    fight = bout_in("clash")
    bout = tilt(fight, [
        ("attack a 1d20+6", [8]), ("attack b 1d20+6", [8]),
        ("fall a 1d20+5@20", [14]), ("fall_damage a 2d6", [1, 1]),
        ("fall b 1d20+5@20", [14]), ("fall_damage b 2d6", [1, 2]),
    ])  # fmt: skip
    assert (bout.score, bout.winner, bout.passes[0].falls) == ((1, 1), None, (True, True))
    assert [(fight[id].rides is not None, fight[id].damage["wounds"]) for id in "ab"] == [(True, 2), (True, 3)]


def test_the_helm_is_harder_to_hit_and_to_sit_and_a_brace_helps_little_against_it():
    rolls = [("attack a 1d20+1", [13]), ("attack b 1d20+2", [11]), ("fall b 1d20+1@20", [19])]
    assert tilt(bout_in("clash"), rolls, a="helm", b="brace").score == (2, 0)


def test_a_brace_is_a_firm_seat_against_a_blow_on_the_shield():
    rolls = [("attack a 1d20+6", [8]), ("attack b 1d20+2", [1]), ("fall b 1d20+13@20", [7])]
    assert tilt(bout_in("clash"), rolls, b="brace").passes[0].falls == (False, False)


def test_a_fall_loses_the_bout_whatever_the_score():
    fight = bout_in("clash")
    tilt(fight, A_SCORES)
    tilt(fight, A_SCORES)
    thrown = [("fall a 1d20+5@20", [1]), ("fall_damage a 2d6", [1, 1])]
    bout = tilt(fight, [("attack a 1d20+6", [1]), ("attack b 1d20+6", [8]), *thrown])
    assert (bout.score, bout.winner, bout.won_by) == ((2, 1), "b", "fall")


def test_the_higher_score_wins_only_after_the_last_pass():
    fight = bout_in("clash")
    assert [tilt(fight, rolls).winner for rolls in (A_SCORES, BOTH_MISS, BOTH_MISS)] == [None, None, "a"]


def test_a_tie_goes_on_a_pass_at_a_time():
    fight = bout_in("clash", passes=1)
    assert [tilt(fight, rolls).won_by for rolls in (BOTH_MISS, BOTH_MISS, A_SCORES)] == [None, None, "points"]


def test_a_tie_that_will_not_break_goes_to_the_better_seed():
    fight = bout_in("clash", "house_rules.most_extra_passes = 1", passes=1, entrants=["b", "a"])
    misses = BOTH_MISS[::-1]
    assert tilt(fight, misses).winner is None
    bout = tilt(fight, misses)
    assert (bout.winner, bout.won_by) == ("b", "seed")


@pytest.mark.parametrize(("rest", "wounds"), [(False, 7), (True, 0)])
def test_wounds_outlast_a_bout_unless_there_is_rest(rest, wounds):
    fight = bout_in("clash", passes=1, rest=rest)
    tilt(fight, [("attack a 1d20+6", [20]), ("attack b 1d20+6", [1]), ("fall b 1d20+5@20", [20])])
    assert fight["b"].damage["wounds"] == wounds


def test_in_scarterra_aims_are_steps_of_difficulty():
    """One level before soak, +6 in the lists, +2 on the helm, and -1 for bracing."""
    rolls = [
        ("attack a 7d10@6", pool(7, 3)), ("defense b 7d10@5", pool(7, 2)), ("attack b 7d10@6", pool(7)),
        ("damage a 7d10@6", pool(7, 1)), ("soak b 9d10@6", pool(9, 3)), ("saddle b 7d10@8", pool(7, 3)),
    ]  # fmt: skip
    assert tilt(bout_in("scarterra"), rolls, a="helm", b="brace").score == (2, 0)


def test_in_scarterra_a_blow_that_is_turned_aside_scores_nothing_and_a_shield_helps_to_turn_it():
    rolls = [
        ("attack a 7d10@4", pool(7, 2)), ("defense b 7d10@6", pool(7, 2)),
        ("attack b 7d10@4", pool(7, 1)), ("defense a 7d10@5", pool(7, 1)),
    ]  # fmt: skip
    assert tilt(bout_in("scarterra", "combatants.b.shield = false"), rolls).score == (0, 0)


def test_a_splintered_lance_costs_nothing_and_the_riders_keep_their_own():
    fight = bout_in("scarterra")
    tilt(fight, [("attack a 7d10@4", [1] * 7), ("attack b 7d10@4", pool(7))])
    assert "A's lance splinters!" in [event.text for event in fight.events]
    assert (fight["a"].weapons, fight["a"].in_hand, any(fight["a"].damage.values())) == (
        ("lance", "sword"),
        "lance",
        False,
    )
    tilt(fight, [("attack a 7d10@4", pool(7)), ("attack b 7d10@4", pool(7))])


class Brutal:
    """All of A's dice succeed, as do those of a fall, and no one else's."""

    def faces(self, roll):
        return pool(roll.count, roll.count if roll.by.id == "a" or roll.name == "fall" else 0)

    def choice(self, ask):
        return ask.default


FRAIL = "combatants.a.traits.strength = 5\ncombatants.b.damage = { lethal = 5 }"


def test_no_one_dies_in_the_lists():
    after = tilted(bout_in("scarterra", FRAIL).encounter, Brutal())
    assert (after["b"].out, after["b"].dead, after.tournament.champion) == (True, False, "a")


@pytest.mark.parametrize(("lance", "kills"), [("blunt_lance", False), ("light_lance", True)])
@pytest.mark.parametrize("maneuver", ["lance_charge", "lance_thrust"])
def test_a_blunt_lance_does_not_kill_in_an_ordinary_fight_either(lance, kills, maneuver):
    start = 10 if maneuver == "lance_charge" else 35
    placed = f"""
        order = ["a", "b"]
        field = {{ width = 100, height = 40 }}
        combatants.a = {{ at = [{start}, 20], heading = 0, weapons = ["{lance}"], traits.strength = 5 }}
        combatants.b = {{ at = [40, 20], damage.lethal = 5 }}
    """
    scenario = lists("scarterra", changes=placed)
    del scenario["tournament"]
    fight = Fight(ruleset_named("scarterra"), scenario)
    after = perform(fight.encounter, Intent("a", maneuver, "b", path=((37, 20),)), Brutal()).encounter
    assert (after["b"].out, after["b"].dead) == (True, kills)
