"""[routes] Paths for a turn that leaves the way open. The first that its maneuver accepts is the one."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from ..basics.text import coordinates
from ..basics.values import Illegal, Point
from ..engine.plan import Maneuver, Plan
from ..geometry.plane import ahead
from ..riding.collision import Blocked, obstacle
from ..riding.flight import along_path
from ..riding.gaits import Gaits
from ..routing.closing import Closing
from ..routing.flying import air_scout, flown, swooped
from ..routing.goals import HASTY, ways_as_shaded, ways_on, ways_to
from ..routing.reach import nearest
from ..routing.scout import Scout
from ..routing.way import Way
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.intent import Turn
from .powers import power_of

_MOST_TRIED = 16  # ways put to a maneuver
_PASSES_TRIED = 4  # for a charge that then flies or rides on to a place
_ENDS_TRIED = 6  # near to a place that cannot be reached
_MOVES_IN_A_MAZE = 3000  # tried for someone on foot, before a place is refused
_PULLING_UP = (0, 20, -20, 44, -44)  # degrees from the heading
_FROM_ABOVE = 4  # a flier stays up if its reach is so many times its altitude


class Place(NamedTuple):
    at: Point
    altitude: float | None

    def altitude_or(self, present: float) -> float:
        return present if self.altitude is None else self.altitude


def find_way(maneuver: Maneuver, turn: Turn, to: Place | None) -> tuple[Turn, Plan]:
    """The turn with its path, and its plan. A charge with no path goes straight if it may."""
    if to is not None:
        return _to(maneuver, turn, to)
    try:
        return turn, maneuver.plan(turn)
    except Illegal:
        if maneuver.charge and not turn.path:
            ways = _ways_to_target(maneuver, turn, _scout(turn))
            if found := _first_legal(maneuver, turn, ways):
                return found
        raise


def best_way(maneuver: Maneuver, turn: Turn, to: Place | None) -> Turn | None:
    """For a map, the turn as a good rider would take it: over a fence if need be, and on past a charge's target."""
    scout = _scout(turn, jumps_unasked="jump" in maneuver.fields)
    if to is not None:
        if not turn.encounter.field.holds(to.at) or to.at == turn.actor.at:
            return None
        if found := _riding_down(maneuver, turn, scout, to):
            return found[0]
        ways = _ways_to_place(maneuver, turn, scout, to)
        if scout.jump and _has_fences_near(scout):  # or else `find_way` will come to the same
            ways = _or_as_shaded(ways, scout, to)
    elif not _needs_target(maneuver, turn):
        ways = _shortest_ways(scout)
    elif maneuver.charge:
        ways = _ways_to_target(maneuver, turn, scout)
    else:
        ways = chain(_shortest_ways(scout), _ways_to_target(maneuver, turn, scout))
    found = _first_legal(maneuver, turn, ways)
    return found[0] if found else None


def nearest_way(maneuver: Maneuver, turn: Turn, place: Place) -> Turn | None:
    """In place of a refused path, a legal one that ends as near to where it did as can be."""
    scout = _scout(turn, jumps_unasked="jump" in maneuver.fields)
    if place.at != turn.actor.at and (
        same_end := _first_legal(maneuver, turn, _ways_to_place(maneuver, turn, scout, place))
    ):
        return same_end[0]
    if _needs_target(maneuver, turn):
        return best_way(maneuver, turn, None)
    scouts = [scout]
    if maneuver.path == "optional" and turn.mount:  # most of these are done slowly
        scouts.append(scout.within(scout.paces[0].up_to))
    choices = [_nearest_flight(maneuver, turn, scout, place)]
    if place.altitude in (None, turn.actor.altitude):
        ways = (way for one in scouts for way in islice(nearest(one, place.at), _ENDS_TRIED))
        choices.append(_first_legal(maneuver, turn, ways))

    def drawbacks(choice: tuple[Turn, Plan]) -> tuple[int, float]:
        taken, plan = choice
        return len(plan.marks), math.dist(taken.end, place.at)

    best = min(filter(None, choices), key=drawbacks, default=None)
    return best[0] if best else None


def _nearest_flight(maneuver: Maneuver, turn: Turn, scout: Scout, place: Place) -> tuple[Turn, Plan] | None:
    """[flight] With what the climb leaves of its movement."""
    start = turn.actor.altitude
    end = place.altitude_or(start)
    air = air_scout(scout.encounter, turn.actor, scout.most, end)
    if air is None or (scout.aloft and start == end):
        return None
    ways = islice(nearest(air, place.at), _ENDS_TRIED)
    return _first_legal(maneuver, turn, (flight for way in ways for flight in flown(air, way, start, end)))


def _to(maneuver: Maneuver, turn: Turn, place: Place) -> tuple[Turn, Plan]:
    field = turn.encounter.field
    actor = turn.actor
    where = coordinates(place.at)
    if not field.holds(place.at):
        raise Illegal(f"{where} is off the field, which is {field.measured}.", "routes")
    straight = along_path(turn, (place.at,), (place.altitude,))
    if straight.arrived == actor and maneuver.path == "required":
        raise Illegal(f"{actor.name} is at {where} already.", "routes")

    scout = _scout(turn)
    if found := _riding_down(maneuver, turn, scout, place):
        return found
    ways = _or_as_shaded(_ways_to_place(maneuver, turn, scout, place), scout, place)
    best = next(ways, None) or _through_a_maze(scout, place)
    if best and (found := _first_legal(maneuver, turn, chain([best], ways))):
        return found
    straight = _as_the_crow_flies(turn, scout, place) or straight
    try:
        return straight, maneuver.plan(straight)
    except Illegal as why:
        if best is None and isinstance(why, Blocked):
            goal = f"strike {turn.target.name} and end at " if maneuver.charge else ""
            text = f"{actor.name} has no way to {goal}{where} this turn. {why.problem}"
            raise Illegal(text, why.rule, why.details) from None
        if best is None:
            raise
    refused = _taking(turn, best)  # There is a way, so let the maneuver say what is wrong with it.
    return refused, maneuver.plan(refused)


def _through_a_maze(scout: Scout, place: Place) -> Way | None:
    """A walker fits passages with far more corners than the usual search tries. A troop only gets as near as it can."""
    if scout.mover.rides or scout.mover.troop or scout.aloft or place.altitude:
        return None
    if not (scout.fits(scout.start, math.dist(scout.start.at, place.at)) and scout.can_stop(place.at)):
        return None
    return next(ways_on(scout, scout.start, place.at, _MOVES_IN_A_MAZE), None)


def _as_the_crow_flies(turn: Turn, scout: Scout, place: Place) -> Turn | None:
    """[flight] For a flier that is down, so that its refusal blames nothing that it could fly over."""
    end = place.altitude_or(turn.actor.altitude)
    air = air_scout(scout.encounter, turn.actor, scout.most, end)
    if air is None or scout.aloft or place.at == turn.actor.at:
        return None
    cruise = air.mover.altitude
    return along_path(turn, (turn.actor.at, place.at, place.at), (cruise, cruise, end))


def _riding_down(maneuver: Maneuver, turn: Turn, scout: Scout, place: Place) -> tuple[Turn, Plan] | None:
    """Straight through an enemy who is in the way. A maneuver accepts that only if the turn means to."""
    if maneuver.charge or place.altitude is not None:
        return None
    if not isinstance(obstacle(scout.encounter, scout.mover, scout.start.at, place.at), Combatant):
        return None
    return _first_legal(maneuver, turn, [replace(scout.start, path=(place.at,))])


def _first_legal(maneuver: Maneuver, turn: Turn, ways: Iterable[Way]) -> tuple[Turn, Plan] | None:
    for way in islice(ways, _MOST_TRIED):
        with suppress(Illegal):
            taken = _taking(turn, way)
            return taken, maneuver.plan(taken)
    return None


def _taking(turn: Turn, way: Way) -> Turn:
    """A way over a fence sets `jump`."""
    if way.jumps:
        turn = replace(turn, extra={**turn.extra, "jump": True})
    return along_path(turn, way.path, way.altitudes)


def _scout(turn: Turn, jumps_unasked: bool = False) -> Scout:
    jump = turn.extra.get("jump", jumps_unasked) is True
    most = Gaits(turn.encounter, turn.actor).most_with(turn.maneuver)
    return Scout(seen_by(turn.encounter, Viewer.of(turn.actor)), turn.actor, jump, most)


def _needs_target(maneuver: Maneuver, turn: Turn) -> bool:
    return turn.aimed_at is not None and (maneuver.target == "required" or maneuver.within is not None)


def _reach(turn: Turn) -> float:
    """How near to its target the turn must bring the actor."""
    book = turn.encounter.book
    if turn.maneuver == "use":
        return power_of(turn).range
    if within := turn.encounter.ruleset.maneuvers[turn.maneuver].within:
        return within(book)
    return book.arms[turn.weapon].reach


def _shortest_ways(scout: Scout) -> Iterator[Way]:
    """[stopping] No path; or after a gallop, the shortest."""
    yield scout.start
    if not scout.gaits.least:
        return
    for bend in _PULLING_UP:
        end = ahead(scout.start.at, scout.mover.heading + bend, scout.gaits.least + 0.02)
        if way := scout.step(scout.start, end):
            yield way


def _ways_to_place(maneuver: Maneuver, turn: Turn, scout: Scout, place: Place) -> Iterator[Way]:
    start = turn.actor.altitude
    end = place.altitude_or(start)
    if place.at == turn.actor.at:
        return iter([replace(scout.start, path=(place.at,), altitudes=(end,))])
    level = _level_ways(maneuver, turn, scout, place.at)
    air = air_scout(scout.encounter, turn.actor, scout.most, end)
    if air is None:
        return level
    flights = (flight for way in _level_ways(maneuver, turn, air, place.at) for flight in flown(air, way, start, end))
    if start != end or scout.aloft:
        return flights
    straight_over = math.dist(turn.actor.at, place.at) + air.mover.altitude - start
    return _ground_or_air(scout, level, flights, straight_over)


def _or_as_shaded(ways: Iterator[Way], scout: Scout, place: Place) -> Iterator[Way]:
    """Some ways to a place; or if there are none, those by which it is shaded, on the ground or on the wing."""
    if first := next(ways, None):
        yield first
        yield from ways
        return
    start = scout.mover.altitude
    end = place.altitude_or(start)
    if start == end and not scout.aloft:
        yield from ways_as_shaded(scout, place.at)
    if air := air_scout(scout.encounter, scout.mover, scout.most, end):
        for way in ways_as_shaded(air, place.at):
            yield from flown(air, way, start, end)


def _has_fences_near(scout: Scout) -> bool:
    near = scout.field.barriers.near(scout.start.at, scout.start.at, scout.most)
    return any(barrier.kind == "fence" for barrier in near)


def _level_ways(maneuver: Maneuver, turn: Turn, scout: Scout, place: Point) -> Iterator[Way]:
    if maneuver.charge:
        passes = Closing(scout, turn.target, _reach(turn)).passes(maneuver.charge == "curved")
        for blow in islice(passes, _PASSES_TRIED):
            yield from islice(ways_on(scout, blow, place, HASTY), 2)
    yield from ways_to(scout, place)


def _ways_to_target(maneuver: Maneuver, turn: Turn, scout: Scout) -> Iterator[Way]:
    level = _closings(maneuver, turn, scout)
    air = air_scout(scout.encounter, turn.actor, scout.most, turn.target.altitude)
    if air is None:
        return level
    flights = _flights_to_target(maneuver, turn, air)
    if turn.actor.altitude or turn.target.altitude:
        return flights
    return _ground_or_air(scout, level, flights)


def _closings(maneuver: Maneuver, turn: Turn, scout: Scout) -> Iterator[Way]:
    closing = Closing(scout, turn.target, _reach(turn))
    if maneuver.charge:
        yield from closing.charges(maneuver.charge == "curved")
    else:
        yield from closing.stops()


def _flights_to_target(maneuver: Maneuver, turn: Turn, air: Scout) -> Iterator[Way]:
    start = turn.actor.altitude
    span = Closing(air, turn.target, _reach(turn)).span
    ways = _closings(maneuver, turn, air)
    if maneuver.charge:
        swoops = [one for way in islice(ways, _PASSES_TRIED) for one in swooped(air, way, start, turn.target, span)]
        yield from sorted(swoops, key=lambda swoop: -swoop.altitudes[-1])  # best is to end out of reach
        return
    end = start if span > _FROM_ABOVE * air.mover.altitude else turn.target.altitude
    for way in ways:
        yield from flown(air, way, start, end)


def _ground_or_air(scout: Scout, ground: Iterator[Way], air: Iterator[Way], most: float = math.inf) -> Iterator[Way]:
    """A flier that is down stays down while that risks nothing, and costs no more than the `most` that it is worth."""
    risky = []
    for way in islice(ground, _MOST_TRIED // 2):
        if scout.risk(way) or way.cost > most:
            risky.append(way)
            break
        yield way
    yield from islice(air, _MOST_TRIED // 2)
    yield from risky
    yield from ground
