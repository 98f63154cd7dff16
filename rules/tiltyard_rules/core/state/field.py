"""The ground: its size and scenery, indexed so that a move tests only the walls near it."""

import sys
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from attrs import asdict, evolve, frozen

from ..basics.budget import budget, spend
from ..basics.values import Path, Point
from ..geometry.barriers import CRACK, Barrier, cracks_along
from ..geometry.disguises import walled_up
from ..geometry.doorways import Doorways, cut_doorways, eased_posts
from ..geometry.grid import WallGrid
from ..geometry.hills import Hill
from ..geometry.index import BoxTree
from ..geometry.plane import SLACK, box_of, distance_to_leg, encloses, sides_of, stretches_inside
from ..geometry.relief import Relief

DAYLIGHTS = ("day", "dusk", "night")
LEAST_LIGHT = 0.1  # meters of radius
MOST_LIGHT = 1000
MOST_CORNERS = 200  # of an area, whose sides are checked against each other
_USUAL_SLOPE = 5  # [hill] meters for each meter of height


@frozen
class Door:
    """[door] Stops all that a wall does, while it is shut."""

    points: Path
    open: bool = False
    locked: bool = False
    secret: bool = False

    @property
    def is_disguised(self) -> bool:
        """[secret-door]"""
        return self.secret and not self.open


@frozen
class Light:
    """[light]"""

    at: Point
    radius: float
    color: str | None = None  # such as "#ffad58"; it is only drawn


@frozen
class Area:
    label: str
    points: Path
    ground: str | None = None  # without one, it is only drawn
    height: float = 0  # [hill]
    slope: float | None = None  # the meters in which it falls to the plain, if not the usual
    rounds: int | None = None  # [lasting] that it has left, this one included

    @property
    def hill(self) -> Hill:
        slope = _USUAL_SLOPE * self.height if self.slope is None else self.slope
        return Hill(self.label, self.points, self.height, slope)

    def holds(self, point: Point) -> bool:
        """Its edge counts as inside."""
        spend(len(self.points))
        if encloses(self.points, point):
            return True
        return any(distance_to_leg(point, *side) < SLACK for side in sides_of(self.points))


@frozen(slots=False)  # as `Book`
class Field:
    width: float = 100
    height: float = 60
    walls: tuple[Path, ...] = ()
    fences: tuple[Path, ...] = ()
    areas: tuple[Area, ...] = ()
    doors: tuple[Door, ...] = ()
    image: str | None = None  # drawn over all of it
    square: float = 1.5  # meters in one of that picture's squares
    fog: bool = False
    light: str = "day"
    lights: tuple[Light, ...] = ()

    def __getstate__(self) -> dict[str, object]:
        """Its indexes are not sent to another process, which seldom needs them."""
        return asdict(self, recurse=False)

    @cached_property
    def foggy(self) -> bool:
        """[fog] A light other than day implies it."""
        return self.fog or self.light != "day"

    @property
    def measured(self) -> str:
        """Its size, as a sentence has it."""
        return f"{self.width:g} by {self.height:g} m"

    @property
    def disguised(self) -> "Field":
        """[secret-door] As it is for all but the GM."""
        return self._walled_up or self

    def true_door(self, number: int) -> int | None:
        """The number here of a door of the `disguised` field."""
        known = [index for index, door in enumerate(self.doors) if not door.is_disguised]
        return known[number] if 0 <= number < len(known) else None

    def holds(self, point: Point, radius: float = 0) -> bool:
        margin = radius - SLACK
        return margin <= point[0] <= self.width - margin and margin <= point[1] <= self.height - margin

    def elevation(self, point: Point) -> float:
        """[hill]"""
        return self.relief.height(point) if self.relief else 0

    def barrier(self, start: Point, end: Point, radius: float, jump: bool = False) -> Barrier | None:
        """[path] The nearest wall, shut door or fence that stops a circle on this leg."""
        met = [
            barrier
            for barrier in self.barriers.near(start, end, radius)
            if not (jump and barrier.kind == "fence") and barrier.stops(start, end, radius)
        ]
        return min(met, key=lambda one: (distance_to_leg(start, one.start, one.end), one)) if met else None

    def barrier_under(self, point: Point, radius: float) -> Barrier | None:
        near = self.barriers.near(point, point, radius)
        return min((b for b in near if distance_to_leg(point, b.start, b.end) < radius - SLACK), default=None)

    def between(self, one: Point, other: Point, over: Point = (0, 0)) -> Barrier | None:
        """[scenery, crack] A wall or shut door across the line between two places, each so much `over` its top."""
        near = self._screens.near(one, other, CRACK)
        if not near:
            return None
        for barrier in near:
            if barrier.cuts(one, other, over):
                return barrier
        cracks = cracks_along(one, other, near, self.barriers)
        return next((crack for crack in cracks if crack.cuts(one, other, over)), None)

    def fence_between(self, one: Point, other: Point) -> Barrier | None:
        near = self.barriers.near(one, other, SLACK)
        return next((fence for fence in near if fence.kind == "fence" and fence.cuts(one, other, (0, 0))), None)

    def walled(self, one: Point, other: Point) -> bool:
        """[scenery] Whether a wall or shut door stops a blow or a shot between two places."""
        return self.between(one, other) is not None

    def obstacle_to_sight(self, place: Point, over: float = 0) -> Callable[[Point, float], Barrier | None]:
        """What hides a place from each of many others, if anything. It tries the last wall that did so first."""
        wall: Barrier | None = None

        def hidden_by(eye: Point, height: float) -> Barrier | None:
            nonlocal wall
            spend(6)
            if not wall or not wall.cuts(eye, place, (height, over)):
                wall = self.between(eye, place, over=(height, over))
            return wall

        return hidden_by

    def panels(self, door: int) -> tuple[Path, ...]:
        """[doorway] All that opens and shuts with a door: itself, and what it takes of the walls that it is on."""
        return self.doors[door].points, *self.doorways.taken[door]

    def grounds_along(self, start: Point, end: Point) -> list[tuple[float, float, Area]]:
        """[going] Each part of a leg that lies in a ground, by the shares at which it begins and ends."""
        parts = []
        for area in self.grounds.near(start, end, 0):
            spend(len(area.points) // 4)
            for enter, leave in stretches_inside(start, end, area.points):
                enter, leave = max(0, enter), min(1, leave)
                if leave - enter > SLACK:
                    parts.append((enter, leave, area))
        return parts

    def grounds_under(self, point: Point) -> list[Area]:
        return [area for enter, _, area in self.grounds_along(point, (point[0] + 0.005, point[1])) if not enter]

    @cached_property
    def doorways(self) -> Doorways:
        """[doorway] A field is stored as it was drawn, so that erasing a door mends the wall."""
        # No request pays for this, or its outcome would depend on which came first. Reading a field bounds it.
        with budget(sys.maxsize):
            return cut_doorways(self.walls, self.fences, [door.points for door in self.doors])

    @cached_property
    def _walled_up(self) -> "Field | None":
        secret = [door.points for door in self.doors if door.is_disguised]
        if not secret:
            return None
        with budget(sys.maxsize):
            walls = walled_up(self.walls, secret)
        return evolve(self, walls=walls, doors=tuple(door for door in self.doors if not door.is_disguised))

    @cached_property
    def wall_grid(self) -> WallGrid:
        if self._walled_up:
            return self._walled_up.wall_grid
        return WallGrid(self.barriers, max(self.width, self.height))

    @cached_property
    def kept(self) -> dict[type, object]:
        """For other parts to keep what they have worked out from it."""
        return {}

    @cached_property
    def barriers(self) -> BoxTree[Barrier]:
        if self._walled_up:  # [secret-door] So that no path or refusal can tell it from a wall.
            return self._walled_up.barriers
        shut = [index for index, door in enumerate(self.doors) if not door.open]
        eased: dict[Point, Point] = {}
        for index, door in enumerate(self.doors):
            if door.open:
                eased |= eased_posts(self.panels(index))

        def stretches(lines: tuple[Path, ...]) -> list[tuple[Point, Point]]:
            return [leg for line in lines for leg in pairwise(eased.get(point, point) for point in line)]

        barriers = [Barrier("wall", *leg) for leg in stretches(self.doorways.walls)]
        barriers += [Barrier("door", *panel) for index in shut for panel in dict.fromkeys(self.panels(index))]
        barriers += [Barrier("fence", *leg) for leg in stretches(self.doorways.fences)]
        return BoxTree([(barrier, box_of(barrier[1:])) for barrier in barriers])

    @cached_property
    def _screens(self) -> BoxTree[Barrier]:
        """The barriers that cannot be seen over."""
        if not self.fences:
            return self.barriers
        return BoxTree([(barrier, box_of(barrier[1:])) for barrier in self.barriers if barrier.kind != "fence"])

    @cached_property
    def grounds(self) -> BoxTree[Area]:
        return BoxTree([(area, box_of(area.points)) for area in self.areas if area.ground])

    @cached_property
    def relief(self) -> Relief | None:
        """None if it is flat."""
        hills = [area.hill for area in self.areas if area.height]
        return Relief(hills) if hills else None
