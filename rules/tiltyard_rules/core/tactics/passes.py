"""Ways past an enemy: a wheel if one is needed, then a straight run that strikes, and rides on."""

import math
from cmath import phase, rect
from collections.abc import Iterator
from copy import copy
from itertools import islice, pairwise, product

from msgspec import Struct
from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.plane import snapped
from ..riding.gaits import faster
from ..riding.ground import affordable
from ..routing.closing import RUN_UP
from ..routing.flying import swooped
from ..routing.rides import Ride, Shape
from ..routing.scout import Scout
from ..routing.way import Way
from .foe import Foe
from .outlook import Outlook
from .style import Arm

_RIDE_ON = 2  # stretches beyond the blow, to be out of reach and have room to come again
_CLEAR = 0.3  # meters
_WIDEST = 2  # meters by which it passes someone who holds no weapon
_GRAZING = 0.15  # meters inside its own reach at which it passes someone who does
_WIDE_OF_GUARD = math.radians(3)
_TURNS_IN = (0.03, 0.4)  # radians more than the least that gets round a held weapon
_MOST_BENDS = 4  # of the wheel that does so
_MOST_LAID_OUT = 12  # wheels
_MOST_CHECKED = 4  # lines that the scout is asked about


class Pass(Struct, frozen=True):
    way: Way
    blow: Point  # where it falls
    pace: str  # behind the blow


class _Line(Struct, frozen=True):
    """A pass that has been laid out, in the coordinates of the rides."""

    guards: int  # how many held weapons it seems to meet
    to_blow: float  # meters from the start
    shape: Shape
    blow: complex
    direction: complex
    least: float  # meters beyond the blow at which it could stop
    most: float


class _Guard(Struct, frozen=True):
    at: complex
    facing: complex
    span: float


class Passes:
    def __init__(self, view: Outlook, foe: Foe, arm: Arm) -> None:
        self._view = view
        self._foe = foe
        self._arm = arm
        self._scout = scout = view.ways.scout
        self._rides = rides = view.ways.rides(foe.one.at)
        self._mark = rides.local(foe.one.at)
        self._span = foe.touching + arm.reach
        self._is_straight = view.encounter.ruleset.maneuvers[arm.maneuver].charge == "straight"
        self._run_up = scout.stretch * (RUN_UP if arm.sort == "charge" and not self._is_straight else 1.02)
        self._front = math.radians(scout.gaits.rules.front_arc) + _WIDE_OF_GUARD
        self._guards = [
            _Guard(rides.local(zone.holder.at), rides.direction(zone.holder.heading), zone.span) for zone in scout.zones
        ]

    def found(self) -> Iterator[Pass]:
        """The most promising, and then others until one of them is safe."""
        for line in islice(self._promising(self._direct()), _MOST_CHECKED):
            if way := self._ridden(line):
                yield from self._as_flown(way, line)
                if not self._scout.risk(way) or line.guards:
                    return

    def _promising(self, direct: list[_Line]) -> Iterator[_Line]:
        """Those that seem to meet no held weapon; and then the one or two that meet fewest."""
        guarded = [line for line in direct if line.guards]
        yield from (line for line in direct if not line.guards)
        if self._foe.is_set and not self._is_straight:
            yield from sorted((line for line in self._hooks() if not line.guards), key=lambda line: line.to_blow)
        for ride in () if self._is_straight or (guarded and self._foe.is_set) else self._wheels():
            for line in self._lines(ride):
                if line.guards:
                    guarded.append(line)
                elif not self._rides.known_shut(ride):
                    yield line
        yield from sorted(guarded, key=lambda line: (line.guards, line.to_blow))[:2]

    def _direct(self) -> list[_Line]:
        scout = self._scout
        start = Ride(0j, 1, 0, "standing", scout.most, ())
        lines = self._lines(start)
        if scout.start.heading is None:
            return lines
        arc = min(scout.gaits.limit(scout.gaits.last), self._view.style.charge_arc(self._view.encounter.book))
        straight_on = [line for line in lines if abs(phase(line.direction)) <= math.radians(arc)]
        return [self._at_the_pace_of_its_bend(line) for line in straight_on]

    def _at_the_pace_of_its_bend(self, line: _Line) -> _Line:
        scout = self._scout
        top = scout.top_after(scout.start, math.degrees(abs(phase(line.direction))))
        return replace(line, most=min(line.most, scout.paces[top].up_to - line.to_blow - _CLEAR))

    def _hooks(self) -> Iterator[_Line]:
        """Out wide and in again, so as to come into reach of a held weapon only beside or behind it."""
        abeam = self._abeam()
        early = math.sqrt(self._span**2 - abeam**2)
        its_front = self._rides.direction(self._foe.one.heading)
        guard = max([self._span, *(guard.span for guard in self._guards if guard.at == self._mark)])
        least_turn = self._front + math.acos(abeam / guard) - math.pi / 2
        run = max(early + self._run_up, math.sqrt(guard**2 - abeam**2)) + _CLEAR
        for side, more in product((1, -1), _TURNS_IN):
            direction = -its_front * rect(1, side * (least_turn + more))
            launch = self._mark - direction * (side * abeam * 1j + run)
            shape = self._wheel_into(launch, direction)
            if shape:
                ridden = sum(abs(end - start) for start, end in pairwise((0j, *shape)))
                ride = Ride(launch, direction, ridden, "gallop", self._scout.most, shape)
                yield from self._line(ride, direction, run - early)

    def _wheel_into(self, launch: complex, direction: complex) -> Shape:
        """[turning] Laid backward from a place, until the rider can go straight to it. Empty if it cannot."""
        scout = self._scout
        bend = math.radians(min(180, scout.gaits.limit("gallop")) - 1)
        shape = [launch]
        for _ in range(_MOST_BENDS):
            if abs(shape[0]) < scout.stretch / 2:
                break
            off = phase(shape[0] / direction)
            if abs(off) <= bend:
                return tuple(shape) if scout.start.heading is None or abs(phase(shape[0])) <= bend else ()
            direction *= rect(1, math.copysign(bend, off))
            shape.insert(0, shape[0] - direction * (scout.stretch + _CLEAR / 3))
        return ()

    def _wheels(self) -> list[Ride]:
        """The shortest of those that end with the enemy ahead, and not before its held weapon."""
        mark = self._mark
        nearest = self._span + self._run_up / 2
        spend(len(self._rides.all) // 2)
        in_range = [ride for ride in self._rides.all if nearest < abs(mark - ride.end) < ride.longest - ride.length]
        its_front = self._rides.direction(self._foe.one.heading)
        bend = math.radians(min(360, self._scout.gaits.limit("gallop")) / 2)
        ranked = []
        for ride in in_range:
            line = mark - ride.end
            distance = abs(line)
            if abs(phase(line / ride.facing)) < bend + self._span / distance:
                faces_it = self._foe.is_set and abs(phase(-line / its_front)) < self._front * 2 / 3
                ranked.append((faces_it, ride.length + distance, ride))
        ranked.sort(key=lambda entry: entry[:2])
        field = self._scout.field
        return [ride for *_, ride in ranked[:_MOST_LAID_OUT] if field.holds(self._rides.place(ride.end))]

    def _lines(self, ride: Ride) -> list[_Line]:
        """From the end of a wheel, past either side of the enemy; or for an overrun, through it."""
        to_mark = self._mark - ride.end
        distance = abs(to_mark)
        abeam = self._abeam()
        if distance <= self._span:
            return []
        run = math.sqrt(distance**2 - abeam**2) - math.sqrt(self._span**2 - abeam**2)
        lines: list[_Line] = []
        for side in (1, -1) if abeam else (0,):
            lines += self._line(ride, to_mark / distance * rect(1, side * math.asin(abeam / distance)), run)
        return sorted(lines, key=lambda line: (line.guards, abs(phase(line.direction / ride.facing))))

    def _line(self, ride: Ride, direction: complex, run: float) -> Iterator[_Line]:
        """From the end of a wheel, with its blow so many meters on; if the rules and the movement allow that."""
        spend(4 + 2 * len(self._guards))
        to_blow = ride.length + run
        least = 2 * self._span + _CLEAR if self._arm.sort == "overrun" else _CLEAR
        most = min(ride.longest - to_blow - _CLEAR, self._span + _RIDE_ON * self._scout.stretch)
        if run >= self._run_up and most >= least and self._is_fast_enough(to_blow):
            guards = self._guards_met(ride.end, direction, run + most)
            yield _Line(guards, to_blow, ride.shape, ride.end + direction * run, direction, least, most)

    def _abeam(self) -> float:
        if self._arm.sort == "overrun":
            return 0
        if self._foe.is_set:
            return max(self._foe.touching + _GRAZING / 2, self._span - _GRAZING)
        return self._foe.touching + min(self._arm.reach * 0.6, _WIDEST)

    def _is_fast_enough(self, meters: float) -> bool:
        """[impetus]"""
        return self._arm.sort == "overrun" or self._pace(meters) in ("trot", "gallop")

    def _pace(self, meters: float) -> str:
        gaits = self._scout.gaits
        return faster(gaits.pace(meters), gaits.last)

    def _guards_met(self, start: complex, direction: complex, meters: float) -> int:
        """[intercept] A quick reckoning of one line. The scout has the exact one."""
        met = 0
        for guard in self._guards:
            center = (guard.at - start) / direction  # how far along the line, and how far beside it
            if abs(center.imag) < guard.span:
                half = math.sqrt(guard.span**2 - center.imag**2)
                enter = max(0, center.real - half)
                leave = min(meters, center.real + half)
                for along in (enter, leave, (enter + leave) / 2) if enter < leave else ():
                    if abs(phase((start + direction * along - guard.at) / guard.facing)) < self._front:
                        met += 1
                        break
        return met

    def _ridden(self, line: _Line) -> Way | None:
        """As far beyond the blow as there is room, and no risk is added."""
        launch = self._rides.followed(line.shape)
        if launch is None:
            return None
        scout = self._through_the_enemy() if self._arm.sort == "overrun" else self._scout
        most = line.most - (scout.mover.altitude if self._view.ways.flies else 0)  # to climb again
        to_blow = abs(line.blow - self._rides.local(launch.at))
        most = min(most, self._room(scout, launch, line, most) - to_blow - _CLEAR / 3)
        if most < line.least:
            return None
        if scout.field.walls and scout.field.walled(self._rides.place(line.blow), self._foe.at):
            return None
        best = None
        for beyond in dict.fromkeys(max(line.least, share * most) for share in (1, 0.55, 0)):
            way = scout.step(launch, self._beyond(line, beyond))
            if way is None or not scout.can_end(way):
                continue
            if beyond > line.least and scout.cornered(way):
                continue
            if best is None or scout.risk(way) < scout.risk(best):
                best = way
            if scout.risk(best) <= scout.risk(launch) or line.guards:
                break
        return best

    def _beyond(self, line: _Line, meters: float) -> Point:
        return snapped(self._rides.place(line.blow + line.direction * meters))

    def _room(self, scout: Scout, launch: Way, line: _Line, beyond: float) -> float:
        """The meters of a line that are open, and that the movement covers."""
        seen = scout.look(launch, self._beyond(line, max(line.least, beyond) + _CLEAR))
        return min(seen.open_jumping, affordable(seen.stretches, scout.most - launch.cost))

    def _through_the_enemy(self) -> Scout:
        scout = copy(self._scout)
        scout.enemies = [circle for circle in scout.enemies if circle.center != self._foe.one.at]
        return scout

    def _as_flown(self, way: Way, line: _Line) -> Iterator[Pass]:
        ways = self._view.ways
        flights = swooped(self._scout, way, ways.actor.altitude, self._foe.one, self._span) if ways.flies else []
        for each in map(ways.exposed, flights) if flights else [way]:
            yield Pass(each, self._rides.place(line.blow), self._pace(line.to_blow))
