"""The turns that take someone to a place: along its guide, with the wheels that each pace calls for."""

import math
from collections.abc import Iterator
from itertools import islice

from ..basics.values import Path, Point
from ..geometry.plane import ahead, along, bearing, legs, length, shortened, snapped, turn_between
from ..riding.collision import can_stop, free_spot
from ..riding.ground import affordable
from ..routing.goals import HASTY, toward, ways_on
from ..routing.scout import Scout
from ..routing.way import Way
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .guide import Guide, Rest
from .stages import MOST_TURNS, Stage, staged_if_legal

_NEAR_ENOUGH = 0.1  # meters from its end
_GOOD_ENOUGH = 0.85  # of the movement: a turn that gains so much is not bettered
_SHORT_OF_END = (0, 2, 4, 7)  # meters, for when a turn cannot end where its movement does
_AIMS = (0.85, 0.6, 0.4, 0.2)  # shares of the movement, at which to wheel onto the line
_PULLING_UP = (0, 22, -22, 44, -44)  # degrees from the heading
_MEANT_JUMP = 0.8  # of a roll's cost, so that a fence which must be taken is not put off
_WHEELING = 90  # degrees that take about a stretch to come round by
_PATIENCE = 3  # turns that come no nearer


class NoWay(Exception):
    pass


def going(encounter: Encounter, mover: Combatant, to: Point) -> Iterator[Stage]:
    """To a place, or to a free one beside it. Raises `NoWay`, which may be after some turns."""
    end = free_spot(encounter, mover.placed(to, bearing(mover.at, to)))
    guide = Guide(encounter, mover, end)
    rest = guide.find(mover.at) if can_stop(encounter, mover, end) and end != mover.at else None
    nearest = math.inf
    wasted = 0
    for _ in range(MOST_TURNS):
        stage = rest and onward(encounter, mover, guide, rest)
        if not stage or wasted > _PATIENCE:
            break
        yield stage
        encounter = stage.after
        mover = stage.mover
        if math.dist(mover.at, end) <= _NEAR_ENOUGH:
            return
        rest = guide.rest(mover.at) or guide.find(mover.at)
        if rest and rest.cost < nearest:
            nearest = rest.cost
        else:
            wasted += 1
    raise NoWay


def onward(encounter: Encounter, mover: Combatant, guide: Guide, rest: Rest, most: float = math.inf) -> Stage | None:
    """The turn that leaves least to do, and uses no more than so much movement."""
    scout = Scout(encounter, mover, jump=True).within(most)
    ranked: list[tuple[float, Path]] = []
    for way in _ways(scout, rest.path):
        if way.path and scout.can_end(way):
            left = _left_after(scout, guide, way)
            ranked.append((left, way.path))
            if left <= max(0, rest.cost - _GOOD_ENOUGH * scout.most):
                break
    stages = (staged_if_legal(encounter, mover, path) for _, path in sorted(ranked))
    return next(filter(None, stages), None)


def _left_after(scout: Scout, guide: Guide, way: Way) -> float:
    """In meters, with what the way risks and how badly it ends."""
    rest = guide.rest(way.at)
    if rest is None:
        return math.inf
    jumps = way.jumps if scout.mover.rides else 0
    left = rest.cost + guide.roll_cost * (scout.risk(way) - jumps + _MEANT_JUMP * jumps)
    if _ends_badly(scout, way, guide.to):
        left += scout.gaits.most
    keeps_heading = scout.gaits.limit(scout.gaits.pace(way.length)) < math.inf
    if rest.path and keeps_heading and way.heading is not None:
        left += scout.stretch * turn_between(way.heading, bearing(way.at, rest.path[0])) / _WHEELING
    return left


def _ends_badly(scout: Scout, way: Way, to: Point) -> bool:
    """[stopping] At a gallop, with no room to pull up before a wall or before the journey's end."""
    overshoots = _NEAR_ENOUGH < math.dist(way.at, to) < scout.stretch / 2 + _NEAR_ENOUGH
    return scout.cornered(way) or (overshoots and scout.gaits.pace(way.length) == "gallop")


def _ways(scout: Scout, line: Path) -> Iterator[Way]:
    """Those that are cheapest to find come first."""
    start = scout.start.at
    whole = length(start, line)
    stretches = [one for a, b in legs(start, line) for one in scout.look(Way(a, None), b).stretches]
    farthest = affordable(stretches, scout.most)
    for limit in sorted({min(farthest, pace.up_to) for pace in scout.paces}, reverse=True):
        shares = (scout.follow(shortened(start, line, limit - short)) for short in _SHORT_OF_END if short < limit)
        sound = (way for way in shares if way and scout.can_end(way) and not _ends_badly(scout, way, line[-1]))
        yield from islice(sound, 1)
    aims = [share * scout.most for share in _AIMS if share * scout.most < min(whole, farthest)]
    for distance in (whole, *aims) if whole <= scout.most else aims:
        place = snapped(along(start, line, distance))
        if scout.can_stop(place):
            yield from islice(ways_on(scout, scout.start, place, HASTY), 1)
    if way := scout.follow(toward(scout, snapped(along(start, line, scout.most)))):
        yield way
    for bend in _PULLING_UP if scout.gaits.least else ():
        if way := scout.step(scout.start, ahead(start, scout.mover.heading + bend, scout.gaits.least + 0.05)):
            yield way
