"""A path as a course: checked against the field and the mover's gait, with the hazards that lie on it."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from attrs import evolve, frozen

from ..model.budget import spend
from ..model.combatant import Combatant
from ..model.encounter import Encounter, Turn
from ..model.geometry import SLACK, ahead, along, between, distance_to_leg, legs, length, snapped, stretch_within
from ..model.text import meters, spoken
from ..model.values import Path, Point
from .collision import STRAIGHT, Blocked, check_path, obstacle, occupant
from .gaits import PACES, Bend, Gaits
from .ground import affordable, fences_met, going, treacherous


class Spot(NamedTuple):
    """A place on a course. The start is on leg -1."""

    leg: int
    distance: float
    at: Point


class Hazard(NamedTuple):
    spot: Spot
    roll: Literal["footing", "jump"]
    label: str
    halts: bool = False  # even where the roll goes well


@frozen
class Course:
    start: Point
    path: Path
    pace: str
    last: str  # last turn's pace, where that carries over
    cost: float = 0
    bends: tuple[Bend, ...] = ()
    hazards: tuple[Hazard, ...] = ()

    def after(self, waypoints: int) -> Spot:
        """The spot at the end of so many legs."""
        return Spot(waypoints - 1, length(self.start, self.path[:waypoints]), (self.start, *self.path)[waypoints])

    def spot(self, distance: float) -> Spot:
        ends = list(accumulate(map(math.dist, (self.start, *self.path), self.path)))
        leg = min(len(ends) - 1, bisect_left(ends, distance - SLACK)) if distance > 0 else -1
        return Spot(leg, distance, snapped(along(self.start, self.path, distance)))

    def between(self, one: Spot, other: Spot) -> Path:
        points = (one.at, *self.path[max(0, one.leg) : max(0, other.leg)], other.at)
        return tuple(b for a, b in pairwise(points) if a != b)

    def straight_before(self, distance: float) -> float:
        """The meters ridden straight this turn, up to some distance."""
        return distance - max((at for at, angle in self.bends if at < distance and angle > STRAIGHT), default=0)


def survey(turn: Turn, path: Path, through: Collection[str] = (), why: tuple[str, str] = ("", "pace")) -> Course:
    """Check a turn's path, which may be the one asked for with a charge's point of contact put in.

    `why` explains how far a mount goes, and names that rule.
    """
    encounter, actor, gaits = turn.encounter, turn.actor, Gaits(turn.encounter, turn.actor)
    if not path and gaits.least and turn.maneuver == "wait":
        return _pulling_up(encounter, actor, gaits)
    asked = turn.path or path  # a point of contact, kept to the centimeter, must not lengthen or bend it
    whole, jump = length(actor.at, asked), turn.extra.get("jump") is True
    fences = fences_met(encounter.field, actor.at, path, encounter.radius(actor)) if jump else []
    cost = _check_cost(turn, gaits, asked, [] if turn.mount else fences, why)
    bends = tuple(gaits.bends(actor.at, asked))
    gaits.check(turn.mount or actor, asked, bends)
    check_path(encounter, actor, path, through, jump)
    course = Course(actor.at, path, gaits.pace(whole), gaits.last, cost, bends)
    if turn.mount is None:
        return course
    jumps = [_jump(encounter, actor, gaits, course, touch) for touch, _ in fences]
    return evolve(course, hazards=(*_footing(encounter, course), *jumps))


def _check_cost(turn: Turn, gaits: Gaits, path: Path, climbs: list[tuple[float, float]], why: tuple[str, str]) -> float:
    """[going, on-foot]"""
    encounter, actor = turn.encounter, turn.actor
    grounds = [(math.dist(*leg), encounter.field.grounds_along(*leg)) for leg in legs(actor.at, path)]
    stretches = [stretch for leg in grounds for stretch in going(encounter.book, *leg)]
    whole, climbing = length(actor.at, path), len(climbs) * gaits.rules.climb_cost
    cost = whole + climbing + sum([size * (rate - 1) for size, rate in stretches])
    most = gaits.most_with(turn.maneuver)
    if cost <= most + SLACK:
        return cost
    text, rule = f"The path is {meters(whole)}", why[1] if turn.mount else "on-foot"
    if cost > whole + SLACK:
        areas = [area for _, parts in grounds for _, _, area in parts]
        dear = [spoken(name) for one in areas if encounter.book.grounds[name := one.ground or ""].cost > 1]
        causes = " and ".join(dict.fromkeys(dear + ["a fence"] * bool(climbs)))
        text, rule = f"{text} and uses {meters(cost)}, with {causes}", "going" if dear else "jump"
    at = along(actor.at, path, affordable(stretches, most - climbing))
    if cost <= gaits.most + SLACK:
        raise Blocked(f"{text}; on foot, more than {meters(most)} takes a whole move.", rule, at)
    raise Blocked(f"{text}, and {(turn.mount or actor).name} covers {meters(gaits.most)}{why[0]}.", rule, at)


def _footing(encounter: Encounter, course: Course) -> list[Hazard]:
    """[footing] Once a turn."""
    for index, (a, b) in enumerate(legs(course.start, course.path)):
        if found := treacherous(encounter, a, b, course.pace):
            share, area = found
            spot = course.spot(course.after(index).distance + share * math.dist(a, b))
            return [Hazard(spot, "footing", f"{area.label} at a {course.pace}")]
    return []


def _jump(encounter: Encounter, rider: Combatant, gaits: Gaits, course: Course, touch: float) -> Hazard:
    """[jump] The roll is made just clear of the fence, where a mount that refuses stays."""
    spot, run, needed = course.spot(touch), course.straight_before(touch), gaits.rules.stretch / 2
    if course.pace not in ("trot", "gallop"):
        slow = meters(dict(gaits.paces)["slow"])
        raise Blocked(f"A jump needs a trot or gallop: a ride of more than {slow}.", "jump", spot.at)
    if run < needed - 0.01:
        text = f"A jump needs {meters(needed)} in a straight line before the fence; this one has {meters(run)}."
        raise Blocked(text, "jump", spot.at)
    if encounter.field.barrier_under(spot.at, encounter.radius(rider)):
        spot = course.spot(touch - 0.02)
    return Hazard(spot, "jump", "A fence")


def _pulling_up(encounter: Encounter, rider: Combatant, gaits: Gaits) -> Course:
    """[stopping] Half a stretch straight on, or to the last clear centimeter of it."""

    def to(centimeters: int) -> Point:
        return ahead(rider.at, rider.heading, centimeters / 100)

    def barred(centimeters: int) -> bool:
        end = to(centimeters)
        off = not encounter.field.holds(end, encounter.radius(rider))
        return off or obstacle(encounter, rider, rider.at, end) is not None

    whole = round(gaits.least * 100)
    clear = bisect_left(range(1, whole + 1), True, key=barred) if barred(whole) else whole
    while clear and (other := occupant(encounter, rider, to(clear))):
        span = encounter.radius(rider) + encounter.radius(other)
        enter, _ = stretch_within(rider.at, to(clear), other.at, span) or (0, 0)
        clear = min(clear - 1, int(enter * clear + SLACK))
    pace = min(gaits.pace(gaits.least), "trot", key=PACES.index)  # however slow the mount, it does pull up
    course = Course(rider.at, (to(clear),) if to(clear) != rider.at else (), pace, gaits.last, clear / 100)
    if clear == whole:
        return evolve(course, hazards=tuple(_footing(encounter, course)))
    return evolve(course, hazards=(Hazard(course.after(len(course.path)), "footing", "Pulling up short", True),))


def bodies_met(
    encounter: Encounter, mover: Combatant, start: Point, path: Path, others: Sequence[Combatant]
) -> Iterator[tuple[Spot, Combatant]]:
    """Where the mover's circle first crosses each of `others`, in order."""
    waiting, ridden = {one.id: one for one in others}, 0.0
    for index, (a, b) in enumerate(legs(start, path)):
        met = []
        spend(2 * len(waiting))
        for id, one in waiting.items():
            span = encounter.radius(mover) + encounter.radius(one)
            presses = distance_to_leg(one.at, a, b) + SLACK < min(span, math.dist(a, one.at))
            if presses and (shares := stretch_within(a, b, one.at, span)):
                met.append((shares[0], id))
        for share, id in sorted(met):
            yield Spot(index, ridden + share * math.dist(a, b), snapped(between(a, b, share))), waiting.pop(id)
        ridden += math.dist(a, b)
