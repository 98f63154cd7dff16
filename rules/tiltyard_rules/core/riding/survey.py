"""From a turn's path to its course: checked against the mover's gait, the ground and whatever is in the way."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import TypeAlias

from msgspec.structs import replace

from ..basics.text import meters, spoken
from ..basics.values import Path, Point
from ..geometry.heights import Heights
from ..geometry.plane import SLACK, ahead, along, legs, length, piece, stretch_within
from ..sight.knowledge import within_sight
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Area
from ..state.intent import Turn
from .climbing import Profile, flies, with_climbs
from .collision import Blocked, check_path, obstacle, occupant, too_steep
from .course import Course, Hazard
from .flight import check_flight, low_pieces
from .gaits import FAST_PACES, PACES, Gaits, stands_still, why_no_farther
from .ground import Going, Parts, affordable, can_jump, fences_met
from .unseen import first_in_the_dark

Why: TypeAlias = Callable[[Turn], tuple[str, str]]


def survey(turn: Turn, path: Path, through: Collection[str] = (), why: Why = lambda _: ("", "pace")) -> Course:
    """Check a turn's path, which may be the one asked for with a charge's point of contact put in.

    For a refusal, `why` explains how far a mount goes, and names that rule.
    """
    if not path and stands_still(turn):
        return Course(turn.actor.at, (), pace="standing", last=turn.actor.pace if turn.actor.rides else "standing")
    gaits = Gaits.of(turn)
    climbs = turn.heights is not None and bool(turn.heights.waypoints)
    if gaits.least and turn.maneuver in ("wait", "withdraw") and not (path or climbs):
        return _pulling_up(turn.encounter, turn.actor, gaits, turn.heights)
    if not (path or turn.path or turn.heights or gaits.least):
        return Course(turn.actor.at, (), gaits.pace(0), gaits.last)
    return _ridden(turn, gaits, path, through, why)


def _ridden(turn: Turn, gaits: Gaits, path: Path, through: Collection[str], why: Why) -> Course:
    encounter = turn.encounter
    actor = turn.actor
    asked = turn.path or path  # a point of contact, kept to the centimeter, must not lengthen or bend it
    jumps = turn.extra.get("jump") is True and not turn.heights
    fences = fences_met(encounter.field, actor.at, path, encounter.radius(actor)) if jumps else []
    terrain = encounter.terrain
    hills = Profile(terrain, actor.at, asked) if terrain else None
    if hills and not flies(encounter, actor):
        hills.check(turn.mount or actor)
    if fences and not can_jump(encounter, actor):
        text = f"{(turn.mount or actor).name} cannot jump a fence, and must go round it."
        raise Blocked(text, "body", along(actor.at, path, fences[0][0]))
    cost = _check_cost(turn, gaits, asked, 0 if turn.mount else len(fences), hills, why)
    bends = tuple(gaits.bends(actor.at, asked))
    gaits.check(turn.mount or actor, asked, bends)
    known = within_sight(encounter, actor)
    if turn.heights:
        check_flight(known, actor, path, turn.heights, through)
    else:
        check_path(known, actor, path, through, jumps)
    pace = gaits.pace(length(actor.at, asked))
    course = Course(actor.at, path, pace, gaits.last, cost=cost, bends=bends, heights=turn.heights)
    if turn.mount is None or not (fences or hills or encounter.field.grounds or encounter.field.light == "night"):
        return course
    leaps = [_jump(encounter, actor, gaits, course, touch) for touch, _ in fences]
    return replace(course, hazards=(*_footing(encounter, actor, course, hills), *leaps))


def _on_ground(
    encounter: Encounter, start: Point, path: Path, heights: Heights | None
) -> Iterator[tuple[float, float, Parts | None]]:
    """A path in stretches: where each begins, its meters, and the grounds on it; None where it flies above them."""
    ridden = 0.0
    whole = length(start, path)
    for near, far, first, waypoints in low_pieces(encounter, start, path, heights):
        if near > ridden:
            yield ridden, near - ridden, None
        for a, b in legs(first, waypoints):
            yield near, math.dist(a, b), encounter.field.grounds_along(a, b)
            near += math.dist(a, b)
        ridden = far
    if whole > ridden:
        yield ridden, whole - ridden, None


def _check_cost(turn: Turn, gaits: Gaits, path: Path, fences_climbed: int, hills: Profile | None, why: Why) -> float:
    """[going, on-foot, flight, climb]"""
    encounter = turn.encounter
    actor = turn.actor
    whole = length(actor.at, path)
    most = gaits.most_with(turn.maneuver)
    going = Going(encounter, actor)
    grounds = list(_on_ground(encounter, actor.at, path, turn.heights))
    stretches = []
    for _, size, parts in grounds:
        stretches += [(size, 1.0)] if parts is None else going.stretches(size, parts)
    climbing = turn.heights.climb if turn.heights else fences_climbed * gaits.rules.climb_cost
    uphill = 0.0
    if hills and turn.heights:
        climbing = hills.rise_in_flight(turn.heights)
    elif hills:
        uphill = hills.rise * encounter.book.heights.uphill_cost
    cost = whole + climbing + uphill + sum([size * (rate - 1) for size, rate in stretches])
    if cost <= most + SLACK:
        return cost
    how, rule = why(turn) if turn.mount else ("", "on-foot")
    if limit := why_no_farther(encounter, actor):
        words, rule = limit
        how += words
    text = f"The path is {meters(whole)}"
    if cost > whole + SLACK:
        causes = _causes(turn, going, [area for *_, parts in grounds for *_, area in parts or ()], climbing)
        if hills and uphill:
            causes[f"a climb of {meters(hills.rise)}"] = "climb"
            stretches = with_climbs(stretches, hills.slopes, encounter.book.heights.uphill_cost)
        text += f" and uses {meters(cost)}, with {' and '.join(causes)}"
        rule = next(iter(causes.values()), rule)
    at = along(actor.at, path, affordable(stretches, most - climbing))
    if cost <= gaits.most + SLACK:
        raise Blocked(f"{text}; on foot, more than {meters(most)} takes a whole move.", rule, at)
    raise Blocked(f"{text}, and {(turn.mount or actor).name} covers {meters(gaits.most)}{how}.", rule, at)


def _causes(turn: Turn, going: Going, areas: list[Area], climbing: float) -> dict[str, str]:
    """What makes a path use more than its length, each with its rule."""
    causes = {spoken(area.ground or ""): "going" for area in areas if going.of(area).cost > 1}
    if going.dry > 1:
        causes["dry land"] = "swimming"
    if climbing and turn.heights:
        causes["the climb"] = "flight"
    elif climbing:
        causes["a fence"] = "jump"
    return causes


def _footing(encounter: Encounter, rider: Combatant, course: Course, hills: Profile | None = None) -> list[Hazard]:
    """[footing, flight, light, climb] Once a turn, and never in the air."""
    hazards = list(islice(_bad_ground(encounter, rider, course), 1))
    if hills and course.pace == "gallop":
        hazards += islice(_plunges(course, hills), 1)
    is_reckless = course.pace == "gallop" and encounter.field.light == "night"
    if is_reckless and (spot := first_in_the_dark(encounter, rider, course)):
        hazards.append(Hazard(spot, "footing", "The dark at a gallop"))
    return sorted(hazards, key=lambda hazard: hazard.spot.distance)[:1]


def _plunges(course: Course, hills: Profile) -> Iterator[Hazard]:
    for distance, label in hills.plunges():
        if not course.altitude(distance):
            yield Hazard(course.spot(distance), "footing", f"Down {label} at a gallop")


def _bad_ground(encounter: Encounter, rider: Combatant, course: Course) -> Iterator[Hazard]:
    going = Going(encounter, rider)
    for ridden, a, b in _legs_afoot(course):
        if found := going.treacherous(encounter.field.grounds_along(a, b), course.pace):
            share, area = found
            spot = course.spot(ridden + share * math.dist(a, b))
            yield Hazard(spot, "footing", f"{area.label} at a {course.pace}")


def _legs_afoot(course: Course) -> Iterator[tuple[float, Point, Point]]:
    """Those that are not flown, each after the distance at which it begins."""
    pieces = [(0.0, course.start, course.path)]
    if course.heights:
        afoot = [(near, far) for near, far in course.heights.below(0) if far > near + SLACK]
        pieces = [(near, *piece(course.start, course.path, near, far)) for near, far in afoot]
    for ridden, first, waypoints in pieces:
        for a, b in legs(first, waypoints):
            yield ridden, a, b
            ridden += math.dist(a, b)


def _jump(encounter: Encounter, rider: Combatant, gaits: Gaits, course: Course, touch: float) -> Hazard:
    """[jump] The roll is made just clear of the fence, where a mount that refuses stays."""
    spot = course.spot(touch)
    run = course.straight_before(touch)
    needed = gaits.rules.stretch / 2
    if course.pace not in FAST_PACES:
        slow = meters(dict(gaits.paces)["slow"])
        raise Blocked(f"A jump needs a trot or gallop: a ride of more than {slow}.", "jump", spot.at)
    if run < needed - 0.01:
        text = f"A jump needs {meters(needed)} in a straight line before the fence; this one has {meters(run)}."
        raise Blocked(text, "jump", spot.at)
    if encounter.field.barrier_under(spot.at, encounter.radius(rider)):
        spot = course.spot(touch - 0.02)
    return Hazard(spot, "jump", "A fence")


def _pulling_up(encounter: Encounter, rider: Combatant, gaits: Gaits, heights: Heights | None) -> Course:
    """[stopping] Half a stretch straight on, or to the last clear centimeter of it."""

    def to(centimeters: int) -> Point:
        return ahead(rider.at, rider.heading, centimeters / 100)

    def barred(centimeters: int) -> bool:
        end = to(centimeters)
        off = not encounter.field.holds(end, encounter.radius(rider))
        if off or (too_steep(encounter, rider.at, end) and not flies(encounter, rider)):
            return True
        return obstacle(encounter, rider, rider.at, end) is not None

    whole = round(gaits.least * 100)
    clear = bisect_left(range(1, whole + 1), True, key=barred) if barred(whole) else whole
    while clear and (other := occupant(encounter, rider, to(clear))):
        span = encounter.radius(rider) + encounter.radius(other)
        enter, _ = stretch_within(rider.at, to(clear), other.at, span) or (0, 0)
        clear = min(clear - 1, int(enter * clear + SLACK))
    pace = min(gaits.pace(gaits.least), "trot", key=PACES.index)  # however slow the mount, it does pull up
    path = () if to(clear) == rider.at else (to(clear),)
    level = Heights.of(rider.at, rider.altitude, path, ()) if heights else None
    course = Course(rider.at, path, pace, gaits.last, cost=clear / 100, heights=level)
    if clear == whole or rider.altitude:
        return replace(course, hazards=tuple(_footing(encounter, rider, course)))
    return replace(course, hazards=(Hazard(course.end, "footing", "Pulling up short", halts=True),))
