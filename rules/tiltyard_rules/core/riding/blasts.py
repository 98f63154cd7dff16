"""[burst] The shape of a burst or a cone, and who is in it. For those on the ground, the shape alone decides."""

import math
from collections.abc import Collection

from ..basics.budget import spend
from ..basics.values import Path, Point
from ..engine.plan import Burst
from ..geometry.barriers import Barrier, cracks_among
from ..geometry.plane import SLACK, bearing, distance_to_leg, turn_between
from ..geometry.spread import SHORT_OF_WALL, Spread, cut_off, touches
from ..state.combatant import Combatant
from ..state.encounter import Encounter


def burst_of(encounter: Encounter, spread: Spread, spared: Collection[str] = ()) -> Burst:
    outline = _outline(encounter, spread)
    spend(len(encounter.combatants))
    reached = [
        one
        for one in encounter.combatants.values()
        if not (one.id in spared or one.dead or one.withdrawn) and _is_reached(encounter, spread, outline, one)
    ]
    reached.sort(key=lambda one: (_distance(encounter, spread, one), one.body.seats[0], one.is_mount, one.id))
    return Burst(spread.origin, outline, tuple([one.id for one in reached]))


def _outline(encounter: Encounter, spread: Spread) -> Path:
    field = encounter.field
    rim = spread.rim(field.relief, encounter.book.heights.eye_height)
    is_over_walls = spread.altitude > encounter.book.riding.clearance
    walls = [] if is_over_walls else _walls_in(encounter, spread.origin, rim)
    return cut_off(rim, spread.origin, walls, (field.width, field.height))


def _walls_in(encounter: Encounter, origin: Point, rim: Path) -> list[Barrier]:
    """[crack] With what would fill the narrow gaps between them."""
    barriers = encounter.field.barriers
    farthest = max(math.dist(origin, corner) for corner in rim) + SHORT_OF_WALL
    near = [one for one in barriers.near(origin, origin, farthest) if one.kind != "fence"]
    walls = [wall for wall in near if distance_to_leg(origin, wall.start, wall.end) <= farthest]
    return [*walls, *cracks_among(walls, barriers)]


def _is_reached(encounter: Encounter, spread: Spread, outline: Path, one: Combatant) -> bool:
    radius = encounter.radius(one)
    farthest = spread.radius + radius + SLACK
    if one.altitude:
        return _distance(encounter, spread, one) <= farthest and _is_reached_aloft(encounter, spread, one)
    if math.dist(spread.origin, one.at) > 2 * farthest:
        return False
    # The edge of a circle may overhang a cliff.
    return abs(_height_above(encounter, spread, one)) <= farthest and touches(outline, one.at, radius)


def _is_reached_aloft(encounter: Encounter, spread: Spread, flier: Combatant) -> bool:
    """[flight] It may be above a wall that shields those on the ground."""
    distance = math.dist(spread.origin, flier.at)
    radius = encounter.radius(flier)
    if distance > radius:
        off = turn_between(spread.heading, bearing(spread.origin, flier.at))
        if off - math.degrees(math.asin(radius / distance)) > spread.arc / 2:
            return False
    return encounter.screen_from(spread.origin, spread.altitude, flier) is None


def _height_above(encounter: Encounter, spread: Spread, one: Combatant) -> float:
    elevation = encounter.field.elevation
    return elevation(one.at) + one.altitude - elevation(spread.origin) - spread.altitude


def _distance(encounter: Encounter, spread: Spread, one: Combatant) -> float:
    return math.hypot(math.dist(spread.origin, one.at), _height_above(encounter, spread, one))
