"""[crest] Where someone would stand hidden from an eye, by the lie of the ground."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..basics.values import Path, Point
from .plane import SLACK, ahead
from .relief import Relief, with_the_plain

_RAYS = 120
_LEAST = 0.5  # meters of a ray: less that is hidden is not worth drawing


class _Hidden(NamedTuple):
    heading: float
    near: float
    far: float


def hidden_along(ground: Sequence[Point], eye: float, tall: float) -> Iterator[tuple[float, float]]:
    """Between which distances someone so `tall` is hidden from an eye so far above the start of some ground."""
    level = ground[0][1] + eye
    horizon = -math.inf  # how steeply the eye must look to clear all the ground so far
    since = None
    for (near, first), (far, last) in pairwise(ground):
        if near:
            horizon = max(horizon, (first - level) / near)
            before = level + horizon * near - first - tall
            after = level + horizon * far - last - tall
            if (since is None) == (after > SLACK):
                crossing = near + (far - near) * min(1, max(0, before / (before - after or 1)))
                if since is None:
                    since = crossing
                else:
                    yield since, crossing
                    since = None
    if since is not None:
        yield since, ground[-1][0]


def dead_ground(relief: Relief, size: Point, at: Point, eye: float, tall: float) -> list[Path]:
    """Polygons, on a field of this size. They are exact along each of many rays, and straight between those."""
    strips: list[list[_Hidden]] = []
    growing: list[list[_Hidden]] = []
    for ray in range(_RAYS + 1):
        earlier = growing
        growing = []
        for part in _hidden_on_ray(relief, size, at, 360 * ray / _RAYS, eye, tall):
            beside = (strip for strip in earlier if strip[-1].near < part.far and part.near < strip[-1].far)
            if strip := next(beside, None):
                earlier.remove(strip)
            else:
                strip = []
                strips.append(strip)
            strip.append(part)
            growing.append(strip)
    return [_outline(size, at, strip) for strip in strips]


def _hidden_on_ray(relief: Relief, size: Point, at: Point, heading: float, eye: float, tall: float) -> list[_Hidden]:
    edge = max(0, _to_the_edge(size, at, heading))
    ground = with_the_plain(relief.along(at, ahead(at, heading, edge)), edge)
    parts = (_Hidden(heading, near, far) for near, far in hidden_along(ground, eye, tall))
    return [part for part in parts if part.far - part.near > _LEAST]


def _to_the_edge(size: Point, at: Point, heading: float) -> float:
    rates = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    axes = zip(size, at, rates, strict=True)
    return min(((side if rate > 0 else 0) - here) / rate for side, here, rate in axes if abs(rate) > SLACK)


def _outline(size: Point, at: Point, strip: list[_Hidden]) -> Path:
    """It ends halfway to the first ray on either side that sees."""
    half = 180 / _RAYS
    first = strip[0]._replace(heading=max(0, strip[0].heading - half))
    last = strip[-1]._replace(heading=min(360, strip[-1].heading + half))
    parts = [first, *strip, last]
    near = [ahead(at, part.heading, part.near) for part in parts]
    far = [ahead(at, part.heading, part.far) for part in reversed(parts)]
    return tuple((min(max(x, 0), size[0]), min(max(y, 0), size[1])) for x, y in (*near, *far))
