"""Where a mover can get to: the fans from the nodes of a lattice that has no destination."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from ..basics.values import Path, Point
from ..geometry.plane import ahead, bearing
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Pace
from .fans import Fan, Ray, rays_of
from .flying import air_scout, can_fly
from .lattice import Lattice, Node
from .scout import Scout
from .way import Way

# Work is counted in lines looked along, for the fans after the first at each pace.
_WORK = 170  # at the fastest; a slower has its share, by how far it goes
_LEAST_WORK = 40
_WORK_AN_OBSTACLE = 6  # among many, there are more corners to look round
_WORK_IN_MAZE = 450
_WORK_IN_CORRIDOR = 4000  # for someone on foot, who sees little from any one place there, and fits every turning
_CORRIDOR = 2  # meters: there, the view ends within so many
_HEMMED_IN = 270  # over so many degrees
_WORK_OF_FAN = 4
_MOST_MOVES = 150
_LEAST_LEFT = 0.5  # meters of movement, without which a node is not worth a fan
_NEAR_ENDS = 20  # how many of the nearest ends are tried
_SHORT_OF_END = (0.05, 2)  # meters; the second is for when someone stands there
_JUMP = 2  # meters nearer that a jump must come, to be worth it


class Region(NamedTuple):
    pace: str
    jump: bool
    fly: bool
    polygons: list[Path]


class _End(NamedTuple):
    """Of a last leg from a way."""

    miss: float
    way: Way
    heading: float
    meters: float
    least: float  # that the leg may be


def reach(encounter: Encounter, mover: Combatant, altitude: float | None = None) -> list[Region]:
    """Where a mover can get to this turn, slowest pace first. A flier may say at what `altitude` it means to end."""
    return _regions(encounter, mover, altitude, _paces)


def fastest_reach(encounter: Encounter, mover: Combatant, altitude: float | None = None) -> list[Region]:
    """The same, at its fastest pace alone."""
    return _regions(encounter, mover, altitude, lambda scout: _paces(scout)[-1:])


def _regions(
    encounter: Encounter, mover: Combatant, altitude: float | None, paces: Callable[[Scout], list[Pace]]
) -> list[Region]:
    if not mover.takes_turns or mover.prone or mover.behind:
        return []
    scout = Scout(encounter, mover, jump=True)
    if not can_fly(encounter, mover):
        return _level_regions(scout, paces(scout))
    air = air_scout(encounter, mover, scout.most, altitude or 0)
    if scout.aloft:
        return _level_regions(air, paces(air)) if air else []
    keeps_level = altitude is None or altitude == mover.altitude
    on_the_ground = _level_regions(scout, paces(scout)) if keeps_level else []
    return on_the_ground + (_regions_on_the_wing(air, paces(air)) if air else [])


def _level_regions(scout: Scout, paces: list[Pace]) -> list[Region]:
    regions = []
    for pace in paces:
        fans = list(_fans(scout, pace))
        for jump in (False, True):
            regions.append(Region(pace.name, jump=jump, fly=False, polygons=_outlines(fans, jump)))
    return [region for region in regions if region.polygons]


def _regions_on_the_wing(air: Scout, paces: list[Pace]) -> list[Region]:
    return [region._replace(jump=True, fly=True) for region in _level_regions(air, paces)]


def shading_way(scout: Scout, place: Point) -> Way | None:
    """From the first of the fans' nodes that has a last leg to a place."""
    for pace in _paces(scout):
        for fan in _fans(scout, pace, needs=partial(math.dist, place)):
            way = scout.follow((*fan.way.path, place))
            if way and scout.can_end(way):
                return way
    return None


def nearest(scout: Scout, place: Point) -> Iterator[Way]:
    """Ways to what can be reached near a place, the nearest first."""
    ends: list[_End] = []
    least_miss = math.inf

    def to_do_better(at: Point) -> float:
        return max(_LEAST_LEFT, math.dist(at, place) - least_miss)

    for pace in reversed(_paces(scout)):
        for fan in _fans(scout, pace, needs=to_do_better):
            found = list(_ends_near(fan, place, scout.jump))
            least_miss = min([least_miss, *(end.miss for end in found)])
            ends += found
    for end in heapq.nsmallest(_NEAR_ENDS, ends, key=lambda end: end.miss):
        for short in _SHORT_OF_END:
            way = scout.follow((*end.way.path, ahead(end.way.at, end.heading, max(end.least, end.meters - short))))
            if way and scout.can_end(way):
                yield way
                break


def _paces(scout: Scout) -> list[Pace]:
    """Without any that goes no farther than a slower one."""
    paces = scout.paces[:1]
    for pace in scout.paces[1:]:
        if pace.up_to > paces[-1].up_to + 0.01:
            paces.append(pace)
    return paces


def _fans(scout: Scout, pace: Pace, needs: Callable[[Point], float] = lambda _: _LEAST_LEFT) -> Iterator[Fan]:
    """In waves, until the work is done: the wheels from the start, and then all that is one move on from the last wave.

    A node has a fan only if it has as many meters left as it `needs` from there.
    """
    work_left = max(_LEAST_WORK, _WORK * pace.up_to / (scout.gaits.most or 1))
    scout = scout.daring(pace)
    walks = scout.mover.on_foot and not scout.mover.troop
    lattice = Lattice(scout, scout.start, _MOST_MOVES)
    for wave_number in count():
        wave: list[tuple[Node, Fan]] = []
        for node in lattice.nodes():
            if not scout.fits(node.way, needs(node.way.at)):
                continue
            fan = Fan(scout, node.way, *_headings(scout, node))
            yield fan
            work_left = _work_after(fan, work_left)
            if walks and not node.way.path and _is_in_a_corridor(fan):
                work_left = _WORK_IN_CORRIDOR
            if work_left <= 0:
                return
            wave.append((node, fan))
            if wave_number == 0:
                lattice.wheel(node.way, _sides(node))
        if not wave:
            return
        for node, fan in wave:
            lattice.wheel(node.way, _sides(node))
            for obstacle in fan.passed.values():
                lattice.go_round(node.way, obstacle)


def _work_after(fan: Fan, left: float) -> float:
    """The first fan is free, and shows how much there is to look round."""
    if not fan.way.path:
        return max(left, min(_WORK_IN_MAZE, _WORK_AN_OBSTACLE * fan.obstacles))
    return left - _WORK_OF_FAN - fan.looks - fan.obstacles / 2


def _is_in_a_corridor(fan: Fan) -> bool:
    """Given one that looks all round."""
    hemmed_in = [wedge for wedge in fan.wedges if max(wedge.first.meters, wedge.second.meters) < _CORRIDOR]
    return sum([second.heading - first.heading for first, second in hemmed_in]) > _HEMMED_IN


def _sides(node: Node) -> tuple[int, ...]:
    return (node.move.side,) if node.move.side else (1, -1)


def _headings(scout: Scout, node: Node) -> tuple[float, float]:
    """The least and the greatest that are worth looking along from a node."""
    way = node.way
    heading = way.heading or 0
    turn = min(scout.allowance(way, scout.paces[0].name), node.move.widest)
    low = heading if node.move.side > 0 else heading - turn
    high = heading if node.move.side < 0 else heading + turn
    return low, high


def _outlines(fans: list[Fan], jumping: bool) -> list[Path]:
    return [outline for fan in fans for outline in fan.outlines(jumping)]


def _rays_toward(fan: Fan, heading: float) -> Iterator[Ray]:
    """One at just this heading, if it lies between two of the fan's own. It goes as far as the shorter of those."""
    for first, second in fan.wedges:
        if (heading - first.heading) % 360 < second.heading - first.heading:
            meters = min(first.meters, second.meters)
            yield Ray(heading, meters, min(first.meters_jumping, second.meters_jumping), first.slowed)


def _ends_near(fan: Fan, place: Point, jump: bool) -> Iterator[_End]:
    """Along each of a fan's rays, the end that is nearest to a place."""
    way = fan.way
    if way.jumps and not jump:
        return
    least = fan.nearest_end(jumping=False)
    distance = math.dist(way.at, place)
    heading = bearing(way.at, place)
    for ray in (*_rays_toward(fan, heading), *rays_of(fan.wedges)):
        most = ray.meters_jumping if jump else ray.meters
        if most > least:
            off = math.radians(ray.heading - heading)
            abeam = distance * math.cos(off)
            meters = max(least, min(most, abeam))
            miss = math.hypot(abeam - meters, distance * math.sin(off))
            yield _End(miss + _JUMP * way.jumps, way, ray.heading, meters, least)
