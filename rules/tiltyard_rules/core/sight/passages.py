"""[line-of-sight, glimpse] Sight along a move: who sees the mover, and whom the mover sees, at each of its steps."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.plane import SLACK, bearing, between, legs, within_arc
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import Step
from .lines import Screen
from .lookout import Lookout, apart, has_eyes, torch_with

STEP = 0.5  # meters between the places of a move at which sight is tried
_IN_A_THICKET = 4  # steps: one who is hidden by woods or smoke at both ends of so many is hidden throughout


def steps_along(start: Point, path: Path, heading: float, altitude: Callable[[float], float]) -> tuple[Step, ...]:
    """The start, each waypoint, and places between them. `altitude` is given the meters from the start."""
    steps = [Step(start, altitude(0), heading, leg=-1, distance=0)]
    ridden = 0.0
    for leg, (one, other) in enumerate(legs(start, path)):
        size = math.dist(one, other)
        facing = bearing(one, other)
        count = math.ceil(size / STEP)
        spend(2 * count)
        for place in range(1, count + 1):
            at = other if place == count else between(one, other, place / count)
            distance = ridden + size * place / count
            steps.append(Step(at, altitude(distance), facing, leg, distance))
        ridden += size
    return tuple(steps)


class Passage:
    """While all but the mover stand still. A step is named by its place in `steps`."""

    def __init__(self, encounter: Encounter, mover: Combatant, steps: Sequence[Step]) -> None:
        seats = mover.body.seats
        self.steps = steps
        self.torch = torch_with(encounter, mover)
        self._encounter = encounter
        self._mover = mover
        self._lookout = Lookout(encounter, (one for one in encounter.combatants.values() if one.id not in seats))
        self._is_level = len({step.altitude for step in steps}) == 1

    @cached_property
    def lit(self) -> frozenset[int]:
        """The steps at which the mover is."""
        is_lit = self._lookout.is_lit
        return frozenset(
            [index for index, step in enumerate(self.steps) if self.torch or is_lit(step.at, step.altitude)]
        )

    def lights(self, other: Combatant, step: int) -> bool:
        """Whether one who is in the mover's sight from that step is lit."""
        return self._lookout.is_lit(other.at, other.altitude) or self.gap(other, step) <= self.torch + SLACK

    def gap(self, other: Combatant, step: int) -> float:
        """From center to center."""
        return apart(other.at, other.altitude, self.steps[step].at, self.steps[step].altitude)

    def within(self, other: Combatant, distance: float) -> Sequence[int]:
        """The steps that are so near to someone."""
        everywhere = range(len(self.steps))
        if distance == math.inf:
            return everywhere
        if math.dist(other.at, self.steps[0].at) > distance + self.steps[-1].distance + SLACK:
            return ()
        spend(len(everywhere))
        return [index for index in everywhere if self.gap(other, index) <= distance + SLACK]

    def seen_by(self, watcher: Combatant, among: Iterable[int]) -> Iterator[int]:
        """Those of some steps at which a watcher sees the mover, in order."""
        if not has_eyes(watcher):
            return iter(())
        if (horizon := self._horizon(watcher)) < math.inf:
            among = set(self.within(watcher, horizon)).intersection(among)
            if not among:
                return iter(())
        near = self.within(watcher, self._lookout.range_of(watcher))
        tried = sorted(self.lit.union(near).intersection(among))
        if (arc := self._lookout.arc_of(watcher)) < 180:
            tried = [index for index in tried if within_arc(watcher.at, watcher.heading, arc, self.steps[index].at)]
        eyes = self._lookout.eyes(watcher, self._mover)
        return self._in_line(watcher, tried, eyes, self._encounter.radius(self._mover), is_watcher=True)

    def seeing(self, other: Combatant, watcher: Combatant) -> Iterator[int]:
        """The steps from which the mover, or a `watcher` who rides with it, sees someone."""
        if not has_eyes(watcher):
            return iter(())
        is_lit = self._lookout.is_lit(other.at, other.altitude)
        farthest = math.inf if is_lit else max(self._lookout.range_of(watcher), self.torch)
        tried = self.within(other, min(farthest, self._horizon(other)))
        if (arc := self._lookout.arc_of(watcher)) < 180:
            tried = [
                index for index in tried if within_arc(self.steps[index].at, self.steps[index].heading, arc, other.at)
            ]
        eyes = self._lookout.eyes(watcher, other)
        return self._in_line(other, tried, eyes, self._encounter.radius(other), is_watcher=False)

    def _horizon(self, still: Combatant) -> float:
        return self._lookout.horizon(still) if self._is_level and not self.steps[0].altitude else math.inf

    def _in_line(
        self, still: Combatant, tried: Sequence[int], eyes: Point | None, radius: float, is_watcher: bool
    ) -> Iterator[int]:
        """Lines are followed from the one who is still, since a wall near to it has the widest shadow."""
        steps = self.steps
        place = still.at
        height = still.altitude

        def hiding(index: int) -> object:
            step = steps[index]
            spend(3)
            if is_watcher:
                return self._lookout.hiding(place, step.at, (height, step.altitude), eyes, radius, from_eye=True)
            return self._lookout.hiding(step.at, place, (step.altitude, height), eyes, radius)

        def is_past(screen: Screen, index: int) -> bool:
            at = steps[index].at
            return not (screen.hides(place, at, radius) if is_watcher else screen.hides(at, place, radius))

        position = 0
        while position < len(tried):
            index = tried[position]
            obstacle = hiding(index)
            position += 1
            if obstacle is None:
                yield index
            elif isinstance(obstacle, Screen) and self._is_level:
                position = self._past(tried, position, partial(is_past, obstacle))
            elif isinstance(obstacle, str):
                while position + _IN_A_THICKET <= len(tried) and self._is_stride(tried, position):
                    if hiding(tried[position + _IN_A_THICKET - 1]) != obstacle:
                        break
                    position += _IN_A_THICKET

    def _past(self, tried: Sequence[int], position: int, is_past: Callable[[int], bool]) -> int:
        """A screen's shadow has no gaps, so along a straight leg its far side can be found by halving."""
        while position < len(tried) and not is_past(tried[position]):
            leg = self.steps[tried[position]].leg
            leg_end = bisect_right(tried, leg, position, key=lambda index: self.steps[index].leg)
            if is_past(tried[leg_end - 1]):
                return bisect_left(tried, True, position + 1, leg_end - 1, key=is_past)
            position = leg_end
        return position

    @staticmethod
    def _is_stride(tried: Sequence[int], position: int) -> bool:
        return tried[position + _IN_A_THICKET - 1] - tried[position - 1] == _IN_A_THICKET
