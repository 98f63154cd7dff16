"""Small fights of starter sheets, played by the tactics. Those whose ids begin with one letter are on one side."""

from random import Random

from tests.bench.bands import LIMITS, encounter_of
from tests.rules.clash.seeded import SeededTable
from tiltyard_rules.core import Intent
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.autoplay import Position, fight_out
from tiltyard_rules.core.turns.options import suggestions
from tiltyard_rules.core.turns.perform import perform

BOTH = ("scarterra", "clash")
BADLY_HURT = {"scarterra": {"damage": {"lethal": 8}}, "clash": {"damage": {"wounds": 20}}}


def skirmish(ruleset, field=None, goals=(), **cast):
    """Each of the cast is (starter, place), or has more of its sheet as well. They act in this order."""
    sheets = {id: {"like": like, "at": at, "side": id[0], **dict(*more)} for id, (like, at, *more) in cast.items()}
    made = encounter_of(
        ruleset, {"width": 140, "height": 80, **(field or {})}, sheets, order=list(cast), goals=list(goals)
    )
    return started(made)


def started(encounter):
    return perform(encounter, Start(), SeededTable(0, advised=True)).encounter


def best(encounter):
    return next(suggestions(encounter, encounter[encounter.progress.actor], LIMITS))


def end_of(encounter, intent):
    return (encounter[intent.actor].at, *intent.path)[-1]


def played(encounter, rounds, idle="", seed=0):
    """(intent, the encounter after it) for each turn of a side that is not `idle`. Those who are only wait."""
    table = SeededTable(seed, advised=True)
    while not encounter.progress.decided and encounter.progress.round <= rounds:
        actor = encounter[encounter.progress.actor]
        intent = Intent(actor.id, "wait") if actor.side in idle else best(encounter)
        encounter = perform(encounter, intent, table).encounter
        if actor.side not in idle:
            yield intent, encounter


def simulated(encounter, seed=0):
    return fight_out(Position(encounter), Random(seed).randrange, LIMITS)
