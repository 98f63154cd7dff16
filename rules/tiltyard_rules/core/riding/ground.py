"""What the ground and its fences do to a leg of a path, and to a shot."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from attrs import evolve

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.plane import SLACK, between, distance_between_legs, distance_to_leg, legs, stretch_beside
from ..state.catalog import Ground
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Area, Field
from .collision import aloft
from .gaits import FAST_PACES

Parts: TypeAlias = Sequence[tuple[float, float, Area]]  # of a leg, as `Field.grounds_along` gives them


class Shelter(NamedTuple):
    levels: int
    what: str

    @property
    def label(self) -> str:
        return f"shelter: {self.what}"


NO_SHELTER = Shelter(0, "")


class Going:
    """[going, swimming] The grounds as one mover finds them."""

    def __init__(self, encounter: Encounter, mover: Combatant) -> None:
        book = encounter.book
        self._grounds = book.grounds
        self._swims = book.can((encounter.mount_of(mover) or mover).kind, "swims")
        self.dry = book.riding.stranded_cost if self._swims else 1

    def of(self, area: Area) -> Ground:
        ground = self._grounds[area.ground or ""]
        return evolve(ground, cost=1, safe_pace="gallop") if self._swims and ground.water else ground

    def stretches(self, size: float, parts: Parts) -> list[tuple[float, float]]:
        """A leg as stretches: each one's meters, and the dearest cost of a meter there."""
        if not parts:
            return [(size, self.dry)]
        spend(4 + len(parts) ** 2 // 5)
        if len(parts) == 1 and self.dry == 1:  # The usual case, made quick.
            [(a, b, area)] = parts
            before = a * size, 1
            inside = (b - a) * size, max(1, self.of(area).cost)
            after = (1 - b) * size, 1
            return [(meters, rate) for meters, rate in (before, inside, after) if meters]
        grounds = [(a, b, self.of(area)) for a, b, area in parts]
        stretches = []
        for a, b in pairwise(sorted({0, 1, *[a for a, _, _ in parts], *[b for _, b, _ in parts]})):
            here = [ground for x, y, ground in grounds if x <= a < y]
            least = 1 if self.dry == 1 or any(ground.water for ground in here) else self.dry
            stretches.append(((b - a) * size, max([least, *[ground.cost for ground in here]])))
        return stretches

    def treacherous(self, parts: Parts, pace: str) -> tuple[float, Area] | None:
        """[footing] The share of a leg at which it is first in a ground that this pace is too fast for."""
        if pace not in FAST_PACES:
            return None
        unsafe = [(a, area) for a, _, area in parts if self.of(area).safe_pace not in (pace, "gallop")]
        return min(unsafe, key=lambda part: part[0], default=None)


def can_jump(encounter: Encounter, mover: Combatant) -> bool:
    """[body]"""
    carrier = encounter.mount_of(mover) or mover
    return not carrier.is_mount or encounter.book.mounts[carrier.kind].jumps


def fences_met(field: Field, start: Point, path: Path, radius: float) -> list[tuple[float, float]]:
    """[jump] The distances at which a circle touches a fence and is clear again. Two at once count as one."""
    touches = []
    ridden = 0.0
    for a, b in legs(start, path):
        size = math.dist(a, b)
        for kind, one, other in field.barriers.near(a, b, radius):
            if kind != "fence":
                continue
            gap = distance_between_legs(a, b, one, other)
            backing_away = not ridden and gap > distance_to_leg(a, one, other) - SLACK
            if gap < radius - SLACK and not backing_away and (shares := stretch_beside(a, b, one, other, radius)):
                touches.append((ridden + shares[0] * size, ridden + shares[1] * size))
        ridden += size
    return _joined(touches)


def _joined(spans: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """In order, with those that overlap made one."""
    joined: list[tuple[float, float]] = []
    for near, far in sorted(spans):
        if joined and near <= joined[-1][1] + SLACK:
            first, last = joined.pop()
            joined.append((first, max(last, far)))
        else:
            joined.append((near, far))
    return joined


def shelter_from(encounter: Encounter, archer: Point, target: Combatant) -> Shelter:
    """[shelter] The best that the target has: its levels, and what gives them."""
    book = encounter.book
    field = encounter.field
    if aloft(encounter, target):
        return NO_SHELTER
    shelters = [Shelter(book.grounds[area.ground or ""].shelter, area.label) for area in field.grounds_under(target.at)]
    mount = encounter.mount_of(target)
    if mount and book.mounts[mount.kind].shelter:  # [body]
        shelters.append(Shelter(book.mounts[mount.kind].shelter, mount.name))
    if distance := math.dist(archer, target.at):
        near = between(target.at, archer, min(1, (encounter.radius(target) + book.riding.shelter_reach) / distance))
        if field.fence_between(target.at, near):
            shelters.append(Shelter(1, "a fence"))
    return max(shelters, default=NO_SHELTER)


def affordable(stretches: Iterable[tuple[float, float]], movement: float) -> float:
    """[going] The meters that so much movement covers."""
    covered = 0.0
    for size, rate in stretches:
        if size * rate >= movement:
            return covered + max(0, movement) / rate
        covered += size
        movement -= size * rate
    return covered
