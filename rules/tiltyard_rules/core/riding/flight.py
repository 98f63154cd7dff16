"""[flight] Paths with altitudes. What lies on the field counts only where they are low."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from ..basics.text import meters
from ..basics.values import Illegal, Path, Point
from ..geometry.heights import Heights
from ..geometry.plane import legs, length, piece, snapped
from ..sight.viewers import sees
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .collision import Blocked, aloft, check_free, check_legs, in_same_air, off_the_edge
from .course import bodies_met


def along_path(turn: Turn, waypoints: Path, altitudes: Sequence[float | None] = ()) -> Turn:
    """The turn with a path, kept to the centimeter and without the waypoints that go nowhere."""
    if not (waypoints or altitudes or turn.path or turn.heights or turn.actor.altitude):
        return turn
    actor = turn.actor
    waypoints = tuple(map(snapped, waypoints))
    if actor.behind and (waypoints or altitudes):
        raise Illegal(f"{actor.name} rides behind, and goes where the rider does.", "pillion")
    for waypoint in waypoints:
        if not turn.encounter.field.holds(waypoint):
            raise Illegal(off_the_edge(actor, waypoint).problem, "path")
    check_altitudes(turn.encounter, turn.mount or actor, altitudes)
    heights = Heights.of(actor.at, actor.altitude, waypoints, altitudes) if actor.altitude or any(altitudes) else None
    path = tuple([b for a, b in legs(actor.at, waypoints) if a != b])
    return replace(turn, path=path, heights=heights)


def check_altitudes(encounter: Encounter, flier: Combatant, altitudes: Iterable[float | None]) -> None:
    ceiling = encounter.book.riding.ceiling
    for altitude in filter(None, altitudes):
        if not encounter.book.can(flier.kind, "flies"):
            raise Illegal(f"{flier.name} does not fly, so it can have no altitude.", "flight")
        if not 0 <= altitude <= ceiling:
            raise Illegal(
                f"An altitude lies between 0 and {meters(ceiling)}, and {meters(altitude)} does not.", "flight"
            )


def low_pieces(
    encounter: Encounter, start: Point, path: Path, heights: Heights | None
) -> list[tuple[float, float, Point, Path]]:
    """The distances at which each begins and ends, its first place and its waypoints."""
    whole = length(start, path)
    top = encounter.book.riding.clearance
    if heights is None or heights.top <= top:
        return [(0, whole, start, path)]
    return [(near, far, *piece(start, path, near, far)) for near, far in heights.below(top)]


def check_flight(
    encounter: Encounter, mover: Combatant, path: Path, heights: Heights, through: Collection[str]
) -> None:
    """`check_path`, for a flier."""
    field = encounter.field
    radius = encounter.radius(mover)
    end = (mover.at, *path)[-1]
    for waypoint in path:
        if not field.holds(waypoint, radius):
            raise off_the_edge(mover, waypoint)
    for near, _, first, waypoints in low_pieces(encounter, mover.at, path, heights):
        if (near or aloft(encounter, mover)) and (barrier := field.barrier_under(first, radius)):
            raise Blocked(f"{mover.name} would come down on a {barrier.kind}.", "flight", first)
        check_legs(encounter, mover.placed(first, 0, 0), waypoints, through, jump=False)
    fliers = [one for one in encounter.combatants.values() if aloft(encounter, one) and not one.rides and one.fighting]
    enemies = [one for one in fliers if mover.opposes(one) and sees(mover, one)]
    for spot, other in bodies_met(encounter, mover, mover.at, path, enemies):
        if in_same_air(encounter.book, heights.at(spot.distance), other.altitude):
            raise Blocked(f"{other.name} flies in the way of {mover.name}.", "path", spot.at)
    if path or heights.end != mover.altitude:
        check_free(encounter, mover.raised(heights.end), end)
