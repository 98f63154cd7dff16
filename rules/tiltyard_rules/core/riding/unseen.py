"""[unseen, light] What a ride meets because its mover cannot see: someone in the way, and the dark."""

import math

from ..geometry.plane import SLACK
from ..sight.passages import Passage, steps_along
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import Step
from .collision import in_same_air
from .course import Course, Spot, bodies_met

_CLEAR = 0.02  # meters, since places are kept to the centimeter


def steps_of(course: Course, start: Spot, end: Spot, heading: float) -> tuple[Step, ...]:
    """Of a part of a course. Their distances are from that part's start."""
    if not course.heights:
        return steps_along(start.at, course.between(start, end), heading, lambda _: 0)
    steps = steps_along(
        start.at, course.between(start, end), heading, lambda far: course.altitude(start.distance + far)
    )
    first = steps[0]._replace(altitude=start.altitude)
    last = steps[-1]._replace(altitude=end.altitude)
    return (first,) if len(steps) == 1 and first == last else (first, *steps[1:-1], last)


def blundered_into(encounter: Encounter, mover: Combatant, course: Course) -> Spot | None:
    """Just clear of the first one unseen whom the course would run into, or end on."""
    unseen = [
        one
        for one in encounter.combatants.values()
        if not (one.rides or one.prone or one.withdrawn or one.hidden or encounter.sees(mover, one))
    ]
    for spot, other in bodies_met(encounter, mover, course.start, course.path, unseen):
        ends_on_it = math.dist(course.end.at, other.at) < encounter.radius(mover) + encounter.radius(other) - SLACK
        is_level = in_same_air(encounter.book, course.altitude(spot.distance), other.altitude)
        if is_level and (mover.opposes(other) or ends_on_it):
            return course.spot(max(0, spot.distance - _CLEAR))
    return None


def first_in_the_dark(encounter: Encounter, rider: Combatant, course: Course) -> Spot | None:
    """Where a course at night is first on unlit ground."""
    passage = Passage(encounter, rider, steps_of(course, course.origin, course.end, rider.heading))
    for index, step in enumerate(passage.steps[1:], start=1):
        if not step.altitude and index not in passage.lit:
            return course.spot(step.distance)
    return None
