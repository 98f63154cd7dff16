"""The wheels laid out on an open field, for the tactics to pick from before the scout has checked any.

They are worked out once for each gait, from the origin and along the real axis. Places are complex numbers here, so
that turning one about the origin is a product, and an angle between two directions is the phase of a quotient.
"""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ..basics.values import Point
from ..geometry.plane import snapped
from ..state.intent import Pace
from .scout import Scout
from .way import Way
from .wheels import FREE, Wheel, even_wheel

Shape: TypeAlias = tuple[complex, ...]  # waypoints

_MOST_LEGS = 12
_TURNING_LEGS = (0, 1, 2, 3, 4, 6, 8, 12)  # for how many legs a wheel may be held
_SHARES = (1, 0.6)  # of its movement, that a ride with no limit on turning uses
_SPARE = 0.05  # meters of that movement which it leaves
_HOOK = 2.1  # meters of a last leg that only sets the heading
_WAY_BACK = 0.3  # the share of its movement for a last leg that does more
_CELLS = 8  # across the longest ride; of those that end in one cell, facing one way, one is enough
_SECTOR = 0.5  # radians


class Ride(Struct, frozen=True):
    end: complex
    facing: complex
    length: float
    pace: str
    longest: float  # that a ride with these bends may be
    shape: Shape


class Layout:
    """All the rides of one gait. It is equal only to itself, so it can be the key of what is worked out from them."""

    def __init__(self, rides: list[Ride]) -> None:
        self.rides = rides


class _Gait(NamedTuple):
    pace: Pace
    wheel: Wheel | None  # None if it turns as it likes
    longest: float  # that a ride with this pace's bends may be


class Rides:
    """Those of one mover. One that may set off in any direction has them laid toward some place."""

    def __init__(self, scout: Scout, toward: Point) -> None:
        self._scout = scout
        self._origin = complex(*scout.start.at)
        heading = scout.start.heading
        angle = cmath.phase(complex(*toward) - self._origin) if heading is None else math.radians(heading)
        self._forward = cmath.rect(1, angle)
        self._ways: dict[Shape, Way | None] = {(): scout.start}
        self.layout = _layout(_gaits(scout), scout.gaits.least, from_rest=heading is None)
        self.all = self.layout.rides

    def local(self, place: Point) -> complex:
        return (complex(*place) - self._origin) / self._forward

    def direction(self, heading: float) -> complex:
        return cmath.rect(1, math.radians(heading)) / self._forward

    def place(self, local: complex) -> Point:
        there = self._origin + local * self._forward
        return there.real, there.imag

    def way(self, ride: Ride) -> Way | None:
        """If it is open, and may end there."""
        way = self.followed(ride.shape)
        return way if way and self._scout.can_end(way) else None

    def followed(self, shape: Shape) -> Way | None:
        """If it is open. Rides that begin alike share the work."""
        if shape not in self._ways:
            before = self.followed(shape[:-1])
            self._ways[shape] = self._scout.step(before, snapped(self.place(shape[-1]))) if before else None
        return self._ways[shape]

    def known_shut(self, ride: Ride) -> bool:
        """With no more looking."""
        beginnings = (ride.shape[:legs] for legs in range(1, len(ride.shape) + 1))
        return any(shape in self._ways and self._ways[shape] is None for shape in beginnings)


def _gaits(scout: Scout) -> tuple[_Gait, ...]:
    gaits = scout.gaits
    paces = [Pace(name, min(up_to, scout.most)) for name, up_to in scout.paces]
    found = []
    for pace in paces:
        limit = gaits.limit(pace.name)
        bound = min(limit, gaits.limit(gaits.last)) < FREE
        longest = max(other.up_to for other in paces if gaits.limit(other.name) >= limit)
        found.append(_Gait(pace, even_wheel(gaits, pace.name, parts=2) if bound else None, longest))
    return tuple(found)


@lru_cache(maxsize=256)
def _layout(gaits: tuple[_Gait, ...], least: float, from_rest: bool) -> Layout:
    cell = max(1, gaits[-1].pace.up_to / _CELLS)
    rides: dict[tuple[int, int, int, str], Ride] = {}
    for (_, most), wheel, longest in reversed(gaits):
        for shape in _wheeling(wheel, most, from_rest) if wheel else _turning_freely(most):
            legs = [end - start for start, end in pairwise((0j, *shape))]
            length = sum(map(abs, legs))
            if least <= length <= most:
                pace = next(gait.pace.name for gait in gaits if length <= gait.pace.up_to)
                end = shape[-1]
                facing = legs[-1] / abs(legs[-1])
                kind = round(end.real / cell), round(end.imag / cell), round(cmath.phase(facing) / _SECTOR), pace
                rides.setdefault(kind, Ride(end, facing, length, pace, longest, shape))
    return Layout(list(rides.values()))


def _turning_freely(most: float) -> Iterator[Shape]:
    """Straight, or out and some way back."""
    if most <= 2 * _SPARE:
        return
    for degrees, share in product(range(0, 360, 30), _SHARES):
        yield (cmath.rect((most - _SPARE) * share, math.radians(degrees)),)
    if most <= 6 * _HOOK:
        return
    for degrees, share, back in product(range(0, 360, 45), _SHARES, (_HOOK, most * _WAY_BACK)):
        out = cmath.rect((most - _SPARE) * share - back, math.radians(degrees))
        for turn in (0, 90, 180, 270):
            yield out, out + cmath.rect(back, math.radians(turn))


def _wheeling(wheel: Wheel, most: float, from_rest: bool) -> Iterator[Shape]:
    """Straight, round and straight again, in many measures."""
    wheel = wheel._replace(leg=max(wheel.leg, most / _MOST_LEGS))
    legs = int(most / wheel.leg)
    headings = range(0, 360, 60) if from_rest else [0]
    legs_before = [1] if from_rest else sorted({0, legs // 3})
    for held, heading, side, before in product(_TURNING_LEGS, headings, (1, -1), legs_before):
        bends = [side * wheel.bend_before(leg) if before <= leg < before + held else 0 for leg in range(legs)]
        yield from _beginnings(heading, bends, wheel.leg)


def _beginnings(heading: float, bends: list[float], leg: float) -> Iterator[Shape]:
    """A ride with a bend before each leg, as far as every second leg, and as far as its last."""
    at = 0j
    shape: list[complex] = []
    for ridden, bend in enumerate(bends, start=1):
        heading += bend
        at += cmath.rect(leg, math.radians(heading))
        if shape and not bend:
            shape[-1] = at
        else:
            shape.append(at)
        if ridden % 2 == 0 or ridden == len(bends):
            yield tuple(shape)
