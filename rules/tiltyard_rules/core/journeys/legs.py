"""A journey as a task has it: the whole of it for a map, or its next turn."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from ..basics.budget import OverWork, budget, spend
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.tasks import Task
from ..turns.tasks import has_arrived
from .going import NoWay, going
from .lining_up import charge_is_on, lining_up
from .stages import Stage, as_routed

_USUAL_WORK = 150_000
_MOST_WORK = 1_000_000  # on a journey that someone has asked for


def is_done(known: Encounter, mover: Combatant, task: Task) -> bool:
    """Whether the place is reached, or the charge is on."""
    if task.who:
        return charge_is_on(known, mover, known[task.who])
    return task.to is not None and has_arrived(known, mover, task.to)


def journey(known: Encounter, mover: Combatant, task: Task) -> list[Stage]:
    """Every turn of one that is not done; none if no way is found. A route is kept for as long as it serves."""
    for work in (_USUAL_WORK, _MOST_WORK):
        spend(work)  # beforehand, so that the request counts as costly before it has been
        try:
            with budget(work):
                return list(_stages(known, mover, task))
        except NoWay:
            break
        except OverWork:
            continue
    return []


def next_leg(known: Encounter, actor: Combatant, task: Task) -> Intent | None:
    """For the tactics: this turn's move. None if the journey is done, or if no way is found."""
    with suppress(NoWay, OverWork), budget(_USUAL_WORK):
        if not is_done(known, actor, task):
            reason = f"Lines up a charge at {known[task.who].name}" if task.who else "Goes where it was sent"
            return evolve(next(_stages(known, actor, task)).planned.intent, reason=reason)
    return None


def _stages(known: Encounter, mover: Combatant, task: Task) -> Iterator[Stage]:
    kept = as_routed(known, mover, task.route)
    if kept and is_done(kept[-1].after, kept[-1].mover, task):
        return iter(kept)
    if task.who:
        return iter(lining_up(known, mover, known[task.who]))
    return going(known, mover, task.to or mover.at)
