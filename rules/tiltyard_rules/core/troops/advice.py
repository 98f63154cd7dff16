"""What one member does when it is on its own. This is all that troops ask of the tactics."""

import math
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from ..basics.budget import OverWork, Share, spend
from ..basics.values import Illegal, Point
from ..geometry.plane import snapped
from ..maneuvers.planning import Planned, plan
from ..maneuvers.withdrawing import escapes
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.tasks import Task

_MOST_WORK = 30_000
_HERD = 8  # meters within which the routed run the same way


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


def running(known: Encounter, actor: Combatant) -> Intent:
    """[routed] The one turn that the routed have, be they a troop or alone."""
    if actor.id in known.troops:
        return Intent(actor.id, "withdraw", reason="Is routed")
    return flight(known, actor).intent


def following(encounter: Encounter, one: Combatant, leads: Sequence[Planned]) -> Planned | None:
    """[routed] The flight of a comrade nearby, moved over to this one, if that risks nothing and gets it as far."""
    if one.prone:
        return None
    near = [lead for lead in leads if math.dist(_start(lead), one.at) <= _HERD and lead.plan.path]
    for lead in sorted(near, key=lambda lead: math.dist(_start(lead), one.at)):
        across = one.at[0] - _start(lead)[0]
        down = one.at[1] - _start(lead)[1]
        path = tuple([snapped((x + across, y + down)) for x, y in lead.intent.path])
        with suppress(Illegal):
            same = plan(encounter, evolve(lead.intent, actor=one.id, path=path))
            leaves = same.intent.maneuver == "withdraw"
            if same.plan.path and not same.plan.marks and (not leaves or escapes(encounter, one, same.plan.path[-1])):
                return same
    return None


def _start(planned: Planned) -> Point:
    return planned.encounter[planned.intent.actor].at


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
