"""[routes] Paths for a turn that leaves the way open. The first that its maneuver accepts is the one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from attrs import evolve

from ..model.encounter import Maneuver, Plan, Turn
from ..model.geometry import ahead, snapped
from ..model.values import Illegal, Point
from ..movement.collision import Blocked
from ..movement.gaits import Gaits
from ..movement.ways.goals import Closing, ways_to
from ..movement.ways.reach import nearest
from ..movement.ways.scout import Pivot, Scout

_MOST_TRIED = 16


def find_way(maneuver: Maneuver, turn: Turn, to: Point | None) -> tuple[Turn, Plan]:
    """The turn with its path, and its plan. A charge with no path goes straight if it may."""
    if to is not None:
        return _to(maneuver, turn, snapped(to))
    try:
        return turn, maneuver.plan(turn)
    except Illegal:
        seeks = maneuver.charge and not turn.path and turn.encounter.book.riding.routes
        if seeks and (found := first_legal(maneuver, turn, closings(maneuver, turn, _scout(turn)))):
            return found
        raise


def first_legal(maneuver: Maneuver, turn: Turn, ways: Iterable[Pivot]) -> tuple[Turn, Plan] | None:
    """A way over a fence sets `jump`."""
    for way in islice(ways, _MOST_TRIED):
        with suppress(Illegal):
            taken = evolve(turn, path=way.path, extra={**turn.extra, "jump": True} if way.jumps else turn.extra)
            return taken, maneuver.plan(taken)
    return None


def _scout(turn: Turn, free_to_jump: Maneuver | None = None) -> Scout:
    """It jumps if the turn says so; or, given its maneuver, unless the turn says not to."""
    encounter, usual = turn.encounter, free_to_jump is not None and "jump" in free_to_jump.fields
    jump = encounter.book.has_riding and turn.extra.get("jump", usual) is True
    return Scout(encounter, turn.actor, jump, Gaits(encounter, turn.actor).most_with(turn.maneuver))


def _closing(turn: Turn, scout: Scout) -> Closing:
    book = turn.encounter.book
    reach = (
        book.field_rules.mounting_reach if turn.maneuver == "mount" else book.catalog["weapons"][turn.weapon]["reach"]
    )
    assert isinstance(reach, int | float)
    return Closing(scout, turn.target, reach)


def closings(maneuver: Maneuver, turn: Turn, scout: Scout) -> Iterator[Pivot]:
    closing = _closing(turn, scout)
    return closing.charges(maneuver.charge == "curved") if maneuver.charge else closing.stops()


def _ways_to(maneuver: Maneuver, turn: Turn, scout: Scout, place: Point) -> Iterator[Pivot]:
    if maneuver.charge and turn.encounter.book.has_riding:
        for blow in islice(_closing(turn, scout).passes(maneuver.charge == "curved"), 4):
            yield from islice(ways_to(scout, place, blow, steps=60), 2)
    yield from ways_to(scout, place)


def _to(maneuver: Maneuver, turn: Turn, place: Point) -> tuple[Turn, Plan]:
    field, (x, y), actor = turn.encounter.field, place, turn.actor
    if not field.holds(place):
        raise Illegal(f"({x:g}, {y:g}) is off the field, which is {field.width:g} by {field.height:g} m.", "routes")
    if place == actor.at and maneuver.path == "required":
        raise Illegal(f"{actor.name} is at ({x:g}, {y:g}) already.", "routes")
    straight = evolve(turn, path=(place,) if place != actor.at else ())
    ways = _ways_to(maneuver, turn, _scout(turn), place) if straight.path else iter(())
    best = next(ways, None)
    if best and (found := first_legal(maneuver, turn, chain([best], ways))):
        return found
    try:  # If there is a way, the maneuver says what is wrong with it; and if not, what stops the straight line.
        tried = evolve(turn, path=best.path) if best else straight
        return tried, maneuver.plan(tried)
    except Blocked as why:
        text = why.problem if best else f"{actor.name} has no way to ({x:g}, {y:g}) this turn. {why.problem}"
        raise Illegal(text, why.rule, why.details) from None


def best_way(maneuver: Maneuver, turn: Turn, to: Point | None) -> Turn | None:
    """For a map, the turn as a good rider would take it: over a fence if need be, and on past a charge's target."""
    scout = _scout(turn, maneuver)
    if to is not None:
        ways = _ways_to(maneuver, turn, scout, snapped(to)) if turn.encounter.field.holds(to) else iter(())
    elif turn.aimed_at and maneuver.target == "required":
        ways = chain(() if maneuver.charge else _least(scout, turn), closings(maneuver, turn, scout))
    else:
        ways = _least(scout, turn)
    found = first_legal(maneuver, turn, ways)
    return found and found[0]


def _least(scout: Scout, turn: Turn) -> Iterator[Pivot]:
    """No path; or after a gallop, the shortest."""
    yield scout.start
    for bend in (0, 20, -20, 44, -44) if scout.gaits.least else ():
        end = ahead(turn.actor.at, turn.actor.heading + bend, scout.gaits.least + 0.02)
        yield from filter(None, [scout.follow((end,))])


def nearest_way(maneuver: Maneuver, turn: Turn, place: Point) -> Turn | None:
    """In place of a refused path, a legal one that ends as near to where it did as can be."""
    scout = _scout(turn, maneuver)
    if (same_end := best_way(maneuver, turn, place)) or (turn.aimed_at and maneuver.target == "required"):
        return same_end or best_way(maneuver, turn, None)
    if maneuver.path == "optional" and turn.mount:  # most of these are done slowly
        slow = Scout(turn.encounter, turn.actor, False, scout.paces[0].up_to)
        found = first_legal(maneuver, turn, islice(nearest(scout, place), 2)) or first_legal(
            maneuver, turn, nearest(slow, place)
        )
    else:
        found = first_legal(maneuver, turn, nearest(scout, place))
    return found and found[0]
