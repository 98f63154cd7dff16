"""One leg at a time: how far a line is open, and what it costs and risks."""

import math
from collections.abc import Sequence
from copy import copy
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Slope
from ..geometry.plane import SLACK, ahead, bearing, between, stretches_inside, turn_between
from ..riding.climbing import flies, with_climbs
from ..riding.collision import STRAIGHT, aloft, can_stop, gives_way, standing_near
from ..riding.gaits import PACES, Bend, Gaits, faster
from ..riding.ground import Going, Parts, can_jump
from ..riding.intercepts import Zone, zones
from ..sight.lookout import Lookout, torch_with
from ..sight.passages import STEP
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Area
from ..state.intent import Pace
from .obstacles import Circle, Obstacle, contact, room_on_field
from .way import Way

_HELD = 2  # a held attack is as much to be avoided as this many rolls
_GIVE = 0.4  # degrees by which a bend may be too sharp: a little less than the rules forgive
_ROOM_TO_PULL_UP = 0.8  # of a stretch

_SOLIDS = (Barrier, Circle)
_Fence: TypeAlias = tuple[float, float, Barrier]  # with the shares of a leg at which it is touched and cleared


class Line(Struct, frozen=True):
    """What lies on a straight line."""

    open: float  # meters before anything stops it
    open_jumping: float  # the same, with fences jumped where they may be
    fences: list[tuple[float, float]]  # the meters at which each of those is touched, and is cleared
    grounds: Parts
    stretches: list[tuple[float, float]]  # each one's meters, and what a meter costs there
    met: list[Obstacle]
    slopes: Sequence[Slope] = ()


class Scout:
    """Tries ways for one mover, in an encounter as the mover's side knows it."""

    def __init__(self, encounter: Encounter, mover: Combatant, jump: bool, most: float | None = None) -> None:
        self.encounter = encounter
        self.field = encounter.field
        self.mover = mover
        self._can_jump = can_jump(encounter, mover)
        self.jump = jump and self._can_jump
        self.radius = encounter.radius(mover)
        self.aloft = aloft(encounter, mover)
        self.going = Going(encounter, mover)
        self.terrain = encounter.terrain
        self.scales_cliffs = flies(encounter, mover)
        self.gaits = Gaits(encounter, mover)
        self.stretch = self.gaits.rules.stretch
        self.paces = [pace for pace in self.gaits.paces if pace.up_to > 0] or self.gaits.paces[-1:]
        self.most = self.gaits.most if most is None else most
        self.start = Way(mover.at, self.gaits.heading, top=len(self.paces) - 1)
        rides_by_night = self.field.light == "night" and mover.rides and not mover.altitude
        self._lights = Lookout(encounter) if rides_by_night and not torch_with(encounter, mover) else None

        x, y = mover.at
        far = self.most + self.stretch
        near = standing_near(encounter, mover, (x - far, y - far), (x + far, y + far))
        self._crowd = encounter.with_only({one.id: one for one in near})
        enemies = [one for one in near if mover.opposes(one) and not gives_way(encounter, one)]
        self.enemies = [Circle(one.at, self.radius + encounter.radius(one)) for one in enemies]
        self.zones = [zone for zone in zones(encounter, mover) if math.dist(mover.at, zone.holder.at) < far + zone.span]

    def within(self, most: float) -> "Scout":
        """The same, with no more movement than this."""
        if most >= self.most:
            return self
        shorter = copy(self)
        shorter.most = most
        return shorter

    def daring(self, pace: Pace) -> "Scout":
        """The same at just one pace, jumping what it can and heeding no held weapon."""
        daring = copy(self)
        daring.paces = [pace]
        daring.start = replace(self.start, top=0)
        daring.jump = self._can_jump and pace.name != "slow"
        daring.zones = []
        return daring

    def look(self, way: Way, end: Point, among: list[Obstacle] | None = None) -> Line:
        """Along the line from the end of a way to a place. Whoever knows what is near that line may say."""
        start = way.at
        size = math.dist(start, end)
        spend(25)
        if among is None:
            among = self._near(start, end)
        stop, solid, fences = self._solids(start, end, among)
        met: list[Obstacle] = [solid] if solid else []
        first = stop
        if fences:
            first, _, fence = fences[0]
            if self._may_jump(way, end, first * size):
                met.append(fence)
            else:
                stop = first
                met = [fence]
                fences = []
        grounds = self._grounds(start, end, among)
        for enter, _, area in grounds:
            if enter < stop:
                met.append(area)
        jumps = _jumps(fences, size) if fences else []
        line = Line(first * size, stop * size, jumps, grounds, self.going.stretches(size, grounds), met)
        slopes = self.terrain.relief.along(start, end) if self.terrain else None
        return self._over_hills(line, slopes) if slopes else line

    def _over_hills(self, line: Line, slopes: Sequence[Slope]) -> Line:
        """[climb, flight] In the air, the ground that rises costs what any climb does there."""
        assert self.terrain
        cost = 1 if self.mover.altitude else self.terrain.rules.uphill_cost
        line = replace(line, stretches=with_climbs(line.stretches, slopes, cost), slopes=slopes)
        sheer = None if self.scales_cliffs else self.terrain.first_sheer(slopes)
        if sheer and sheer.near < line.open_jumping:
            fences = [fence for fence in line.fences if fence[0] < sheer.near]
            line = replace(line, open=min(line.open, sheer.near), open_jumping=sheer.near, fences=fences)
            line.met.append(sheer.hill)
        descents = [slope for slope in slopes if slope.last < slope.first and slope.near < line.open_jumping]
        line.met.extend(dict.fromkeys(slope.hill for slope in descents))  # which it may pay to go round
        return line

    def _near(self, start: Point, end: Point) -> list[Obstacle]:
        """At least all that is on a leg."""
        spend(len(self.enemies))
        near: list[Obstacle] = [one for one in self.enemies if _may_touch(start, end, one.center, one.radius)]
        if not self.aloft:
            near += self.field.barriers.near(start, end, self.radius)
            near += self.field.grounds.near(start, end, 0)
        return near

    def _solids(self, start: Point, end: Point, among: list[Obstacle]) -> tuple[float, Obstacle | None, list[_Fence]]:
        """The share of a leg at which it is stopped, by what if not the field's edge, and the fences before that."""
        stop = room_on_field(self.field, start, end, self.radius)
        solid = None
        fences: list[_Fence] = []
        for obstacle in among:
            if not isinstance(obstacle, _SOLIDS) or not (shares := contact(obstacle, start, end, self.radius)):
                continue
            if isinstance(obstacle, Barrier) and obstacle.kind == "fence":
                fences.append((*shares, obstacle))
            elif shares[0] < stop:
                stop = shares[0]
                solid = obstacle
        if fences:
            fences = sorted(fence for fence in fences if fence[0] < stop)
        return stop, solid, fences

    def _grounds(self, start: Point, end: Point, among: list[Obstacle]) -> Parts:
        parts = []
        for area in among:
            if isinstance(area, Area):
                spend(len(area.points) // 4)
                for enter, leave in stretches_inside(start, end, area.points):
                    if enter < 1 - SLACK and leave > SLACK and leave - enter > SLACK:
                        parts.append((max(0, enter), min(1, leave), area))
        return parts

    def _may_jump(self, way: Way, end: Point, fence: float) -> bool:
        """[jump] A mount needs a straight run at a fence so many meters on."""
        if not (self.jump and self.mover.rides):
            return self.jump
        straight_on = way.heading is not None and turn_between(way.heading, bearing(way.at, end)) <= STRAIGHT
        run = way.run + fence if straight_on else fence
        return run >= self.stretch / 2

    def is_slowed(self, at: Point) -> bool:
        """[going]"""
        return any(self.going.of(area).cost > 1 for area in self.field.grounds_under(at))

    def climbing(self, line: Line) -> float:
        """[jump] The movement that a line's fences use, on foot."""
        return 0 if self.mover.rides else len(line.fences) * self.gaits.rules.climb_cost

    def allowance(self, way: Way, pace: str) -> float:
        """[turning] The degrees by which the next leg may bend."""
        return math.inf if way.heading is None else self.gaits.allowance(pace, way.bends, way.length)

    def top_after(self, way: Way, bend: float) -> int:
        """Which pace is the fastest that a way allows once it has bent so much: -1 if none does."""
        top = way.top
        while top >= 0 and bend > _GIVE and bend > self.allowance(way, self.paces[top].name) + _GIVE:
            top -= 1
        return top

    def step(self, way: Way, end: Point) -> Way | None:
        """The way one leg on, if some pace allows the bend and nothing stops it."""
        return self.try_leg(way, end)[0]

    def try_leg(self, way: Way, end: Point) -> tuple[Way | None, list[Obstacle]]:
        """As `step`, with what lies on that leg."""
        size = math.dist(way.at, end)
        heading = bearing(way.at, end)
        bend = 0 if way.heading is None else turn_between(way.heading, heading)
        top = self.top_after(way, bend)
        if top < 0 or not size:
            return None, []
        line = self.look(way, end)
        ends_on_fence = line.fences and line.fences[-1][1] >= size
        if line.open_jumping < size or ends_on_fence:
            return None, line.met

        held = way.held
        for zone in self.zones:
            if self._enters(zone, way.at, end):
                held |= {zone.holder.id}
                line.met.append(Circle(zone.holder.at, zone.span))
        safe = way.safe
        for _, _, area in line.grounds:
            safe = min(safe, self.going.of(area).safe_pace, key=PACES.index)
        if self.terrain and not self.mover.altitude and any(map(self.terrain.is_plunge, line.slopes)):
            safe = min(safe, "trot", key=PACES.index)
        if safe == "gallop" and self._is_dark(way.at, end):
            safe = "trot"
        cost = way.cost + self.climbing(line)
        for meters, rate in line.stretches:
            cost += meters * rate
        onward = Way(
            at=end,
            heading=heading,
            path=(*way.path, end),
            length=way.length + size,
            cost=cost,
            bends=(*way.bends, Bend(way.length, bend)),
            run=way.run + size if bend <= STRAIGHT else size,
            top=top,
            jumps=way.jumps + len(line.fences),
            safe=safe,
            held=held,
        )
        return onward, line.met

    def _is_dark(self, start: Point, end: Point) -> bool:
        """[light] Whether any of a leg is. Its end is tried first, which on most fields settles it."""
        if self._lights is None:
            return False
        places = math.ceil(math.dist(start, end) / STEP)
        return not all(self._lights.is_lit(between(start, end, place / places)) for place in range(places, 0, -1))

    def _enters(self, zone: Zone, start: Point, end: Point) -> bool:
        if not _may_touch(start, end, zone.holder.at, zone.span):
            return False
        return zone.entered(self.field, start, end, lambda _: self.mover.altitude) is not None

    def follow(self, path: Path, start: Way | None = None) -> Way | None:
        way = start or self.start
        for point in path:
            onward = self.step(way, point)
            if onward is None:
                return None
            way = onward
        return way

    def risk(self, way: Way, still_to_go: float = 0) -> int:
        """The rolls and held attacks on a way."""
        risk = _HELD * len(way.held)
        if not self.mover.rides:
            return risk
        if way.safe != "gallop":
            pace = self.gaits.pace(way.length + still_to_go)
            if pace in PACES and faster(pace, way.safe) != way.safe:  # [footing]
                risk += 1
        return risk + way.jumps

    def fits(self, way: Way, still_to_go: float = 0) -> bool:
        """Whether it is within the turn's movement, and no faster than its bends allow."""
        longest = self.paces[way.top].up_to
        return way.cost + still_to_go <= self.most + SLACK and way.length + still_to_go <= longest + SLACK

    def can_stop(self, at: Point) -> bool:
        return can_stop(self._crowd, self.mover, at)

    def can_end(self, way: Way) -> bool:
        if way.jumps and self.gaits.pace(way.length) == "slow":  # [jump]
            return False
        return self.fits(way) and way.length >= self.gaits.least and self.can_stop(way.at)

    def cornered(self, way: Way) -> bool:
        """[stopping] Whether a ride that ends here is a gallop with no room to pull up."""
        if way.heading is None or self.gaits.pace(way.length) != "gallop":
            return False
        return self.look(way, ahead(way.at, way.heading, self.stretch)).open < self.stretch * _ROOM_TO_PULL_UP


def _may_touch(start: Point, end: Point, center: Point, radius: float) -> bool:
    """A quick test that most circles far from a leg fail."""
    return math.dist(start, center) + math.dist(center, end) <= math.dist(start, end) + 2 * radius + SLACK


def _jumps(fences: list[_Fence], size: float) -> list[tuple[float, float]]:
    """[jump] In meters. Fences that are touched at once are one jump."""
    jumps: list[tuple[float, float]] = []
    for touch, clear, _ in fences:
        if jumps and touch * size <= jumps[-1][1] + SLACK:
            first_touch, last_clear = jumps.pop()
            jumps.append((first_touch, max(last_clear, clear * size)))
        else:
            jumps.append((touch * size, clear * size))
    return jumps


def scout_for(encounter: Encounter, mover: Combatant, limit: float = math.inf) -> Scout:
    """For a suggestion."""
    return Scout(encounter, mover, jump=True).within(limit)
