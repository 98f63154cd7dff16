"""Blows from the path's end."""

import math
from cmath import phase
from collections.abc import Iterator

from msgspec.structs import replace

from ...geometry.plane import ahead, bearing, turn_between
from ...riding.facing import arc_of
from ...routing.closing import WITHIN
from ...routing.way import Way
from ..candidate import MOVE, Candidate
from ..foe import Foe
from ..matchups import Blow
from ..outlook import Outlook
from .attacks import deed_of, gains_of, why

_FLANKS = (150, -150, 70, -70)  # degrees from a target's heading
_NEAR_FLANK = 100  # degrees round a target that a straight line can get
_ASIDE = (35, -35, 70, -70)  # degrees round it, for when the place straight ahead is taken
_LEAST_STEP = 0.3  # meters
_WHEELS_TRIED = 3
_SHORT_RIDE = 10  # meters, beyond which heavy ground on the way may rule a blow out
_WADED = 0.8  # the share of that ground that cannot be gone round


def blow_at(view: Outlook, foe: Foe) -> Iterator[Candidate]:
    actor = view.actor
    blow = foe.ours.get("blow")
    if blow is None:
        return
    span = foe.touching + blow.arm.reach
    ride = foe.distance - span
    if ride > view.me.step or (ride > 0 and ride + view.ways.turning(foe.at) > _farthest(view, blow)):
        return
    if ride > 0 and view.ways.has_left_behind(foe.at):
        return
    arc = arc_of(view.encounter.book, foe.one, actor.at)
    way = view.ways.guess(ahead(foe.at, bearing(foe.at, actor.at), span) if ride > 0 else actor.at)
    if foe.is_set and arc == "front":
        way = replace(way, held=frozenset([foe.one.id]))
    yield Candidate(MOVE, way, gains_of(view, foe, blow, view.worth(foe, blow, arc)), real=_blows(view, foe, blow))


def _farthest(view: Outlook, blow: Blow) -> float:
    return dict(view.me.gaits.paces).get("slow", 0) if blow.arm.slowly else view.me.step


def _blows(view: Outlook, foe: Foe, blow: Blow) -> Iterator[Candidate]:
    ride = foe.distance - foe.touching - blow.arm.reach
    if view.actor.rides and ride > _SHORT_RIDE and ride + _WADED * view.ways.wading(foe.at) > _farthest(view, blow):
        return
    deed = deed_of(view, foe, blow)
    for way in _ways(view, foe, blow):
        arc = arc_of(view.encounter.book, foe.one, way.at)
        gains = gains_of(view, foe, blow, view.worth(foe, blow, arc), arc)
        if view.ways.pace(way) == "gallop" and view.ways.scout.cornered(way):
            gains["cornered"] = 1
        yield Candidate(deed, way, gains, why(view, foe, blow, way, arc) or "The best blow within reach")


def _ways(view: Outlook, foe: Foe, blow: Blow) -> list[Way]:
    """Where it stands, and a near flank; and only if those are not safe, straight up or by a wheel.

    A rider who has a flank already keeps it, and does not circle for the rear.
    """
    ways = view.ways
    target = foe.one
    reach = blow.arm.reach
    most = _farthest(view, blow)
    found = []
    stay = ways.stay
    if (
        stay
        and view.encounter.gap(view.actor, target, stay.at) <= reach
        and not view.encounter.walled(view.actor, target)
    ):
        found.append(ways.attacking_from(stay))
        if view.actor.rides and arc_of(view.encounter.book, target, stay.at) != "front" and not found[0].held:
            return found
    if not most or (target.altitude > reach and not ways.flies):
        return found
    if ways.flies:
        swoops = ways.into_reach(target, reach, most)[:2] if not found else []
        return [*found, *(ways.made(way, target.altitude) for way in swoops)]

    span = math.sqrt(max(0, (foe.touching + reach - WITHIN) ** 2 - target.altitude**2))
    this_side = bearing(target.at, view.actor.at)
    if flank := _first(view, foe, _flanks(view, foe, this_side), span, most):
        found.append(flank)
    if not found and (ahead_of_it := _first(view, foe, [this_side + turn for turn in (0, *_ASIDE)], span, most)):
        found.append(ahead_of_it)
    if view.actor.rides and all(way.held or ways.rolls(way) for way in found):
        found += _by_a_wheel(view, foe, span, most)
    return found or _through_the_press(view, foe, reach, most)


def _through_the_press(view: Outlook, foe: Foe, reach: float, most: float) -> list[Way]:
    """Where friends and loose horses have taken the nearest places.

    From farther off, it closes in first. At a gallop, there is hardly ever room to turn.
    """
    if foe.distance >= _SHORT_RIDE or view.actor.pace == "gallop":
        return []
    return view.ways.into_reach(foe.one, reach, most)[:1]


def _flanks(view: Outlook, foe: Foe, this_side: float) -> list[float]:
    """[facing] Of one who has any, those that are better than where it stands."""
    target = foe.one
    if (target.on_foot and not foe.is_set) or arc_of(view.encounter.book, target, view.actor.at) == "rear":
        return []
    flanks = (target.heading + turn for turn in _FLANKS)
    return [flank for flank in flanks if turn_between(flank, this_side) < _NEAR_FLANK]


def _first(view: Outlook, foe: Foe, bearings: list[float], span: float, most: float) -> Way | None:
    """Straight to a place at one of these bearings from the enemy."""
    for angle in bearings:
        end = ahead(foe.one.at, angle, span)
        way = view.ways.straight(end, most) if _LEAST_STEP < math.dist(view.actor.at, end) <= most else None
        if way and not view.encounter.field.walled(end, foe.one.at):
            return way
    return None


def _by_a_wheel(view: Outlook, foe: Foe, span: float, most: float) -> Iterator[Way]:
    """The shortest that is open, and not before a held weapon if that can be helped."""
    target = foe.one
    scout = view.ways.scout.within(most)
    rides = view.ways.rides(target.at)
    mark = rides.local(target.at)
    its_front = rides.direction(target.heading)
    guard = math.radians(scout.gaits.rules.front_arc) if foe.is_set else 0
    bend = math.radians(min(360, scout.gaits.limit("gallop")) / 2)
    ranked = []
    for ride in [ride for ride in rides.all if span < abs(mark - ride.end) < ride.longest - ride.length]:
        line = mark - ride.end
        if abs(phase(line / ride.facing)) < bend and abs(phase(-line / its_front)) >= guard:
            ranked.append((ride.length + abs(line), ride))
    ranked.sort(key=lambda entry: entry[0])
    for _, ride in ranked[:_WHEELS_TRIED]:
        launch = rides.followed(ride.shape)
        way = launch and scout.step(launch, ahead(target.at, bearing(target.at, launch.at), span))
        if way and scout.can_end(way) and not scout.field.walled(way.at, target.at):
            yield way
            return
