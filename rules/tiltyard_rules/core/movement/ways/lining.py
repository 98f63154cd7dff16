"""For tactics: this turn's charges, the ride that sets one up for the next, and the answer to it."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product

from ...model.budget import spend
from ...model.combatant import UNARMED, Combatant
from ...model.encounter import Encounter, Intent
from ...model.geometry import ahead, bearing, between, turn_between
from ...model.values import Path, Point
from ..facing import in_front, is_ready
from ..gaits import Gaits
from .goals import Closing
from .scout import Scout, scout_for

_MOST_TRIED = 14


def charge_paths(
    encounter: Encounter, rider: Combatant, target: Combatant, reach: float, curved: bool
) -> list[tuple[int, Path]]:
    """A few, each with the number of held weapons that it meets."""
    if encounter.gap(rider, target) - reach > Gaits(encounter, rider).most:
        return []
    ways = Closing(scout_for(encounter, rider), target, reach).charges(curved, asked=False)
    return [(len(way.held), way.path) for way in islice(ways, 1 if curved else 4)]


def line_up(
    encounter: Encounter,
    rider: Combatant,
    target: Combatant,
    near: float,
    far: float,
    at_gallop: bool,
    most: float = math.inf,
) -> Path:
    """A wheel that ends between `near` and `far` from the target, heading for it, and not from before a held weapon."""
    scout = scout_for(encounter, rider, most)
    gaits, stretch, guarded = scout.gaits, scout.gaits.rules.stretch, is_ready(encounter.book, target)

    def fault(at: Point, heading: float, ridden: float) -> float:
        """In meters that would still have to be ridden."""
        distance, off = math.dist(at, target.at), turn_between(heading, bearing(at, target.at))
        return (
            5 * max(0, near - distance)
            + max(0, distance - far)
            + max(0, off - 30) * stretch / 45
            + 1.5 * stretch * (guarded and in_front(target, at, gaits.rules.front_arc + 10))
            + 2 * stretch * (at_gallop and gaits.pace(ridden) != "gallop")
            + 5 * stretch * (not encounter.field.holds(ahead(at, heading, stretch / 2), scout.radius))
        )

    ends = sorted((fault(path[-1], *rest), path) for path, rest in dict(_wheels(scout)).items())
    best: tuple[float, Path] = math.inf, ()
    failed: set[Path] = set()
    tried = 0
    for hoped, path in ends:
        if hoped >= best[0] or tried >= _MOST_TRIED * (1 if best[1] else 3):
            break
        if not any(path[:size] in failed for size in range(1, len(path) + 1)):
            tried, way = tried + 1, scout.start
            for size, point in enumerate(path, 1):
                if (onward := scout.step(way, point)[0]) is None or onward.held or not scout.fits(onward):
                    failed.add(path[:size])
                    break
                way = onward
            if way.path == path and scout.can_end(way):
                barred = (
                    not scout.aloft
                    and encounter.field.barrier(way.at, between(way.at, target.at, 0.8), scout.radius) is not None
                )
                best = min(best, (hoped + stretch * (scout.risk(way) + barred + 2 * scout.cornered(way)), path))
    return best[1]


def _wheels(scout: Scout) -> Iterator[tuple[Path, tuple[float, float]]]:
    """Straight, round and straight again, in many measures: each path, its last heading and its length."""
    gaits, start = scout.gaits, scout.start
    leg = max(gaits.rules.stretch / 2 + 0.02, scout.most / 12)
    headings = range(0, 360, 60) if start.heading is None else [start.heading]
    for (name, up_to), first, side in product(scout.paces[-2:], headings, (1, -1)):
        count = int(min(up_to, scout.most) / leg)
        for before, turning in product({0, count // 3} if start.heading is not None else [1], (1, 2, 4, 6, 12)):
            at, heading, path = start.at, float(first), list[Point]()
            spend(6 * count)
            for index in range(count if turning < 2 * count else 0):
                turns = before <= index < before + turning
                limit = min(gaits.limit(name), gaits.limit(gaits.last) if index < 2 else 180)
                heading += side * (limit / 2 - 0.3) * turns
                at = ahead(at, heading, leg)
                path[len(path) - (not turns and bool(path)) :] = [at]
                if not scout.field.holds(at, scout.radius):
                    break
                if index and (index % 2 or index + 1 == count):
                    yield tuple(path), (heading, (index + 1) * leg)


def setting(encounter: Encounter, actor: Combatant, enemies: Sequence[Combatant], weapon: str) -> Iterator[Intent]:
    """Hold a weapon against the nearest rider who might come in with one, if none of the enemy on foot is nearer."""
    weapons = encounter.book.catalog["weapons"]
    coming = (one for one in enemies if not one.rides or weapons[one.in_hand or UNARMED]["use"] != "bow")
    if encounter.book.riding.facing and (enemy := next(coming, None)) and enemy.rides:
        yield Intent(actor.id, "ready", enemy.id, weapon)


def pulling_up(encounter: Encounter, rider: Combatant) -> Path:
    """[stopping] The least that it can ride, straight on."""
    least = Gaits(encounter, rider).least
    return (ahead(rider.at, rider.heading, least + 0.02),) if least else ()


def dares(encounter: Encounter) -> bool:
    """Whether to ride onto a set weapon: in every third round, or each side might wait for the other for ever."""
    return encounter.progress.round % 3 == 0
