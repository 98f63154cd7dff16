"""Everywhere that one last straight leg can take a way, as a fan of thin triangles.

A triangle is all open if the rays on its two sides are, and no obstacle has an edge between them. So each is split at
every such break, and wherever slow ground bends its far side.
"""

import math
from collections import deque
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import ahead, side_of
from ..riding.ground import affordable
from .obstacles import Obstacle, room_on_field
from .scout import Line, Scout
from .surroundings import Break, Surroundings
from .way import Way

_FIRST_SPREAD = 15  # degrees between the rays from where the mover is, at most
_WIDEST_SPREAD = 30  # and between those of any other fan
_FLAT = 0.2  # meters by which an outline may fall inside the curve that it follows
_HAIR = 0.004  # degrees to either side of a break
_MOST_SPLITS = 300  # of one fan; after that, a doubtful triangle is cut short
_SHORT = 0.02  # meters by which a ray stops short, since the outline is kept to the centimeter
_SAG = 0.25  # meters by which slow ground may bend a triangle's far side, and by which a ray there stops short
_UNEVEN = 1.5  # meters between the lengths of two such rays, from which it may bend more than that
_NOTCH = 3  # the same on good ground, from which a straight side would leave a notch in the shading


class Ray(NamedTuple):
    heading: float
    meters: float
    meters_jumping: float
    slowed: bool  # whether it ends where it does because of the ground
    hilly: bool = False  # or because of a hill, whose flanks are round

    def cut_to(self, most: float) -> "Ray":
        return self._replace(meters=min(self.meters, most), meters_jumping=min(self.meters_jumping, most))


class Wedge(NamedTuple):
    first: Ray
    second: Ray  # at the greater heading


class Fan:
    """From the end of a way between two headings, at the one pace of its scout."""

    def __init__(self, scout: Scout, way: Way, low: float, high: float) -> None:
        self.way = way
        self.passed: dict[int, Obstacle] = {}  # by id: what its rays get by or are slowed in, where a detour may pay
        self._scout = scout
        self._no_run_up = replace(way, run=0)  # which would help only the one ray that goes dead ahead
        self._movement = scout.most - way.cost
        self._range = max(_SHORT, min(scout.paces[0].up_to - way.length, self._movement))
        self._spread = min(_spread(self._range), _WIDEST_SPREAD if way.path else _FIRST_SPREAD)
        self._around = Surroundings(scout, way, self._range, low, high)
        self._splits_left = _MOST_SPLITS
        self._depth = 2 * scout.radius  # by which the edge of a gap in a wall lies beyond the rays that the wall stops
        self.obstacles = len(self._around)
        self.looks = 0  # its rays that had something on them

        steps = math.ceil((high - low) / self._spread)
        rays = [self._cast(low + (high - low) * step / steps) for step in range(steps + 1)] if high > low else []
        self.wedges = self._refined([Wedge(*pair) for pair in pairwise(rays)])

    def outlines(self, jumping: bool) -> list[Path]:
        """What it reaches over a fence, or else what it reaches with none."""
        if self.way.jumps and not jumping:
            return []
        near = self.nearest_end(jumping)
        runs = groupby(self.wedges, key=lambda wedge: self._is_shaded(wedge, jumping, near))
        return [self._outline(list(wedges), jumping, near) for shaded, wedges in runs if shaded]

    def nearest_end(self, jumping: bool) -> float:
        """[stopping, jump] The meters within which the last leg may not end."""
        gaits = self._scout.gaits
        least = max(gaits.least, dict(gaits.paces).get("slow", 0)) if jumping else gaits.least
        if least <= self.way.length:
            return 0
        return (least - self.way.length) / math.cos(math.radians(self._spread / 2)) + _SHORT

    def _is_shaded(self, wedge: Wedge, jumping: bool, near: float) -> bool:
        first, second = wedge
        if not jumping:
            return first.meters > near < second.meters
        over_fence = self.way.jumps or (first.meters_jumping > first.meters and second.meters_jumping > second.meters)
        return bool(over_fence) and first.meters_jumping > near < second.meters_jumping

    def _outline(self, wedges: list[Wedge], jumping: bool, near: float) -> Path:
        at = self.way.at
        rays = rays_of(wedges)
        spend(2 * len(rays))
        outer = [ahead(at, ray.heading, ray.meters_jumping if jumping else ray.meters) for ray in rays]
        inner = [ahead(at, ray.heading, near) for ray in reversed(rays)] if near else [at]
        return (*outer, *inner)

    def _cast(self, heading: float) -> Ray:
        scout = self._scout
        end = self._point(heading, self._range)
        among = self._around.along(heading)
        if among or scout.going.dry > 1 or (scout.terrain and scout.terrain.relief.near(self.way.at, end)):
            self.looks += 1
            return self._ray_along(heading, scout.look(self._no_run_up, end, among))
        spend(4)
        meters = max(0, room_on_field(scout.field, self.way.at, end, scout.radius) * self._range - _SHORT)
        return Ray(heading, meters, meters, False)

    def _ray_along(self, heading: float, line: Line) -> Ray:
        afforded = affordable(line.stretches, self._movement)
        meters = meters_jumping = min(line.open, afforded)
        if line.fences:
            beyond = min(line.open_jumping, affordable(line.stretches, self._movement - self._scout.climbing(line)))
            on_fence = (touch for touch, clear in line.fences if touch < beyond < clear)
            meters_jumping = max(meters, next(on_fence, beyond))
        slowed = afforded < line.open_jumping - _SHORT
        for enter, _, area in line.grounds if slowed else ():
            if enter * self._range < meters_jumping:
                self.passed[id(area)] = area
        hilly = bool(line.slopes) and meters_jumping < self._range - _SHORT
        for obstacle in line.met if hilly else ():
            if isinstance(obstacle, Hill):
                self.passed[id(obstacle)] = obstacle
        short = _SAG if slowed or hilly else _SHORT
        return Ray(heading, max(0, meters - short), max(0, meters_jumping - short), slowed, hilly)

    def _point(self, heading: float, meters: float) -> Point:
        """As `ahead`, but exact."""
        x, y = self.way.at
        angle = math.radians(heading)
        return x + meters * math.cos(angle), y + meters * math.sin(angle)

    def _refined(self, wedges: list[Wedge]) -> list[Wedge]:
        pending = deque(wedges)
        sound = []
        while pending:
            first, second = wedge = pending.popleft()
            far = max(first.meters_jumping, second.meters_jumping) + self._depth
            if found := self._around.nearest_break(first.heading - _HAIR / 2, second.heading + _HAIR / 2, far):
                pending += self._split(wedge, found)
            elif self._may_sag(wedge):
                halves, straight = self._halved(wedge)
                if straight:
                    sound += halves
                else:
                    pending += halves
            else:
                sound.append(wedge)
        return sorted(sound)

    def _split(self, wedge: Wedge, at: Break) -> list[Wedge]:
        if not self._splits_left:
            return [Wedge(wedge.first.cut_to(at.meters), wedge.second.cut_to(at.meters))]
        self._splits_left -= 1
        side = at.side or 1
        outside = self._cast(at.heading - side * _HAIR)
        inside = outside._replace(heading=at.heading + side * _HAIR)
        if at.side and outside.meters_jumping > at.meters - self._scout.radius:
            self.passed[id(at.obstacle)] = at.obstacle
            is_fence = isinstance(at.obstacle, Barrier) and at.obstacle.kind == "fence"
            inside = self._cast(inside.heading) if is_fence else inside.cut_to(at.meters)
        before, after = sorted((outside, inside))
        halves = Wedge(wedge.first, before), Wedge(after, wedge.second)
        return [half for half in halves if half.first.heading < half.second.heading]

    def _may_sag(self, wedge: Wedge) -> bool:
        """Whether its far side may be far from straight: in slow ground, or where the fan's rim meets a wall."""
        first, second = wedge
        uneven = max(abs(first.meters - second.meters), abs(first.meters_jumping - second.meters_jumping))
        if first.hilly or second.hilly:
            return second.heading - first.heading > _HAIR
        if first.slowed or second.slowed:
            return uneven > _UNEVEN
        return uneven > _NOTCH and max(first.meters, second.meters) > self._range - 2 * _SHORT

    def _halved(self, wedge: Wedge) -> tuple[list[Wedge], bool]:
        """Its halves, and whether the ray between them ends about on its far side."""
        first, second = wedge
        if not self._splits_left or second.heading - first.heading < _HAIR:
            most = min(first.meters, second.meters)
            return [Wedge(first.cut_to(most), second.cut_to(most))], True
        self._splits_left -= 1
        middle = self._cast((first.heading + second.heading) / 2)
        sag = max(
            self._sag(wedge, first.meters, middle.meters, second.meters),
            self._sag(wedge, first.meters_jumping, middle.meters_jumping, second.meters_jumping),
        )
        return [Wedge(first, middle), Wedge(middle, second)], sag < _SAG

    def _sag(self, wedge: Wedge, first: float, middle: float, second: float) -> float:
        """How far the end of a middle ray is from the line between the ends of the two beside it."""
        a = self._point(wedge.first.heading, first)
        b = self._point(wedge.second.heading, second)
        end = self._point((wedge.first.heading + wedge.second.heading) / 2, middle)
        return abs(side_of(a, b, end)) / (math.dist(a, b) or 1)


def rays_of(wedges: list[Wedge]) -> list[Ray]:
    return list(dict.fromkeys(chain.from_iterable(wedges)))


def _spread(meters: float) -> float:
    """The degrees between rays of some length."""
    return 2 * math.degrees(math.acos(1 - _FLAT / max(meters, _FLAT)))
