"""The turns after which a charge is on: coming near, or drawing off and coming about, and gathering speed."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.values import Illegal, Path, Point
from ..geometry.plane import ahead, bearing, length, turn_between, turn_to
from ..maneuvers.planning import turn_of
from ..maneuvers.routing import best_way
from ..riding.gaits import paces_of
from ..routing.closing import Closing
from ..routing.scout import Scout
from ..routing.way import Way
from ..routing.wheels import Wheel, even_wheel
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent, Pace
from ..turns.options import refusal
from .going import NoWay, onward
from .guide import Guide
from .stages import MOST_TURNS, Stage, staged_if_legal

_WHEELING_TURNS = 5  # at most, once it is near
_FOLLOWED = 100  # rides of one turn that are put to the scout
_KEPT = 24  # of those that it passes
_TRIED = 4  # of which so many are put to the rules
_PURSUED = 2  # and so many are ridden on from
_SPARE = 1  # meters
_STRAIGHT = 0.2  # degrees: a smaller bend is only rounding
_BEARINGS = 8  # in which one who has no heading to keep may set off
_DRAWING_OFF = (0.25, 0.5, 0.75, 1)  # shares of a ride, before it turns toward its target

# Where a ride should end, and the meters that it counts for if it does not.
_NEAREST = 1.3  # stretches out of reach
_BEST = 0.65  # turns' rides out of reach, so that the target may stir and still be charged
_FARTHEST = 0.9
_OFF_BEST = 0.05  # for each meter
_TOO_NEAR = 3  # for each meter
_FACING = 10  # degrees off the line to the target, which cost nothing
_ASKEW = 0.3  # for each degree more
_NOT_GATHERED = 0.5  # turns' rides
_NO_RUN_OUT = 0.4  # turns' rides, for a charge that would have to stop at its blow
_BARRED = 0.6  # turns' rides


class Charge(NamedTuple):
    maneuver: str
    weapon: str


def charge_of(encounter: Encounter, rider: Combatant) -> Charge | None:
    """The one that it would make: with the weapon in hand if that will do, or else with the first that does."""
    charges = [
        Charge(name, weapon)
        for name, maneuver in encounter.ruleset.maneuvers.items()
        if maneuver.charge and maneuver.arm
        for weapon in maneuver.weapons(encounter, rider)
        if not refusal(maneuver.arm, encounter, rider, weapon)
    ]
    return min(charges, key=lambda charge: charge.weapon != rider.in_hand, default=None)


def charge_is_on(encounter: Encounter, rider: Combatant, target: Combatant) -> bool:
    charge = charge_of(encounter, rider)
    if charge is None:
        return False
    try:
        maneuver, turn = turn_of(encounter, Intent(rider.id, charge.maneuver, target.id, charge.weapon))
    except Illegal:
        return False
    *_, fastest = paces_of(encounter, rider)
    if encounter.gap(rider, target) > fastest.up_to + encounter.book.arms[charge.weapon].reach:
        return False
    return best_way(maneuver, turn, None) is not None


def lining_up(encounter: Encounter, rider: Combatant, target: Combatant) -> list[Stage]:
    """As few as are found, if the target stays where it is. Raises `NoWay`."""
    charge = charge_of(encounter, rider)
    if charge is None:
        raise NoWay
    search = _Search(encounter, rider, target, charge)
    approach = list(search.approach(encounter, rider))
    if approach and charge_is_on(approach[-1].after, approach[-1].mover, target):
        return approach
    beam = [approach]
    for _ in range(_WHEELING_TURNS):
        longer = []
        for stages in beam:
            here = stages[-1].after if stages else encounter
            longer += [(miss, [*stages, stage]) for miss, stage in search.turns(here, here[rider.id])]
        longer.sort(key=lambda entry: entry[0])
        for _, stages in longer[:_TRIED]:
            if search.is_worth_trying(stages[-1]) and charge_is_on(stages[-1].after, stages[-1].mover, target):
                return stages
        beam = [stages for _, stages in longer[:_PURSUED]]
    raise NoWay


class _Ride(NamedTuple):
    path: Path
    heading: float
    pace: str


class _Search:
    def __init__(self, encounter: Encounter, rider: Combatant, target: Combatant, charge: Charge) -> None:
        scout = Scout(encounter, rider, jump=False)
        others = {id: one for id, one in encounter.combatants.items() if id not in target.body.seats}
        self._guide = Guide(replace(encounter, combatants=others, order=None), rider, target.at)
        self._target = target
        self._reach = encounter.book.arms[charge.weapon].reach
        self._run_up_pace = encounter.ruleset.maneuvers[charge.maneuver].run_up_pace
        self._gaits = scout.gaits
        self._most = scout.most
        self._span = Closing(scout, target, self._reach).span

    def approach(self, encounter: Encounter, rider: Combatant) -> Iterator[Stage]:
        """While it is too far off to line up in one turn."""
        rest = self._guide.find(rider.at)
        for _ in range(MOST_TURNS):
            if rest is None or length(rider.at, rest.path) - self._span <= (1 + _FARTHEST) * self._most:
                return
            stage = onward(encounter, rider, self._guide, rest)
            if stage is None:
                return
            yield stage
            encounter = stage.after
            rider = stage.mover
            rest = self._guide.rest(rider.at) or self._guide.find(rider.at)

    def turns(self, encounter: Encounter, rider: Combatant) -> Iterator[tuple[float, Stage]]:
        """The likeliest, each with how far it is from lining up."""
        scout = Scout(encounter, rider, jump=False)
        rides = sorted(set(self._rides(scout)), key=lambda ride: (self._miss(ride), ride))
        followed = (scout.follow(ride.path) for ride in rides[:_FOLLOWED])
        ways = islice((way for way in followed if way and scout.can_end(way)), _KEPT)
        likeliest = sorted(ways, key=lambda way: self._miss_on_the_field(scout, way))[:_TRIED]
        stages = [staged_if_legal(encounter, rider, way.path) for way in likeliest]
        rest = self._guide.rest(rider.at)
        if rest and not Closing(scout, self._target, self._reach).open_from(scout.start):
            room = length(rider.at, rest.path) - self._span - _NEAREST * scout.stretch
            stages.append(onward(encounter, rider, self._guide, rest, most=max(room, scout.stretch)))
        for stage in filter(None, stages):
            yield self._miss_after(scout, stage), stage

    def is_worth_trying(self, stage: Stage) -> bool:
        return self._run_up_pace in (None, stage.planned.plan.pace)

    def _rides(self, scout: Scout) -> Iterator[_Ride]:
        """On an open field: some way straight on or to one side, and then round toward the target."""
        at = scout.start.at
        toward = bearing(at, self._target.at)
        if scout.start.heading is None:
            outsets = [(toward + 360 * index / _BEARINGS, 0) for index in range(_BEARINGS)]
        else:
            outsets = [(scout.start.heading, side) for side in (0, 1, -1)]
        to_best = math.dist(at, self._target.at) - self._span - _BEST * self._most
        for slower, pace in pairwise([Pace("", 0), *scout.paces]):
            wheel = even_wheel(scout.gaits, pace.name, parts=2)
            least = max(slower.up_to, scout.stretch / 2) + _SPARE  # [stopping] and a shorter ride is only dithering
            most = pace.up_to - _SPARE / 2
            for size in {least, (least + most) / 2, most, min(most, max(least, to_best))} if least < most else ():
                for (heading, side), share in product(outsets, (0, *_DRAWING_OFF)):
                    path, facing = _wheeled(at, heading, wheel, side, share * size, size, self._target.at)
                    if all(scout.field.holds(point, scout.radius) for point in path):
                        yield _Ride(path, facing, pace.name)

    def _miss(self, ride: _Ride, by: Path = ()) -> float:
        """In meters still to be ridden, `by` some line to the target or else straight."""
        at = ride.path[-1]
        line = by or (self._target.at,)
        gap = length(at, line) - self._span
        keeps_heading = self._gaits.limit(ride.pace) < math.inf
        nearest = _NEAREST * self._gaits.rules.stretch
        if not keeps_heading:  # [impetus] It must also get up to a trot.
            nearest = max(nearest, dict(self._gaits.paces).get("slow", 0) + _SPARE)
        miss = _OFF_BEST * abs(gap - _BEST * self._most)
        miss += _TOO_NEAR * max(0, nearest - gap) + max(0, gap - _FARTHEST * self._most)
        if keeps_heading or ride.pace == self._run_up_pace:
            miss += _ASKEW * max(0, turn_between(ride.heading, bearing(at, line[0])) - _FACING)
        if self._run_up_pace not in (None, ride.pace):
            miss += _NOT_GATHERED * self._most
        return miss

    def _miss_on_the_field(self, scout: Scout, way: Way) -> float:
        ride = _Ride(way.path, way.heading or 0, scout.gaits.pace(way.length))
        risks = self._guide.roll_cost * scout.risk(way) + (self._most if scout.cornered(way) else 0)
        if Closing(scout, self._target, self._reach).open_from(way):
            cramped = 0 if self._has_run_out(scout, way.at) else _NO_RUN_OUT * self._most
            return risks + cramped + self._miss(ride)
        rest = self._guide.rest(way.at)
        return risks + _BARRED * self._most + self._miss(ride, rest.path if rest else ())

    def _has_run_out(self, scout: Scout, at: Point) -> bool:
        """Whether a straight charge from there could pass the target and ride on, as it does along a tilt."""
        distance = math.dist(at, self._target.at)
        swerve = math.degrees(math.atan2(self._span - self._reach / 2, distance))
        size = distance + scout.stretch
        ends = (ahead(at, bearing(at, self._target.at) + side * swerve, size) for side in (1, -1))
        return any(scout.look(Way(at, None), end).open >= size - _SPARE for end in ends)

    def _miss_after(self, scout: Scout, stage: Stage) -> float:
        way = Scout(scout.encounter, scout.mover, jump=True).follow(stage.planned.intent.path)
        return self._miss_on_the_field(scout, way) if way else math.inf


def _wheeled(
    at: Point, heading: float, wheel: Wheel, side: int, drawing_off: float, size: float, target: Point
) -> tuple[Path, float]:
    """A path of some size and its last heading. It bends to a side for so many meters, and then toward the target."""
    path: list[Point] = []
    count = math.ceil(size / wheel.leg)
    spend(3 * count)
    for leg in range(count):
        ridden = leg * wheel.leg
        allowed = wheel.bend_before(leg)
        wanted = side * allowed if ridden < drawing_off else turn_to(heading, bearing(at, target))
        bend = max(-allowed, min(allowed, wanted))
        heading += bend
        at = ahead(at, heading, min(wheel.leg, size - ridden))
        if path and abs(bend) < _STRAIGHT:
            path.pop()
        path.append(at)
    return tuple(path), round(heading % 360, 1)
