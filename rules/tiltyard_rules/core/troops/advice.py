"""What one member does when it is on its own. This is all that troops ask of the tactics."""

from contextlib import suppress

from ..basics.budget import OverWork, Share, spend
from ..basics.values import Illegal
from ..maneuvers.planning import Planned, plan
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.tasks import Task

_MOST_WORK = 30_000


def advised(encounter: Encounter, one: Combatant) -> Planned:
    """[troop-turn] The best legal turn that the tactics find in time, by what its side knows."""
    return _first_legal(encounter, one) or plan(encounter, Intent(one.id, "wait"))


def flight(encounter: Encounter, one: Combatant) -> Planned:
    """[routed] Away from the enemy, and off the field. With nowhere to run, it yields."""
    if one.prone:
        return plan(encounter, Intent(one.id, "stand", reason="Gets up to run"))
    fleeing = _first_legal(encounter, one.but(task=Task("flee")), only=("move", "withdraw"))
    if fleeing:
        return fleeing
    with suppress(Illegal):
        return plan(encounter, Intent(one.id, "withdraw", reason="Is cornered"))
    return plan(encounter, Intent(one.id, "wait", reason="Has to pull up first"))


def _first_legal(encounter: Encounter, one: Combatant, only: tuple[str, ...] = ()) -> Planned | None:
    known = seen_by(encounter.with_(one), Viewer.of(one))
    left = [_MOST_WORK]
    found = None
    with suppress(OverWork), Share(left):
        for intent in known.ruleset.suggest(known, known[one.id]):
            if only and intent.maneuver not in only:
                continue
            with suppress(Illegal):
                found = plan(encounter, intent)
                break
    spend(_MOST_WORK - left[0])
    return found
