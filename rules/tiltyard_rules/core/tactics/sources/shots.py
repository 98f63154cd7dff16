"""Shots, from whichever place makes the most of them; and running, for an archer who has no time for one."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ...geometry.plane import ahead, bearing
from ...riding.ground import shelter_from
from ...routing.way import Way
from ..candidate import MOVE, Candidate
from ..foe import Foe
from ..high_ground import is_above
from ..matchups import USELESS, Blow
from ..menaces import worth_to_its_side
from ..outlook import Outlook
from .attacks import deed_of, gains_of, why
from .refuges import Refuge, cornered, refuges

_SPARE = 0.05  # meters
_MOST_TARGETS = 3  # that are weighed from one place


def shots(view: Outlook) -> Iterator[Candidate]:
    targets = [(foe, foe.ours["shot"]) for foe in view.foes if "shot" in foe.ours]
    if not targets:
        return
    targets.sort(key=lambda target: -view.worth(*target) * worth_to_its_side(target[0].menace))
    yield from _nearer(view, targets)
    for refuge in refuges(view):
        guess = refuge.guess
        gains = cornered(view, guess)
        foe, blow = next((target for target in targets if _harm(view, *target, guess)), targets[0])
        if harm := _harm(view, foe, blow, guess):
            yield Candidate(MOVE, guess, gains | gains_of(view, foe, blow, harm), real=_shots(view, targets, refuge))
        elif view.shoots and guess.length:
            gains["shot_forgone"] = view.urgency * blow.worth
            running = Candidate(MOVE, guess, gains, refuge.reason)
            yield replace(running, real=refuge.taken(running))


def _nearer(view: Outlook, targets: list[tuple[Foe, Blow]]) -> Iterator[Candidate]:
    """At long range, a shot after a step or a slow ride toward its target, for the sake of all that will follow."""
    foe, blow = targets[0]
    too_far = foe.distance - foe.touching - blow.arm.reach / 2 + 1
    if not view.shoots or view.stands_fast or not view.me.step or not 1 < too_far < blow.arm.reach / 2:
        return
    meters = min(too_far, view.me.gaits.paces[1].up_to - _SPARE)
    end = ahead(view.actor.at, bearing(view.actor.at, foe.one.at), meters)
    closed = {"range_closed": (view.worth(foe, blow) - view.worth(foe, blow, far=True)) * math.sqrt(meters / too_far)}

    def real() -> Iterator[Candidate]:
        if way := view.ways.straight(end, view.me.step):
            for shot in shots_from(view, targets[:1], way, "Shortens the range"):
                yield replace(shot, gains=shot.gains | closed)

    if closed["range_closed"] > 0:
        guess = view.ways.guess(end)
        yield Candidate(MOVE, guess, closed | gains_of(view, foe, blow, _harm(view, foe, blow, guess)), real=real())


def _harm(view: Outlook, foe: Foe, blow: Blow, way: Way, sheltered: bool = False) -> float:
    """0 if there is no shot from the end of that way. A burst is left to `bursts`, which minds who else it reaches."""
    if blow.arm.maneuver == "use" and view.encounter.book.powers[blow.arm.weapon].is_area:
        return 0
    altitude = way.altitudes[-1] if way.altitudes else view.actor.altitude
    gap = math.hypot(math.dist(way.at, foe.one.at), altitude - foe.one.altitude) - foe.touching
    if gap > blow.arm.reach or max(way.cost, way.length) > view.me.step:
        return 0
    pace = view.ways.pace(way) if view.actor.rides and way.length else None
    return view.worth(
        foe, blow, pace=pace, far=gap > blow.arm.reach / 2, sheltered=sheltered, from_above=is_above(view, way.at, foe)
    )


def _shots(view: Outlook, targets: list[tuple[Foe, Blow]], refuge: Refuge) -> Iterator[Candidate]:
    if way := refuge.find():
        yield from shots_from(view, targets, way, refuge.reason)


def shots_from(view: Outlook, targets: list[tuple[Foe, Blow]], way: Way, why_there: str) -> Iterator[Candidate]:
    encounter = view.encounter
    way = view.ways.attacking_from(way)
    there = view.actor.placed(way.at, 0, way.altitudes[-1] if way.altitudes else None) if way.path else view.actor
    found = 0
    for foe, blow in targets:
        harm = _harm(view, foe, blow, way)
        if not harm or encounter.walled(there, foe.one):
            continue
        if shelter_from(encounter, way.at, foe.one).levels:
            harm = _harm(view, foe, blow, way, sheltered=True)
        if harm > USELESS / 2:
            reason = why_there or why(view, foe, blow, way) or "The best shot from here"
            yield Candidate(
                deed_of(view, foe, blow), way, cornered(view, way) | gains_of(view, foe, blow, harm), reason
            )
            found += 1
        if found == _MOST_TARGETS:
            return
