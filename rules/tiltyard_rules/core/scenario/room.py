"""Looks for room to stand: outward from a place, around corners, and past a door or a wall only when it must."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.barriers import CRACK, Barrier
from ..geometry.plane import SLACK, snapped
from ..riding.collision import aloft
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Field

Node: TypeAlias = tuple[int, int]

# Crossing one counts as walking so many meters.
_DETOURS = {"door": 20, "fence": 20, "wall": 100_000}
_AROUND = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_MOST_NODES = 250_000  # of one walk


class Visit(NamedTuple):
    node: Node
    at: Point
    walked: float  # with the detours
    crossed: bool  # whether a door, fence or wall lies on the way here

    @property
    def walled_off(self) -> bool:
        return self.walked >= _DETOURS["wall"]


class Lattice:
    """Evenly spaced places all over a field."""

    def __init__(self, field: Field, spacing: float) -> None:
        self._field = field
        self._spacing = spacing
        self._ways: dict[Node, list[tuple[Node, float, float]]] = {}

    def place(self, node: Node) -> Point:
        return snapped((node[0] * self._spacing, node[1] * self._spacing))

    def entrances(self, at: Point) -> list[tuple[Node, float, float]]:
        """The nodes around any place, each with its distance and the detour for what lies between."""
        x, y = round(at[0] / self._spacing), round(at[1] / self._spacing)
        near = self._field.barriers.near(at, at, 1.5 * self._spacing + CRACK)
        spend(25 + 25 * len(near))
        nodes = [(x, y), *((x + across, y + down) for across, down in _AROUND)]
        return [
            (node, math.dist(at, place), _detour(near, at, place))
            for node in nodes
            if self._field.holds(place := self.place(node))
        ]

    def walk(self, starts: Iterable[Point]) -> Iterator[Visit]:
        """Every node, in order of the walk to it from the nearest of these places."""
        waiting = [(far + detour, detour > 0, node) for at in starts for node, far, detour in self.entrances(at)]
        heapq.heapify(waiting)
        seen: set[Node] = set()
        while waiting and len(seen) < _MOST_NODES:
            walked, crossed, node = heapq.heappop(waiting)
            if node in seen:
                continue
            seen.add(node)
            spend(10)
            at = self.place(node)
            yield Visit(node, at, walked, crossed)
            if node not in self._ways:
                self._ways[node] = self.entrances(at)
            for onward, far, detour in self._ways[node]:
                if onward not in seen:
                    heapq.heappush(waiting, (walked + far + detour, crossed or detour > 0, onward))


def _detour(near: list[Barrier], start: Point, end: Point) -> float:
    """[crack] A step is too wide to slip through a joint."""
    return max((_DETOURS[one.kind] for one in near if one.stops(start, end, CRACK / 2)), default=0)


class Room:
    """The space that the scenery and those who have taken a place leave free. It only ever fills up."""

    def __init__(self, encounter: Encounter, taken: Iterable[Combatant] = ()) -> None:
        rules = encounter.book.field_rules
        self._encounter = encounter
        self._cell = 2 * max(
            [rules.mount_radius, rules.person_radius, *map(encounter.radius, encounter.combatants.values())]
        )
        self._lattice = Lattice(encounter.field, min(rules.mount_radius, rules.person_radius))
        self._bodies: defaultdict[Node, list[Combatant]] = defaultdict(list)
        # For each size and altitude, the walk that has already passed a node. A crowd shares one.
        self._walks: defaultdict[tuple[float, float], dict[Node, Iterator[Visit]]] = defaultdict(dict)
        for one in taken:
            self.take(one)

    def take(self, body: Combatant) -> None:
        self._bodies[self._cell_of(body.at)].append(body)

    def crowded(self, body: Combatant, spot: Point) -> bool:
        spend(10)
        x, y = self._cell_of(spot)
        cells = [(x, y), *((x + across, y + down) for across, down in _AROUND)]
        near = (one for cell in cells for one in self._bodies.get(cell, ()))
        return any(self._encounter.gap(body, one, spot) < -SLACK for one in near)

    def in_scenery(self, body: Combatant, spot: Point) -> bool:
        encounter = self._encounter
        return not aloft(encounter, body) and encounter.field.barrier_under(spot, encounter.radius(body)) is not None

    def free(self, body: Combatant, spot: Point) -> bool:
        on_field = self._encounter.field.holds(spot, self._encounter.radius(body))
        return on_field and not self.crowded(body, spot) and not self.in_scenery(body, spot)

    def nearest(self, body: Combatant) -> Point | None:
        """A free place as few steps away as may be, or None if the whole field has none."""
        walks = self._walks[self._encounter.radius(body), body.altitude]
        beside = (node for node, _, detour in self._lattice.entrances(body.at) if not detour)
        walk = next((walks[node] for node in beside if node in walks), None) or self._lattice.walk([body.at])
        for step in walk:
            if self.free(body, step.at):
                return step.at
            if not step.crossed and self.crowded(body, step.at):
                walks.setdefault(step.node, walk)
        return None

    def _cell_of(self, at: Point) -> Node:
        return int(at[0] // self._cell), int(at[1] // self._cell)
