"""Riding a course from stop to stop, in every ruleset and on foot too."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile, zip_longest
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..basics.text import meters
from ..basics.values import Path, Point
from ..engine.combat import Call, Combat, bound, rule
from ..engine.plan import Itinerary, Mark, Plan
from ..geometry.plane import length
from ..state.combatant import Combatant
from ..state.intent import Turn
from .attack import Attack
from .collision import free_spot
from .course import Course, Spot
from .noticing import Notice, Watch, is_loud, noise_of, take_notice
from .setting_out import Outset, set_out
from .stops import Stop, stops_on
from .unseen import steps_of

_VERBS = {"slow": "rides slowly", "trot": "trots", "gallop": "gallops", "walk": "moves", "run": "runs"}


class Section(Struct, frozen=True):
    """The part of a path that leads to a stop, or from the last one to the end."""

    start: Spot
    path: Path
    end: Spot
    heading: float
    notices: tuple[Notice, ...] = ()  # on the way
    aftermath: tuple[Notice, ...] = ()  # of the blow at its end


class Ride(Struct, frozen=True, eq=False):
    mover: str
    mount: str | None
    course: Course
    stops: Sequence[Stop]
    sections: Sequence[Section]  # one more than there are stops
    charge: bool

    @staticmethod
    def of(turn: Turn, course: Course, attacks: Sequence[Attack] = ()) -> "Ride":
        """A course with the mover's own attacks on it, and whatever else it meets."""
        stops = stops_on(turn, course, attacks)
        spots = [course.origin, *[stop.spot for stop in stops], course.end]
        sections = [
            Section(start, course.between(start, end), end, course.heading_at(end, turn))
            for start, end in pairwise(spots)
        ]
        unwary = [one for one in turn.encounter.combatants.values() if one.watch != "alert"]
        if unwary:
            sections = list(_watched(turn, course, stops, sections))
        charge = any(attack.manner == "charge" for attack in attacks)
        return Ride(turn.actor.id, turn.actor.rides, course, stops, sections, charge)

    def plan(self, turn: Turn, run: Call[bool] | None = None) -> Plan:
        """`run` stands in for `follow`, where a ruleset has more to do before it or after."""
        last = self.sections[-1]
        marks = tuple([stop.mark() for stop in self.stops])
        book = turn.encounter.book
        ahead = Itinerary(
            cost=self.course.cost,
            heading=last.heading,
            altitude=last.end.altitude,
            marks=marks,
            noise=_noise(turn, self.course),
            blow_noise=book.sight.blow_noise if any(map(_is_own_loud_blow, self.stops)) else 0,
            notices=tuple([_mark(one) for section in self.sections for one in (*section.notices, *section.aftermath)]),
        )
        outset = Outset.of(turn, self.course, self.charge)
        return Plan(
            path=turn.path or self.course.path,  # sent back as a waypoint, a point of contact could make a bend
            pace=self.course.pace,
            run=bound(_set_out, outset, run or bound(follow, self)),
            lets_go=bool(outset.let_go),
            ahead=ahead,
        )


def _watched(turn: Turn, course: Course, stops: Sequence[Stop], sections: Sequence[Section]) -> Iterator[Section]:
    """[notice] It makes no stop of its own, since a break in the ride would tell of a watcher who is not seen."""
    watch = Watch(turn.encounter, turn.actor)
    for section, stop in zip_longest(sections, stops):
        notices = watch.along(steps_of(course, section.start, section.end, turn.actor.heading), _noise(turn, course))
        aftermath = watch.after(stop.blow, section.end.at) if stop and stop.blow else ()
        yield replace(section, notices=notices, aftermath=aftermath)


def _noise(turn: Turn, course: Course) -> float:
    return noise_of(turn.encounter.book, course.pace) if course.path else 0


def _is_own_loud_blow(stop: Stop) -> bool:
    return stop.blow is not None and not stop.blow.held and is_loud(stop.blow)


def _mark(notice: Notice) -> Mark:
    return Mark(notice.cause, notice.at, "", notice.by, None)


def _set_out(fight: Combat, outset: Outset, run: Call[bool]) -> bool:
    return set_out(fight, outset) and run(fight)


@rule
def follow(fight: Combat, ride: Ride) -> bool:
    """Returns whether the mover got to the end."""
    mover = fight[ride.mover]
    carried = bool(mover.behind)
    if ride.mount and not carried:
        fight.move(mover, pace=ride.course.pace)  # [gait] The planned pace holds all the way.
    _ride_on(fight, ride, 0)
    if not ride.stops:
        return True
    finished = fight.in_turn([bound(_meet, ride, index) for index in range(len(ride.stops))])
    if not finished and not carried:
        _halt(fight, fight[ride.mount or ride.mover])
    return finished


def progress(index: int, what: Literal["reached", "ends"]) -> str:
    """What the odds call the chance that a ride gets to one of its marks, or goes no farther."""
    return f"{what} {index}"


@rule
def _meet(fight: Combat, ride: Ride, index: int) -> bool:
    """[intercept] One stop, and the way on from it. A mover who is halted, thrown or down goes no farther."""
    stop = ride.stops[index]
    if stop.called_off(fight):
        return True
    fight.tally(progress(index, "reached"), ride.mover)
    goes_on = stop.happen(fight)
    _heed(fight, ride.sections[index].aftermath)
    mover = fight[ride.mover]
    if goes_on and mover.rides == ride.mount and not mover.prone:
        _ride_on(fight, ride, index + 1)
        return True
    answers = takewhile(lambda later: later.answers, ride.stops[index + 1 :])
    if goes_on and not all(answer.called_off(fight) for answer in answers):
        return True
    fight.tally(progress(index, "ends"), ride.mover)
    return False


def _ride_on(fight: Combat, ride: Ride, first: int) -> None:
    """From the start of one section to the next stop that has not been called off."""
    last = first
    while last < len(ride.stops) and ride.stops[last].called_off(fight):
        last += 1
    sections = ride.sections[first : last + 1]
    if ride.course.path or ride.course.heights:
        _cover(fight, ride, sections)
    if notices := [notice for section in sections for notice in section.notices]:
        _heed(fight, notices)


def _heed(fight: Combat, notices: Sequence[Notice]) -> None:
    for notice in notices:
        take_notice(fight, notice)
    fight.look()


def _cover(fight: Combat, ride: Ride, sections: Sequence[Section]) -> None:
    start = sections[0].start
    arrival = sections[-1]
    path = tuple([point for section in sections for point in section.path])
    if not path and arrival.end.altitude == start.altitude:
        return
    mover = fight[ride.mover]
    fight.move(mover, at=arrival.end.at, heading=arrival.heading, altitude=arrival.end.altitude)
    text = f"{mover.name} {_went(ride, start, path, arrival.end)}{_height(start, arrival.end)}."
    steps = partial(steps_of, ride.course, start, arrival.end, sections[0].heading)
    fight.note_move(text, mover, steps, actor=mover.id, mount=ride.mount, path=(start.at, *(path or [start.at])))


def _went(ride: Ride, start: Spot, path: Path, end: Spot) -> str:
    if not path:
        return "climbs" if end.altitude > start.altitude else "sinks"
    far = round(length(start.at, path), 1)
    setting_out = start.at == ride.course.start
    onward = "rides on" if ride.mount else "goes on"
    if not (far or setting_out):
        at_rest = end == ride.course.end and ride.course.pace in ("slow", "walk")
        return "pulls up" if at_rest else onward
    if ride.course.heights:
        verb = "flies"
    elif not setting_out:
        verb = onward
    elif ride.charge and ride.course.pace != "gallop":
        verb = "charges"  # its pace may be that of a short path, though its speed comes from the turn before
    else:
        verb = _VERBS.get(ride.course.pace, "moves")
    return f"{verb} {meters(far)}"


def _height(start: Spot, end: Spot) -> str:
    if end.altitude == start.altitude:
        return ""
    return f", to {meters(end.altitude)} up" if end.altitude else ", and lands"


def _halt(fight: Combat, carrier: Combatant) -> None:
    """[gait] It stands, clear of whatever it was passing through."""

    def clear() -> Point:
        now = fight.encounter
        there = now[carrier.id]
        return there.at if there.prone else free_spot(now, now.rider_of(there) or there)

    fight.work_out(carrier.body.seats, "at", clear)
    if carrier.is_mount:
        fight.move(carrier, pace=resting_pace(carrier))


def resting_pace(mount: Combatant) -> str:
    """[gait, flight] A flier never does less than a trot."""
    return "trot" if mount.altitude else "standing"
