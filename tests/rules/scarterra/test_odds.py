"""The exact odds of every maneuver against three other ways of getting them."""

import math
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import icepool
import pytest

from tests.rules.bouts import BESIDE, SCARTERRA, Dice, against_a_rider, bout, odds
from tiltyard_rules.core.engine.odds import OverBudget
from tiltyard_rules.core.engine.play import Taped, play, request_of
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.state.intent import Intent
from tiltyard_rules.core.turns.perform import perform

GRIFFIN = {"kind": "griffin"}
RIDE = ((20, 35),)
PIKEMAN_NEAR, PONY_NEAR = {"pikeman": {"at": BESIDE}}, {"pony": {"at": [22.5, 20]}}


def by_a_stray(**changes):
    return bout(("dame", "destrier", "pony"), **changes | {"pony": {"at": [20, 30]}})


CASES = {
    "lance charge on foot": (bout, {}, Intent("dame", "lance_charge", "pikeman")),
    "lance charge on a rider": (against_a_rider, {}, Intent("dame", "lance_charge", "raider")),
    "lance charge on a mount": (against_a_rider, {}, Intent("dame", "lance_charge", "pony")),
    "lance thrust": (against_a_rider, PONY_NEAR, Intent("dame", "lance_thrust", "raider")),
    "charge, split": (bout, {"destrier": GRIFFIN}, Intent("dame", "charge", "pikeman", "sword")),
    "strike": (against_a_rider, PONY_NEAR, Intent("dame", "strike", "raider", "sword")),
    "shoot": (against_a_rider, {}, Intent("dame", "shoot", "pony", "long_bow", RIDE)),
    "trample": (bout, PIKEMAN_NEAR, Intent("dame", "trample", "pikeman")),
    **{
        name: (bout, {"destrier": {"control": 9}}, Intent("dame", name, path=RIDE))
        for name in ("move", "wait", "withdraw")
    },
    "dismount": (bout, {"destrier": {"control": 9}}, Intent("dame", "dismount", path=((20, 30),))),
    "lead": (by_a_stray, {"destrier": {"control": 9}}, Intent("dame", "lead", "pony", path=((20, 27),))),
    "shoo": (by_a_stray, {"destrier": {"control": 9}}, Intent("dame", "shoo", "pony", path=((20, 27),))),
    "ready": (bout, {"destrier": {"control": 9}}, Intent("dame", "ready", weapon="sword")),
    "use": (bout, {"dame": {"powers": ["bolt"]}}, Intent("dame", "use", "pikeman")),
    "mount": (bout, {"dame": {"rides": None, "at": [20, 22]}}, Intent("dame", "mount", "destrier")),
    "stand": (bout, {"dame": {"rides": None, "at": [20, 22], "conditions": ["prone"]}}, Intent("dame", "stand")),
}


def observed(before, intent, after, events):
    """What the odds count, read from a played maneuver's events and states and not from its tallies."""
    seen = Counter()
    for event in events:
        if event.kind == "wound":
            seen["damage", event.fields["about"][0]] += event.fields["amount"]
        elif event.kind == "hit":
            seen["hit", intent.target] = 1
        elif event.kind in ("unhorsed", "down"):
            seen["down", event.fields["about"][0]] = 1
    for id, one in after.combatants.items():
        if one.out and not before[id].out:
            seen["out", id] = seen["down", id] = 1
    return seen


def test_the_cases_cover_every_maneuver():
    assert {intent.maneuver for *_, intent in CASES.values()} == set(SCARTERRA.maneuvers) - {"rally"}


class Prompted(Dice):
    def faces(self, roll):
        return None


def brute_force(encounter, intent):
    """Plays the maneuver out on every hand of faces. Hands that a roll reads alike are played once."""
    run, mean, pending = plan(encounter, intent).plan.run, Counter(), [((), 1.0, [])]
    while pending:
        tape, chance, events = pending.pop()
        played = play(encounter, run, Prompted(None), tape)
        events = events + played.events
        if not (roll := played.waiting):
            mean.update({key: chance * n for key, n in observed(encounter, intent, played.encounter, events).items()})
            continue
        hands, ways = {}, Counter()
        for faces in combinations_with_replacement(range(1, 11), roll.count):
            hands[result := roll.read(faces)] = faces
            ways[result] += math.factorial(roll.count) // math.prod(map(math.factorial, Counter(faces).values()))
        for result, faces in hands.items():
            pending.append(
                ((*played.tape, Taped(request_of(roll), faces)), chance * ways[result] / 10**roll.count, events)
            )
    return mean


def frail(changes):
    """Pools of one or two dice, and two wounds from going out."""
    names = ("saddle", "soak", "damage", "knockdown", "horse_struck", "recoil", "attack", "defense", "command")

    def fewer(*dice):
        return [{"label": "Frail", "rolls": [name], "dice": -n} for name, n in zip(names, dice, strict=False)]

    sheets = {
        "dame": {
            "modifiers": fewer(5, 4, 0, 0, 0, 2, 5, 0, 3),
            "traits": {"strength": 1, "wits": 0, "archery": 4},
            "armor": "light",
        },
        "destrier": {"modifiers": fewer(0, 0, 5, 0, 0, 0, 3)},
        "pikeman": {"modifiers": fewer(0, 2, 0, 4, 0, 0, 0, 4)},
        "raider": {"modifiers": fewer(5, 2, 0, 0, 0, 0, 0, 5)},
        "pony": {"modifiers": fewer(0, 2)},
    }
    sheets["raider"]["modifiers"].append({"label": "Frail", "rolls": ["horse_struck"], "dice": -2})
    sheets["dame"]["modifiers"].append({"label": "Frail", "rolls": ["control"], "dice": -1})
    weapons = {name: {"damage": 1} for name in ("lance", "sword", "long_bow")}
    falls = {f"fall_dice_{pace}": 1 for pace in ("slow", "trot", "gallop")}
    house_rules = {"full_track": ["bruised"], "lance_recoil": "dice" if "pony" in changes else "inflicted", **falls}
    return {id: sheet | changes.get(id, {}) for id, sheet in sheets.items()}, {
        "powers": {"bolt": {"damage": 1, "roll": ["strength", "dexterity", "dodge", "manipulation"]}},
        "weapons": weapons,
        "house_rules": house_rules,
    }


@pytest.mark.parametrize(("cast", "changes", "intent"), CASES.values(), ids=CASES)
def test_the_odds_equal_brute_force_over_faces_on_small_pools(cast, changes, intent):
    sheets, book = frail(changes)
    encounter = cast(**{id: sheets[id] for id in cast().encounter.combatants}, **book).encounter
    expected = brute_force(encounter, intent)
    assert odds(encounter, intent) == pytest.approx(dict(expected), abs=1e-12)
    assert bool(expected) == (intent.maneuver not in ("mount", "stand"))


@pytest.mark.thorough
@pytest.mark.parametrize(("cast", "changes", "intent"), CASES.values(), ids=CASES)
def test_the_odds_agree_with_seeded_play(cast, changes, intent):
    encounter, table, runs = cast(**changes).encounter, Dice(Random(7)), 800
    plays = [perform(encounter, intent, table) for _ in range(runs)]
    samples = [observed(encounter, intent, played.encounter, played.events) for played in plays]
    exact = odds(encounter, intent)
    for key in {*exact, *(key for sample in samples for key in sample)}:
        mean = sum(sample[key] for sample in samples) / runs
        spread = math.sqrt(sum((sample[key] - mean) ** 2 for sample in samples)) / runs
        assert mean == pytest.approx(exact[key], abs=4 * spread + 5 / runs), key


def pool(count, difficulty=6):
    """Net successes, at least 0, by icepool."""
    die = icepool.d10.map(lambda face: -1 if face == 1 else int(face >= difficulty))
    return (count @ die).clip(0, None) if count else icepool.Die([0])


def less(one, other):
    return (one - other).clip(0, None)


@pytest.mark.parametrize(
    ("case", "obeys", "attack", "defense", "dice", "soak"),
    [
        ("lance charge on foot", None, pool(7), pool(5), 10, 3),
        ("lance charge on a rider", None, pool(7), pool(6, 5), 10, 3),
        ("lance charge on a mount", None, pool(7), pool(6, 5), 10, 3),
        ("lance thrust", None, pool(7), pool(6, 5), 4, 3),
        ("charge, split", pool(3), pool(4), pool(5), 9, 3),
        ("strike", None, pool(7), pool(6, 5), 7, 3),
        ("shoot", None, pool(5, 10), pool(6), 5, 3),
        ("trample", pool(5), pool(5), pool(3), 7, 6),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_chance_to_hit_and_the_damage_equal_icepools(case, obeys, attack, defense, dice, soak):
    cast, changes, intent = CASES[case]
    no_falls = {f"fall_dice_{pace}": 0 for pace in ("slow", "trot", "gallop")}
    exact = odds(cast(**changes, house_rules=no_falls).encounter, intent)
    gate, successes = 1 if obeys is None else 1 - obeys.probability(0), less(attack, defense)
    taken = successes.map(lambda left: less(pool(dice + left - 1), pool(soak)) if left else 0)
    assert exact["hit", intent.target] == pytest.approx(float(gate * (1 - successes.probability(0))))
    assert exact["damage", intent.target] == pytest.approx(float(gate * taken.mean()))
    assert exact.get(("out", intent.target), 0) == pytest.approx(float(gate * taken.probability(">=", 10)))


def test_a_balks_chance_of_a_fall_equals_icepools():
    cast, changes, intent = CASES["move"]
    botch = (7 @ icepool.d10.map(lambda face: {1: 1, 10: 100}.get(face, 0))).map(lambda total: 0 < total < 100)
    expected = botch.probability(True) * pool(6).probability(0)
    assert odds(cast(**changes).encounter, intent)["down", "dame"] == pytest.approx(float(expected))


def test_huge_pools_run_out_of_budget():
    giant = {"modifiers": [{"label": "Giant", "rolls": ["attack", "defense", "damage", "soak"], "dice": 100}]}
    planned = plan(against_a_rider(dame=giant, raider=giant).encounter, Intent("dame", "lance_charge", "raider"))
    with pytest.raises(OverBudget):
        planned.odds(30_000)


def test_the_opening_rolls_are_those_up_to_the_attack():
    planned = plan(bout(destrier=GRIFFIN, **PIKEMAN_NEAR).encounter, Intent("dame", "trample", "pikeman"))
    assert [(roll.name, roll.count) for roll in planned.opening_rolls()] == [
        ("control", 2),
        ("command", 3),
        ("attack", 8),
    ]
