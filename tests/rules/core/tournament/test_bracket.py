"""Who meets whom, and what the GM can overrule."""

import pytest

from tests.rules.tourneys import GAMES, Herald, lists, ridden_out, started, tilted
from tiltyard_rules import api
from tiltyard_rules.core import Illegal, Intent, Limits
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.values import Overruling, Patches, Removal, Skip


def numbered(count):
    return [f"k{seed}" for seed in range(1, count + 1)]


def pairs(encounter):
    return ["-".join(bout.riders) for bout in encounter.tournament.bouts]


def changed(encounter, change):
    edited = api.edit(encounter, change, "playing", Limits()).encounter
    return api.settle(encounter, edited, "playing").encounter


def ruled(encounter, bout, winner=None, score=None):
    return changed(encounter, Overruling(bout, winner, score))


@pytest.mark.thorough
@pytest.mark.parametrize("size", range(2, 33))
def test_a_bracket_of_any_size_ends_with_one_champion_and_everyone_else_beaten_once(size):
    encounter = started(lists(GAMES[size % len(GAMES)], numbered(size)))
    listed = []
    herald = Herald(size)
    while encounter.progress.actor:
        assert pairs(encounter)[: len(listed)] == listed  # the order of play never changes
        listed = pairs(encounter)
        encounter = tilted(encounter, herald)

    tournament = encounter.tournament
    beaten = [bout.rival_of(bout.winner) for bout in tournament.bouts]
    assert sorted([*beaten, tournament.champion]) == sorted(numbered(size))
    assert (encounter.progress.decided, encounter.progress.victor) == (True, tournament.champion)


def test_the_best_seed_meets_the_worst_and_the_best_two_meet_last():
    assert pairs(started(lists("clash", numbered(8)))) == ["k1-k8", "k4-k5", "k2-k7", "k3-k6"]


def test_the_best_seeds_get_the_byes_and_a_bye_is_no_bout():
    encounter = started(lists("clash", numbered(5)))
    assert pairs(encounter) == ["k4-k5", "k2-k3"]
    assert pairs(ruled(encounter, 1, "k5")) == ["k4-k5", "k2-k3", "k1-k5"]


def test_lots_are_drawn_at_the_start():
    draws = {tuple(pairs(started(lists("clash", "abcd", lots=True), Herald(seed)))) for seed in range(40)}
    assert len(draws) > 12


def test_entrants_of_one_side_ride_against_each_other():
    encounter = started(lists("clash", changes="combatants.b.side = 'a'"))
    assert not encounter.progress.decided
    assert ridden_out(encounter, Herald(0)).progress.victor == "a"


def test_a_new_winner_strikes_out_the_bouts_that_the_old_one_rode():
    encounter = ruled(ruled(ruled(started(lists("clash", "abcd")), 1, "a"), 2, "b"), 3, "a")
    assert (encounter.tournament.champion, encounter.progress.actor) == ("a", None)

    encounter = ruled(encounter, 1, "d")
    assert [(bout.riders, bout.winner) for bout in encounter.tournament.bouts] == [
        (("a", "d"), "d"),
        (("b", "c"), "b"),
        (("d", "b"), None),
    ]
    assert (encounter.progress.decided, encounter.progress.actor) == (False, "d")


def test_a_bout_can_be_ridden_again_or_go_on_from_another_score():
    over = ridden_out(started(lists("clash", rest=True)), Herald(0))
    again = ruled(over, 1).tournament.current
    assert (again.score, again.passes) == ((0, 0), ())
    onward = ruled(over, 1, score=(5, 4)).tournament.current
    assert (onward.score, onward.passes) == ((5, 4), over.tournament.bouts[0].passes)


@pytest.mark.parametrize(
    ("ruling", "why"),
    [
        ((3, "a", None), "There is no such bout. Those whose riders are known are numbered 1, 2."),
        ((1, "b", None), "The winner must be one of that bout's riders: a or d."),
        ((1, None, (-1, 0)), "A score lies between 0 and 999."),
    ],
)
def test_a_ruling_must_make_sense(ruling, why):
    with pytest.raises(Illegal, match=why):
        ruled(started(lists("clash", "abcd")), *ruling)


@pytest.mark.parametrize(
    "change",
    [Removal(["a"]), Removal(["a_mount"]), Patches({"a": {"conditions": ["incapacitated"]}})],
    ids=["removed", "mount removed", "put out"],
)
def test_one_who_can_ride_no_more_forfeits(change):
    encounter = changed(started(lists("clash", "abcd")), change)
    first = encounter.tournament.bouts[0]
    assert (first.winner, first.won_by, encounter.progress.actor) == ("d", "forfeit", "b")


def test_one_who_withdraws_loses():
    encounter = perform(started(lists("scarterra")), Intent("a", "withdraw"), Herald(0)).encounter
    assert encounter.tournament.champion == "b"


def test_a_person_sets_the_pace_against_an_autopilot_and_a_skip_hands_the_turn_over():
    encounter = started(lists("clash", changes="combatants.a.autopilot = true"))
    assert encounter.progress.actor == "b"
    assert changed(encounter, Skip()).progress.actor == "a"


def test_nothing_but_the_pass_is_played():
    encounter = started(lists("clash", "abc"))
    refused = {
        Intent("b", "charge", "c"): "There is no maneuver 'charge'; there are tilt, wait, withdraw.",
        Intent("a", "tilt"): "A does not ride in the bout that is on.",
        Intent("b", "tilt", "a"): "B rides against C, and no one else.",
        Intent("b", "tilt", path=((50, 20),)): "no one chooses a path",
        Intent("b", "tilt", to=(40, 33)): "no one chooses a path",
    }
    for intent, why in refused.items():
        with pytest.raises(Illegal, match=why):
            api.plan(encounter, intent)
