"""[line-of-sight, light] Whether one combatant sees another, where they stand."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import SLACK, between, within_arc
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .lines import Lines, Screen, crosses, edges

_SCONCE = 0.02  # meters, so that a light which is drawn on a wall is not put out by it


class _Glow(NamedTuple):
    at: Point
    altitude: float
    radius: float


def has_eyes(one: Combatant) -> bool:
    """[fog] A mount looks out for its side only while it takes turns."""
    return one.fighting and one.watch != "asleep" and (not one.is_mount or (one.acts and not one.rider))


def torch_of(one: Combatant) -> float:
    """[light, torch] The radius that it lights. One who hides has covered it, and one who has left took it along."""
    return 0 if not one.light or one.hidden or one.withdrawn else one.light


def torch_with(encounter: Encounter, one: Combatant) -> float:
    """The radius of the brightest among all who share its body."""
    return max(map(torch_of, encounter.crew(one)))


class Lookout:
    """For one moment. The torches are those of `bearers`, who are by default everyone."""

    def __init__(self, encounter: Encounter, bearers: Iterable[Combatant] | None = None) -> None:
        field = encounter.field
        self._encounter = encounter
        self._rules = encounter.book.sight
        self._lines = Lines(field, encounter.book)
        self._has_thickets = bool(field.areas and encounter.book.sight_through)
        self._is_day = field.light == "day"
        self._range = {"day": math.inf, "dusk": self._rules.dusk_sight, "night": self._rules.night_sight}[field.light]
        self._glows: list[_Glow] = []
        if not self._is_day:
            everyone = encounter.combatants.values() if bearers is None else bearers
            self._glows += [_Glow(one.at, one.altitude, radius) for one in everyone if (radius := torch_of(one))]
            self._glows += [_Glow(light.at, 0, light.radius) for light in field.lights]
        self._lit: dict[tuple[Point, float], bool] = {}
        self._last_screen: Screen | None = None  # which is likely to hide the next one too

    def is_lit(self, at: Point, altitude: float = 0) -> bool:
        if self._is_day:
            return True
        lit = self._lit.get((at, altitude))
        if lit is None:
            spend(2 + len(self._glows) // 8)
            near = [glow for glow in self._glows if math.dist(glow.at, at) <= glow.radius + SLACK]
            lit = self._lit[at, altitude] = any(self._shines_on(glow, at, altitude) for glow in near)
        return lit

    def _shines_on(self, glow: _Glow, at: Point, altitude: float) -> bool:
        distance = math.dist(glow.at, at)
        if math.hypot(distance, glow.altitude - altitude) > glow.radius + SLACK:
            return False
        if distance <= _SCONCE:
            return True
        return not self._lines.obstacle(between(glow.at, at, _SCONCE / distance), at, (glow.altitude, altitude))

    def range_of(self, watcher: Combatant) -> float:
        """How far it sees what is unlit."""
        return max(self._range, watcher.dark_sight)

    def arc_of(self, watcher: Combatant) -> float:
        """[watch] How many degrees it sees to either side."""
        return 180 if watcher.alert else self._rules.idle_arc

    def sees(self, watcher: Combatant, other: Combatant) -> bool:
        """By its own eyes, and as if no one were hidden.

        What a blow or a noise may have changed is read last, which spares the odds most of their branches.
        """
        eye = watcher.body
        body = other.body
        spend(1)
        is_in_range = apart(eye.at, eye.altitude, body.at, body.altitude) <= self.range_of(watcher) + SLACK
        if not is_in_range and not self.is_lit(body.at, body.altitude):
            return False
        altitudes = (eye.altitude, body.altitude)
        if self._has_thickets and not any(altitudes):
            distance = math.dist(eye.at, body.at) - SLACK
            if distance > self.horizon(watcher) or distance > self.horizon(other):
                return False
        if self.hiding(eye.at, body.at, altitudes, self.eyes(watcher, other), self._encounter.radius(other)):
            return False
        return has_eyes(watcher) and within_arc(eye.at, eye.heading, self.arc_of(watcher), body.at)

    def horizon(self, one: Combatant) -> float:
        """Beyond which a thicket hides it from all who are on the ground, and them from it."""
        return math.inf if one.altitude else self._lines.horizon(one.at, self._encounter.radius(one))

    def sees_place(self, watcher: Combatant, at: Point) -> bool:
        """[burst] As it would see someone who stood there."""
        if apart(watcher.at, watcher.altitude, at, 0) > self.range_of(watcher) + SLACK and not self.is_lit(at):
            return False
        eyes = (self._encounter.eye_height(watcher), self._encounter.book.heights.eye_height)
        return has_eyes(watcher) and not self._lines.obstacle(watcher.at, at, (watcher.altitude, 0), eyes)

    def eyes(self, watcher: Combatant, other: Combatant) -> Point | None:
        """[crest] Their heights matter only among hills."""
        encounter = self._encounter
        return (encounter.eye_height(watcher), encounter.eye_height(other)) if encounter.field.relief else None

    def hiding(
        self, eye: Point, center: Point, altitudes: Point, eyes: Point | None, radius: float, from_eye: bool = False
    ) -> Screen | Barrier | Hill | str | None:
        """What hides a circle: a screen, or else whatever hides its middle. The search may begin `from_eye`."""
        obstacle = self._lines.obstacle
        is_low = max(altitudes) <= self._lines.top
        if is_low and self._last_screen and self._last_screen.hides(eye, center, radius):
            return self._last_screen
        backward = altitudes[::-1], eyes and eyes[::-1]
        middle = obstacle(eye, center, altitudes, eyes) if from_eye else obstacle(center, eye, *backward)
        if middle is None:
            return None
        walls = []
        for edge in edges(eye, center, radius):
            if is_low and isinstance(middle, Barrier) and crosses(middle, eye, edge):
                walls.append(middle)
                continue
            beside = obstacle(eye, edge, altitudes, eyes) if from_eye else obstacle(edge, eye, *backward)
            if isinstance(beside, Barrier):
                walls.append(beside)
            elif not beside and not isinstance(obstacle(center, edge, (altitudes[1], altitudes[1])), Barrier):
                return None  # A circle may overlap a wall, and then what pokes through is not seen.
        if is_low and isinstance(middle, Barrier) and len(walls) == 2:
            self._last_screen = Screen(middle, *walls)
            return self._last_screen
        return middle


def apart(one: Point, altitude: float, other: Point, other_altitude: float) -> float:
    return math.hypot(one[0] - other[0], one[1] - other[1], altitude - other_altitude)
