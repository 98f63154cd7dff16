"""What holds in fog in every installed ruleset, over seeded random fields, sheets and intents."""

import contextlib
import json
import os
import pickle
import re
from random import Random

import pytest

from tests.rules import worlds
from tests.rules.bouts import Dice
from tests.rules.test_properties import Nobody, Whims
from tests.rules.worlds import RULESETS
from tiltyard_rules.api import edit, edit_table, odds, plan, seen_by, settle, witnessed
from tiltyard_rules.core import Illegal, Limits
from tiltyard_rules.core.engine.play import play
from tiltyard_rules.core.sight.looking import looked
from tiltyard_rules.core.turns.options import suggestions
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.values import NO_SIGHTINGS, OverBudget, Patches, Start, Viewer

pytestmark = pytest.mark.thorough

SEEDS = range(int(os.environ.get("TILTYARD_SEEDS", "10")))
LIMITS = Limits()
VIEWERS = [Viewer(gm=False, sides=frozenset([side])) for side in worlds.SIDES]


def meddled(random, encounter, stage):
    id = random.choice(list(encounter.combatants))
    words = {"watch": random.choice(["alert", "idle", "idle", "asleep"]), "at": worlds.place(random)}
    words |= {"light": random.choice([0, 8]), "dark_sight": random.choice([0, 30]), "hidden": random.random() < 0.2}
    with contextlib.suppress(Illegal):
        patch = {word: words[word] for word in worlds.some(random, words, 3)}
        return settle(encounter, edit(encounter, Patches({id: patch}), stage, LIMITS).encounter, stage).encounter
    return encounter


def night(ruleset, seed):
    """Each turn of one random fight, as (the encounter before, the intents tried, what came of the last)."""
    random = Random(seed)
    settings, clear = worlds.world(random, ruleset)
    field = {"fog": True, "light": random.choice(["day", "night", "night"])}
    field["lights"] = [{"at": worlds.place(random), "radius": 10} for _ in range(2)]
    encounter = settle(clear, edit_table(settings, clear, {"field": field}, LIMITS)[1], "setup").encounter
    for _ in range(8):
        encounter = meddled(random, encounter, "setup")
    encounter = perform(encounter, Start(), Dice(random)).encounter
    for _ in range(25):
        if encounter.progress.actor is None:
            return
        actor = encounter[encounter.progress.actor]
        known = seen_by(encounter, Viewer.of(actor))
        tried = []
        wild = [worlds.wild_intent(random, known, actor) for _ in range(random.choice([0, 10]))]
        for intent in (*wild, next(suggestions(encounter, actor, LIMITS))):
            tried.append(intent)
            with contextlib.suppress(Illegal):
                played = perform(encounter, intent, Whims(random))
                break
        else:
            pytest.fail(f"seed {seed}: the suggestion {intent} was refused")
        yield encounter, tried, played
        encounter = meddled(random, played.encounter, "playing") if random.random() < 0.3 else played.encounter


@pytest.fixture(scope="module", params=RULESETS)
def turns(request):
    return [turn for seed in SEEDS for turn in night(RULESETS[request.param], seed)]


def test_sight_that_is_kept_up_to_date_is_as_if_worked_out_afresh(turns):
    assert {"alert", "alarm", "attack"} <= {one.kind for *_, played in turns for one in played.events}
    for encounter in (state for before, _, played in turns for state in (before, played.encounter)):
        blind = encounter.having_seen(NO_SIGHTINGS)
        assert encounter.sightings.seen == looked(blind, blind).sightings.seen


def test_an_intent_is_routed_or_refused_just_as_it_would_be_without_the_unseen(turns):
    def outcome(encounter, intent):
        try:
            return plan(encounter, intent).intent
        except Illegal as why:
            return str(why), why.details

    for before, tried, _ in turns:
        known = seen_by(before, Viewer.of(before[tried[0].actor]))
        for intent in tried:
            assert outcome(before, intent) == outcome(known, intent)


def test_no_event_names_anyone_but_those_whom_it_is_about_and_those_in_view(turns):
    for before, _, played in turns:
        for viewer in VIEWERS:
            heard = [told for one in played.events for told in witnessed(one, viewer, before, played.encounter)]
            known = [seen_by(state, viewer) for state in (before, played.encounter)]
            ids = {id for state in known for id in state.combatants}
            ids |= {id for memory in known[1].sightings.last_seen.values() for id in memory}
            ids |= {seat for id in ids for state in (before, played.encounter) for seat in state[id].body.seats}
            for told in heard:
                assert set(re.findall(r"zz\w+", f"{told.text} {json.dumps(told.fields)}")) <= ids, told


def test_a_side_is_told_all_that_is_about_its_own_people_alone(turns):
    for before, tried, played in turns:
        actor = before[tried[-1].actor]
        for one in played.events:
            is_on_another = tried[-1].at is not None and one.kind == "roll"  # A burst may catch someone unseen.
            if one.fields.get("about") == [actor.id] and not is_on_another:
                assert witnessed(one, Viewer.of(actor), before, played.encounter) == [one]


def test_pausing_at_every_roll_and_choice_equals_uninterrupted_play(turns):
    for before, tried, played in turns:
        events = []
        for answered in range(len(played.tape) + 1):
            paused = perform(before, tried[-1], Nobody(), played.tape[:answered])
            events += paused.events
        assert (paused.encounter, events) == (played.encounter, played.events)


def test_the_chance_of_being_noticed_is_how_often_it_happens(turns):
    checked = 0
    for before, tried, _ in turns:
        planned = pickle.loads(pickle.dumps(plan(before, tried[-1])))
        if checked == 4 or not planned.plan.ahead or not planned.plan.ahead.notices or not planned.plan.marks:
            continue
        with contextlib.suppress(OverBudget):
            chances = {id: one["alerted"] for id, one in odds(planned, 50_000).combatants.items() if "alerted" in one}
            table = Dice(Random(1))
            ends = [play(planned.start, planned.plan.run, table, kinds=()).encounter for _ in range(150)]
            assert {id: sum(end[id].alert for end in ends) / 150 for id in chances} == pytest.approx(chances, abs=0.13)
            checked += 1
    assert checked
