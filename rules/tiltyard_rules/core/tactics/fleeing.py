"""[withdraw] Leaving the fight: when, by which edge, and when there is nothing for it but to yield."""

import math
from collections.abc import Iterator
from itertools import islice

from ..basics.values import Point
from ..geometry.plane import distance_to_leg, snapped
from ..maneuvers.withdrawing import escapes
from ..routing.way import Way
from .candidate import MOVE, Candidate, Deed
from .foe import Foe
from .matchups import OUTRUNS
from .outlook import Outlook
from .roads import Road
from .searching import at_large
from .sources.saddles import saddles
from .sources.spurs import is_last_wind, with_spurs

_BREAKS = {"timid": 0.3, "steady": 0.75, "fearless": math.inf}  # the share of health lost
_OUTNUMBERED = {"timid": 2, "steady": 4, "fearless": math.inf}  # to one, once half as hurt as that
_LOST_CAUSE = {"timid": 0.5, "steady": 0.25}  # of the enemy's strength
_PATIENT = 10  # rounds that one who is unhurt puts up with being shot at
_OUTMATCHED = 4  # times its own might
_ALONG_THE_EDGE = (0, 0.5, -0.5)  # turns' movement from the nearest place on it
_EXITS_TRIED = 4
_PAST_AN_ENEMY = 2  # the turns' movement that it would go out of its way not to run right past one
_PURSUED = 2  # turns from the edge, beyond which one who can be caught gives up
_HOPELESS = 6  # and anyone does, whom the enemy can still harm
_WITHDRAW = Deed("withdraw")


def why_leave(view: Outlook) -> str | None:
    """None if it stays. No one leaves of itself whose going would throw the side's goal away."""
    if view.task.kind == "flee":
        return "Flees"
    is_needed = view.aims.is_bound(view.actor) or (view.aims.ours and not view.friends)
    if is_needed or view.actor.morale == "fearless" or not view.actor.alert:
        return None
    if not view.foes:  # [fog] One who is running does not turn back as soon as the enemy is out of sight.
        return _why_broken(view) if at_large(view.encounter, view.actor.side) else None
    return _why_broken(view) or _why_beaten(view) or _why_helpless(view)


def _why_broken(view: Outlook) -> str | None:
    actor = view.actor
    lost = 1 - view.me.left / view.me.whole
    if view.me.jousts:
        is_spent = (actor.prone and 2 * lost >= 1) or lost >= _BREAKS[actor.morale]
        return "Too hurt to run another course" if is_spent else None
    if lost >= _BREAKS[actor.morale]:
        return "Too badly hurt to fight on" if actor.morale == "steady" else "Hurt, and has had enough"
    if lost >= _BREAKS[actor.morale] / 2:
        sides = [one.side for one in view.encounter.combatants.values() if one.takes_turns and not one.routed]
        friends = sides.count(actor.side)
        if len(sides) - friends >= _OUTNUMBERED[actor.morale] * friends:
            return "Hurt, and outnumbered"
    return None


def _why_beaten(view: Outlook) -> str | None:
    """Half of its side is gone, and the rest are far outmatched. One who need only hold out stays.

    So does a player's character, for as long as a friend does.
    """
    if view.actor.player and view.friends:
        return None
    if view.aims.ours or len(view.friends) >= len(view.foes) or view.sides.upper_hand > _LOST_CAUSE[view.actor.morale]:
        return None
    side = [one for one in view.encounter.combatants.values() if one.side == view.actor.side and not one.is_mount]
    gone = [one for one in side if not one.fighting]
    return "The day is lost" if 2 * len(gone) >= len(side) else None


def _why_helpless(view: Outlook) -> str | None:
    actor = view.actor
    if view.aims.ours or view.me.crew.own.powers or actor.dropped or view.me.jousts:
        return None
    if not any(foe.ours or foe.one.prone for foe in view.foes):
        return None if _has_a_mount_to_hand(view) else "Can hurt no one here"
    is_disarmed = actor.out_of_shots and not view.friends
    if is_disarmed and sum(foe.profile.might for foe in view.foes) > _OUTMATCHED * view.me.might:
        return "Out of arrows, and outmatched"
    if view.post is None and _cannot_catch_the_archers(view):
        return "Cannot catch the archers, or shoot back"
    return None


def _has_a_mount_to_hand(view: Outlook) -> bool:
    return not view.actor.rides and next(iter(saddles(view)), None) is not None


def _cannot_catch_the_archers(view: Outlook) -> bool:
    """Every enemy shoots and is too quick for the whole side; and it has been hurt, or has waited long enough."""
    if not all(foe.profile.is_archer and foe.profile.most > OUTRUNS * view.me.most for foe in view.foes):
        return False
    if view.me.left == view.me.whole and view.encounter.progress.round < _PATIENT:
        return False
    ours = view.sides.our_profiles
    slowest = min(foe.profile.most for foe in view.foes)
    in_reach = view.foes[0].distance < view.foes[0].touching + view.me.step + 1
    return not in_reach and not any(one.fire or OUTRUNS * one.most >= slowest for one in ours)


def fleeing(view: Outlook, reason: str) -> Iterator[Candidate]:
    """It runs if it can get away, and otherwise yields."""
    actor = view.actor
    stay = view.ways.stay
    if stay and escapes(view.encounter, actor, stay.at):
        yield Candidate(_WITHDRAW, stay, {}, reason)
    if actor.behind and not actor.prone:
        yield Candidate(Deed("wait"), view.ways.here, {}, f"{reason}, and clings on")
    elif not view.me.jousts and not (actor.prone and any(_is_upon(foe) for foe in view.foes)):
        yield from _running(view, reason)
    if stay:
        yield Candidate(_WITHDRAW, stay, {}, reason if view.me.jousts else f"{reason}. There is no getting away")


def _is_upon(foe: Foe) -> bool:
    blow = foe.theirs.get("blow")
    return blow is not None and not foe.one.prone and foe.distance <= foe.touching + blow.arm.reach + foe.profile.step


def _running(view: Outlook, reason: str) -> Iterator[Candidate]:
    roads = filter(None, map(view.ways.road_to, islice(_exits(view), _EXITS_TRIED))) if view.me.most else ()
    for road in sorted(roads, key=lambda road: road.cost + _enemies_passed(view, road.path[0])):
        if _is_hopeless(view, road):
            continue
        if view.actor.prone:
            yield Candidate(Deed("stand"), view.ways.here, {}, "Gets up to run")
            return
        way = view.ways.along(road.path, view.me.most)
        if way and len(way.held) <= 1:
            yield from _spurring_on(view, road, reason)
            yield Candidate(_WITHDRAW if _gets_away(view, way) else MOVE, way, {}, reason)


def _spurring_on(view: Outlook, road: Road, reason: str) -> Iterator[Candidate]:
    """[spur] With an enemy behind and more than a turn to go, but never so as to blow the mount."""
    is_wanted = view.actor.rides and view.foes and road.cost > view.me.most and not is_last_wind(view)
    faster = with_spurs(view) if is_wanted else None
    way = faster.ways.along(road.path, faster.me.most) if faster else None
    if way and way.cost > view.me.most and not (way.held or view.ways.rolls(way)):
        yield Candidate(Deed("move", extra={"spur": True}), way, {}, reason)


def _gets_away(view: Outlook, way: Way) -> bool:
    return way.cost <= view.me.step and escapes(view.encounter, view.actor, way.at)


def _exits(view: Outlook) -> Iterator[Point]:
    """Places on the field's edge: the nearest that are away from the enemy come first."""
    field = view.encounter.field
    margin = view.me.radius + view.encounter.book.field_rules.escape_reach / 2
    x, y = view.actor.at
    places = []
    for share in _ALONG_THE_EDGE:
        across = min(max(margin, x + share * view.me.most), field.width - margin)
        down = min(max(margin, y + share * view.me.most), field.height - margin)
        places += [(across, margin), (across, field.height - margin), (margin, down), (field.width - margin, down)]
    return map(snapped, sorted(places, key=lambda place: math.dist((x, y), place) + _enemies_passed(view, place)))


def _enemies_passed(view: Outlook, place: Point) -> float:
    """In meters: by how much nearer a straight run there would bring it to each."""
    nearer = (1 - distance_to_leg(foe.one.at, view.actor.at, place) / max(1, foe.distance) for foe in view.foes)
    return _PAST_AN_ENEMY * view.me.most * max(nearer, default=0)


def _is_hopeless(view: Outlook, road: Road) -> bool:
    turns = road.cost / view.me.most
    dangers = [foe for foe in view.foes if foe.theirs]
    if turns > _HOPELESS:
        return any("shot" in foe.theirs or foe.profile.most >= view.me.most for foe in dangers)
    return turns > _PURSUED and any(foe.profile.most > OUTRUNS * view.me.most and _is_upon(foe) for foe in dangers)
