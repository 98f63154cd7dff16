"""The ride that lines up a charge for the next turn."""

import math
from cmath import phase
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from ...basics.budget import spend
from ...geometry.plane import ahead, bearing
from ...riding.facing import in_front
from ...routing.closing import Closing
from ...routing.rides import Ride
from ...routing.way import Way
from ...routing.wheels import FREE
from ..candidate import MOVE, WAIT, Candidate, Features
from ..outlook import Outlook
from ..quarries import Quarry

_WEIGHED = 6  # rides at a time, each to a place of its own
_BATCHES = 3
_NEXT_BATCH = 0.7  # of the last one's worth
_PLACES = 5  # along a turn's ride, for telling those places apart
_AGAIN = 0.3  # what is left of a charge that it could have made on this turn
_BARRED = 0.1  # what is left of it if the way on from there is not open

# Where a ride should end, and what it counts for if it does not: in meters that would still have to be ridden.
_NEAREST = 1.3  # stretches out of reach
_OUT_OF_REACH = 3  # meters beyond the step and the weapon of an enemy on foot
_FARTHEST = 0.7  # turns' rides out of reach
_FARTHEST_FROM_A_GUARD = 0.5  # the same, to leave enough for going round it
_ROOM_TO_GO_ROUND = 0.8  # stretches more, before a held weapon
_TOO_NEAR = 4  # meters for each meter
_LENGTH = 0.05  # meters for each meter ridden, so that the shorter of two like rides wins
_FACING = 0.4  # radians off the line to the enemy, which cost nothing
_ASKEW = 1.3  # stretches for each radian more
_ASKEW_WHEN_STRAIGHT = 5  # the same, where a charge cannot bend
_BACK_TURNED = 0.1  # the same, for one who can set off in any direction
_BEFORE_GUARD = 0.5  # stretches
_BEFORE_A_LINE = 2  # the same, of a troop, whose nerve is worse on any other side


def lining_up(view: Outlook, quarry: Quarry) -> Iterator[Candidate]:
    """The sketch hopes to end no nearer than it is, and at least as far off as a charge is best begun."""
    enemy = quarry.foe.one
    if _is_at_its_heels(view, quarry):
        if view.is_out_of_patience:
            return
        quarry = replace(quarry, worth=_AGAIN * quarry.worth)
    elif _is_lined_up(view, quarry):  # and has found no charge to its liking, which more wheeling would hardly mend
        quarry = replace(quarry, worth=_AGAIN * quarry.worth)
        can_go_round = not view.style.run_up  # a charge that needs a run-up cannot bend
        if (view.friends or not can_go_round) and not view.is_out_of_patience:
            yield Candidate(
                WAIT, view.ways.here, {"charge_lined_up": quarry.worth}, f"Waits for an opening at {enemy.name}"
            )
    end = ahead(enemy.at, bearing(enemy.at, view.actor.at), max(quarry.foe.distance, _FARTHEST * view.me.most))
    rides = _batches(_sketches(view, quarry), _BATCHES)
    yield Candidate(MOVE, Way(end, None), _gains(view, quarry, quarry.worth), real=rides)


def _gains(view: Outlook, quarry: Quarry, worth: float) -> Features:
    if view.me.run_up_pace(quarry.blow.arm):
        return {"charge_lined_up": worth, "speed_gathered": worth}
    return {"charge_lined_up": worth}


def _is_at_its_heels(view: Outlook, quarry: Quarry) -> bool:
    """One who has kept up so far will leave no room for a charge on the next turn either."""
    foe = quarry.foe
    is_near = foe.distance < foe.touching + view.encounter.book.riding.stretch / 2
    if not (is_near and view.ways.has_momentum) or foe.is_set or foe.profile.is_archer:
        return False
    return in_front(foe.one, view.actor.at, view.encounter.book.riding.front_arc)


def _is_lined_up(view: Outlook, quarry: Quarry) -> bool:
    if view.actor.pace == "gallop" or view.actor.altitude or view.me.run_up_pace(quarry.blow.arm):
        return False
    if _has_flanks(view, quarry) and in_front(quarry.foe.one, view.actor.at, view.encounter.book.riding.front_arc):
        return False
    ride = quarry.foe.distance - quarry.foe.touching - quarry.blow.arm.reach
    in_range = _NEAREST * view.encounter.book.riding.stretch < ride < _FARTHEST * view.me.most
    if not in_range or view.ways.turning(quarry.foe.one.at):
        return False
    return Closing(view.ways.scout, quarry.foe.one, quarry.blow.arm.reach).open_from(view.ways.here)


def _has_flanks(view: Outlook, quarry: Quarry) -> bool:
    """[strain] Whether it is in a troop that is the worse for a charge on them."""
    enemy = quarry.foe.one
    return enemy.troop is not None and not enemy.routed and view.encounter.troops[enemy.troop].formation != "ring"


def _batches(sketches: Iterator[Candidate], most: int) -> Iterator[Candidate]:
    """The scout checks only those that weigh best. The last of a batch stands for the next."""
    batch = list(islice(sketches, _WEIGHED))
    yield from batch
    if most > 1 and len(batch) == _WEIGHED:
        gains = {name: _NEXT_BATCH * amount for name, amount in batch[-1].gains.items()}
        yield replace(batch[-1], gains=gains, real=_batches(sketches, most - 1))


def _sketches(view: Outlook, quarry: Quarry) -> Iterator[Candidate]:
    scout = view.ways.scout
    rides = view.ways.rides(quarry.foe.one.at)
    places = set()
    cell = max(1, scout.most / _PLACES)
    for miss, ride in _LineUp(view, quarry).best():
        end = rides.place(ride.end)
        place = round(ride.end.real / cell), round(ride.end.imag / cell)
        if place not in places and scout.field.holds(end, scout.radius) and not rides.known_shut(ride):
            places.add(place)
            worth = quarry.worth * 0.5 ** (2 * miss / max(1, scout.most))
            guess = Way(end, None, length=ride.length)
            yield Candidate(MOVE, guess, _gains(view, quarry, worth), real=_checked(view, quarry, ride, worth))


def _checked(view: Outlook, quarry: Quarry, ride: Ride, worth: float) -> Iterator[Candidate]:
    ways = view.ways
    enemy = quarry.foe.one
    way = ways.rides(enemy.at).way(ride)
    if way is None:
        return
    if not ways.flies and ways.roads.cost(way.at, enemy.at) > view.me.most + quarry.foe.touching:
        worth *= _BARRED
    gains = _gains(view, quarry, worth)
    if ways.scout.cornered(way):
        gains = _gains(view, quarry, worth * _BARRED) | {"cornered": 1}
    how = "Gathers speed" if view.me.run_up_pace(quarry.blow.arm) == ways.pace(way) else "Wheels"
    yield Candidate(MOVE, ways.made(way), gains, f"{how} to charge {enemy.name}")


class _LineUp:
    """Where a charge at one enemy is best begun."""

    def __init__(self, view: Outlook, quarry: Quarry) -> None:
        foe = quarry.foe
        scout = view.ways.scout
        gaits = scout.gaits
        span = foe.touching + quarry.blow.arm.reach
        self._rides = view.ways.rides(foe.one.at)
        self._most = scout.most
        self._stretch = scout.stretch
        self._run_up_pace = view.me.run_up_pace(quarry.blow.arm)
        self._enemy = self._rides.local(foe.one.at)
        self._its_front = self._rides.direction(foe.one.heading)
        self._nearest = span + _NEAREST * scout.stretch
        if foe.one.on_foot and (blow := foe.theirs.get("blow")):
            self._nearest = max(self._nearest, foe.touching + blow.arm.reach + foe.profile.step + _OUT_OF_REACH)
        if foe.is_set:  # who may advance on guard
            self._nearest += _ROOM_TO_GO_ROUND * scout.stretch
        self._farthest = max(
            self._nearest + scout.stretch / 2, span + (_FARTHEST_FROM_A_GUARD if foe.is_set else _FARTHEST) * scout.most
        )
        has_flanks = _has_flanks(view, quarry)
        self._guard = math.radians(gaits.rules.front_arc) if foe.is_set or has_flanks else 0
        self._before_guard = _BEFORE_A_LINE if has_flanks else _BEFORE_GUARD
        askew = _ASKEW_WHEN_STRAIGHT if self._run_up_pace else _ASKEW
        self._askew = {name: askew if gaits.limit(name) < FREE else _BACK_TURNED for name, _ in gaits.paces}

    def best(self) -> list[tuple[float, Ride]]:
        """With how far each is from lining it up, the nearest to that first."""
        enemy = self._enemy
        rides = self._rides.all
        spend(len(rides))
        if self._run_up_pace:
            rides = [ride for ride in rides if ride.pace == self._run_up_pace]
        near = self._nearest - self._stretch / 4
        far = self._farthest + self._stretch
        in_range = [ride for ride in rides if near < abs(enemy - ride.end) < far]
        misses = [(self._miss(ride), ride) for ride in in_range or rides]
        return sorted(misses, key=lambda pair: pair[0])

    def _miss(self, ride: Ride) -> float:
        line = self._enemy - ride.end
        distance = abs(line)
        meters = ride.length * _LENGTH
        if distance < self._nearest:
            meters += _TOO_NEAR * (self._nearest - distance)
        elif distance > self._farthest:
            meters += distance - self._farthest
        if ride.pace != "gallop" and distance < self._most / 2:  # too near to reach a gallop
            meters += (self._most / 2 - distance) / 2
        askew = abs(phase(line / ride.facing)) - _FACING
        if askew > 0:
            meters += askew * self._askew[ride.pace] * self._stretch
        if self._guard and abs(phase(-line / self._its_front)) < self._guard:
            meters += self._before_guard * self._stretch
        return meters
