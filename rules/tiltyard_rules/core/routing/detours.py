"""What a person would try on meeting an obstacle: round its corners, square through a gap, or along good ground."""

import heapq
import math
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..geometry.barriers import Barrier
from ..geometry.hills import Hill
from ..geometry.plane import SLACK, ahead, bearing, between, distance_to_leg, nearest_on_leg, side_of, turn_to
from ..state.catalog import Ground
from ..state.field import Area
from .obstacles import Edge, Obstacle, edges
from .scout import Scout
from .way import Way
from .wheels import FREE

_ROOM = 0.15  # meters that a way keeps from what it goes round
_FARTHEST_PAST = 2.5  # meters that it goes on beyond a corner before it turns
_NARROW = 1.0  # meters: a gap with less than this to spare is a gate, to be lined up for
_CLEAR = 0.05  # meters from a gate's posts at which the mover may turn
_STEEPEST = 60  # degrees from a bank: the cheapest angle across ground that costs double
_BANKS_TRIED = 2
_BANK_STOPS = 8  # places along a bank from which to strike out
_LEAST_SPACING = 4  # meters between them
_WORTH_GOING = 0.8  # of the movement that is left
_HEAVY = 2  # the cost of a meter, from which going round a ground adds much to the reach


class Move(NamedTuple):
    """A leg or a few, which the scout has yet to check."""

    path: Path
    landmark: Hashable  # moves to one landmark come to much the same, so the best of them is enough
    side: int = 0  # which way it makes sense to turn afterward, as for an `Edge`; 0 is either
    widest: float = 90  # and by how many degrees: what lies behind a detour can be reached without it


class Gate(NamedTuple):
    middle: Point
    heading: float  # square through it, one way or the other


class Bank(NamedTuple):
    """A side of a ground, with the good going on its left: toward greater headings."""

    start: Point
    end: Point

    def measure(self, place: Point) -> tuple[float, float]:
        """How far along it a place is, and how far out on the good side."""
        distance = math.dist(self.start, place)
        angle = math.radians(bearing(self.start, place) - bearing(self.start, self.end))
        return distance * math.cos(angle), distance * math.sin(angle)

    def beside(self, along: float) -> Point:
        """The place on good ground so far along it."""
        heading = bearing(self.start, self.end)
        return ahead(ahead(self.start, heading, along), heading + 90, _ROOM)


class Detours:
    """For one search, which may have a place to get to."""

    def __init__(self, scout: Scout, place: Point | None) -> None:
        self._scout = scout
        self._place = place
        self._gates: dict[Point, Gate | None] = {}
        self._banks: dict[int, list[Bank]] = {}

    def past(self, way: Way, obstacle: Obstacle, paces: list[str]) -> Iterator[Move]:
        """The moves from the end of a way, for a ride that may yet be at any of some paces."""
        if isinstance(obstacle, Area):
            yield from self._past_ground(way, obstacle, paces)
            return
        if isinstance(obstacle, Hill):
            yield from self._past_hill(way, obstacle)
            return
        for edge in edges(way.at, obstacle, self._scout.radius, _ROOM):
            yield _round(way, edge)
            if isinstance(obstacle, Barrier) and (gate := self._gate_at(edge.corner)):
                yield from self._through(way, gate, paces)

    def _past_ground(self, way: Way, area: Area, paces: list[str]) -> list[Move]:
        """Out of slow ground by a near bank; or from outside, round its corners or along a bank."""
        scout = self._scout
        ground = scout.going.of(area)
        moves: list[Move] = []
        if ground.cost > 1 and area.holds(way.at):
            for bank in _nearest(self._banks_of(area), way.at):
                moves += _out_of_ground(way, bank, self._angles_to_bank(way, paces))
        elif self._is_worth_skirting(ground):
            moves += [_round(way, edge) for edge in edges(way.at, area, 0, _ROOM) if edge.meters > 2 * _ROOM]
            if ground.cost > 1:
                moves += self._along_banks(way, area, paces)
        left = scout.most - way.cost if self._place is None else math.inf
        spend(10 * len(moves))
        in_range = (move for move in moves if math.dist(way.at, move.path[-1]) < left * _WORTH_GOING)
        return [move for move in in_range if not scout.is_slowed(move.path[-1])]

    def _past_hill(self, way: Way, hill: Hill) -> Iterator[Move]:
        """Round its foot; and if it is too steep, to each gentler hill that leans on it and so may be a ramp."""
        terrain = self._scout.terrain
        assert terrain
        yield from (_round(way, edge) for edge in edges(way.at, hill, 0, _ROOM) if edge.meters > 2 * _ROOM)
        if terrain.is_sheer(hill):
            left, top, right, bottom = hill.box
            for ramp in terrain.relief.near((left, top), (right, bottom)):
                if not terrain.is_sheer(ramp) and ramp.middle != way.at:
                    yield Move((ramp.middle,), ramp.middle, widest=FREE)

    def _is_worth_skirting(self, ground: Ground) -> bool:
        """With no place to get to, all that counts is how much farther the mover would get."""
        if self._place is None:
            return ground.cost >= _HEAVY
        return ground.cost > 1 or ground.safe_pace != "gallop"

    def _gate_at(self, post: Point) -> Gate | None:
        if post not in self._gates:
            self._gates[post] = self._find_gate(post)
        return self._gates[post]

    def _find_gate(self, post: Point) -> Gate | None:
        """The narrowest gap that the mover fits, between the end of a barrier and some other."""
        field = self._scout.field
        radius = self._scout.radius
        widest = 2 * radius + _NARROW
        facing = [nearest_on_leg(post, one.start, one.end) for one in field.barriers.near(post, post, widest)]
        wide_enough = [other for other in facing if 2 * radius - SLACK <= math.dist(post, other) <= widest]
        for other in heapq.nsmallest(3, wide_enough, key=lambda other: math.dist(post, other)):
            middle = between(post, other, 0.5)
            if not field.barrier_under(middle, radius):
                return Gate(middle, bearing(post, other) + 90)
        return None

    def _through(self, way: Way, gate: Gate, paces: list[str]) -> Iterator[Move]:
        """Onto the line through a gate's middle, near to it or well back, and out at the other side."""
        scout = self._scout
        heading = gate.heading
        if abs(turn_to(heading, bearing(way.at, gate.middle))) > 90:
            heading += 180
        clear = scout.radius + _CLEAR
        beyond = ahead(gate.middle, heading, clear)
        limits = sorted({scout.gaits.limit(pace) for pace in paces})
        yield Move((beyond,), (beyond, clear))
        for back in (clear, scout.stretch / 2, scout.stretch) if limits[0] < FREE else (clear,):
            entry = ahead(gate.middle, heading, -back)
            landmark = (beyond, back)  # the longer it has been straight, the sooner it may turn
            yield Move((entry, beyond), landmark)
            bend = turn_to(heading, bearing(way.at, entry))
            for limit in limits:
                if limit < abs(bend):  # too sharp for this pace, so swing wide and take it in two
                    wide = ahead(entry, heading + math.copysign(limit - 1, bend), -scout.stretch - _CLEAR)
                    yield Move((wide, entry, beyond), landmark)

    def _along_banks(self, way: Way, area: Area, paces: list[str]) -> Iterator[Move]:
        facing = [bank for bank in self._banks_of(area) if side_of(bank.start, bank.end, way.at) > 0]
        if self._place:
            for bank in _nearest(facing, self._place):
                yield from _along_bank_toward(way, bank, self._angles_to_bank(way, paces), self._place)
        elif not self._scout.is_slowed(way.at):
            for bank in _nearest(facing, way.at):
                yield from _along_bank(way, bank, max(_LEAST_SPACING, self._scout.most / (_BANK_STOPS + 1)))

    def _angles_to_bank(self, way: Way, paces: list[str]) -> list[float]:
        """As steep as each pace allows. One who sets off with a heading must bend from that, and again at the bank."""
        bends = 2 if way.heading is not None and not way.path else 1
        limits = (self._scout.gaits.limit(pace) / bends - 1 for pace in paces)
        return sorted({min(_STEEPEST, max(1, limit)) for limit in limits})

    def _banks_of(self, area: Area) -> list[Bank]:
        """Without those that lie along the field's edge."""
        if id(area) not in self._banks:
            spend(8 * len(area.points))
            sides = list(zip(area.points, (*area.points[1:], area.points[0]), strict=True))
            inside_on_left = sum(side_of(area.points[0], a, b) for a, b in sides) > 0
            banks = [Bank(b, a) if inside_on_left else Bank(a, b) for a, b in sides if a != b]
            field = self._scout.field
            self._banks[id(area)] = [one for one in banks if field.holds(one.beside(math.dist(*one) / 2), _ROOM)]
        return self._banks[id(area)]


def _round(way: Way, edge: Edge) -> Move:
    """Far enough beyond a corner to turn square behind it. It takes two such moves to double back."""
    beyond = ahead(way.at, edge.heading, edge.meters + min(edge.radius, _FARTHEST_PAST))
    doubling_back = edge.meters < edge.radius + _ROOM
    return Move((beyond,), (edge.corner, edge.radius, edge.side, doubling_back), edge.side)


def _nearest(banks: list[Bank], place: Point) -> list[Bank]:
    spend(2 * len(banks))
    return heapq.nsmallest(_BANKS_TRIED, banks, key=lambda bank: distance_to_leg(place, bank.start, bank.end))


def _slant(depth: float, angle: float) -> float:
    """How far along a bank a line at some angle to it goes, between good ground and some depth in the bad."""
    return (depth + _ROOM) / math.tan(math.radians(angle))


def _out_of_ground(way: Way, bank: Bank, angles: list[float]) -> Iterator[Move]:
    along, out = bank.measure(way.at)
    for direction in (1, -1):
        for angle in angles:
            end = bank.beside(along + direction * _slant(abs(out), angle))
            yield Move((end,), (bank, direction))


def _along_bank_toward(way: Way, bank: Bank, angles: list[float], place: Point) -> Iterator[Move]:
    """To where it is best to leave the bank for a place behind it."""
    here, _ = bank.measure(way.at)
    there, out = bank.measure(place)
    for angle in angles if out < 0 else ():
        slant = _slant(-out, angle)
        if slant < abs(there - here):
            end = bank.beside(there - math.copysign(slant, there - here))
            yield Move((end,), end)


def _along_bank(way: Way, bank: Bank, spacing: float) -> Iterator[Move]:
    """To evenly spaced places beside it, but for those near enough to be no better than going straight."""
    here, out = bank.measure(way.at)
    nearest = round(here / spacing)
    for stop in range(nearest - _BANK_STOPS, nearest + _BANK_STOPS + 1):
        along = stop * spacing
        if 0 <= along <= math.dist(*bank) and abs(along - here) > 2 * max(out, spacing):
            yield Move((bank.beside(along),), (bank, "stop", stop), -1 if along > here else 1)
