"""Distance fields: how far it is to a goal from anywhere, round walls, through doors and over the ground.

Places are spread over the field, beside its walls and before its doors, and each is linked to its neighbors. Roads
heed no one who stands in the way, and no mount's momentum. They only say which way to set out.
"""

import heapq
import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple, TypeAlias

from attrs import evolve

from ..basics.budget import budget, metered, spend
from ..basics.values import Path, Point
from ..geometry.plane import ahead, bearing, between, snapped
from ..riding.ground import Going, can_jump
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Area, Field
from ..state.house_rules import HeightRules
from ..state.terrain import Terrain

_Cell: TypeAlias = tuple[int, int]

_LEAST_SPACING = 6  # meters between the places on open ground
_MOST_SPREAD = 400  # such places
_CROWDED = 5  # places along each side of a cell, at the most
_ROOM = 0.3  # meters kept from a wall
_SECTOR = 45  # degrees: a place has one link in each
_TRIES = 3  # for that link
_JUMP = 10  # the meters that a rider would go out of the way to be spared a fence
_NEAT = 0.5  # meters that a straighter road may be longer


class Traveler(NamedTuple):
    """All that makes one mover's roads other than another's."""

    radius: float
    fence: float  # what it costs to cross one
    dry: float  # what a meter costs on no ground
    grounds: tuple[tuple[str, float], ...]  # and on each
    heights: HeightRules

    @staticmethod
    def of(encounter: Encounter, mover: Combatant) -> "Traveler":
        going = Going(encounter, mover)
        grounds = tuple([(name, going.of(Area(name, (), name)).cost) for name in encounter.book.grounds])
        fence = _JUMP if mover.rides or mover.is_mount else encounter.book.riding.climb_cost
        if not can_jump(encounter, mover):
            fence = math.inf
        return Traveler(encounter.radius(mover), fence, going.dry, grounds, encounter.book.heights)


class Road(NamedTuple):
    cost: float  # in meters of movement
    path: Path


class _Distances(NamedTuple):
    """A distance field. Both lists go by the number of a place."""

    cost: list[float]
    onward: list[int]  # the next place on the way; at a goal, itself


class _Atlas(dict[Traveler, "Roads"]):
    """Those of one field, kept with it, since to compare two fields is to compare all their walls."""


def roads_for(field: Field, traveler: Traveler) -> "Roads":
    atlas = field.kept.setdefault(_Atlas, _Atlas())
    assert isinstance(atlas, _Atlas)
    if traveler not in atlas:
        atlas[traveler] = _roads(_with_doors_open(field), traveler)
    return atlas[traveler]


def _with_doors_open(field: Field) -> Field:
    """A door counts as open unless it is locked, so swinging one changes no road."""
    doors = tuple([evolve(door, open=True) if not (door.open or door.locked) else door for door in field.doors])
    return Field(field.width, field.height, field.walls, field.fences, field.areas, doors)


@lru_cache(maxsize=32)
def _roads(field: Field, traveler: Traveler) -> "Roads":
    return Roads(field, traveler)


class Roads:
    def __init__(self, field: Field, traveler: Traveler) -> None:
        self._field = field
        self._traveler = traveler
        self._rates = dict(traveler.grounds)
        self._spacing = max(_LEAST_SPACING, math.sqrt(field.width * field.height / _MOST_SPREAD))

    def to_place(self, start: Point, goal: Point) -> Road | None:
        """None if no way is found. The runs of a simulation ask for the same roads again and again."""
        road, work = _remembered_road(self, start, goal)
        spend(work)
        return road

    def found_afresh(self, start: Point, goal: Point) -> Road | None:
        straight = self.cost(start, goal)
        if straight <= math.dist(start, goal) + _NEAT:
            return Road(straight, (goal,))
        network = _network(self)
        seen = (place for place in network.near(goal) if not self._field.walled(network.places[place], goal))
        nearest = next(seen, None)
        road = None if nearest is None else self._down(start, (nearest,))
        if road:
            road = self._ending_at(start, road, goal)
        if straight < math.inf and (road is None or straight <= road.cost + _NEAT):
            return Road(straight, (goal,))
        return road

    def to_area(self, start: Point, area: Area) -> Road | None:
        goals = _places_in(self, area)
        return self._down(start, goals) if goals else None

    def within_reach(self, start: Point) -> dict[Point, float]:
        """Places all over the field to which a road leads, each with about what it costs."""
        network = _network(self)
        open_to = (place for place in network.near(start) if self.cost(start, network.places[place]) < math.inf)
        first = next(open_to, None)
        if first is None:
            return {}
        costs = _distances(self, (first,)).cost
        return {place: cost for place, cost in zip(network.places, costs, strict=True) if cost < math.inf}

    def cost(self, start: Point, end: Point) -> float:
        """Of a straight line. It has no end if a wall or a cliff is in the way."""
        field = self._field
        radius, fence, dry, _, heights = self._traveler
        size = math.dist(start, end)
        cost = size * dry
        met = {barrier.kind for barrier in field.barriers.near(start, end, radius) if barrier.stops(start, end, radius)}
        if met - {"fence"}:
            return math.inf
        for enter, leave, area in field.grounds_along(start, end):
            cost += (leave - enter) * size * (self._rates[area.ground or ""] - dry)
        if field.relief and (slopes := field.relief.along(start, end)):
            if Terrain(field.relief, heights).first_sheer(slopes):
                return math.inf
            # [climb] A link serves both ways, so half is paid going up and half going down.
            cost += heights.uphill_cost / 2 * sum([abs(slope.last - slope.first) for slope in slopes])
        return max(size, cost) + (fence if met else 0)

    def _down(self, start: Point, goals: tuple[int, ...]) -> Road | None:
        """Down a distance field, from the best place nearby that can be walked to."""
        network = _network(self)
        distances = _distances(self, goals)

        def at_best(place: int) -> float:
            return math.dist(start, network.places[place]) + distances.cost[place]

        for place in sorted(network.near(start), key=at_best):
            if distances.cost[place] == math.inf:
                break
            if (first := self.cost(start, network.places[place])) < math.inf:
                road = _straightened(self, goals, place)
                return self._setting_out(start, network.places[place], first, road)
        return None

    def _setting_out(self, start: Point, place: Point, first: float, road: Road) -> Road:
        """Past that first place, if it is no farther."""
        if road.path and self.cost(start, road.path[0]) <= first + self.cost(place, road.path[0]) + _NEAT:
            return Road(first + road.cost, road.path)
        return Road(first + road.cost, (place, *road.path) if place != start else road.path)

    def _ending_at(self, start: Point, road: Road, goal: Point) -> Road:
        """Likewise past the last."""
        *_, before, last = start, start, *road.path
        rest = math.dist(last, goal)
        if self.cost(before, goal) <= self.cost(before, last) + rest + _NEAT:
            return Road(road.cost + rest, (*road.path[:-1], goal))
        return Road(road.cost + rest, (*road.path, goal))

    def places(self) -> list[Point]:
        """Those before doors are all kept. Of the others, one is enough for each small square."""
        radius = self._traveler.radius
        square = self._spacing / _CROWDED
        spread: dict[_Cell, Point] = {}
        for place in (*self._by_walls(), *self._in_areas(), *self._by_hills(), *self._in_the_open()):
            if (cell := _cell(place, square)) not in spread and self._is_clear(place, radius):
                spread[cell] = place
        by_doors = [place for place in self._by_doors() if self._is_clear(place, radius)]
        return list(dict.fromkeys([*by_doors, *spread.values()]))

    @property
    def spacing(self) -> float:
        return self._spacing

    def _is_clear(self, place: Point, radius: float) -> bool:
        return self._field.holds(place, radius) and not self._field.barrier_under(place, radius)

    def _by_doors(self) -> Iterator[Point]:
        for start, end in (door.points for door in self._field.doors):
            for side in (90, -90):
                yield ahead(between(start, end, 0.5), bearing(start, end) + side, self._traveler.radius + _ROOM)

    def _by_walls(self) -> Iterator[Point]:
        clearance = self._traveler.radius + _ROOM
        field = self._field
        barriers = field.barriers.near((0, 0), (field.width, field.height), field.width + field.height)
        for _, start, end in barriers:
            for corner, behind in ((start, end), (end, start)):
                for side in (45, -45):
                    yield ahead(corner, bearing(behind, corner) + side, clearance * math.sqrt(2))
        for _, start, end in barriers:
            parts = math.ceil(math.dist(start, end) / self._spacing)
            for part, side in product(range(parts), (90, -90)):
                yield ahead(between(start, end, (part + 0.5) / parts), bearing(start, end) + side, clearance)

    def _in_areas(self) -> Iterator[Point]:
        """So that even a small goal or a narrow bridge has some."""
        for area in self._field.areas:
            xs, ys = zip(*area.points, strict=True)
            middle = sum(xs) / len(xs), sum(ys) / len(ys)
            yield snapped(middle)
            for corner in area.points:
                yield ahead(corner, bearing(corner, middle), min(2, math.dist(corner, middle)))

    def _by_hills(self) -> Iterator[Point]:
        for hill in self._field.relief.hills if self._field.relief else ():
            for place in hill.foot:
                yield ahead(place, bearing(hill.middle, place), _ROOM)

    def _in_the_open(self) -> Iterator[Point]:
        columns = math.ceil(self._field.width / self._spacing)
        rows = math.ceil(self._field.height / self._spacing)
        for column, row in product(range(columns), range(rows)):
            yield snapped(((column + 0.5) * self._field.width / columns, (row + 0.5) * self._field.height / rows))


class _Network:
    def __init__(self, roads: Roads) -> None:
        self._spacing = roads.spacing
        self.places = roads.places()
        self._cells: defaultdict[_Cell, list[int]] = defaultdict(list)
        for number, place in enumerate(self.places):
            self._cells[_cell(place, self._spacing)].append(number)
        self.links: list[dict[int, float]] = [{} for _ in self.places]
        for number in range(len(self.places)):
            self._link(roads, number)

    def near(self, at: Point) -> list[int]:
        """The nearest first."""
        column, row = _cell(at, self._spacing)
        cells = product((column - 1, column, column + 1), (row - 1, row, row + 1))
        numbers = [number for cell in cells for number in self._cells.get(cell, ())]
        return sorted(numbers, key=lambda number: math.dist(at, self.places[number]))

    def _link(self, roads: Roads, number: int) -> None:
        here = self.places[number]
        sectors: defaultdict[int, list[int]] = defaultdict(list)
        for other in self.near(here)[1:]:
            sectors[round(bearing(here, self.places[other]) / _SECTOR) % (360 // _SECTOR)].append(other)
        for others in sectors.values():
            for other in others[:_TRIES]:
                cost = self.links[number].get(other) or roads.cost(here, self.places[other])
                if cost < math.inf:
                    self.links[number][other] = cost
                    self.links[other][number] = cost
                    break


def _cell(place: Point, side: float) -> _Cell:
    return int(place[0] // side), int(place[1] // side)


@lru_cache(maxsize=4096)
def _remembered_road(roads: Roads, start: Point, goal: Point) -> tuple[Road | None, int]:
    return metered(partial(roads.found_afresh, start, goal))


@lru_cache(maxsize=32)
def _network(roads: Roads) -> _Network:
    with budget(sys.maxsize):
        return _Network(roads)


@lru_cache(maxsize=256)
def _places_in(roads: Roads, area: Area) -> tuple[int, ...]:
    with budget(sys.maxsize):
        return tuple(number for number, place in enumerate(_network(roads).places) if area.holds(place))


@lru_cache(maxsize=1024)
def _distances(roads: Roads, goals: Sequence[int]) -> _Distances:
    links = _network(roads).links
    costs = [math.inf] * len(links)
    onward = list(range(len(links)))
    for goal in goals:
        costs[goal] = 0
    queue = [(0.0, goal) for goal in goals]
    while queue:
        cost, place = heapq.heappop(queue)
        if cost > costs[place]:
            continue
        for other, link in links[place].items():
            if cost + link < costs[other]:
                costs[other] = cost + link
                onward[other] = place
                heapq.heappush(queue, (cost + link, other))
    return _Distances(costs, onward)


@lru_cache(maxsize=16_384)
def _straightened(roads: Roads, goals: tuple[int, ...], first: int) -> Road:
    """The road on from one place, without the corners that can be cut at no cost."""
    places = _network(roads).places
    costs, onward = _distances(roads, goals)
    path: list[Point] = []
    corner = here = first
    with budget(sys.maxsize):
        while (after := onward[here]) != here:
            if here != corner and roads.cost(places[corner], places[after]) > costs[corner] - costs[after] + _NEAT:
                path.append(places[here])
                corner = here
            here = after
    return Road(costs[first], (*path, places[here]) if here != first else ())
