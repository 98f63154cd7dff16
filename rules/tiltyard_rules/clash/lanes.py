"""Lines for the tactics to ride: the charge itself, and the turn before it that gathers speed."""

import math
from collections.abc import Iterator

from ..core import Combatant, Encounter, Path, Point, ahead, bearing, can_stop, length, obstacle, passes
from .d20 import on_foot

_FOLLOW_THROUGH = 8  # meters past the target
_WHEEL = 2  # the least meters of the last leg, which sets the heading


def charge_lines(
    encounter: Encounter, rider: Combatant, target: Combatant, reach: float, limit: float
) -> Iterator[Path]:
    """Over one on foot, down the lane, or past either flank; failing those, to stop at contact."""
    distance = math.dist(rider.at, target.at)
    if encounter.gap(rider, target) > limit + reach:
        return
    run = min(limit - 0.02, distance + _FOLLOW_THROUGH)
    if on_foot(target) and run > distance + 2:
        yield (ahead(rider.at, bearing(rider.at, target.at), run),)
    yield (ahead(rider.at, rider.heading, run),)
    yield from passes(encounter, rider, target, reach, run - distance)
    yield ()


def run_up(encounter: Encounter, rider: Combatant, target: Combatant, reach: float, least: float, most: float) -> Path:
    """A ride of between `least` and `most` that ends facing down a clear lane past the target, or an empty path."""
    distance = math.dist(rider.at, target.at)
    span = encounter.radius(rider) + encounter.radius(target)
    toward = bearing(rider.at, target.at)
    # Against a rider, head on comes first: two who each tried for the other's flank would never meet.
    headings = [target.heading + 180, target.heading] if target.rides else []
    headings += [toward, rider.heading + 180, rider.heading, 0, 180, 90, 270]
    for offset in (span + min(reach / 2, 0.5), span + reach * 0.8):
        for heading in headings:
            flanks = (ahead(target.at, heading + side, offset) for side in (90, -90))
            for flank in sorted(flanks, key=lambda flank: math.dist(rider.at, flank)):
                for back in (max(most * 0.7, distance - most + 2 * _WHEEL), most * 0.4):
                    launch = ahead(flank, heading + 180, back)
                    path = _wheeling(rider, launch, heading, least, most)
                    if (
                        path
                        and can_stop(encounter, rider, launch)
                        and encounter.field.holds(path[0], encounter.radius(rider))
                        and not obstacle(encounter, rider, rider.at, path[0])
                        and not obstacle(encounter, rider, path[0], launch)
                        and not encounter.field.barrier(launch, flank, encounter.radius(rider))
                        and not encounter.field.walled(flank, target.at)
                    ):
                        return path
    return ()


def _wheeling(rider: Combatant, launch: Point, heading: float, least: float, most: float) -> Path:
    """Out beyond the place and back to it along the heading, far enough to be at speed."""
    direct = math.dist(rider.at, launch)
    for beyond in (_WHEEL, (least - direct) / 2 + _WHEEL, (least + direct) / 2 + 0.1) if direct <= most else ():
        path = ahead(launch, heading + 180, max(_WHEEL, beyond)), launch
        if least + 0.01 < length(rider.at, path) <= most:
            return path
    return ()
