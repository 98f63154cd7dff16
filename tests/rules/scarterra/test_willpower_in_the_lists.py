"""[tilting] Willpower is a part of the one choice of a pass."""

from tests.rules.tourneys import Herald, lists, ridden_out, started

WILLFUL = "combatants.a.willpower = 3\ncombatants.b.willpower = 3"


def bouts(**aims):
    heralds = [Herald(seed, **aims) for seed in range(12)]
    return [(ridden_out(started(lists("scarterra", changes=WILLFUL)), herald), herald) for herald in heralds]


def test_it_is_spent_only_by_one_who_added_it_to_the_aim_and_nothing_else_is_asked():
    ridden = bouts(a="shield+willpower", b="shield")
    assert {ask.question for _, herald in ridden for ask in herald.asked} == {"aim"}
    assert {after["b"].number("willpower") for after, _ in ridden} == {3}
    left = {after["a"].number("willpower") for after, _ in ridden}
    assert {2, 3} <= left  # It is kept in a bout in which no blow lands.


def test_it_is_offered_only_to_one_who_has_some_and_autopilot_takes_it():
    herald = Herald(0)
    ridden_out(started(lists("scarterra", changes="combatants.a.willpower = 1")), herald)
    asks = {ask.who.id: ask for ask in herald.asked[:2]}
    assert (asks["a"].offers, asks["b"].offers) == (("willpower",), ())
    assert asks["a"].advised(lambda _: 0).endswith("+willpower")
