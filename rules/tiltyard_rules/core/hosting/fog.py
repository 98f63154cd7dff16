"""What a map needs to draw the fog, and the ground that is explored at a table."""

import math
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from ..basics.text import as_side
from ..basics.values import Illegal, Json, Limits, Point
from ..scenario.reading.validation import Reader
from ..sight.charts import cell_of, chart, packed, unpacked
from ..sight.lookout import Lookout, has_eyes
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event
from ..state.sightings import Explored, LastSeen


def charted(encounter: Encounter, events: Iterable[Event] = (), before: Encounter | None = None) -> Encounter:
    """[explored] After these events. A simulation has no map to draw, and does without."""
    if not encounter.field.foggy:
        return encounter
    from ..sight import exploring  # here, since numpy takes a while to load

    if not encounter.progress.round:  # The GM is still moving people about.
        return exploring.uncovered(encounter, (), _outline(encounter), cover=False)
    if before:
        exploring.keep_views(before, encounter)
    return exploring.explored(encounter, [one.trail for one in events if one.trail])


def as_explored_in(latest: Encounter, encounter: Encounter) -> Encounter:
    """For an action that is played again from its start."""
    if encounter.sightings.explored is latest.sightings.explored:
        return encounter
    return encounter.having_seen(evolve(encounter.sightings, explored=latest.sightings.explored))


def uncovered(
    encounter: Encounter, side: str | None, points: Sequence[Point] | None, cover: bool, limits: Limits
) -> Encounter:
    """[explored] With no `side`, for each that has a player. With no `points`, the whole field."""
    if not encounter.field.foggy:
        raise Illegal("There is no fog on this field.", "explored")
    reader = Reader(limits)
    corners = tuple(
        point for item in reader.items("points", points, limits.waypoints) if (point := reader.point(*item))
    )
    if points is not None and len(points) < 3:
        reader.fault("points", "needs at least 3 places, such as [[0, 0], [10, 0], [10, 5]]")
    reader.finish()
    sides = [side_named(encounter, side)] if side is not None else players_sides(encounter)
    if not sides:
        raise Illegal("No side has a player yet. Name the side whose map it is.", "explored")
    from ..sight import exploring

    return exploring.uncovered(encounter, sides, corners or _outline(encounter), cover)


def side_named(encounter: Encounter, typed: str) -> str:
    reader = Reader(Limits())
    sides = dict.fromkeys(one.side for one in encounter.combatants.values() if one.side)
    side = reader.choice("side", typed, sides, "side", as_side)
    reader.finish()
    assert side
    return side


def players_sides(encounter: Encounter) -> list[str]:
    return sorted({one.side for one in encounter.combatants.values() if one.player and one.side})


def _outline(encounter: Encounter) -> tuple[Point, ...]:
    """A cell wider than the field, which may end short of the middle of its last one."""
    width = encounter.field.width + cell_of(encounter.field)
    height = encounter.field.height + cell_of(encounter.field)
    return (0, 0), (width, 0), (width, height), (0, height)


def outlook(known: Encounter, viewer: Viewer) -> dict[str, Json]:
    """For one who is not the GM, on a field with fog."""
    sides = sorted(filter(None, viewer.sides | viewer.following))
    watchers = [one for one in known.combatants.values() if has_eyes(one)]
    parties = [[side] for side in sides] if viewer.following else [sides]
    lookout = Lookout(known, bearers=())
    return {
        "eyes": [{one.id: _eye(known, lookout, one) for one in watchers if one.side in party} for party in parties],
        "explored": chart(_explored(known, sides, by_all=bool(viewer.following))),
        "last_seen": {id: _last_seen_json(one) for id, one in last_seen(known).items()},
    }


def last_seen(known: Encounter) -> Mapping[str, LastSeen]:
    """[glimpse] By id, all who are remembered in an encounter as someone knows it: each where it was seen latest."""
    memories = [pair for memory in known.sightings.last_seen.values() for pair in memory.items()]
    return dict(sorted(memories, key=lambda pair: (pair[0], pair[1].round)))


def _eye(known: Encounter, lookout: Lookout, watcher: Combatant) -> Json:
    farthest = lookout.range_of(watcher)
    among_hills = {"height": known.eye_height(watcher)} if known.field.relief else {}
    return {"range": None if farthest == math.inf else farthest, "arc": lookout.arc_of(watcher), **among_hills}


def _last_seen_json(one: LastSeen) -> Json:
    return {"name": one.name, "at": one.at, "round": one.round, **({"fate": one.fate} if one.fate else {})}


def _explored(known: Encounter, sides: Sequence[str], by_all: bool) -> Explored:
    grounds = [known.sightings.explored[side] for side in sides if side in known.sightings.explored]
    if not grounds or (by_all and len(grounds) < len(sides)):
        return packed(0, cell_of(known.field))
    if len(grounds) == 1:
        return grounds[0]
    cells = unpacked(grounds[0])
    for ground in grounds[1:]:
        cells = cells & unpacked(ground) if by_all else cells | unpacked(ground)
    return packed(cells, grounds[0].cell)
