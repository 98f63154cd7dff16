"""What holds in every installed ruleset, over seeded random fields, sheets, house rules and intents."""

import contextlib
import json
import os
import pickle
import re
import tomllib
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from tests.rules import worlds
from tests.rules.bouts import Dice
from tests.rules.worlds import RULESETS
from tiltyard_rules.core import sees
from tiltyard_rules.core.basics.values import Illegal, Limits
from tiltyard_rules.core.engine.choices import Ask
from tiltyard_rules.core.engine.odds import OverBudget
from tiltyard_rules.core.engine.play import Taped, request_of
from tiltyard_rules.core.geometry.plane import distance_between_legs
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.edits import add_combatant, edit_sheet, remove_combatant
from tiltyard_rules.core.scenario.loading import read_scenario
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.scenario.reading.sheets import sheet_of
from tiltyard_rules.core.scenario.table_edits import edit_table
from tiltyard_rules.core.scenario.troop_edits import mustered
from tiltyard_rules.core.state.intent import Intent
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.autoplay import Position, fight_out
from tiltyard_rules.core.turns.options import option, suggestions
from tiltyard_rules.core.turns.order import next_turn, settled
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.scenarios import starters

pytestmark = pytest.mark.thorough

SEEDS = range(int(os.environ.get("TILTYARD_SEEDS", "25")))  # more of them make a soak test
LIMITS = Limits()


class Whims(Dice):
    def choice(self, ask):
        assert ask.default in ask.options and ask.advice in (None, *ask.options) and not ask.who.out
        return self.random.choice(ask.options)


class Nobody:
    """A table at which every roll and choice has to be prompted."""

    def faces(self, roll):
        return None

    def choice(self, ask):
        return None


def meddled(random, encounter):
    """After one of the GM's changes, if it is allowed."""
    one = random.choice(list(encounter.combatants.values()))
    if random.random() < 0.1 and len(encounter.combatants) > 2:
        moved_on = next_turn(encounter, [], one.id) if encounter.progress.actor == one.id else encounter
        return settled(remove_combatant(moved_on, one.id), [])
    patch = worlds.sheet(random, encounter, random.choice(["mount", "person"]))
    patch["rides"] = random.choice([None, *encounter.combatants])
    with contextlib.suppress(Mistakes):
        encounter = edit_sheet(encounter, one.id, {word: patch[word] for word in worlds.some(random, patch, 2)}, LIMITS)
    return settled(encounter, [])


def fight(ruleset, seed):
    """Each action played in one random fight, as (the encounter before, the action, what came of it)."""
    random = Random(seed)
    table, (_, encounter), actions = Whims(random), worlds.world(random, ruleset), [Start()]
    for _ in range(40):
        for action in actions:
            with contextlib.suppress(Illegal):
                played = perform(encounter, action, table)
                break
        else:
            pytest.fail(f"seed {seed}: nothing was accepted, not even {action}")
        yield encounter, action, played
        encounter = meddled(random, played.encounter) if random.random() < 0.2 else played.encounter
        if encounter.progress.actor is None:
            return
        actor, style = encounter[encounter.progress.actor], random.random()
        actions = [worlds.called_roll(random, encounter)] if style < 0.1 else []
        actions += [worlds.wild_intent(random, encounter, actor) for _ in range(12 if style < 0.5 else 0)]
        actions += [next(suggestions(encounter, actor, LIMITS))]


@pytest.fixture(scope="module", params=RULESETS)
def steps(request):
    return [step for seed in SEEDS for step in fight(RULESETS[request.param], seed)]


def turns(steps):
    return [(before, action, played) for before, action, played in steps if isinstance(action, Intent)]


def test_random_fights_raise_nothing_but_refusals_and_reach_the_whole_ruleset(steps):
    used = Counter(action.maneuver for _, action, _ in turns(steps))
    missed = set(steps[0][0].ruleset.maneuvers) - set(used) - {"rally", "lead", "shoo"}  # for troops and strays
    assert len(missed) <= 1, used  # the rarest may be missed
    assert {"hit", "wound", "out", "unhorsed", "reveal", "footing", "ready"} <= {
        one.kind for *_, played in steps for one in played.events
    }


def test_every_turn_has_suggestions_and_each_is_accepted_and_among_the_options(steps):
    for before, action, _ in turns(steps)[::3]:
        actor = before[action.actor]
        ideas = list(suggestions(before, actor, LIMITS))
        assert ideas
        for idea in ideas:
            assert perform(before, idea, Dice(Random(1))).waiting is None
            offered = option(before, actor, before.ruleset.maneuvers[idea.maneuver])
            assert offered.unavailable is None
            assert idea.at or idea.target in (offered.targets or [None])
            assert idea.weapon in (None, *(offered.weapons or []))


def test_waiting_is_always_legal_however_fast_and_hemmed_in(steps):
    for before, action, _ in turns(steps):
        actor = before[action.actor]
        if actor.rides and not actor.behind:
            galloping = before.with_body(before[actor.rides].paced("gallop").body)
            after = perform(galloping, Intent(actor.id, "wait"), Dice(Random(1))).encounter
            assert after[actor.rides].pace != "gallop" and after.field.holds(after[actor.id].at)


def test_riders_and_mounts_stay_linked_and_the_fallen_lie_down(steps):
    for encounter in (state for before, _, played in steps for state in (before, played.encounter)):
        for one in encounter.combatants.values():
            assert encounter.field.holds(one.at)
            assert one.prone or not one.out
            assert one.in_hand is None or one.in_hand in one.weapons
            assert not one.altitude or ((one.rides or one.is_mount) and not one.prone)
            assert one.passenger is None or encounter[one.passenger].behind == one.id
            assert one.rider is None or encounter[one.rider].rides == one.id
            if mount := encounter.mount_of(one):
                assert one.id in (mount.passengers if one.behind else [mount.rider])
                assert mount.rider or encounter.book.is_carriage(mount)
                assert one.altitude == mount.altitude
                assert mount.is_mount and not one.is_mount
                assert (one.at, one.side, one.hidden, one.withdrawn) == (
                    mount.at,
                    mount.side,
                    mount.hidden,
                    mount.withdrawn,
                )
                assert not one.prone and not mount.prone
        assert encounter.progress.actor is None or encounter[encounter.progress.actor].takes_turns


def test_whatever_play_leaves_on_a_sheet_can_be_read_back(steps):
    for *_, played in steps[::10]:
        for one in played.encounter.combatants.values():
            after = edit_sheet(played.encounter, one.id, {"name": "Renamed"}, LIMITS)
            assert after[one.id] == one.but(name="Renamed")


def test_no_one_passes_through_or_lands_beyond_a_wall(steps):
    for before, action, played in steps:
        if any("flies" in event.text for event in played.events) or any(
            one.altitude for one in before.combatants.values()
        ):
            continue
        walls = [leg for line in before.field.walls for leg in pairwise(line)]
        fences = [leg for line in before.field.fences for leg in pairwise(line)]
        fences = [] if isinstance(action, Intent) and action.extra.get("jump") else fences
        places = {id: one.at for id, one in before.combatants.items()}
        for event in (event for event in played.events if event.kind == "move"):
            for leg in pairwise(event.fields["path"]):
                assert all(distance_between_legs(*leg, *barrier) > 0 for barrier in walls + fences)
            places |= dict.fromkeys(before[event.fields["actor"]].body.seats, event.fields["path"][-1])
        for id, one in played.encounter.combatants.items():
            assert all(distance_between_legs(places[id], one.at, *wall) > 0 for wall in walls)


def test_pausing_at_every_roll_and_choice_equals_uninterrupted_play(steps):
    for before, action, played in steps[::2]:
        events, tape = [], ()
        for taped in played.tape:
            paused = perform(before, action, Nobody(), tape)
            assert request_of(paused.waiting) == taped.request
            assert isinstance(paused.waiting, Ask) == isinstance(taped.answer, str)
            events, tape = events + paused.events, (*paused.tape, Taped(taped.request, taped.answer))
        resumed = perform(before, action, Nobody(), tape)
        assert (resumed.encounter, events + resumed.events, resumed.waiting) == (played.encounter, played.events, None)


def test_no_event_that_a_side_sees_names_someone_hidden_from_it(steps):
    secrets = 0
    for before, _, played in steps:
        unseen = {id: one.side for id, one in before.combatants.items() if one.hidden and played.encounter[id].hidden}
        for event in played.events:
            for id in unseen.keys() & re.findall(r"zz\w+", f"{event.text} {json.dumps(event.fields)}"):
                assert unseen[id] in event.secret_of, event
                secrets += 1
    assert secrets


def test_someone_hidden_changes_nothing_for_the_other_sides(steps):
    for before, action, _ in turns(steps)[::3]:
        actor, without = before[action.actor], before
        for one in before.combatants.values():
            without = without if sees(actor, one) else remove_combatant(without, one.id)
        if without is not before:
            assert list(suggestions(before, actor, LIMITS)) == list(suggestions(without, actor, LIMITS))


def test_any_accepted_maneuver_has_odds_that_another_process_could_work_out(steps):
    for before, action, _ in [turn for turn in turns(steps) if turn[1].target][::6]:
        planned = pickle.loads(pickle.dumps(plan(before, action)))
        assert all(roll.described() for roll in planned.opening_rolls())
        with contextlib.suppress(OverBudget):
            odds = planned.odds(15_000)
            assert all(value >= 0 and (what == "damage" or value < 1 + 1e-9) for (what, _), value in odds.items())


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_spoiled_scenario_is_playable_or_has_its_mistakes_listed(ruleset):
    refused = 0
    for seed in SEEDS:
        random = Random(seed)
        _, encounter = worlds.world(random, ruleset)
        sheets = {id: sheet_of(one) for id, one in encounter.combatants.items()}
        field = {
            "width": worlds.WIDTH,
            "walls": encounter.field.walls,
            "areas": [{"label": "A", "points": [[0, 0], [9, 0], [0, 9]]}],
        }
        whole = {"ruleset": ruleset.name, "field": field, **encounter.book.own, "combatants": sheets, "dice": "table"}
        for _ in range(12):
            try:
                _, read = read_scenario(worlds.spoiled(random, whole), RULESETS)
            except Mistakes as mistakes:
                assert all(": " in line for line in mistakes.lines) and str(mistakes).encode()
                refused += 1
            else:
                _play_a_turn(random, perform(read, Start(), Dice(random)).encounter)
    assert 0 < refused < 12 * len(SEEDS)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_spoiled_edit_is_playable_or_has_its_mistakes_listed(ruleset):
    fates = Counter()
    for seed in SEEDS:
        random = Random(seed)
        settings, encounter = worlds.world(random, ruleset)
        encounter = perform(encounter, Start(), Dice(random)).encounter
        for number in range(20):
            id, sort = random.choice(list(encounter.combatants)), random.choice(["sheet", "sheet", "add", "table"])
            words = sheet_of(random.choice(list(encounter.combatants.values())))
            if sort == "table":
                words = worlds.table(random, ruleset) | {"order": list(encounter.order), "dice": "table"}
            words = words if sort == "add" else {word: words[word] for word in worlds.some(random, words, 3)}
            patch = patch if isinstance(patch := worlds.spoiled(random, words), dict) else words
            try:
                if sort == "table":
                    settings, encounter = edit_table(settings, encounter, patch, LIMITS)
                elif sort == "add":
                    added = add_combatant(encounter, f"zzn{number}", patch | {"at": worlds.place(random)}, LIMITS)
                    encounter = mustered(encounter, added, LIMITS)
                else:
                    encounter = mustered(encounter, edit_sheet(encounter, id, patch, LIMITS), LIMITS)
            except Mistakes as mistakes:
                places = {"table": "", "sheet": "combatants.", "add": ("combatants.", "troops.")}[sort]
                assert mistakes.lines and all(line.startswith(places) and ": " in line for line in mistakes.lines)
                fates[sort, "refused"] += 1
            else:  # whatever was let in is a sheet that would be let in again
                for one in encounter.combatants.values():
                    assert edit_sheet(encounter, one.id, {}, LIMITS)[one.id] == one
                fates[sort, "accepted"] += 1
            encounter = _play_a_turn(random, settled(encounter, []))
    assert len(fates) == 6, fates


def _play_a_turn(random, encounter):
    if encounter.progress.actor is None:
        return encounter
    played = perform(encounter, next(suggestions(encounter, encounter[encounter.progress.actor], LIMITS)), Dice(random))
    assert played.waiting is None
    return played.encounter


BUNDLED = [
    (ruleset, file)
    for ruleset in RULESETS.values()
    if ruleset.scenarios
    for file in ruleset.scenarios.iterdir()
    if file.is_file()
]


@pytest.mark.parametrize(("ruleset", "file"), BUNDLED, ids=[file.name for _, file in BUNDLED])
def test_bots_fight_a_bundled_scenario_to_its_end(ruleset, file):
    _, fresh = read_scenario(tomllib.loads(file.read_text("utf-8")), RULESETS, libraries=starters)
    for seed in range(3):
        assert fight_out(Position(fresh), Random(seed).randrange, LIMITS).ending in ("victory", "no_victor")
