"""[hill] One hill: its height at a place, and its outline as a straight line cuts through it."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Path, Point
from .plane import (
    SLACK,
    ahead,
    bearing,
    box_of,
    center_of,
    distance_to_leg,
    encloses,
    nearest_on_leg,
    side_of,
    sides_of,
    snapped,
    stretches_inside,
    turn_to,
)

_SHEER = 1e-4  # meters in which a cliff falls, so that the ground has no breaks and a cliff is only a steep flank
_SEAM = 1e-9  # meters by which its parts lap over each other, so that rounding leaves no hole between them
_SAG = 0.01  # meters by which a straight slope may lie below the round flank that it stands for
_FOOT_STEP = 45  # degrees of a corner, at most, for each point of the foot


class Slope(NamedTuple):
    """A part of a line along which the ground rises or falls evenly."""

    near: float  # meters along the line
    far: float
    first: float  # the heights there
    last: float
    hill: "Hill"

    @property
    def grade(self) -> float:
        """Of the ground itself, whichever way the line crosses it: meters of height to the meter."""
        is_top = min(self.first, self.last) > self.hill.height - SLACK
        is_plain = max(self.first, self.last) < SLACK
        return 0 if is_top or is_plain else self.hill.grade

    def height(self, distance: float) -> float:
        return self.first + (self.last - self.first) * (distance - self.near) / (self.far - self.near)


class Cut(NamedTuple):
    """A straight line, by its start, its direction and its length."""

    x: float
    y: float
    dx: float
    dy: float
    size: float


class _Side(NamedTuple):
    """From one corner to the next, with the top toward greater headings."""

    x: float
    y: float
    dx: float
    dy: float
    size: float
    juts: bool  # whether the corner at its end points outward


class Hill:
    def __init__(self, label: str, corners: Path, height: float, slope: float) -> None:
        self.label = label
        self.height = height
        self.slope = max(slope, _SHEER)
        self.grade = height / self.slope
        self.corners = _in_order(corners)
        self.box = box_of(corners, self.slope)
        following = (*self.corners[1:], *self.corners[:2])
        self._sides = [_side(a, b, c) for a, (b, c) in zip(self.corners, pairwise(following), strict=True)]

    def height_at(self, place: Point) -> float:
        if encloses(self.corners, place):
            return self.height
        sides = sides_of(self.corners)
        return self._height_out(min([distance_to_leg(place, a, b) for a, b in sides]))

    def edge_nearest(self, place: Point) -> Point:
        """Of its top."""
        sides = sides_of(self.corners)
        return min([nearest_on_leg(place, a, b) for a, b in sides], key=lambda edge: math.dist(place, edge))

    @cached_property
    def middle(self) -> Point:
        return snapped(center_of(self.corners))

    @cached_property
    def foot(self) -> Path:
        """Places just outside it, round each corner that points outward."""
        places = []
        for side, onward in pairwise((*self._sides, self._sides[0])):
            if side.juts:
                outward = bearing((0, 0), (side.dy, -side.dx))
                turn = turn_to(outward, bearing((0, 0), (onward.dy, -onward.dx))) % 360
                steps = math.ceil(turn / _FOOT_STEP) or 1
                distance = self.slope / math.cos(math.radians(turn / steps / 2))
                for step in range(steps):
                    places.append(ahead((onward.x, onward.y), outward + turn * (step + 0.5) / steps, distance))
        return tuple(dict.fromkeys(places))

    def slopes(self, cut: Cut) -> list[Slope]:
        """Those of its top, of the flank below each side, and of that round each corner. The highest is the ground."""
        x, y, dx, dy, size = cut
        spend(4 + 2 * len(self._sides))
        asides = [(corner_y - y) * dx - (corner_x - x) * dy for corner_x, corner_y in self.corners]
        if min(asides) >= self.slope or max(asides) <= -self.slope:
            return []
        slopes = []
        for enter, leave in stretches_inside((x, y), (x + dx, y + dy), self.corners):
            if enter < size and leave > 0 and enter < leave:
                slopes.append(Slope(max(0, enter), min(size, leave), self.height, self.height, self))
        alongs = [_along(cut, side) for side in self._sides]
        for index, onward in enumerate(self._sides):
            side = self._sides[index - 1]
            start, end = asides[index - 1], asides[index]
            if (start < self.slope or end < self.slope) and (start > -self.slope or end > -self.slope):
                slopes += self._below_side(cut, side, alongs[index - 1])
                if side.juts and abs(end) < self.slope:
                    near, far = _clipped(0, size, *alongs[index - 1], side.size, math.inf)
                    if near < far:
                        near, far = _clipped(near, far, *alongs[index], -math.inf, 0)
                    if near < far:
                        slopes += self._round_corner(cut, onward, end, near, far)
        return slopes

    def _below_side(self, cut: Cut, side: _Side, along: tuple[float, float]) -> Iterator[Slope]:
        near, far = _clipped(0, cut.size, *along, 0, side.size)
        if near >= far:
            return
        out = (cut.x - side.x) * side.dy - (cut.y - side.y) * side.dx
        out_rate = cut.dx * side.dy - cut.dy * side.dx
        near, far = _clipped(near, far, out, out_rate, 0, self.slope)
        if near < far:
            yield Slope(
                near, far, self._height_out(out + out_rate * near), self._height_out(out + out_rate * far), self
            )

    def _round_corner(self, cut: Cut, onward: _Side, aside: float, near: float, far: float) -> list[Slope]:
        """Between two distances at which that corner is the nearest of its top. The line passes so far `aside`."""
        abeam = (onward.x - cut.x) * cut.dx + (onward.y - cut.y) * cut.dy
        half = math.sqrt(self.slope**2 - aside**2)
        near = max(near, abeam - half)
        far = min(far, abeam + half)
        if near >= far:
            return []
        slopes = []
        first = self._height_out(math.hypot(near - abeam, aside))
        ends = (far, abeam) if near < abeam < far else (far,)
        waiting = [(end, self._height_out(math.hypot(end - abeam, aside))) for end in ends]  # the nearest last
        while waiting:
            far, last = waiting[-1]
            middle = (near + far) / 2
            top = self._height_out(math.hypot(middle - abeam, aside))
            if top - (first + last) / 2 <= _SAG / 2 or far - near < _SHEER:
                slopes.append(Slope(near, far, first, last, self))
                near, first = waiting.pop()
            else:
                waiting.append((middle, top))
        spend(4 * (len(slopes) - len(ends)))
        return slopes

    def _height_out(self, distance: float) -> float:
        """So far out from its edge."""
        if distance <= 3 * _SEAM:
            return self.height
        return 0.0 if distance >= self.slope - _SEAM else self.height - self.grade * distance


def _in_order(corners: Path) -> Path:
    """Each once, and with the top toward greater headings."""
    kept = tuple([a for a, b in sides_of(corners) if a != b])
    area = sum(side_of(kept[0], a, b) for a, b in pairwise(kept))
    return kept if area > 0 else kept[::-1]


def _side(start: Point, end: Point, following: Point) -> _Side:
    size = math.dist(start, end)
    juts = side_of(start, end, following) > 0
    return _Side(*start, (end[0] - start[0]) / size, (end[1] - start[1]) / size, size, juts)


def _along(cut: Cut, side: _Side) -> tuple[float, float]:
    """How far along a side the line starts, and how much farther with each meter."""
    return (cut.x - side.x) * side.dx + (cut.y - side.y) * side.dy, cut.dx * side.dx + cut.dy * side.dy


def _clipped(near: float, far: float, value: float, rate: float, low: float, high: float) -> tuple[float, float]:
    """The part of a line on which a value that changes evenly lies between two bounds. It may be of no length."""
    low -= _SEAM
    high += _SEAM
    if not rate:
        return (near, far) if low <= value <= high else (0, 0)
    enter = ((low if rate > 0 else high) - value) / rate
    leave = ((high if rate > 0 else low) - value) / rate
    return (enter if enter > near else near), (leave if leave < far else far)
