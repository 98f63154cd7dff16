"""[troop-turn] The way of the front's middle, which is steered as one rider or walker would be."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..basics.text import meters
from ..basics.values import Path, Point, Scalar
from ..geometry.plane import SLACK, along, center_of, heading_toward, length, shortened
from ..maneuvers.planning import plan
from ..riding.collision import Blocked
from ..riding.gaits import Gaits
from ..routing.goals import toward
from ..routing.scout import Scout
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.subjects import is_plural
from ..state.troop import in_the_ranks
from .aiming import marks_in


def way_fields_of(encounter: Encounter, order: Intent) -> dict[str, Scalar]:
    """What a mere move keeps of an order: the fields that bear on which ways are open."""
    ruleset = encounter.ruleset
    taken = ruleset.maneuvers["move"].fields
    return {name: value for name, value in order.extra.items() if name in ruleset.way_fields and name in taken}


class Pacesetter(NamedTuple):
    """The slowest member, put in the middle of the front under the troop's name, with no friend in its way."""

    encounter: Encounter
    mover: Combatant

    def most_with(self, maneuver: str) -> float:
        return Gaits(self.encounter, self.mover).most_with(maneuver)

    def move(self, intent: Intent) -> Intent:
        """Along the path of a troop's intent, or to its place."""
        extra = way_fields_of(self.encounter, intent)
        return Intent(self.mover.id, "move", path=intent.path, extra=extra, to=intent.to, altitudes=intent.altitudes)

    def toward(self, place: Point, most: float) -> Path:
        """As far as this turn goes of the way to a place."""
        scout = Scout(self.encounter, self.mover, jump=False).within(most)
        straight = scout.follow(shortened(self.mover.at, (place,), most))
        return straight.path if straight and scout.can_end(straight) else toward(scout, place)


def pacesetter(encounter: Encounter, troop: str, *, among_enemies: bool = True) -> Pacesetter | None:
    """None if no member keeps formation."""
    ranks = in_the_ranks(encounter.members(troop))
    if not ranks:
        return None
    banner = encounter[troop]
    slowest = min(ranks, key=lambda one: Gaits(encounter, one).most)
    name = "The troop" if is_plural(encounter, troop) else banner.name  # a ride's refusals are worded for one
    crew = [one.placed(banner.at, one.heading).but(name=name) for one in encounter.crew(slowest)]
    enemies = [one for one in encounter.combatants.values() if among_enemies and banner.opposes(one)]
    alone = encounter.with_only({one.id: one for one in (*crew, *enemies)}).without_empty_troops()
    return Pacesetter(alone, alone[slowest.id])


def steered(encounter: Encounter, id: str) -> Pacesetter:
    """Whose ways are those of a combatant or a troop."""
    setter = pacesetter(encounter, id) if id in encounter.troops else None
    return setter or Pacesetter(encounter, encounter.acting(id)[0])


def closing_on(known: Encounter, troop: str, target: str) -> Intent | None:
    """A move toward a troop or a combatant, as far as this turn goes."""
    setter = pacesetter(known, troop)
    middle = center_of([one.at for one in marks_in(known, target)])
    path = setter.toward(middle, setter.most_with("move")) if setter else ()
    return Intent(troop, "move", path=path) if path else None


class Front(NamedTuple):
    start: Point
    path: Path = ()
    altitudes: tuple[float | None, ...] = ()
    heading: float | None = None  # at the end, if it goes anywhere
    cost: float = 0
    pace: str = "standing"
    jumps: bool = False

    @property
    def end(self) -> Point:
        return self.path[-1] if self.path else self.start


def front_as_ordered(setter: Pacesetter, intent: Intent) -> Front:
    """Raises `Illegal` if the slowest member could not go that way."""
    planned = plan(setter.encounter, setter.move(intent))
    ahead = planned.plan.ahead
    assert ahead
    start = setter.mover.at
    most = setter.most_with(intent.maneuver)
    if ahead.cost > most + SLACK:
        text = f"The path uses {meters(ahead.cost)}; on foot, more than {meters(most)} takes a whole move."
        raise Blocked(text, "on-foot", along(start, planned.plan.path, most))
    return Front(
        start=start,
        path=planned.intent.path,
        altitudes=planned.intent.altitudes,
        heading=ahead.heading if planned.plan.path else None,
        cost=ahead.cost,
        pace=planned.plan.pace,
        jumps=planned.intent.extra.get("jump") is True,
    )


def front_closing(
    setter: Pacesetter, maneuver: str, victims: Sequence[Combatant], middle: Point, reach: float
) -> Front:
    """Toward the `middle` of some enemies, until it has the nearest in reach."""
    encounter, mover = setter
    heading = heading_toward(mover.at, middle)
    angle = math.radians(heading)

    def short_of(victim: Combatant) -> float:
        forward = (victim.at[0] - mover.at[0]) * math.cos(angle) + (victim.at[1] - mover.at[1]) * math.sin(angle)
        return forward - encounter.radius(victim) - encounter.radius(mover) - reach

    distance = max(0, min(map(short_of, victims)))
    most = setter.most_with(maneuver)
    path = shortened(mover.at, (middle,), min(distance, most))
    if path and encounter.field.barrier(mover.at, path[-1], encounter.radius(mover)):
        path = setter.toward(along(mover.at, (middle,), distance), most)
    far = length(mover.at, path)
    return Front(mover.at, path, heading=heading, cost=far, pace=Gaits(encounter, mover).pace(far))
