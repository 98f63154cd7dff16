"""A line across the whole field, round its walls and bad ground. It heeds no pace: turns are laid along it later."""

import heapq
import math
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple, TypeAlias

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.plane import ahead, bearing, between, legs, nearest_on_leg, snapped
from ..routing.scout import Scout
from ..routing.way import Way
from ..state.combatant import Combatant
from ..state.encounter import Encounter

Cell: TypeAlias = tuple[int, int]

_ANY_LENGTH = 1e6  # meters
_LEAST_CELL = 4  # meters
_MOST_CELLS = 1200  # of a field
_ROOM = 0.4  # meters kept from a corner, where there are so many
_NARROW = 1  # meters: a gap with less than this to spare has to be aimed for
_SAME_PLACE = 0.3  # meters
_ROLL = 1.5  # the turns' movement that it is worth to be spared a roll
_THREATENED = 3  # what a meter counts for in reach of a held attack
_EAGERNESS = 1.2  # above 1, the search looks at less of the field and settles for a little longer line


class Rest(NamedTuple):
    """What is left of a line from some place."""

    cost: float
    path: Path


class Guide:
    """For one mover and one destination."""

    def __init__(self, encounter: Encounter, mover: Combatant, to: Point) -> None:
        field = encounter.field
        self.to = to
        self._scout = Scout(encounter, mover, jump=True, most=_ANY_LENGTH)
        self.roll_cost = _ROLL * self._scout.gaits.most
        self._cell = max(_LEAST_CELL, math.sqrt(field.width * field.height / _MOST_CELLS))
        self._places: dict[Cell, list[Point]] = {}
        self._onward: list[tuple[Point, Rest]] = [(to, Rest(0, ()))]  # each corner of the line, the last one first

    def find(self, start: Point) -> Rest | None:
        """The line from a place, which then is the one that `rest` goes by."""
        path = self._searched(start)
        if path is None:
            return None
        path = self._straightened(start, path)
        self._onward = [(self.to, Rest(0, ()))]
        for corner in reversed(path[:-1]):
            after, rest = self._onward[-1]
            self._onward.append((corner, Rest(self._cost(corner, after) + rest.cost, (after, *rest.path))))
        return self.rest(start) or Rest(sum(self._cost(*leg) for leg in legs(start, path)), path)

    def rest(self, at: Point) -> Rest | None:
        """From a place that is near to the line, by the best corner in sight."""
        best = None
        for corner, onward in self._onward:
            if corner == at:
                return best if best and best.cost < onward.cost else onward
            if best and math.dist(at, corner) + onward.cost >= best.cost:
                continue
            cost = self._cost(at, corner, run_up=0) + onward.cost
            if cost < (best.cost if best else math.inf):
                best = Rest(cost, (corner, *onward.path))
        return best

    def _cost(self, start: Point, end: Point, run_up: float = _ANY_LENGTH) -> float:
        """Of a straight leg, with its risks; without end if something bars it."""
        scout = self._scout
        way = scout.step(Way(start, bearing(start, end), run=run_up, top=0), end)
        if way is None:
            return math.inf
        cost = way.cost * _THREATENED if way.held else way.cost
        return cost + self.roll_cost * way.jumps if scout.mover.rides else cost

    def _searched(self, start: Point) -> Path | None:
        """Best first. A leg is looked at only once it would be on the best line if it were open and easy."""
        order = count()
        queue = [(0.0, next(order), start, start, 0.0, True)]
        came_from: dict[Point, Point] = {}
        spent: dict[Point, float] = {}

        def offer(place: Point, before: Point, cost: float, checked: bool) -> None:
            rank = cost + _EAGERNESS * math.dist(place, self.to)
            heapq.heappush(queue, (rank, next(order), place, before, cost, checked))

        while queue and self.to not in spent:
            _, _, place, before, cost, checked = heapq.heappop(queue)
            if place in spent:
                continue
            if not checked:
                if (leg := self._cost(before, place)) < math.inf:
                    offer(place, before, spent[before] + leg, checked=True)
                continue
            spent[place] = cost
            came_from[place] = before
            near = self._near(place)
            spend(len(near))
            for other in (*near, self.to) if place == start or self._is_by_the_end(place) else near:
                if other not in spent:
                    offer(other, place, cost + math.dist(place, other), checked=False)
        return _traced(came_from, start, self.to) if self.to in spent else None

    def _is_by_the_end(self, place: Point) -> bool:
        return math.dist(place, self.to) < 2 * self._cell

    def _near(self, place: Point) -> list[Point]:
        x, y = int(place[0] // self._cell), int(place[1] // self._cell)
        return [one for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for one in self._places_in(cell)]

    def _places_in(self, cell: Cell) -> list[Point]:
        """Its middle, and the places from which to turn the corners that are in it, or to pass between them."""
        if cell not in self._places:
            middle = snapped(((cell[0] + 0.5) * self._cell, (cell[1] + 0.5) * self._cell))
            places = [middle] if self._is_clear(middle) else self._beside_barrier(middle)
            for corner, heading in self._corners_about(middle):
                places += self._in_gaps_at(corner)
                places += self._round(corner, heading)
            clear = {_rounded(place): place for place in reversed(places) if self._is_clear(place)}
            self._places[cell] = list(clear.values())
        return self._places[cell]

    def _beside_barrier(self, middle: Point) -> list[Point]:
        """On either side of whatever a cell's middle is too near to, for a passage may run along it."""
        barrier = self._scout.field.barrier_under(middle, self._scout.radius)
        if barrier is None:
            return []
        nearest = nearest_on_leg(middle, barrier.start, barrier.end)
        along = bearing(barrier.start, barrier.end)
        return [ahead(nearest, along + side, self._scout.radius + _ROOM / 2) for side in (90, -90)]

    def _corners_about(self, middle: Point) -> Iterator[tuple[Point, float]]:
        """Each end of a wall or fence in a cell, with the way that it points."""
        scout = self._scout
        half = self._cell / 2
        for _, one_end, other_end in () if scout.aloft else scout.field.barriers.near(middle, middle, 2 * half):
            for corner, behind in ((one_end, other_end), (other_end, one_end)):
                if max(abs(corner[0] - middle[0]), abs(corner[1] - middle[1])) <= half:
                    yield corner, bearing(behind, corner)

    def _round(self, corner: Point, heading: float) -> list[Point]:
        radius = self._scout.radius
        roomy = self._is_clear(ahead(corner, heading, radius + _ROOM))
        clearance = radius + _ROOM if roomy else radius
        return [ahead(corner, heading + side, clearance * math.sqrt(2)) for side in (45, -45)]

    def _in_gaps_at(self, corner: Point) -> Iterator[Point]:
        """In the middle of each narrow gap between it and another barrier, and just to either side of that."""
        radius = self._scout.radius
        widest = 2 * radius + _NARROW
        for barrier in self._scout.field.barriers.near(corner, corner, widest):
            spend(3)
            facing = nearest_on_leg(corner, barrier.start, barrier.end)
            middle = snapped(between(corner, facing, 0.5))
            if 2 * radius <= math.dist(corner, facing) <= widest and self._is_clear(middle):
                yield middle
                yield from (ahead(middle, bearing(corner, facing) + side, radius) for side in (90, -90))

    def _is_clear(self, place: Point) -> bool:
        scout = self._scout
        spend(10)
        if not scout.field.holds(place, scout.radius):
            return False
        return scout.aloft or not scout.field.barrier_under(place, scout.radius)

    def _straightened(self, start: Point, path: Path) -> Path:
        """Without the corners that can be cut at no cost."""
        kept: list[Point] = []
        anchor = start
        so_far = self._cost(start, path[0])
        for corner, after in legs(path[0], path[1:]):
            onward = self._cost(corner, after)
            direct = self._cost(anchor, after)
            if direct <= so_far + onward + _SAME_PLACE:
                so_far = direct
            else:
                kept.append(corner)
                anchor = corner
                so_far = onward
        return (*kept, path[-1])


def _rounded(place: Point) -> Cell:
    return round(place[0] / _SAME_PLACE), round(place[1] / _SAME_PLACE)


def _traced(came_from: dict[Point, Point], start: Point, end: Point) -> Path:
    path = [end]
    while came_from[path[-1]] != start:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))
