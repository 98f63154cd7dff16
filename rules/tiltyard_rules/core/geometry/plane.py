"""Points, legs and circles on the plane."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from ..basics.values import Path, Point

Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
SLACK = 1e-6  # forgives floating-point error, and nothing that a centimeter would show


def snapped(point: Point) -> Point:
    """[plane] Places are kept to the centimeter."""
    return round(point[0], 2) + 0.0, round(point[1], 2) + 0.0


def legs(start: Point, path: Path) -> Iterator[tuple[Point, Point]]:
    return pairwise((start, *path))


def length(start: Point, path: Path) -> float:
    return sum(map(math.dist, (start, *path), path)) if path else 0


def bearing(start: Point, end: Point) -> float:
    """[plane] Degrees from +x toward +y."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def heading_toward(start: Point, end: Point) -> float:
    """[plane] The bearing as a sheet keeps it: to a hundredth of a degree."""
    return round(bearing(start, end), 2) % 360


def turn_to(one: float, other: float) -> float:
    """The turn from one heading to another, above 0 toward +y."""
    return (other - one + 180) % 360 - 180


def turn_between(one: float, other: float) -> float:
    """The smaller angle between two headings."""
    return abs((one - other + 180) % 360 - 180)


def within_arc(at: Point, heading: float, arc: float, place: Point) -> bool:
    """Whether a place lies no more than `arc` degrees to either side of a heading."""
    return arc >= 180 or place == at or turn_between(heading, bearing(at, place)) <= arc + SLACK


def ahead(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return snapped((start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def along(start: Point, path: Path, distance: float) -> Point:
    """The place so far along a path, or its end."""
    for a, b in legs(start, path):
        if distance < (leg := math.dist(a, b)):
            return between(a, b, max(0, distance) / leg)
        distance -= leg
    return (start, *path)[-1]


def piece(start: Point, path: Path, near: float, far: float) -> tuple[Point, Path]:
    """The part of a path between two distances: where it starts, and its waypoints."""
    ends = accumulate(map(math.dist, (start, *path), path))
    points = [
        along(start, path, near),
        *(p for p, d in zip(path, ends, strict=True) if near < d < far),
        along(start, path, far),
    ]
    return points[0], tuple(b for a, b in pairwise(points) if a != b)


def first_share(low: float, high: float, size: float, test: Callable[[float], bool]) -> float | None:
    """The first share of a leg of some size that passes a test: tried each half meter, and found to the centimeter."""
    steps = math.ceil((high - low) * size * 2) or 1
    failed = low
    for share in (low + (high - low) * step / steps for step in range(steps + 1)):
        if test(share):
            while (share - failed) * size > 0.01:
                middle = (failed + share) / 2
                if test(middle):
                    share = middle
                else:
                    failed = middle
            return share
        failed = share
    return None


def shortened(start: Point, path: Path, limit: float) -> Path:
    """As much of a path as `limit` allows."""
    for index, (a, b) in enumerate(legs(start, path)):
        leg = math.dist(a, b)
        if leg > limit + SLACK:
            # A centimeter short, so that snapping cannot carry the end past the limit.
            return (*path[:index], snapped(between(a, b, (limit - 0.01) / leg))) if limit > 0.02 else path[:index]
        limit -= leg
    return path


def distance_to_leg(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = point[0] - start[0], point[1] - start[1]
    along = px * dx + py * dy
    square = dx * dx + dy * dy
    share = 0.0 if along <= 0 else 1.0 if along >= square else along / square
    return math.hypot(px - share * dx, py - share * dy)


def nearest_on_leg(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    return between(start, end, min(1, max(0, along / (dx * dx + dy * dy or 1))))


def box_of(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def side_of(a: Point, b: Point, point: Point) -> float:
    """Above 0 on one side of the line, and below on the other."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def distance_between_legs(a: Point, b: Point, c: Point, d: Point) -> float:
    if side_of(a, b, c) * side_of(a, b, d) < 0 and side_of(c, d, a) * side_of(c, d, b) < 0:
        return 0.0
    return min(distance_to_leg(a, c, d), distance_to_leg(b, c, d), distance_to_leg(c, a, b), distance_to_leg(d, a, b))


def stretch_within(start: Point, end: Point, center: Point, radius: float) -> tuple[float, float] | None:
    """The shares of a leg at which it enters and leaves a circle, if it meets it."""
    if distance_to_leg(center, start, end) > radius + SLACK:
        return None
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = center[0] - start[0], center[1] - start[1]
    square = dx * dx + dy * dy
    nearest = (px * dx + py * dy) / square
    half = math.sqrt(max(0.0, nearest * nearest - (px * px + py * py - radius * radius) / square))
    return min(1.0, max(0.0, nearest - half)), max(0.0, min(1.0, nearest + half))


def stretch_beside(start: Point, end: Point, a: Point, b: Point, radius: float) -> tuple[float, float] | None:
    """The shares of a leg between which it is within `radius` of the line from `a` to `b`."""
    parts = [part for center in (a, b) if (part := stretch_within(start, end, center, radius))]
    if size := math.dist(a, b):
        ux, uy = (b[0] - a[0]) / size, (b[1] - a[1]) / size
        px, py = start[0] - a[0], start[1] - a[1]
        dx, dy = end[0] - start[0], end[1] - start[1]
        enter, leave = 0.0, 1.0
        for at, rate, low, high in (
            (px * ux + py * uy, dx * ux + dy * uy, 0, size),
            (py * ux - px * uy, dy * ux - dx * uy, -radius, radius),
        ):
            if rate:
                one, other = (low - at) / rate, (high - at) / rate
                enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
            elif not low <= at <= high:
                leave = -1
        if enter <= leave:
            parts.append((enter, leave))
    return (min([part[0] for part in parts]), max([part[1] for part in parts])) if parts else None


def stretches_inside(start: Point, end: Point, corners: Path) -> list[tuple[float, float]]:
    """The shares of a leg's whole line, beyond its ends too, at which it enters and leaves a polygon."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    shares = []
    ax, ay = corners[-1]
    before = dx * (ay - y) - dy * (ax - x)
    for bx, by in corners:
        side = dx * (by - y) - dy * (bx - x)
        if (side > 0) != (before > 0):
            shares.append(((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (side - before))
        ax, ay = bx, by
        before = side
    shares.sort()
    if len(shares) < 3:  # as for any convex polygon
        return [(shares[0], shares[1])] if shares else []
    return list(zip(shares[::2], shares[1::2], strict=True))


def encloses(corners: Path, point: Point) -> bool:
    """Whether a point is inside a polygon. On its edge, the answer may be either."""
    return any(enter <= 0 <= leave for enter, leave in stretches_inside(point, (point[0] + 1, point[1]), corners))


def sides_of(corners: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Of a polygon, with the one that closes it."""
    return pairwise((*corners, corners[0]))


def center_of(points: Sequence[Point]) -> Point:
    return sum([x for x, _ in points]) / len(points), sum([y for _, y in points]) / len(points)
