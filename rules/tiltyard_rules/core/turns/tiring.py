"""[wind, blown] What a turn has cost a mount, or given back to it."""

import math

from ..basics.values import Point
from ..geometry.plane import SLACK
from ..riding.gaits import paces_of
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event


def with_wind_reckoned(encounter: Encounter, mount: Combatant, came_from: Point, events: list[Event]) -> Encounter:
    """After a turn that it began at that place."""
    if mount.spurred:
        return encounter.with_(_after_spurs(mount, events))
    if mount.wind is None:  # which is all of it
        return encounter
    book = encounter.book
    full = book.mounts[mount.kind].wind
    if book.wind_of(mount) >= full or not mount.fighting or not _took_it_easy(encounter, mount, came_from):
        return encounter
    wind = book.wind_of(mount) + 1
    events.append(event("wind", f"{mount.name} gets its breath, and has {wind} wind.", [mount], wind=wind))
    return encounter.with_(mount.lacking("blown").noting(wind=None if wind == full else wind))


def _after_spurs(mount: Combatant, events: list[Event]) -> Combatant:
    mount = mount.noting(spurred=False)
    if mount.wind != 0:
        return mount
    events.append(event("blown", f"{mount.name} is blown.", [mount]))
    return mount.having("blown")


def _took_it_easy(encounter: Encounter, mount: Combatant, came_from: Point) -> bool:
    """Its pace does not tell of a ride that was cut short, or of one with no rider, so the distance counts too."""
    if mount.pace not in ("standing", "slow"):
        return False
    paces = paces_of(encounter, encounter.rider_of(mount) or mount.lacking("blown"))
    slow = dict(paces).get("slow", paces[-1].up_to * encounter.book.riding.slow_share)
    return math.dist(came_from, mount.at) <= slow + SLACK
