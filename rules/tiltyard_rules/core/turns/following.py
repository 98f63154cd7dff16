"""[lead] Led mounts come after their leader, and reins that can no longer be held are dropped."""

import math
from collections.abc import Iterator
from itertools import chain, islice

from msgspec.structs import replace

from ..basics.values import Path, Point
from ..geometry.plane import SLACK, ahead, heading_toward
from ..riding.collision import is_cut_off
from ..riding.reins import rein_objection
from ..routing.goals import ways_to
from ..routing.reach import nearest
from ..routing.scout import Scout
from ..sight.looking import trail_of
from ..sight.passages import steps_along
from ..state.combatant import PERSON, Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event

_SLACK_REIN = 1  # meters between the circles of a leader and a mount at heel
_AT_HEEL = (180, 125, 235, 80, 280)  # degrees from the leader's heading, the best first
_SEARCHED = 2  # of those places, for a way that is not straight


def moved_along(encounter: Encounter, mount: Combatant, path: Path, text: str, events: list[Event]) -> Encounter:
    """A riderless mount's own move, which takes no turn and meets no roll."""
    line = (mount.at, *path)
    told = event("move", text, [mount], actor=mount.id, mount=None, path=line)
    if encounter.field.foggy:  # [glimpse]
        steps = steps_along(mount.at, path, mount.heading, lambda _: mount.altitude)
        told = replace(told, trail=trail_of(encounter, mount, steps))
    events.append(told)
    return encounter.moved(mount, path[-1], heading_toward(line[-2], line[-1]))


def with_mount_following(encounter: Encounter, mount: Combatant, leader: Combatant, events: list[Event]) -> Encounter:
    """At the end of the leader's turn. One who gets away takes it along."""
    if leader.escaped:
        events.append(event("gone", f"{leader.name} leads {mount.name} away.", [mount, leader]))
        return encounter.with_(mount.having("withdrawn").noting(led_by=None))
    if encounter.gap(mount, leader) > 2 * _SLACK_REIN and (path := _way_to_heel(encounter, mount, leader)):
        encounter = moved_along(encounter, mount, path, f"{mount.name} follows on the rein.", events)
    mount = encounter[mount.id]
    if encounter.gap(mount, leader) <= encounter.book.horses.rein_length + SLACK:
        return encounter
    events.append(event("let_go", f"{mount.name} cannot keep up, and {leader.name} loses the rein.", [mount, leader]))
    return encounter.with_(mount.noting(led_by=None))


def _way_to_heel(encounter: Encounter, mount: Combatant, leader: Combatant) -> Path:
    scout = Scout(encounter, mount, jump=False)
    places = list(_places_at_heel(encounter, scout, leader))
    straight = (scout.step(scout.start, place) for place in places)
    searched = (way for place in places[:_SEARCHED] for way in islice(ways_to(scout, place), 1))
    ways = chain((way for way in straight if way and scout.can_end(way)), searched, nearest(scout, leader.at))
    way = next(ways, None)
    is_nearer = way is not None and math.dist(way.at, leader.at) < math.dist(mount.at, leader.at)
    return way.path if way and is_nearer else ()


def _places_at_heel(encounter: Encounter, scout: Scout, leader: Combatant) -> Iterator[Point]:
    distance = scout.radius + encounter.radius(leader) + _SLACK_REIN
    for turn in _AT_HEEL:
        place = ahead(leader.at, leader.heading + turn, distance)
        if scout.can_stop(place) and not is_cut_off(encounter, leader.at, place):
            yield place


def with_reins_reviewed(encounter: Encounter, events: list[Event]) -> Encounter:
    """A mount that is still led is on its leader's side."""
    led = [one for one in encounter.combatants.values() if one.kind != PERSON and one.extra.get("led_by")]
    return encounter.with_(*[_reviewed(encounter, mount, events) for mount in led]) if led else encounter


def _reviewed(encounter: Encounter, mount: Combatant, events: list[Event]) -> Combatant:
    leader = encounter.combatants.get(mount.led_by or "")
    if leader is None:
        return mount.noting(led_by=None)
    if rein_objection(mount, leader) or "tethered" in mount.conditions:
        events.append(event("let_go", f"{leader.name} no longer leads {mount.name}.", [mount, leader]))
        return mount.noting(led_by=None)
    return mount if mount.side == leader.side else mount.but(side=leader.side, player=leader.player)
