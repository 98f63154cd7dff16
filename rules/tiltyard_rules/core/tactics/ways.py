"""The ways open to one fighter this turn, on the ground or in the air."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from ..basics.values import Path, Point
from ..geometry.plane import ahead, bearing, legs, shortened, turn_between, turn_to
from ..riding.course import Spot
from ..riding.gaits import Gaits
from ..riding.ground import Going, affordable
from ..riding.intercepts import Zone, zones
from ..routing.closing import Closing
from ..routing.flying import air_scout, can_fly, flown
from ..routing.goals import HASTY, toward
from ..routing.rides import Rides
from ..routing.scout import Scout, scout_for
from ..routing.way import Way
from ..routing.wheels import FREE, even_wheel
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Area
from .profiles import Profile
from .roads import Road, Roads, Traveler, roads_for

_PULLING_UP = (0, 40, -40)  # degrees from the heading
_LEAST_STEP = 0.3  # meters
_SPARE = 0.03  # meters, since places are kept to the centimeter
_SHORT_OF_END = (1.2, 2.5, 4, 7)  # meters, for when a way cannot end where its movement does
_TURN_IN_STRETCH = 120  # degrees, roughly, for one who slows to turn
_ASTERN = 135  # degrees from the heading
_MOST_BENDS = 8  # of a wheel onto a road
_POOR = 0.3  # of the meters that it meant to go: with less, a better way is searched for
_AT_THE_DOOR = 0.95  # meters from a shut one


class Ways:
    def __init__(self, encounter: Encounter, actor: Combatant, me: Profile) -> None:
        self.encounter = encounter
        self.actor = actor
        self._me = me
        self.flies = bool(actor.rides or actor.is_mount) and can_fly(encounter, actor)
        self.has_momentum = actor.pace in ("trot", "gallop") and not actor.behind
        self.here = Way(actor.at, actor.heading if self.has_momentum else None)
        self._rides: Rides | None = None

    @cached_property
    def scout(self) -> Scout:
        """A held shot is no reason to go round: it would come on the archer's own turn anyway."""
        air = air_scout(self.encounter, self.actor, Gaits(self.encounter, self.actor).most) if self.flies else None
        scout = air or scout_for(self.encounter, self.actor)
        scout.zones = [zone for zone in scout.zones if self._is_a_blow(zone)]
        return scout

    def _is_a_blow(self, zone: Zone) -> bool:
        return self.encounter.book.arms[zone.weapon].use != "bow"

    def rides(self, toward: Point) -> Rides:
        if self._rides is None:
            self._rides = Rides(self.scout, toward)
        return self._rides

    def pace(self, way: Way) -> str:
        return self.scout.gaits.pace(way.length) if self.flies else self._me.gaits.pace(way.length)

    def rolls(self, way: Way) -> int:
        """[footing, jump]"""
        if not self.actor.rides or (way.safe == "gallop" and not way.jumps):
            return 0
        return self.scout.risk(replace(way, held=frozenset()))

    def guess(self, end: Point) -> Way:
        """For a sketch: as if nothing were in the way."""
        return Way(end, None, length=math.dist(self.actor.at, end))

    def turning(self, place: Point) -> float:
        """The least that coming round to face a place adds to a ride."""
        if not self.has_momentum:
            return 0
        limit = self._me.gaits.limit(self.actor.pace)
        beyond_limit = max(0, turn_between(self.actor.heading, bearing(self.actor.at, place)) - limit)
        return beyond_limit / _TURN_IN_STRETCH * self.encounter.book.riding.stretch

    def wading(self, place: Point) -> float:
        """[going] What heavy ground adds to a straight line there."""
        field = self.encounter.field
        if self.flies or not field.grounds:
            return 0
        start = self.actor.at
        going = Going(self.encounter, self.actor)
        parts = field.grounds_along(start, place)
        return math.dist(start, place) * sum([(b - a) * (going.of(area).cost - 1) for a, b, area in parts])

    def has_left_behind(self, place: Point) -> bool:
        """[turning] Whether it is galloping away from there, so that coming about would take the whole turn."""
        actor = self.actor
        if actor.pace != "gallop" or actor.behind or self.flies:
            return False
        return turn_between(actor.heading, bearing(actor.at, place)) > _ASTERN

    # Short ways

    @cached_property
    def stay(self) -> Way | None:
        """[stopping] No path; or after a gallop, the shortest."""
        actor = self.actor
        if actor.pace != "gallop" or actor.behind:
            return self.here
        ends = (ahead(actor.at, actor.heading + bend, self.scout.gaits.least + _SPARE) for bend in _PULLING_UP)
        return next(filter(None, map(self.straight, ends)), None)

    @property
    def waiting(self) -> Way:
        """[stopping] With no path, after which a galloping mount still runs on."""
        actor = self.actor
        if actor.pace != "gallop" or actor.behind:
            return self.here
        return replace(self.here, at=ahead(actor.at, actor.heading, self.encounter.book.riding.stretch / 2))

    def attacking_from(self, way: Way) -> Way:
        """[intercept] To attack sets off the held weapons that are already in reach."""
        if way.path:
            return way
        here = Spot(-1, 0, self.actor.at, self.actor.altitude)
        near = filter(self._is_a_blow, zones(self.encounter, self.actor))
        return replace(way, held=frozenset(zone.holder.id for zone in near if zone.holds(self.encounter.field, here)))

    def straight(self, end: Point, most: float = math.inf) -> Way | None:
        way = self.scout.step(self.scout.start, end)
        return self.made(way) if way and way.cost <= most and self.scout.can_end(way) else None

    def into_reach(self, target: Combatant, reach: float, most: float) -> list[Way]:
        """By a short search, to places from which a weapon reaches someone."""
        return Closing(self.scout.within(most), target, reach).stops(HASTY)

    # Long ways

    @cached_property
    def roads(self) -> Roads:
        return roads_for(self.encounter.field, Traveler.of(self.encounter, self.actor))

    def road_to(self, place: Point) -> Road | None:
        if self.flies:
            return Road(math.dist(self.actor.at, place), (place,))
        return self.roads.to_place(self.actor.at, place)

    def road_into(self, area: Area) -> Road | None:
        road = self.roads.to_area(self.actor.at, area)
        if not self.flies:
            return road
        xs, ys = zip(*area.points, strict=True)
        return self.road_to(road.path[-1] if road and road.path else (sum(xs) / len(xs), sum(ys) / len(ys)))

    def road_on_foot(self, place: Point) -> Road | None:
        return self._road_of(self.actor.alone(), place)

    def could_ride_to(self, mount: Combatant, place: Point) -> bool:
        return self.encounter.book.can(mount.kind, "flies") or self._road_of(mount, place) is not None

    def _road_of(self, mover: Combatant, place: Point) -> Road | None:
        return roads_for(self.encounter.field, Traveler.of(self.encounter, mover)).to_place(mover.at, place)

    def toward(self, place: Point, most: float) -> Way | None:
        """This turn's share of the road to a place."""
        road = self.road_to(place)
        return self.along(road.path, most) if road else None

    def along(self, path: Path, most: float) -> Way | None:
        """As much of a road as this turn covers. It ends at a door that is shut."""
        if not path or path == (self.actor.at,):
            return None
        scout = self.scout.within(most)
        path = self._to_a_shut_door(path)
        for onto in self._wheels_onto(path[0]):
            way = self._followed(scout, (*onto, *path))
            if way and (way.at == path[-1] or way.cost >= _POOR * scout.most):
                return self.made(way)
        return self.searched(path, most)

    def at_a_safe_pace(self, path: Path, way: Way) -> Way | None:
        """[footing] In place of a way along that road which is too fast for its ground."""
        safe = dict(self._me.gaits.paces).get(way.safe)
        if not safe or way.jumps or not self.rolls(way):
            return None
        return self.along(shortened(self.actor.at, path, safe - _SPARE), self._me.most)

    def searched(self, path: Path, most: float) -> Way | None:
        """The same by the search, which goes round enemies and held weapons, and takes a run at a fence."""
        scout = self.scout.within(most)
        aim = next((point for point in path if math.dist(self.actor.at, point) > _POOR * scout.most), path[-1])
        way = scout.follow(toward(scout, aim)) if aim != self.actor.at else None
        return self.made(way) if way and way.path and scout.can_end(way) else None

    def _to_a_shut_door(self, path: Path) -> Path:
        field = self.encounter.field
        for index, (start, end) in enumerate(legs(self.actor.at, path)) if field.doors and not self.flies else ():
            barrier = field.barrier(start, end, self._me.radius, jump=True)
            if barrier and barrier.kind == "door":
                clear = self.scout.look(Way(start, None), end).open_jumping - _AT_THE_DOOR / 2
                return (*path[:index], ahead(start, bearing(start, end), max(0, clear)))
        return path

    def _wheels_onto(self, aim: Point) -> Iterator[Path]:
        """[turning] The waypoints that bring it round to face a place, at each pace from the fastest."""
        scout = self.scout
        heading = scout.start.heading
        if heading is None or turn_between(heading, bearing(self.actor.at, aim)) < scout.allowance(
            scout.start, "gallop"
        ):
            yield ()
            return
        for pace in reversed(scout.paces):
            if wheel := self._wheel(pace.name, heading, aim):
                yield wheel[1:]

    def _wheel(self, pace: str, heading: float, aim: Point) -> Path:
        """From where it stands. Empty if the place is inside its turning circle."""
        wheel = even_wheel(self.scout.gaits, pace, parts=2)
        points = [self.actor.at]
        for leg in range(_MOST_BENDS):
            off = turn_to(heading, bearing(points[-1], aim))
            if abs(off) <= min(FREE, wheel.bend_before(leg)):
                return tuple(points)
            heading += math.copysign(wheel.bend_before(leg), off)
            points.append(ahead(points[-1], heading, wheel.leg))
        return ()

    def _followed(self, scout: Scout, path: Path) -> Way | None:
        """Until its movement, its bends or something in the way stops it."""
        way = before = scout.start
        for point in path:
            onward = self._leg(scout, way, point) if point != way.at else way
            if onward is None:
                break
            if onward is not way:
                before = way
                way = onward
            if way.at != point:
                break
        if not way.path:
            return None
        if scout.can_end(way) and not scout.cornered(way):
            return way
        for short in _SHORT_OF_END:
            meters = math.dist(before.at, way.at) - short
            shorter = scout.step(before, ahead(before.at, way.heading or 0, meters)) if meters > 0 else before
            if shorter and shorter.path and scout.can_end(shorter) and not scout.cornered(shorter):
                return shorter
        return way if scout.can_end(way) else None

    def _leg(self, scout: Scout, way: Way, point: Point) -> Way | None:
        """One leg more, or as much of it as there is room for."""
        heading = bearing(way.at, point)
        top = way.top if way.heading is None else scout.top_after(way, turn_between(way.heading, heading))
        room = min(scout.most - way.cost, scout.paces[top].up_to - way.length) - _SPARE
        if top < 0 or room < _LEAST_STEP:
            return None
        end = point if math.dist(way.at, point) <= room else ahead(way.at, heading, room)
        onward = scout.step(way, end)
        if onward and onward.cost <= scout.most:
            return onward
        line = scout.look(way, end)
        meters = min(line.open_jumping, affordable(line.stretches, scout.most - way.cost - scout.climbing(line)))
        for touch, clear in line.fences:
            if touch < meters <= clear + _SPARE:
                meters = touch
        return scout.step(way, ahead(way.at, heading, meters - _SPARE)) if meters > _LEAST_STEP else None

    # Flight

    def made(self, way: Way, altitude: float | None = None) -> Way:
        """A flier's way, with its climb. It stays up unless told otherwise."""
        if not self.flies or not way.path:
            return way
        air = self.scout
        end = air.mover.altitude if altitude is None else altitude
        sloping, steep = flown(air, way, self.actor.altitude, end)
        for a, b, lowest in self._flown_legs(sloping):
            if lowest <= self.encounter.book.riding.clearance and self.encounter.field.barrier(a, b, air.radius):
                return self.exposed(steep)
        return self.exposed(sloping)

    def exposed(self, way: Way) -> Way:
        """With the held weapons that a flight comes down among."""
        held = set()
        for zone in filter(self._is_a_blow, zones(self.encounter, self.actor)):
            for a, b, lowest in self._flown_legs(way):
                if a != b and zone.entered(self.encounter.field, a, b, _level_at(lowest)) is not None:
                    held.add(zone.holder.id)
        return replace(way, held=frozenset(held))

    def _flown_legs(self, way: Way) -> Iterator[tuple[Point, Point, float]]:
        """Each with the lowest that it flies."""
        heights = pairwise((self.actor.altitude, *way.altitudes))
        for (a, b), ends in zip(legs(self.actor.at, way.path), heights, strict=True):
            yield a, b, min(ends)


def _level_at(altitude: float) -> Callable[[float], float]:
    return lambda _: altitude
