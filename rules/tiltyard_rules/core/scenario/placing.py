"""Finds free places for those who arrive together."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

from ..model.budget import spend
from ..model.combatant import Combatant
from ..model.encounter import Encounter
from ..model.space.geometry import SLACK, ahead
from ..model.values import Point
from .reading.validation import Reader

_ELBOW_ROOM, _RINGS = 0.5, 30


def spread(reader: Reader, encounter: Encounter, ids: Collection[str]) -> Encounter:
    """Each of these, with its rider or mount, takes the free place nearest to its own, this side of any wall."""
    if not ids:
        return encounter
    rules, field = encounter.book.field_rules, encounter.field
    cell = 2 * max(rules.mount_radius, rules.person_radius)
    bodies = dict.fromkeys(encounter[id].rides or id for id in ids)
    standing: defaultdict[tuple[int, int], list[Combatant]] = defaultdict(list)
    searches: dict[tuple[Point, float], Iterator[Point]] = {}

    def stand(one: Combatant) -> None:
        standing[int(one.at[0] // cell), int(one.at[1] // cell)].append(one)

    def free(body: Combatant, spot: Point) -> bool:
        spend(20)
        radius, x, y = encounter.radius(body), int(spot[0] // cell), int(spot[1] // cell)
        near = (one for dx in (-1, 0, 1) for dy in (-1, 0, 1) for one in standing.get((x + dx, y + dy), ()))
        return (
            field.holds(spot, radius)
            and all(encounter.gap(body, one, spot) > -SLACK for one in near)
            and not field.barrier_under(spot, radius)
            and not field.barrier(body.at, spot, 2 * SLACK)
        )

    for one in encounter.combatants.values():
        if not one.rides and one.id not in bodies:
            stand(one)
    moved: list[Combatant] = []
    for body in map(encounter.__getitem__, bodies):
        step = 2 * encounter.radius(body) + _ELBOW_ROOM
        spots = searches.setdefault((body.at, step), _rings(body.at, step))
        if (spot := next((spot for spot in spots if free(body, spot)), None)) is None:
            where = f"[{body.at[0]:g}, {body.at[1]:g}]"
            reader.fault(f"combatants.{body.rider or body.id}.at", f"there is not room for everyone around {where}")
            break
        stand(body.placed(spot, body.heading))
        moved += [one.placed(spot, one.heading) for one in encounter.crew(body)]
    return encounter.with_(*moved)


def _rings(center: Point, step: float) -> Iterator[Point]:
    yield center
    for ring in range(1, _RINGS + 1):
        yield from (ahead(center, 90 + 60 * place / ring, ring * step) for place in range(6 * ring))


def away_from_everyone(encounter: Encounter) -> Point:
    """Near the middle of whichever edge of the field is farthest from those on it."""
    field, others = encounter.field, encounter.combatants.values()
    edges = [(field.width * x, field.height * y) for x, y in ((0.1, 0.5), (0.9, 0.5), (0.5, 0.1), (0.5, 0.9))]
    x, y = max(edges, key=lambda edge: min((math.dist(edge, one.at) for one in others), default=0))
    return round(x, 2), round(y, 2)
