"""Getting back in the saddle with one's weapon, and getting out of it when the mount is spent."""

import math
from collections.abc import Iterator

from ...basics.text import spoken
from ...basics.values import Point
from ...geometry.plane import ahead, bearing
from ...riding.saddle import seating_objections, why_no_seat
from ...routing.way import Way
from ...state.combatant import Combatant
from ..candidate import MOVE, WAIT, Candidate, Deed, Features
from ..nearby import free_mounts
from ..outlook import Outlook

_HOBBLING = 14  # meters a turn
_SPENT = 0.3  # of a saddle's worth: to be rid of such a mount
_WEAPON = 1.1  # the same: a weapon is picked up first
_FOR_A_RUNNER = 12  # the same, for one who has somewhere to reach
_BESIDE = 15  # meters
_MOST_MOUNTS = 2
_ROUND_IT = (0, 50, -50, 100, -100)  # degrees
_SPARE = 0.05  # meters


def saddles(view: Outlook) -> Iterator[Candidate]:
    actor = view.actor
    if actor.rides and actor.body.driverless:  # [carriage]
        gains: Features = {"saddle_regained": _FOR_A_RUNNER if view.aims.is_bound(actor) else 1}
        yield Candidate(Deed("mount", actor.rides), view.ways.here, gains, "No one else has the reins")
    elif actor.rides:
        yield from _dismounting(view)
        yield from _for_an_empty_carriage(view)
    elif not actor.is_mount and view.me.most:
        yield from _fetching(view)
        yield from _remounting(view)


def _dismounting(view: Outlook) -> Iterator[Candidate]:
    """[lamed] From a mount that is too hurt to be remounted, and slower than its rider."""
    mount = view.me.mount
    if mount and 2 * mount.left <= mount.whole and view.me.most < _HOBBLING and not (view.actor.behind or view.shoots):
        yield Candidate(Deed("dismount"), view.ways.here, {"saddle_regained": _SPENT}, "The mount is spent")


def _for_an_empty_carriage(view: Outlook) -> Iterator[Candidate]:
    """[carriage] An escort who is beside it gets down, to drive it on."""
    ward = view.encounter.combatants.get(view.aims.ward_of(view.actor) or "")
    is_empty = ward and ward.id in view.aims.carriages and not ward.aboard and _may_take(view, ward)
    if ward and is_empty and view.encounter.gap(view.actor, ward) <= _BESIDE:
        gains = {"saddle_regained": _FOR_A_RUNNER / 2}
        yield Candidate(Deed("dismount"), view.ways.here, gains, f"No one is left to drive {ward.name}")


def _fetching(view: Outlook) -> Iterator[Candidate]:
    """[dropped]"""
    actor = view.actor
    for dropped in actor.dropped[:1]:
        reach = view.me.radius + view.encounter.book.field_rules.pickup_reach
        reason = f"Picks up the {spoken(dropped.weapon)}"
        distance = math.dist(actor.at, dropped.at)
        if distance <= reach and not view.encounter.field.walled(
            actor.at, dropped.at
        ):  # as any turn that ends here does
            yield Candidate(WAIT, view.ways.here, {"saddle_regained": _WEAPON / 2}, reason)
        elif distance < view.me.most and (way := _way_to(view, dropped.at, reach, view.me.most)):
            yield Candidate(MOVE, way, {"saddle_regained": _WEAPON}, reason)


def _remounting(view: Outlook) -> Iterator[Candidate]:
    actor = view.actor
    for mount in free_mounts(view.encounter, actor)[:_MOST_MOUNTS]:
        if _is_fit(view, mount):
            turns = math.ceil(max(0, view.encounter.gap(actor, mount) - view.me.step) / view.me.most)
            is_needed = view.aims.is_bound(actor) or mount.id in view.aims.carriages
            worth = (_FOR_A_RUNNER if is_needed else 1) / (1 + turns) ** 1.5
            yield Candidate(MOVE, view.ways.here, {"saddle_regained": worth}, real=_mounting(view, mount, worth))


def _may_take(view: Outlook, mount: Combatant) -> bool:
    """Another player's is not the tactics' to take."""
    return mount.player in (None, view.actor.player)


def _is_fit(view: Outlook, mount: Combatant) -> bool:
    encounter = view.encounter
    if not _may_take(view, mount) or encounter.book.can(mount.kind, "swims"):
        return False
    if why_no_seat(encounter.book, mount, False) or any(seating_objections(encounter, view.actor, mount, False)):
        return False
    if mount.id in view.aims.carriages:
        return True
    if encounter.book.mounts[mount.kind].top_pace != "gallop" or not view.style.can_ride(encounter, view.actor, mount):
        return False
    distance = math.dist(view.actor.at, mount.at)
    friends = (friend.one for friend in view.friends)
    if any(one.on_foot and one.prone and math.dist(one.at, mount.at) < distance for one in friends):
        return False  # it is theirs
    health = view.sides.profile(mount)
    return 2 * health.left > health.whole


def _mounting(view: Outlook, mount: Combatant, worth: float) -> Iterator[Candidate]:
    if view.foes and not view.aims.is_bound(view.actor) and not view.ways.could_ride_to(mount, view.foes[0].one.at):
        return  # it may just have got down for that
    reach = view.me.radius + view.encounter.radius(mount) + view.encounter.book.field_rules.mounting_reach
    gains = {"saddle_regained": worth}
    in_reach = math.dist(view.actor.at, mount.at) <= reach
    if way := view.ways.here if in_reach else _way_to(view, mount.at, reach, view.me.step):
        yield Candidate(Deed("mount", mount.id), way, gains, "Back in the saddle")
    elif way := view.ways.toward(ahead(mount.at, bearing(mount.at, view.actor.at), reach - _SPARE), view.me.most):
        yield Candidate(MOVE, way, gains, f"Runs for {mount.name}")


def _way_to(view: Outlook, place: Point, reach: float, most: float) -> Way | None:
    """Straight to within reach of a place."""
    for turn in _ROUND_IT:
        end = ahead(place, bearing(place, view.actor.at) + turn, reach - _SPARE)
        way = view.ways.straight(end, most) if math.dist(view.actor.at, end) <= most else None
        if way and not view.encounter.field.walled(end, place):
            return way
    return None
