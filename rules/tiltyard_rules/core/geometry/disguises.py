"""[secret-door] The walls as they would have been drawn if some doors had never been there."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ..basics.values import Path, Point
from .barriers import CRACK
from .doorways import cut_doorways
from .plane import distance_to_leg, length

_IN_LINE = 0.01  # meters by which a corner may stray and be none


def walled_up(walls: tuple[Path, ...], doors: Sequence[Path]) -> tuple[Path, ...]:
    """A door that is drawn on a wall leaves that wall as it is. One in a gap joins the walls at its posts."""
    lines = list(walls)
    for door, taken in zip(doors, cut_doorways(walls, (), doors).taken, strict=True):
        if sum(length(panel[0], panel[1:]) for panel in taken) < math.dist(*door) - CRACK:
            _join(lines, door)
    return tuple(lines)


def _join(lines: list[Path], door: Path) -> None:
    """The joined line takes the place and the direction of the first wall in it."""
    touching = [(index, post) for index, line in enumerate(lines) for post in door if _ending_at(line, post)]
    if not touching:
        lines.append(door)
        return
    index, post = touching[0]
    other_post = door[1] if post == door[0] else door[0]
    wall = lines[index]
    is_backward = math.dist(wall[-1], post) > CRACK
    near = wall[::-1] if is_backward else wall
    beyond = next((other for other, at in touching if at == other_post and other != index), None)
    if beyond is not None:
        far = _ending_at(lines.pop(beyond), other_post)[::-1]
    else:
        far = (near[0] if math.dist(near[0], other_post) <= CRACK else other_post,)
    joined = _without_corners((*near, *far), (near[-1], far[0]))
    if joined[0] == joined[-1] and distance_to_leg(joined[0], joined[-2], joined[1]) <= _IN_LINE:
        joined = (*joined[1:-1], joined[1])  # a ring that began at a post
    lines[index] = joined[::-1] if is_backward else joined


def _ending_at(line: Path, post: Point) -> Path:
    """The line, turned so that it ends at a post; or nothing, if neither end is there."""
    if math.dist(line[-1], post) <= CRACK:
        return line
    return line[::-1] if math.dist(line[0], post) <= CRACK else ()


def _without_corners(line: Path, posts: Path) -> Path:
    """A post in the middle of a straight wall would show where the door is."""
    kept = [line[0]]
    for point, following in pairwise(line[1:]):
        if point not in posts or distance_to_leg(point, kept[-1], following) > _IN_LINE:
            kept.append(point)
    return (*kept, line[-1])
