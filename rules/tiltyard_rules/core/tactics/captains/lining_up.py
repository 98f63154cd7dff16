"""The ride that lines up a troop's charge. One rider can curve in at the last moment, but a troop must go straight."""

import math
from cmath import phase
from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from ...basics.budget import spend
from ...riding.facing import Arc
from ...routing.rides import Ride
from ...routing.way import Way
from ...routing.wheels import FREE
from ..candidate import MOVE, Candidate
from ..matchups import Blow
from .attacks import chargers
from .captain import Captain
from .units import Unit

_MOST_TRIED = 10  # rides of one sort, until one is open
_NEAREST = 1.5  # stretches out of reach, since the enemy may step forward
_FARTHEST = 0.85  # turns' rides out of reach
_WELL_WITHIN = 0.7  # the share of the bend that its pace allows
_WIDEST_WHEEL = 110  # degrees at speed, beyond which the files do not come round together
_TWO_TURNS = 0.6  # what is left of a charge that needs another turn to line up
_ASKEW = 0.5  # stretches that each radian off the line counts for, at speed
_LENGTH = 0.05  # meters that each meter ridden counts for, so that the shorter of two like rides wins


def lining_up(view: Captain, enemy: Unit, blow: Blow, worths: Mapping[Arc, float]) -> Iterator[Candidate]:
    """To each side of the enemy that it can get to; or else only to draw off. `worths` are those of the charge."""
    line_up = _LineUp(view, enemy, blow)
    rides = line_up.rides
    spend(2 * len(rides.all))
    on_the_field = [ride for ride in rides.all if view.known.field.holds(rides.place(ride.end), view.us.profile.radius)]
    by_arc: dict[Arc, list[Ride]] = {}
    for ride in sorted(filter(line_up.is_on, on_the_field), key=lambda ride: ride.length):
        by_arc.setdefault(enemy.arc_toward(rides.place(ride.end)), []).append(ride)
    if line_up.is_on_already:  # and only a better side is worth a ride
        here = worths[enemy.arc_toward(view.banner.at)]
        offers = [(by_arc[arc], worths[arc] - here, arc) for arc in by_arc if worths[arc] > here]
    else:
        offers = [(by_arc[arc], worths[arc], arc) for arc in by_arc]
        drawing_off = sorted(on_the_field, key=line_up.miss)
        yield from _sketch(view, line_up, drawing_off, _TWO_TURNS * worths["front"], "Draws off, to charge again")
    for found, worth, arc in offers:
        reason = f"Lines up a charge at {enemy.name}" if arc == "front" else f"Makes for the {arc} of {enemy.name}"
        yield from _sketch(view, line_up, found, worth, reason)


def _sketch(view: Captain, line_up: "_LineUp", found: list[Ride], worth: float, reason: str) -> Iterator[Candidate]:
    rides = line_up.rides
    gains = {"charge_lined_up": worth}

    def real() -> Iterator[Candidate]:
        for ride in islice((ride for ride in found if not rides.known_shut(ride)), _MOST_TRIED):
            way = rides.way(ride)
            if way and not view.ways.scout.cornered(way):
                yield Candidate(replace(MOVE, extra=view.deployed), view.ways.made(way), gains, reason)
                if not (way.held or view.ways.rolls(way)):
                    return

    if found:
        yield Candidate(MOVE, Way(rides.place(found[0].end), None, length=found[0].length), gains, real=real())


class _LineUp:
    """Where a charge at one enemy can begin."""

    def __init__(self, view: Captain, enemy: Unit, blow: Blow) -> None:
        at = view.banner.at
        middle = enemy.middle_near(at, enemy.count)
        self.rides = view.ways.rides(middle)
        self._gaits = view.ways.scout.gaits
        self._middle = self.rides.local(middle)
        self._span = math.dist(middle, enemy.nearest_to(at).at) + view.touching(enemy) + blow.arm.reach
        self._stretch = view.known.book.riding.stretch
        self._charge_arc = view.front.style.charge_arc(view.known.book)
        self._run_up_pace = view.us.profile.run_up_pace(blow.arm)
        self._shortest_gallop = self._gaits.paces[-2].up_to
        is_fast_enough = self._gaits.last == "gallop" or abs(self._middle) - self._span > self._shortest_gallop
        self.is_on_already = is_fast_enough and 2 * chargers(view, enemy, blow) >= min(view.us.count, enemy.count)

    def is_on(self, ride: Ride) -> bool:
        """Whether it could charge at a gallop on the next turn."""
        if self._gaits.heading is not None and math.degrees(abs(phase(ride.facing))) > _WIDEST_WHEEL:
            return False
        room = self._room(ride)
        if not _NEAREST * self._stretch <= room <= _FARTHEST * self._gaits.most:
            return False
        if self._run_up_pace and abs(ride.end) < self._shortest_gallop + self._stretch / 2:  # for every file
            return False
        if ride.pace != "gallop" and room <= self._shortest_gallop + self._stretch:
            return False
        return math.degrees(self._askew(ride)) <= _WELL_WITHIN * min(self._gaits.limit(ride.pace), self._charge_arc)

    def miss(self, ride: Ride) -> float:
        """In meters: how far it ends from where a charge is best lined up."""
        best = self._shortest_gallop + _NEAREST * self._stretch * (2 if self._run_up_pace else 1)
        meters = abs(self._room(ride) - best) + _LENGTH * ride.length
        if self._gaits.limit(ride.pace) < FREE:
            meters += _ASKEW * self._stretch * self._askew(ride)
        return meters

    def _room(self, ride: Ride) -> float:
        return abs(self._middle - ride.end) - self._span

    def _askew(self, ride: Ride) -> float:
        return abs(phase((self._middle - ride.end) / ride.facing))
