"""Finds free places: for those who arrive together, and for those whom a change has left with none."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..basics.text import bracketed
from ..basics.values import Point
from ..geometry.barriers import CRACK
from ..geometry.plane import ahead
from ..riding.collision import occupant, too_steep
from ..sight.viewers import sees
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .reading.validation import Reader
from .room import Lattice, Room

_ELBOW_ROOM = 0.5  # meters between the members of a group
_RINGS = 30
_SURVEYED = 4000  # about how many places are looked at, to find a far one among walls
_APART = 10  # meters: an arrival nearer than this to someone is not away from them


def stands(one: Combatant) -> bool:
    """[path] Whether no one else can stop where it is."""
    return not (one.prone or one.withdrawn)


def spread(reader: Reader, encounter: Encounter, ids: Collection[str]) -> Encounter:
    """[room] Each of these, with its rider or mount, takes a free place near its own, in sight of it if it can."""
    if not ids:
        return encounter
    bodies = dict.fromkeys(encounter[id].rides or id for id in ids)
    room = Room(encounter, (one for one in encounter.combatants.values() if not one.rides and one.id not in bodies))
    searches: dict[tuple[Point, float], Iterator[Point]] = {}
    moved: list[Combatant] = []
    for body in map(encounter.__getitem__, bodies):
        step = 2 * encounter.radius(body) + _ELBOW_ROOM
        spots = searches.setdefault((body.at, step), _rings_in_sight(encounter, body.at, step))
        spot = next((spot for spot in spots if room.free(body, spot)), None) or room.nearest(body)
        if spot is None:
            where = bracketed(body.at)
            reader.fault(f"combatants.{body.rider or body.id}.at", f"there is not room for everyone around {where}")
            break
        room.take(body.placed(spot, body.heading))
        moved += _crew_at(encounter, body, spot)
    return encounter.with_(*moved)


def _rings_in_sight(encounter: Encounter, center: Point, step: float) -> Iterator[Point]:
    field = encounter.field

    def is_open(place: Point) -> bool:
        if not field.holds(place) or field.barrier(center, place, CRACK / 2):
            return False
        return not too_steep(encounter, center, place)

    yield center
    for ring in range(1, _RINGS + 1):
        places = (ahead(center, 90 + 60 * place / ring, ring * step) for place in range(6 * ring))
        in_sight = filter(is_open, places)
        if (first := next(in_sight, None)) is None:
            return
        yield first
        yield from in_sight


def _crew_at(encounter: Encounter, body: Combatant, spot: Point) -> list[Combatant]:
    return [one.placed(spot, one.heading) for one in encounter.crew(body)]


def fitted(encounter: Encounter) -> Encounter | None:
    """[room] No one is left in a wall or on top of another, and only those who must, move. None if there is no room."""
    bodies = [one for one in encounter.combatants.values() if not one.rides]
    # [hidden] They go last, so that no one's place tells of them.
    seen = [one for one in bodies if not one.hidden]
    hidden = [one for one in bodies if one.hidden]
    # Failing that, people may be standing in the only places that are wide enough for the mounts.
    radii = sorted({encounter.radius(one) for one in bodies}, reverse=True)
    by_size = [[one for one in bodies if encounter.radius(one) == radius] for radius in radii]
    return _fitted_in_turn(encounter, [seen, hidden]) or _fitted_in_turn(encounter, by_size)


def _fitted_in_turn(encounter: Encounter, ranks: Iterable[Sequence[Combatant]]) -> Encounter | None:
    room = Room(encounter)
    moved: list[Combatant] = []
    for rank in ranks:
        displaced = []
        for body in rank:
            if room.in_scenery(body, body.at) or (stands(body) and room.crowded(body, body.at)):
                displaced.append(body)
            elif stands(body):
                room.take(body)
        for body in sorted(displaced, key=encounter.radius, reverse=True):
            if (spot := room.nearest(body)) is None:
                return None
            room.take(body.placed(spot, body.heading))
            moved += _crew_at(encounter, body, spot)
    return encounter.with_(*moved)


def stepped_off(encounter: Encounter, id: str) -> Encounter:
    """[room] One who stands on top of someone whom it can see takes the nearest place that looks free to it."""
    body = encounter[id]
    if body.rides or not stands(body) or not occupant(encounter, body, body.at):
        return encounter
    others = (one for one in encounter.combatants.values() if one.id != id and not one.rides)
    spot = Room(encounter, (one for one in others if stands(one) and sees(body, one))).nearest(body)
    return encounter.moved(body, spot or body.at)


def away_from_everyone(encounter: Encounter) -> Point:
    """Near the middle of whichever edge of the field is farthest from those on it.

    Where walls shut that place off from them, as in the rock around a dungeon, it is the end of their longest walk.
    """
    field = encounter.field
    others = {one.at for one in encounter.combatants.values()}

    def distance(place: Point) -> float:
        return min((math.dist(place, other) for other in others), default=0)

    edges = [(field.width * x, field.height * y) for x, y in ((0.1, 0.5), (0.9, 0.5), (0.5, 0.1), (0.5, 0.9))]
    x, y = max(edges, key=distance)
    edge = round(x, 2), round(y, 2)
    if not others or not all(field.walled(edge, other) for other in others):
        return edge
    lattice = Lattice(field, max(1, round(math.sqrt(field.width * field.height / _SURVEYED), 1)))
    at_edge = {node for node, _, detour in lattice.entrances(edge) if not detour}
    reached = []
    for step in lattice.walk(others):
        if step.walled_off:
            break
        if step.node in at_edge:
            return edge
        reached.append(step.at)
    radius = encounter.book.field_rules.mount_radius
    roomy = (at for at in reversed(reached) if field.holds(at, radius) and not field.barrier_under(at, radius))
    return next((at for at in roomy if distance(at) >= _APART), edge)
