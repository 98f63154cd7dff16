"""[routes] From an intent that leaves the way open to one with a path."""

import math

from attrs import evolve

from ..model.encounter import Encounter, Intent
from ..model.geometry import snapped
from ..model.values import Illegal, Limits
from ..movement.pathfinding import route


def routed(encounter: Encounter, intent: Intent, limits: Limits) -> Intent:
    """The intent with a path in place of its `to`."""
    if intent.to is None:
        return intent
    if intent.path:
        raise Illegal("Give a path or a place to go to, not both.", "routes")
    actor, (x, y) = encounter[intent.actor], intent.to
    if not encounter.field.holds(intent.to):
        raise Illegal(f"({x:g}, {y:g}) is off the field.", "routes")
    path = route(encounter, actor, snapped(intent.to), math.inf)
    if (actor.at, *path)[-1] != snapped(intent.to) or len(path) > limits.waypoints:
        raise Illegal(f"{actor.name} has no way to ({x:g}, {y:g}).", "routes")
    return evolve(intent, path=path, to=None)
