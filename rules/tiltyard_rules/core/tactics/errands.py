"""[tasks] The tasks that say where to go: a journey, and a patrol."""

import math
from collections.abc import Iterator

from ..basics.values import Point
from ..journeys.legs import next_leg
from ..state.intent import Intent
from .outlook import Outlook
from .searching import lead_for
from .stealth import quiet_step


def errands(view: Outlook) -> Iterator[Intent]:
    """Nothing once the journey is done, or the patrol has noticed an enemy."""
    actor = view.actor
    task = view.task
    if task.is_journey and (leg := next_leg(view.encounter, actor, task)):
        yield leg
    if task.kind == "patrol" and task.points and not (view.foes and actor.alert):
        if actor.alert and (lead := lead_for(view.encounter, actor)):  # [search]
            yield from _walking(view, lead.place, view.me.most, lead.reason)
        yield from _walking(view, task.points[0], quiet_step(view.me), "Walks its round")


def idling(view: Outlook) -> Iterator[Intent]:
    """[watch] One who has noticed nothing keeps to its post, and attacks no one."""
    post = view.post
    if post and math.dist(view.actor.at, post.station) > post.slack:
        yield from _walking(view, post.station, quiet_step(view.me), post.reason)
    yield Intent(view.actor.id, "wait", reason="Has noticed nothing")


def _walking(view: Outlook, place: Point, most: float, reason: str) -> Iterator[Intent]:
    if most and (way := view.ways.toward(place, most)):
        extra = {"jump": True} if way.jumps else {}
        yield Intent(view.actor.id, "move", path=way.path, altitudes=way.altitudes, extra=extra, reason=reason)
