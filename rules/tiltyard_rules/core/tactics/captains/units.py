"""A troop, or someone who is in none, as a captain sees it: one sort of fighter, so many times over."""

import math
from collections import Counter
from collections.abc import Sequence

from ...basics.budget import spend
from ...basics.values import Point
from ...geometry.plane import center_of
from ...riding.facing import Arc, arc_of, is_ready
from ...state.combatant import Combatant
from ...state.encounter import Encounter
from ...troops.shock import arc_on_troop
from ..profiles import profile
from ..sheets import game_of


class Unit:
    def __init__(self, known: Encounter, members: Sequence[Combatant]) -> None:
        spend(20 + 2 * len(members))
        self._book = known.book
        self.members = members
        self.count = len(members)
        self.typical = _typical(members)
        self.troop = known.troops.get(self.typical.troop or "")
        self.id = self.troop.id if self.troop else self.typical.id
        self.name = self.troop.name if self.troop else self.typical.name
        self.profile = profile(game_of(known.ruleset, known.book), known, self.typical)
        self.routed = self.typical.routed
        self.holders = len([one for one in members if is_ready(one)])
        self.is_set = 2 * self.holders > self.count and not self.profile.is_archer
        self.has_a_back = self.is_set or self.routed or bool(self.typical.rides)  # [facing] the rest turn in time
        self.is_a_ring = self.troop is not None and self.troop.formation == "ring"
        self._standing = [one.at for one in members if not one.prone]

    def nearest_to(self, place: Point) -> Combatant:
        return min(self.members, key=lambda one: math.dist(place, one.body.at))

    def distance(self, place: Point) -> float:
        return math.dist(place, self.nearest_to(place).at)

    def middle_near(self, place: Point, count: int) -> Point:
        """Of so many of its members, the nearest to a place."""
        places = sorted([one.at for one in self.members], key=lambda at: math.dist(place, at))
        return center_of(places[:count])

    def distances(self, places: Sequence[Point]) -> list[float]:
        """For each member who is on its feet, to the nearest of these."""
        spend(len(self._standing) * len(places) // 4)
        return [min([math.dist(at, place) for place in places]) for at in self._standing]

    def arc_toward(self, place: Point) -> Arc:
        """[facing, strain] Where an attack from that place would come."""
        if self.troop is None or self.routed:
            return arc_of(self._book, self.typical, place)
        return arc_on_troop(self._book, self.troop, self.nearest_to(place).at, place)


def _typical(members: Sequence[Combatant]) -> Combatant:
    """Of the commonest sort, one who is middling hurt."""

    def sort(one: Combatant) -> tuple[bool, tuple[str, ...], bool]:
        return bool(one.rides), one.weapons, one.out_of_shots

    [(commonest, _)] = Counter(map(sort, members)).most_common(1)
    alike = sorted([one for one in members if sort(one) == commonest], key=lambda one: sum(one.damage.values()))
    return alike[(len(alike) - 1) // 2]


def units_near(known: Encounter, place: Point, fighters: Sequence[Combatant], most: int) -> list[Unit]:
    """The nearest first, but the routed last."""
    grouped: dict[str, list[Combatant]] = {}
    for one in sorted(fighters, key=lambda one: (one.routed, math.dist(place, one.at))):
        grouped.setdefault(one.troop or one.id, []).append(one)
    return [Unit(known, members) for members in list(grouped.values())[:most]]
