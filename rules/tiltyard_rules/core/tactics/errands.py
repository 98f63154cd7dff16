"""[tasks] The tasks that say where to go: a journey, and a patrol."""

from collections.abc import Iterator

from ..journeys.legs import next_leg
from ..state.intent import Intent
from .outlook import Outlook


def errands(view: Outlook) -> Iterator[Intent]:
    """Nothing once the journey is done, or the patrol has noticed an enemy."""
    actor = view.actor
    task = view.task
    if task.is_journey and (leg := next_leg(view.encounter, actor, task)):
        yield leg
    if task.kind == "patrol" and task.points and not (view.foes and actor.alert) and view.me.most:
        walk = view.me.gaits.paces[1].up_to
        if way := view.ways.toward(task.points[0], walk):
            extra = {"jump": True} if way.jumps else {}
            yield Intent(
                actor.id, "move", path=way.path, altitudes=way.altitudes, extra=extra, reason="Walks its round"
            )
