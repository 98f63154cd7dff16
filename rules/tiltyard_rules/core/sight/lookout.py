"""[line-of-sight, light] Whether one combatant sees another: where they stand, or along a move."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.barriers import Barrier
from ..geometry.plane import SLACK, bearing, between, legs, turn_between
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import Step
from .lines import Lines, edges, screens

_STEP = 0.5  # meters between the places of a move at which sight is tried
_SCONCE = 0.02  # meters, so that a light which is drawn on a wall is not put out by it


class _Glow(NamedTuple):
    at: Point
    altitude: float
    radius: float


def has_eyes(one: Combatant) -> bool:
    """[fog] A mount looks out for its side only while it takes turns."""
    return one.fighting and one.watch != "asleep" and (not one.is_mount or (one.acts and not one.rider))


def torch_of(one: Combatant) -> float:
    """[light] The radius that it lights. One who hides has covered it, and one who has left took it along."""
    return 0 if not one.light or one.hidden or one.withdrawn else one.light


def steps_along(start: Point, path: Path, heading: float, altitude: Callable[[float], float]) -> tuple[Step, ...]:
    """The start, each waypoint, and places between them. `altitude` is given the meters from the start."""
    steps = [Step(start, altitude(0), heading, leg=-1, distance=0)]
    ridden = 0.0
    for leg, (one, other) in enumerate(legs(start, path)):
        size = math.dist(one, other)
        facing = bearing(one, other)
        count = math.ceil(size / _STEP)
        spend(2 * count)
        for place in range(1, count + 1):
            at = other if place == count else between(one, other, place / count)
            distance = ridden + size * place / count
            steps.append(Step(at, altitude(distance), facing, leg, distance))
        ridden += size
    return tuple(steps)


class Lookout:
    """For one moment. The torches are those of `bearers`, who are by default everyone."""

    def __init__(self, encounter: Encounter, bearers: Iterable[Combatant] | None = None) -> None:
        field = encounter.field
        self._encounter = encounter
        self._rules = encounter.book.sight
        self._lines = Lines(field, encounter.book)
        self._is_day = field.light == "day"
        self._range = {"day": math.inf, "dusk": self._rules.dusk_sight, "night": self._rules.night_sight}[field.light]
        self._glows: list[_Glow] = []
        if not self._is_day:
            everyone = encounter.combatants.values() if bearers is None else bearers
            self._glows += [_Glow(one.at, one.altitude, radius) for one in everyone if (radius := torch_of(one))]
            self._glows += [_Glow(light.at, 0, light.radius) for light in field.lights]
        self._lit: dict[tuple[Point, float], bool] = {}
        self._last_wall: Barrier | None = None  # which is likely to hide the next one too

    @classmethod
    def beside(cls, encounter: Encounter, mover: Combatant) -> "Lookout":
        """For a move, on which the mover's own torch goes along."""
        seats = mover.body.seats
        return cls(encounter, [one for one in encounter.combatants.values() if one.id not in seats])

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

    def torch_with(self, mover: Combatant) -> float:
        """The radius of the brightest among all who share its body."""
        return max(map(torch_of, self._encounter.crew(self._encounter[mover.id])))

    def range_of(self, watcher: Combatant) -> float:
        """How far it sees what is unlit."""
        return max(self._range, watcher.dark_sight)

    def arc_of(self, watcher: Combatant) -> float:
        """[watch] How many degrees it sees to either side."""
        return 180 if watcher.alert else self._rules.idle_arc

    # Those who stand still

    def sees(self, watcher: Combatant, other: Combatant) -> bool:
        """By its own eyes, and as if no one were hidden.

        What a blow or a noise may have changed is read last, which spares the odds most of their branches.
        """
        eye = watcher.body
        body = other.body
        spend(1)
        if _apart(eye.at, eye.altitude, body.at, body.altitude) > self.range_of(watcher) + SLACK and not self.is_lit(
            body.at, body.altitude
        ):
            return False
        if self._hiding(eye.at, body.at, (eye.altitude, body.altitude), self._encounter.radius(other)):
            return False
        return has_eyes(watcher) and _faces(eye.at, eye.heading, self.arc_of(watcher), body.at)

    def _hiding(
        self, eye: Point, center: Point, altitudes: Point, radius: float, from_eye: bool = False
    ) -> Barrier | str | None:
        """What hides the middle of a circle, if both its edges are hidden too. The search may begin `from_eye`."""
        obstacle = self._lines.obstacle
        is_low = max(altitudes) <= self._lines.top
        if is_low and self._last_wall and screens(self._last_wall, eye, center, radius):
            return self._last_wall
        middle = obstacle(eye, center, altitudes) if from_eye else obstacle(center, eye, altitudes[::-1])
        if middle is None:
            return None
        if is_low and isinstance(middle, Barrier) and screens(middle, eye, center, radius):
            self._last_wall = middle
            return middle
        level = (altitudes[1], altitudes[1])
        for edge in edges(eye, center, radius):
            beside = obstacle(eye, edge, altitudes) if from_eye else obstacle(edge, eye, altitudes[::-1])
            # A circle may overlap a wall, and what pokes through is not to be seen.
            if not beside and not isinstance(obstacle(center, edge, level), Barrier):
                return None
        return middle

    # Along a move

    def watching(
        self, watcher: Combatant, mover: Combatant, steps: Sequence[Step], among: Iterable[int]
    ) -> Iterator[int]:
        """The places in `steps` at which one who stands still sees the mover, in the order of `among`."""
        if not has_eyes(watcher):
            return
        eye = watcher.at
        height = watcher.altitude
        most = math.inf if self.torch_with(mover) else self.range_of(watcher) + SLACK
        tried = list(among)
        spend(len(tried) // 2)
        if most < math.inf:
            tried = [
                index
                for index in tried
                if _apart(eye, height, steps[index].at, steps[index].altitude) <= most
                or self.is_lit(steps[index].at, steps[index].altitude)
            ]
        if (arc := self.arc_of(watcher)) < 180:
            tried = [index for index in tried if _faces(eye, watcher.heading, arc, steps[index].at)]
        yield from self._in_line(watcher, steps, tried, self._encounter.radius(mover), is_watcher=True)

    def passing(self, mover: Combatant, other: Combatant, steps: Sequence[Step]) -> Iterator[int]:
        """The places in `steps` from which the mover sees one who stands still."""
        if not has_eyes(mover):
            return
        place = other.at
        height = other.altitude
        tried = list(range(len(steps)))
        spend(len(tried) // 2)
        if not self.is_lit(place, height):
            most = max(self.range_of(mover), self.torch_with(mover)) + SLACK
            tried = [index for index in tried if _apart(steps[index].at, steps[index].altitude, place, height) <= most]
        if (arc := self.arc_of(mover)) < 180:
            tried = [index for index in tried if _faces(steps[index].at, steps[index].heading, arc, place)]
        yield from self._in_line(other, steps, tried, self._encounter.radius(other), is_watcher=False)

    def _in_line(
        self, still: Combatant, steps: Sequence[Step], tried: list[int], radius: float, is_watcher: bool
    ) -> Iterator[int]:
        """A wall's shadow has no gaps, so along a straight leg the far side of it can be found by halving."""
        place = still.at
        height = still.altitude
        is_low = max(height, steps[0].altitude, *(steps[index].altitude for index in tried)) <= self._lines.top

        def is_clear_of(wall: Barrier, index: int) -> bool:
            at = steps[index].at
            return not (screens(wall, place, at, radius) if is_watcher else screens(wall, at, place, radius))

        position = 0
        while position < len(tried):
            index = tried[position]
            step = steps[index]
            position += 1
            if is_watcher:
                wall = self._hiding(place, step.at, (height, step.altitude), radius, from_eye=True)
            else:
                wall = self._hiding(step.at, place, (step.altitude, height), radius)
            if wall is None:
                yield index
            elif is_low and wall is self._last_wall and isinstance(wall, Barrier) and not is_clear_of(wall, index):
                leg_end = bisect_right(tried, step.leg, position, key=lambda later: steps[later].leg)
                if position < leg_end and not is_clear_of(wall, tried[leg_end - 1]):
                    position = leg_end
                else:
                    position = bisect_left(tried, True, position, leg_end, key=partial(is_clear_of, wall))


def _apart(one: Point, altitude: float, other: Point, other_altitude: float) -> float:
    return math.hypot(one[0] - other[0], one[1] - other[1], altitude - other_altitude)


def _faces(eye: Point, heading: float, arc: float, place: Point) -> bool:
    return arc >= 180 or place == eye or turn_between(heading, bearing(eye, place)) <= arc + SLACK
